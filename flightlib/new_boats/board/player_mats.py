"""The rest of the harbour that is at full size: its land, stores, milestones and workers."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from ...core.text import count
from ...ui.svg import GLOW, INK, PAPER, at, explained, path, plate, tag
from ..rules import Rules, wording
from ..rules.pieces import ANY_TILE, CULTIVATE, LANDSCAPES, MILESTONES, Action, Gain, Harbour, Land, Phase
from . import art
from .art import FAINT, SHALLOWS, SMALLEST_TEXT, TIMBER, caption, centred_box, label
from .targets import Targets

_HEX = 50


def bay(targets: Targets, harbour: Harbour, colour: str) -> Iterable[Markup]:
    """The peninsula in its water, around its centre, with the spaces for the picked tile lit."""
    yield centred_box(252 + 232j, SHALLOWS)
    yield path("M-118-98q5-6 10 0t10 0M95-94q5-6 10 0t10 0M-118 94q5-6 10 0t10 0", stroke="#fff", width=2)
    yield at(103, 94, art.boat(colour), scale=0.6)
    yield peninsula(harbour.land, True)
    for where, space in enumerate(harbour.land, 1):
        for action in targets.on(where, "place"):
            light = path(art.hexagon(45), GLOW, "#b97d00", 3, fill_opacity=0.25 if space.level else 0.9)
            number = plate(-18j, str(where), SMALLEST_TEXT) if space.level else label(0, 0, where, 13, FAINT)
            yield art.put_at(art.hex_centre(where, _HEX), targets.playing(action, light, number))


@lru_cache(maxsize=16)
def peninsula(hexes: Land, detailed: bool) -> Markup:
    """The 19 hexes. Only `detailed` ones have emblems, and explain themselves."""
    tiles = []
    for where, space in enumerate(hexes, 1):
        shown = art.put_at(art.hex_centre(where, _HEX), art.tile(space, detailed))
        about = f"{space.landscape} at level {space.level}" if space.level else "uncharted"
        if space.cube:
            about += f", with {space.cube} worth {space.level}"
        tiles.append(explained(f"Hex {where}: {about}.", shown) if detailed else shown)
    return tag("g", *tiles)


def storage(rules: Rules, harbour: Harbour, columns: int, pitch: float) -> Markup:
    """A caption at (0, 0), and under it a slot for each cube that fits."""
    slots = []
    for index in range(rules.storage):
        row, column = divmod(index, columns)
        slot = centred_box(complex(pitch - 1.5, pitch - 1.5), "#d9c89c")
        cube = art.cube(harbour.storage[index]) if index < len(harbour.storage) else None
        slots.append(at(pitch * (column + 0.5), 9 + pitch * (row + 0.5), slot, cube))
    why = f"Storage holds {wording.cubes(harbour.storage) or 'nothing'}. Cubes that do not fit are lost."
    name = "Storage: full" if len(harbour.storage) >= rules.storage else "Storage"
    return explained(why, caption(0, 0, name), *slots)


def counter(icon: Markup, number: int, noun: str) -> Markup:
    """An icon at (0, 0), and how many the player has."""
    amount = label(13, 0, number, 17, fit=30, anchor="start")
    return explained(f"{count(number, noun)}.", at(0, 0, icon, scale=1.25), amount)


def milestones(rules: Rules, harbour: Harbour, size: complex, step: complex) -> Iterable[Markup]:
    """The four tokens, the first around (0, 0) and each a `step` from the last."""
    helm = count(rules.numbers.amounts.milestone_helm, "helm point")
    for index, name in enumerate(MILESTONES):
        need = wording.milestone(rules, name)
        if name in harbour.milestones:
            why = f"Reached, so face down: {need}."
            token = centred_box(size, INK, TIMBER) + label(0, 0, f"✓ {need}", 12, "#fff", size.real - 6)
        else:
            why = f"Reach {need} to flip this and gain {helm}."
            token = centred_box(size, PAPER, TIMBER) + label(0, 0, need, 12, INK, size.real - 6)
        yield art.put_at(index * step, explained(why, token))


def tray(targets: Targets, seat: int, size: complex) -> list[Markup]:
    """In a row from (0, 0), the tiles to place or the cubes to choose from. It is empty if there are none."""
    view = targets.view
    takes = [action for action in targets.actions if action.kind == "take"]
    if view.task == ANY_TILE:
        tiles = list(LANDSCAPES)
    else:
        waiting = [view.task] if view.task else view.income
        tiles = [task for task in waiting if task in LANDSCAPES]

    if takes:
        name = "Take"
        pieces = [targets.offer(take, "", size, at(0, 0, art.cube(take.what), scale=1.4)) for take in takes]
    elif tiles and seat == view.seat:
        name = "Place"
        pieces = [_tile_to_place(targets, landscape, size) for landscape in tiles]
    else:
        return []
    row = [at(42 + (size.real + 3) * (index + 0.5), 0, piece) for index, piece in enumerate(pieces)]
    return [caption(0, 0, name), *row]


def _tile_to_place(targets: Targets, landscape: str, size: complex) -> Markup:
    shape = at(0, 0, art.loose_tile(landscape), scale=size.imag / 62)
    discard = Action("discard", targets.view.task or landscape)
    if discard in targets.actions:
        return targets.offer(discard, "", size, shape)
    return targets.piece(landscape, f"A {landscape} tile.", size, shape)


def workers(targets: Targets, harbour: Harbour, colour: str, height: float) -> Iterable[Markup]:
    """In a row from (0, 0), the workers that are left, and the two spaces that only a worker uses."""
    amounts = targets.rules.numbers.amounts
    left = 0 if targets.view.phase in (Phase.LOT, Phase.PRICES) else harbour.workers
    people = [at(13 + 21 * worker, 0, path(art.WORKER, colour, "#fff"), scale=1.15) for worker in range(left)]
    yield explained(f"{count(left, 'worker')} left in this round.", *people)

    size = complex(122, height)
    cultivate = label(-20, 0, "Cultivate", 13) + at(38, 0, art.icons(Gain(tiles=amounts.cultivate_tiles)))
    why = "A worker draws from the bag of tiles."
    yield at(154, 0, centred_box(size, PAPER, TIMBER), targets.offer(CULTIVATE, why, size, cultivate))
    copy = label(-20, 0, "E: copy", 13) + at(36, 0, art.icons(Gain(coins=amounts.copy_coins)))
    why = "For action E, choose a normal boat on one of your landing spaces."
    yield at(282, 0, centred_box(size, PAPER, TIMBER), targets.offer(Action("copy"), why, size, copy))
