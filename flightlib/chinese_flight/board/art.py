"""The empty board, the pieces and the die. Each colour also has a shape of its own.

Points are complex numbers: x + yj. One quarter is laid out on a 17 by 17 grid, and the other three are that
quarter turned about the centre.
"""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from ...ui.svg import INK, PAPER, PIPS, Picture, angle, at, ground, join, path, svg, tag, text, xy
from ...ui.table import look
from ..rules import Move, Rules, State
from ..rules.track import (
    AIRPORT,
    COLOURS,
    HOME,
    LAST_ON_RING,
    QUARTER,
    SHORTCUT_FROM,
    SHORTCUT_TO,
    STARTING_POINT,
    square,
)

Scene = look.Scene[Rules, State, Move]

UNIT = 30
MARGIN = 8
SIZE = 17 * UNIT + 2 * MARGIN
PHONE_WIDTH = 360
PHONE_SCALE = 0.684
PHONE_TEXT = 17
"""The size of text that is still over 11.5 once the board is scaled down for a phone."""
_CENTRE = 8.5 + 8.5j


@dataclass(frozen=True)
class Cell:
    """A square's outline, and the spot on which a plane stands."""

    corners: tuple[complex, ...]
    spot: complex


def _box(x: float, y: float, width: float, height: float) -> Cell:
    corner = complex(x, y)
    far = corner + complex(width, height)
    return Cell((corner, corner + width, far, far - width), (corner + far) / 2)


def _triangle(right_angle: complex, a: complex, b: complex) -> Cell:
    return Cell((right_angle, a, b), right_angle + 0.293 * (a + b - 2 * right_angle))


_RING_QUARTER = (
    _triangle(2 + 6j, 6j, 2 + 4j),
    _box(2, 4, 1, 2),
    _box(3, 4, 1, 2),
    _triangle(4 + 6j, 4 + 4j, 6 + 6j),
    _triangle(6 + 4j, 4 + 4j, 6 + 6j),
    _box(4, 3, 2, 1),
    _box(4, 2, 2, 1),
    _triangle(6 + 2j, 4 + 2j, 6),
    *(_box(x, 0, 1, 2) for x in range(6, 11)),
)
_PRIVATE = {
    AIRPORT: _box(0, 0, 3.75, 3.75),
    STARTING_POINT: Cell((4j, 1.75 + 4j, 5.75j), 0.52 + 4.52j),
    **{LAST_ON_RING + step: _box(1 + step, 8, 1, 1) for step in range(1, HOME - LAST_ON_RING)},
    HOME: Cell((7 + 7j, _CENTRE, 7 + 10j), 7.58 + 8.5j),
}


def point(colour: int, grid: complex) -> complex:
    """A point of the first colour's part of the grid, in this colour's part of the picture."""
    return (_CENTRE + (grid - _CENTRE) * 1j ** (colour % 4)) * UNIT + complex(MARGIN, MARGIN)


@cache
def cell(colour: int, progress: int) -> Cell:
    """The square that a plane of this colour is on at this progress."""
    if progress in _PRIVATE:
        plain = _PRIVATE[progress]
    else:
        quarters, index = divmod(progress - 1, QUARTER)
        plain = _RING_QUARTER[index]
        colour += quarters
    return Cell(tuple(point(colour, corner) for corner in plain.corners), point(colour, plain.spot))


def spot(colour: int, progress: int) -> complex:
    return cell(colour, progress).spot


def hangars(colour: int) -> list[complex]:
    """The four parking places in an airport."""
    return [spot(colour, AIRPORT) + 0.78 * UNIT * corner for corner in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)]


def heading(colour: int, progress: int) -> complex:
    """The direction in which a plane flies on from here."""
    way = spot(colour, min(progress + 1, HOME)) - spot(colour, min(progress, HOME - 1))
    return way / abs(way)


PAINT = ("#f0736a", "#f7cb45", "#5fbf7c", "#62a6ee")
DEEP = ("#c0202a", "#946b00", "#12733c", "#1b57bd")

_SHAPES = (
    "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0Z",
    "M-7-11H7q4 0 4 4V7q0 4-4 4H-7q-4 0-4-4V-7q0-4 4-4Z",
    "M-3-12q3-3 6 0L12-3q3 3 0 6L3 12q-3 3-6 0L-12 3q-3-3 0-6Z",
    "M-13 0L-6.5-11.5H6.5L13 0L6.5 11.5H-6.5Z",
)
_PLANE = (
    "M10 0q-1-2-4-2H3L-2-9.5H-4.5L-2-2H-6L-8-4.5H-9.5L-8.5 0L-9.5 4.5H-8L-6 2H-2L-4.5 9.5H-2L3 2H6q3 0 4-2Z"
)


def shape(
    colour: int, where: complex, fill: str, stroke: str | None = None, scale: float = 1, width: float = 2
) -> Markup:
    return at(where.real, where.imag, path(_SHAPES[colour], fill, stroke, width), scale=scale)


def silhouette(where: complex, way: complex, fill: str, scale: float = 1) -> Markup:
    return at(where.real, where.imag, path(_PLANE, fill), turn=angle(way), scale=scale)


def piece(
    colour: int, where: complex, way: complex, planes: int = 1, scale: float = 1.1, narrow: bool = False
) -> Markup:
    """A plane, or a stack of them with its count."""
    # A dark yellow would be brown, so that piece is bright, with a dark plane.
    body, mark = ("#ffd21f", INK) if COLOURS[colour] == "Yellow" else (DEEP[colour], "#fff")
    layers = [
        shape(colour, where + (2.5 + 2.5j) * level, body, mark, scale) for level in reversed(range(planes))
    ]
    parts = [shape(colour, where + 1.5j, INK, INK, scale, width=4), *layers]
    parts.append(silhouette(where, way, mark, 0.85 * scale))
    if planes > 1:
        size = PHONE_TEXT if narrow else 11.5
        disc = tag("circle", r=0.65 * size, fill=INK, stroke="#fff", stroke_width=1.2)
        parts.append(at(where.real + 12, where.imag - 11, disc, text(0, 0, planes, size, "#fff")))
    return join(parts)


def die(number: int | None, colour: str) -> Markup:
    """A die 40 wide, with a question mark before the first throw."""
    face = tag("rect", x=-20, y=-20, width=40, height=40, rx=8, fill="#fff", stroke=colour, stroke_width=3.5)
    if number not in PIPS:
        return join([face, text(0, 0, number or "?", 22, colour)])
    return join(
        [face, *(tag("circle", cx=10 * p.real, cy=10 * p.imag, r=4, fill=colour) for p in PIPS[number])]
    )


def outline(where: Cell, fill: str, stroke: str = PAPER) -> Markup:
    return path("M" + "L".join(map(xy, where.corners)) + "Z", fill, stroke, 1.5)


def arrowhead(where: complex, way: complex, fill: str, scale: float = 1) -> Markup:
    return at(where.real, where.imag, path("M4 0L-3-4.5L-1 0L-3 4.5Z", fill), turn=angle(way), scale=scale)


def backdrop() -> Markup:
    return ground(SIZE, SIZE, "#d9edf7", "#08213a")


def shortcut_line(colour: int) -> Markup:
    start, end = spot(colour, SHORTCUT_FROM), spot(colour, SHORTCUT_TO)
    way = (end - start) / abs(end - start)
    line = f"M{xy(start + 14 * way)}L{xy(end - 28 * way)}"
    return join(
        [
            path(line, stroke="#fff", width=4.5, stroke_dasharray="5 7"),
            path(line, stroke=DEEP[colour], width=2.5, stroke_dasharray="5 7"),
            *(
                arrowhead(end - 27 * way, way, fill, size)
                for fill, size in (("#fff", 2.2), (DEEP[colour], 1.6))
            ),
            *(
                silhouette(start + 45 * way, way, fill, size)
                for fill, size in (("#fff", 1.45), (DEEP[colour], 1.15))
            ),
        ]
    )


@cache
def empty_board(playing: tuple[int, ...], shortcut: bool, narrow: bool) -> Markup:
    """The ring, with each colour's airport, starting point, column and home."""
    colours = range(len(COLOURS))
    disc = 1.14 if narrow else 0.92  # room for a square's number
    ring = itertools.product(colours, range(1, QUARTER + 1))
    return join(
        [
            backdrop(),
            *(shortcut_line(colour) for colour in colours if shortcut and colour in playing),
            *(_ring_square(colour, progress, disc) for colour, progress in ring),
            *(
                tag("g", *_private(colour, disc), opacity=1 if colour in playing else 0.35)
                for colour in colours
            ),
        ]
    )


def _ring_square(colour: int, progress: int, disc: float) -> Markup:
    here = cell(colour, progress)
    paint = square(colour, progress) % len(COLOURS)
    parts = [
        outline(here, PAINT[paint]),
        shape(paint, here.spot, PAPER, scale=disc if len(here.corners) == 4 else min(disc, 1.05)),
    ]
    if len(here.corners) == 4:
        if progress in (3, 7, 13):  # the next square is round a corner
            way = heading(colour, progress - 1)
        else:
            onward = heading(colour, progress)
            way = complex(round(onward.real), round(onward.imag))
        parts.append(arrowhead(here.spot - 21j * way, way, DEEP[paint]))
    return join(parts)


def _private(colour: int, disc: float) -> Iterable[Markup]:
    for progress in (AIRPORT, STARTING_POINT, *range(LAST_ON_RING + 1, HOME + 1)):
        yield outline(cell(colour, progress), PAINT[colour])
        places = hangars(colour) if progress == AIRPORT else [spot(colour, progress)]
        yield from (
            shape(colour, place, PAPER, scale=1.5 if progress == AIRPORT else disc) for place in places
        )
    yield arrowhead(spot(colour, STARTING_POINT), heading(colour, STARTING_POINT), DEEP[colour], 1.6)
    yield arrowhead(point(colour, 1.7 + 8.5j), heading(colour, LAST_ON_RING), DEEP[colour], 1.3)
    home = spot(colour, HOME)
    yield at(home.real, home.imag, path("M0-8L2-3L8-2L4 2L5 7L0 4L-5 7L-4 2L-8-2L-2-3Z", DEEP[colour]))


def tray(scene: Scene) -> Picture:
    """The last throw, shown whether or not a move followed, after the three before it."""
    throws = [moment for moment in scene.past if moment.is_chance and isinstance(moment.step, int)][-4:]
    felt = tag("rect", width=160, height=60, rx=9, fill="#274d45")
    if not throws:
        return svg(160, 60, "The die, not yet thrown", felt, at(80, 30, die(None, INK)))
    dice = []
    for age, moment in enumerate(reversed(throws)):
        face = die(moment.step, DEEP[scene.rules.colour(moment.view.pilot)])
        if age:
            dice.append(at(110 - 30 * age, 30, face, scale=0.58, opacity=0.9))
        else:
            tilt = (moment.view.turns * 7 + moment.step) % 13 - 6
            dice.append(at(128, 30, tag("g", face, class_="fl-tumble"), scale=1.08, turn=tilt))
    return svg(160, 60, f"The last throw: {throws[-1].step}", felt, *dice)
