"""What lies around the harbour at full size: the other harbours, and the key. Each is drawn from (0, 0)."""

from markupsafe import Markup

from ...core.text import count
from ...ui.svg import PAPER, SEAT_COLOURS, at, clickable, explained, join, path
from ...ui.table.look import Scene
from ..rules import Rules, land
from ..rules.pieces import LANDSCAPES, MOUNTAIN, Harbour
from . import art, dock, player_mats
from .art import FAINT, SAND, SHALLOWS, SMALLEST_TEXT, TIMBER, box, caption, centred_box, label
from .targets import LOOK

_KEY = "A new tile comes with a cube, which is worth the tile’s level."


def small_harbour(scene: Scene, seat: int) -> Markup:
    """A whole harbour in 178 by 113."""
    harbour: Harbour = scene.view.harbours[seat]
    colour = SEAT_COLOURS[seat]
    parts = [
        box(0, 0, 178, 113, SAND, colour, stroke_width=3),
        label(7, 12, scene.names[seat], 12.5, colour, fit=114, anchor="start"),
        at(134, 12, art.COIN),
        label(146, 12, harbour.coins, 13, anchor="start"),
        at(48, 66, player_mats.peninsula(harbour.land, False), scale=0.36),
        label(132, 93, count(len(harbour.milestones), "milestone"), SMALLEST_TEXT, FAINT, fit=82),
        label(132, 105, count(len(harbour.islets), "islet"), SMALLEST_TEXT, FAINT),
    ]
    for index, boat in enumerate(harbour.boats):
        row, column = divmod(index, 3)
        picture = dock.boat_picture(scene.rules, boat, colour) if boat else None
        parts.append(
            at(109 + 26 * column, 36 + 21 * row, centred_box(52 + 42j, SHALLOWS), picture, scale=0.47)
        )
    for index, good in enumerate(harbour.storage):
        parts.append(at(103 + min(15, 72 / len(harbour.storage)) * index, 78, art.cube(good), scale=0.8))
    return _looking_at(scene, seat, parts)


def harbour_strip(scene: Scene, seat: int) -> Markup:
    """A harbour summed up in 350 by 46, for a phone."""
    harbour: Harbour = scene.view.harbours[seat]
    colour = SEAT_COLOURS[seat]
    boats = count(len(harbour.normal), "normal boat")
    if harbour.special and harbour.normal:
        boats = f"{harbour.special} and {len(harbour.normal)} normal"
    elif not harbour.normal:
        boats = harbour.special or "No boat yet"
    parts = [
        box(0, 0, 350, 46, SAND, colour, stroke_width=3),
        label(8, 13, scene.names[seat], 13, colour, fit=205, anchor="start"),
        at(232, 13, art.COIN),
        label(244, 13, harbour.coins, 13, anchor="start"),
        at(284, 13, art.HELM),
        label(296, 13, harbour.helm, 13, anchor="start"),
        caption(8, 33, boats),
        path("M334 15l7 8l-7 8", stroke=colour, width=3),
    ]
    parts += [
        at(316 - 19 * index, 33, art.cube(good)) for index, good in enumerate(reversed(harbour.storage))
    ]
    return _looking_at(scene, seat, parts)


def _looking_at(scene: Scene, seat: int, parts: list[Markup]) -> Markup:
    return clickable(f"pick:{LOOK}{seat}", f"Look at the harbour of {scene.names[seat]}", *parts)


def _cubes_of_tiles(rules: Rules) -> list[tuple[str, str, str]]:
    """Each landscape with a name and its cube, and then the mountain that is high enough for gold."""
    gold_level = rules.numbers.amounts.gold_level
    rows = [(landscape, landscape, land.cube_of(landscape, 1, gold_level)) for landscape in LANDSCAPES]
    rows.append((MOUNTAIN, f"level {gold_level}+", land.cube_of(MOUNTAIN, gold_level, gold_level)))
    return rows


def wide_key(rules: Rules) -> Markup:
    """What each landscape gives, in 178 by 113."""
    parts = [box(0, 0, 178, 113, PAPER)]
    for index, (landscape, name, good) in enumerate(_cubes_of_tiles(rules)):
        tile = at(15, 0, art.loose_tile(landscape), scale=0.37)
        cube = at(117, 0, art.cube(good))
        parts.append(at(0, 14 + 21.3 * index, tile, caption(29, 0, name), cube, caption(131, 0, good)))
    return explained(_KEY, *parts)


def upright_key(rules: Rules) -> Markup:
    """What each landscape gives, in 352 by 44."""
    parts = [box(0, 0, 352, 44, PAPER)]
    for index, (landscape, name, good) in enumerate(_cubes_of_tiles(rules)):
        tile = at(-12, 15, art.loose_tile(landscape), scale=0.42)
        words = label(0, 35, name, SMALLEST_TEXT, FAINT, fit=66)
        parts.append(at(36 + 70 * index, 0, tile, at(12, 15, art.cube(good)), words))
    return explained(_KEY, *parts)


def open_sea() -> Markup:
    """Fills the place of a second rival."""
    waves = "".join(f"M{x} {y}q6-7 12 0t12 0" for x, y in ((12, 26), (136, 20), (26, 94), (131, 99)))
    return join([path(waves, stroke="#8cc6d8", width=2), at(88, 56, art.boat(TIMBER), scale=1.6)])
