"""The players' boards: one at full size, and the others small."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from ...core.text import count, listing
from ...ui.svg import GLOW, INK, PAPER, SEAT_COLOURS, at, clickable, explained, path, plate, tag, text
from ...ui.table.look import Scene
from ..rules import land, wording
from ..rules.pieces import (
    ANY_TILE,
    CULTIVATE,
    GOODS,
    LANDSCAPES,
    MILESTONES,
    NO_COPY,
    SPECIAL,
    Action,
    Gain,
    Harbour,
    Land,
    Phase,
)
from . import art
from .art import FAINT, SAND, SEA, TIMBER, box
from .targets import LOOK, Targets, halo

_LEFT, _CELL = 274, 58
_PENINSULA = 137 + 264j


def large(targets: Targets, seat: int) -> Iterable[Markup]:
    scene, colour = targets.scene, SEAT_COLOURS[seat]
    harbour = scene.view.harbours[seat]
    yield tag(
        "g",
        box(4, 118, 624, 350, SAND, colour, stroke_width=3),
        box(8, 146, 258, 234, "#bfe0ea"),
        path("M16 166q5-6 10 0t10 0M232 170q5-6 10 0t10 0M18 358q5-6 10 0t10 0", stroke="#fff", width=2),
        at(241, 356, art.boat(colour), scale=0.6),
        text(14, 133, scene.names[seat], 15, colour, fit=190, text_anchor="start"),
        text(620, 132, "The harbour game is ours. It is not Cooper Island.", 12, FAINT, text_anchor="end"),
        *(
            _caption(_LEFT, y, name)
            for y, name in ((152, "Landing spaces"), (252, "Normal boats"), (315, "Islets"))
        ),
    )
    yield at(_PENINSULA.real, _PENINSULA.imag, _peninsula(harbour.land, True))
    yield from _lit_hexes(targets)
    yield from _storage(scene, harbour)
    yield from _tray(targets, scene.view.seat == seat)
    for where in range(1, len(harbour.boats) + 1):
        yield at(_column(where - 1), 202, *_landing_space(targets, harbour, where, colour))
    for index, (boat, gain) in enumerate(scene.rules.numbers.boats.items()):
        if boat not in harbour.boats:
            why = f"The {boat} gives {wording.gain(gain)} when it is built, and in each income."
            yield at(_column(index), 284, targets.piece(boat, why, 56 + 46j, art.normal_boat(gain, colour)))
    for index, (islet, gain) in enumerate(scene.rules.numbers.islets.items()):
        yield at(_column(index), 349, _islet(targets, harbour, islet, gain))
    yield from _milestones(scene, harbour)
    yield from _workers(targets, harbour, colour)


def _column(index: int) -> float:
    return _LEFT + (index + 0.5) * _CELL


def _caption(x: float, y: float, name: str) -> Markup:
    return text(x, y, name, 11.5, FAINT, text_anchor="start")


@lru_cache(maxsize=16)
def _peninsula(hexes: Land, detailed: bool) -> Markup:
    tiles = []
    for where, space in enumerate(hexes, 1):
        spot = art.hex_centre(where, 50)
        shown = at(spot.real, spot.imag, art.tile(space, detailed))
        about = f"{space.landscape} at level {space.level}" if space.level else "uncharted"
        holds = f", with {space.cube} worth {space.level}" * bool(space.cube)
        tiles.append(explained(f"Hex {where}: {about}{holds}.", shown) if detailed else shown)
    return tag("g", *tiles)


def _lit_hexes(targets: Targets) -> Iterable[Markup]:
    for where, space in enumerate(targets.scene.view.mine.land, 1):
        for action in targets.on(where, "place"):
            spot = _PENINSULA + art.hex_centre(where, 50)
            light = path(art.hexagon(44), GLOW, "#b97d00", 3, fill_opacity=0.25 if space.level else 0.9)
            number = plate(-18j, str(where), 11) if space.level else text(0, 0, where, 13, FAINT)
            yield at(spot.real, spot.imag, targets.offer(action, "", light, number))


def _storage(scene: Scene, harbour: Harbour) -> Iterable[Markup]:
    pitch = min(25, 136 / scene.rules.storage)
    slots = [
        at(
            24 + pitch * index,
            409,
            tag("rect", x=-11, y=-11, width=22, height=22, rx=4, fill="#d9c89c"),
            *map(art.cube, harbour.storage[index : index + 1]),
            scale=pitch / 25,
        )
        for index in range(scene.rules.storage)
    ]
    held = listing(harbour.storage) or "nothing"
    yield explained(
        f"Storage holds {held}. Cubes that do not fit are lost.", _caption(13, 389, "Storage"), *slots
    )
    for x, icon, number, noun in (
        (162, art.COIN, harbour.coins, "coin"),
        (214, art.HELM, harbour.helm, "helm point"),
    ):
        amount = text(x + 14, 409, number, 18, fit=34, text_anchor="start")
        yield explained(f"{count(number, noun)}.", at(x, 409, icon, scale=1.3), amount)


def _tray(targets: Targets, acting: bool) -> Iterable[Markup]:
    """The tiles to place, or the cubes to choose from."""
    view = targets.scene.view
    waiting = LANDSCAPES if view.todo[:1] == (ANY_TILE,) else view.todo[:1] or view.income
    if acting and (tiles := [task for task in waiting if task in LANDSCAPES]):
        yield _caption(13, 445, "To place")
        for index, kind in enumerate(tiles):
            shape = at(0, 0, art.loose_tile(kind), scale=0.62)
            lost = Action("discard", view.todo[0] if view.todo else kind)
            shown = targets.offer(lost, "", halo(38 + 40j), shape) if lost in targets.actions else None
            yield at(94 + 39 * index, 445, shown or targets.piece(kind, f"A {kind} tile.", 38 + 40j, shape))
    if takes := [action for action in targets.actions if action.kind == "take"]:
        yield _caption(13, 445, "Take")
        for action in takes:
            shape = at(0, 0, art.cube(action.what), scale=1.4)
            yield at(
                76 + 39 * GOODS.index(action.what), 445, targets.offer(action, "", halo(36 + 36j), shape)
            )


def _boat(scene: Scene, boat: str, colour: str) -> Markup:
    return (
        art.special_boat(boat)
        if boat in SPECIAL
        else art.normal_boat(scene.rules.numbers.boats[boat], colour)
    )


def _landing_space(targets: Targets, harbour: Harbour, where: int, colour: str) -> Iterable[Markup]:
    scene, boat, size = targets.scene, harbour.boats[where - 1], 55 + 78j
    rules, ways = scene.rules, targets.on(where, "build")
    berth = box(-27, -40, 54, 80, "#bfe0ea", TIMBER)
    if boat:
        copying = not any(action.kind == "sail" for action in targets.actions)
        action, why = (
            Action("copy" if copying else "sail", boat),
            f"{boat.capitalize()}: {wording.boat_action(rules, boat)}.",
        )
        note = ("copy" if copying else "use") if action in targets.actions else ""
        yield berth
        yield targets.offer(
            action,
            f"{why} {NO_COPY * (boat in SPECIAL)}",
            halo(size),
            at(-1, -6, _boat(scene, boat, colour)),
            text(0, 28, note, 12),
        )
        return
    cost = rules.cost(where)
    why = f"Space {where} costs {wording.cost(rules, where)}, and gives {count(cost.helm, 'helm point')}."
    price = at(0, -25, art.icons(Gain(wood=cost.wood, coins=cost.coins), 51))
    reward = (
        text(0, 2, f"space {where}", 10.5, FAINT),
        text(-19, 25, "+", 14),
        at(6, 25, art.icons(Gain(helm=cost.helm), 36)),
    )
    yield berth
    if len(ways) == 1 and not ways[0].surcharge:
        yield targets.offer(ways[0], "", halo(size), price, *reward)
        return
    yield explained(why, price, *(() if ways else reward))
    for action in ways:
        extra = (
            Gain(wood=rules.surcharge_wood)
            if action.surcharge == "wood"
            else Gain(coins=rules.surcharge_coins)
        )
        shapes = text(-18, 0, "+", 14), at(6, 0, art.icons(extra, 34))
        yield at(
            0, 26 if action.surcharge == "wood" else 0, targets.offer(action, "", halo(52 + 24j), *shapes)
        )


def _islet(targets: Targets, harbour: Harbour, islet: str, gain: Gain) -> Markup:
    now, earlier = islet == harbour.islet, islet in harbour.islets
    shapes = tag("g", art.ISLAND, at(1, 2, art.icons(gain, 46)), opacity=0.3 if earlier and not now else None)
    why = (
        f"This islet gives {wording.gain(gain)}."
        + f" It was placed {'this round' if now else 'earlier'}." * earlier
    )
    mark = plate(23j, "this round", 9.5, SEA, "#fff") if now else None
    return targets.offer(Action("islet", islet), why, halo(57 + 50j), shapes, mark)


def _milestones(scene: Scene, harbour: Harbour) -> Iterable[Markup]:
    helm = count(scene.rules.numbers.amounts.milestone_helm, "helm point")
    yield _caption(_LEFT, 387, f"Milestones: {len(harbour.milestones)} face down")
    for index, name in enumerate(MILESTONES):
        down, need = name in harbour.milestones, wording.milestone(scene.rules, name)
        why = f"Reached, so face down: {need}." if down else f"Reach {need} to flip this and gain {helm}."
        token = box(-42, -13, 84, 26, INK if down else PAPER, TIMBER)
        label = text(0, 0, "✓ " * down + need, 12, "#fff" if down else INK, fit=78)
        yield at(_LEFT + 43 + 87 * index, 409, explained(why, token, label))


def _workers(targets: Targets, harbour: Harbour, colour: str) -> Iterable[Markup]:
    view, amounts = targets.scene.view, targets.scene.rules.numbers.amounts
    left = 0 if view.phase is Phase.PRICES else harbour.workers
    people = (at(_LEFT + 12 + 21 * n, 446, path(art.WORKER, colour, "#fff"), scale=1.15) for n in range(left))
    yield explained(f"{count(left, 'worker')} left in this round.", *people)
    spaces = (
        (
            418,
            CULTIVATE,
            "Cultivate",
            Gain(tiles=amounts.cultivate_tiles),
            "A worker draws from the bag of tiles.",
        ),
        (
            552,
            Action("copy"),
            "E: copy",
            Gain(coins=amounts.copy_coins),
            "For action E, click a normal boat of yours.",
        ),
    )
    for x, action, name, gain, why in spaces:
        shapes = text(-20, 0, name, 13), at(36, 0, art.icons(gain, 36))
        yield at(
            x,
            446,
            box(-60, -15, 120, 30, PAPER, TIMBER),
            targets.offer(action, why, halo(120 + 30j), *shapes),
        )


def small(scene: Scene, seat: int, y: float) -> Markup:
    harbour, colour = scene.view.harbours[seat], SEAT_COLOURS[seat]
    berths = [
        at(
            109 + 26 * (n % 3),
            36 + 21 * (n // 3),
            box(-26, -21, 52, 42, "#bfe0ea"),
            boat and _boat(scene, boat, colour),
            scale=0.47,
        )
        for n, boat in enumerate(harbour.boats)
    ]
    stored = [
        at(103 + min(15, 72 / len(harbour.storage)) * n, 78, art.cube(good), scale=0.8)
        for n, good in enumerate(harbour.storage)
    ]
    parts = [
        box(0, 0, 178, 113, SAND, colour, stroke_width=3),
        text(7, 12, scene.names[seat], 12.5, colour, fit=118, text_anchor="start"),
        at(134, 12, art.COIN),
        text(146, 12, harbour.coins, 13, text_anchor="start"),
        at(48, 66, _peninsula(harbour.land, False), scale=0.36),
        *berths,
        *stored,
        text(132, 93, count(len(harbour.milestones), "milestone"), 10.5, FAINT, fit=84),
        text(132, 105, count(len(harbour.islets), "islet"), 10.5, FAINT),
    ]
    return clickable(f"pick:{LOOK}{seat}", f"Look at the harbour of {scene.names[seat]}", at(634, y, *parts))


def key(gold_level: int, y: float) -> Markup:
    """What each landscape gives."""
    rows = [(kind, 1, kind) for kind in LANDSCAPES] + [("mountain", gold_level, f"level {gold_level}+")]
    parts = [box(0, 0, 178, 113, PAPER)]
    for index, (kind, level, name) in enumerate(rows):
        good, row = land.cube_of(kind, level, gold_level), 14 + 21.3 * index
        parts += [
            at(15, row, art.loose_tile(kind), scale=0.37),
            _caption(29, row, name),
            at(117, row, art.cube(good)),
        ]
        parts.append(_caption(131, row, good))
    return explained("A new tile comes with a cube, which is worth the tile’s level.", at(634, y, *parts))
