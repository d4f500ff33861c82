"""Where the squares of the cross-shaped board lie. Points are complex numbers: x + yj.

One quarter is laid out on a 17 by 17 grid, and the other three are that quarter turned about the centre.
"""

from dataclasses import dataclass
from functools import cache

from ..rules.track import AIRPORT, HOME, LAST_ON_RING, QUARTER, STARTING_POINT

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
