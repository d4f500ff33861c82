"""How a game of one's own looks: the `Board` that its `draw_board(view, board)` draws on, or else tiles."""

import cmath
import dataclasses
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from markupsafe import Markup

from ...analysis.coach.coaching import can_coach
from ...core.game import Game, Step, find, hook
from ...core.text import quote
from ...core.validate import whole
from ..svg import (
    GLOW,
    INK,
    PAPER,
    PIPS,
    SEAT_COLOURS,
    Picture,
    angle,
    at,
    clickable,
    ground,
    join,
    path,
    svg,
    tag,
    text,
    xy,
)
from .look import THROW, Look, Scene, action_id

MOST_SQUARES = 900
_WIDTH = 360
_MARGIN = 8
_LARGEST = 64
_SMALLEST = 26
_TINTS = (PAPER, "#f0e0bd")


@dataclass
class _Square:
    centre: complex
    size: float
    colour: str
    label: str
    words: str = ""


class Board:
    """Tracks, grids, tokens and dice, which the table turns into a picture that can be clicked.

    The table makes one for each position, and hands it to your game's `draw_board(view, board)`.
    A square is named by its place: an item of a track, or `(row, column)` in a grid.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._squares: dict[Hashable, _Square] = {}
        self._tokens: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._clicks: dict[Hashable, Step] = {}
        self._links: list[Markup] = []
        self._faces: tuple[object, ...] = ()
        self._width: float = _WIDTH
        self._height: float = _MARGIN

    def track(self, places: Iterable[Hashable], columns: int = 10) -> None:
        """Labelled squares, such as `range(1, 101)`, that wind upwards from the bottom left."""
        listed = [place for place, _ in zip(places, range(MOST_SQUARES + 1), strict=False)]
        if not listed:
            raise ValueError("A track needs at least one place.")
        columns = min(whole("columns", columns, 1, 30), len(listed))
        rows = math.ceil(len(listed) / columns)
        cells = []
        for index, place in enumerate(listed):
            row, column = divmod(index, columns)
            if row % 2:
                column = columns - 1 - column
            cells.append((place, rows - 1 - row, column, str(place)))
        self._lay(cells, rows, columns)

    def grid(self, rows: int, columns: int) -> None:
        """Squares whose places are `(row, column)`, from `(0, 0)` at the top left."""
        rows = whole("rows", rows, 1, 30)
        columns = whole("columns", columns, 1, 30)
        cells = [((row, column), row, column, "") for row in range(rows) for column in range(columns)]
        self._lay(cells, rows, columns)

    def mark(self, place: Hashable, words: object = "", colour: str = "") -> None:
        """Write on a square, or paint it in a colour such as "gold"."""
        square = self._square(place)
        square.words = str(words)
        square.colour = colour or square.colour

    def token(self, seat: int, place: Hashable) -> None:
        """Put one of a seat's tokens on a square."""
        self._square(place)
        self._tokens[place].append(whole("seat", seat, 0, len(self._scene.names) - 1))

    def ladder(self, foot: Hashable, top: Hashable) -> None:
        """Draw a ladder between two squares. What it does is up to your rules."""
        self._links.append(_ladder(self._square(foot).centre, self._square(top).centre))

    def snake(self, head: Hashable, tail: Hashable) -> None:
        """Draw a snake between two squares."""
        self._links.append(_snake(self._square(head).centre, self._square(tail).centre))

    def dice(self, *faces: object) -> None:
        """Show up to six dice under the squares. When a throw is due, a click on them makes it."""
        if len(faces) > 6:
            raise ValueError(f"A board shows up to 6 dice, not {len(faces)}.")
        self._faces = faces

    def click(self, place: Hashable, action: Step) -> None:
        """While this action is legal, light the square up, and play the action when it is clicked."""
        square = self._square(place)
        if legal := find(action, self._scene.actions):
            square.colour = GLOW
            self._clicks.setdefault(place, legal[0])

    def _square(self, place: Hashable) -> _Square:
        if not isinstance(place, Hashable) or place not in self._squares:
            raise ValueError(f"The board has no square {quote(place)}. Lay it with track() or grid() first.")
        return self._squares[place]

    def _lay(self, cells: Iterable[tuple[Hashable, int, int, str]], rows: int, columns: int) -> None:
        """Each track or grid goes under the one before, centred."""
        size = max(_SMALLEST, min(_LARGEST, (_WIDTH - 2 * _MARGIN) / columns))
        self._width = max(self._width, size * columns + 2 * _MARGIN)
        for place, row, column, label in cells:
            if place in self._squares:
                raise ValueError(f"The board has the square {quote(place)} twice.")
            if len(self._squares) == MOST_SQUARES:
                raise ValueError(f"A board has at most {MOST_SQUARES} squares.")
            centre = complex((column + 0.5 - columns / 2) * size, self._height + (row + 0.5) * size)
            self._squares[place] = _Square(centre, size, _TINTS[(row + column) % 2], label)
        self._height += rows * size + _MARGIN

    def _picture(self) -> Picture:
        # Labels go over the snakes and ladders, and the lit squares over all, so that they can be clicked.
        layers = [
            *(_tile(square) for square in self._squares.values()),
            *self._links,
            *(_writing(square) for square in self._squares.values()),
            *(_tokens(self._squares[place], seats) for place, seats in self._tokens.items()),
            *(_lit(self._squares[place], action) for place, action in self._clicks.items()),
        ]
        height = self._height
        if self._faces:
            layers.append(self._thrown(height + 22))
            height += 44 + _MARGIN
        names = self._scene.names
        said = [f"{names[seat]} is on {place}." for place, seats in self._tokens.items() for seat in seats]
        felt = ground(self._width, height, "#2d6154", "#101c22")
        return svg(
            self._width, height, " ".join(["The board.", *said]), felt, at(self._width / 2, 0, *layers)
        )

    def _thrown(self, y: float) -> Markup:
        left = -26 * (len(self._faces) - 1)
        dice = [at(left + 52 * index, y, _die(face)) for index, face in enumerate(self._faces)]
        if not self._scene.can_throw:
            return join(dice)
        halo = tag("rect", x=left - 26, y=y - 25, width=52 * len(dice), height=50, rx=11, fill=GLOW)
        return clickable(THROW, "Throw", halo, *dice)


def _box(square: _Square, inset: float, **style: object) -> Markup:
    side = square.size - 2 * inset
    corner = square.centre - side / 2 * (1 + 1j)
    return tag("rect", x=corner.real, y=corner.imag, width=side, height=side, rx=4, **style)


def _tile(square: _Square) -> Markup:
    return _box(square, 0.7, fill=square.colour)


def _writing(square: _Square) -> Markup:
    halo = {"stroke": square.colour, "stroke_width": 2.5, "paint_order": "stroke"}
    x = square.centre.real
    y = square.centre.imag
    fit = square.size - 4
    parts = []
    if square.label:
        parts.append(text(x, y - square.size / 2 + 8, square.label, 12, "#5b4a2c", fit, **halo))
        y += 5
    if square.words:
        parts.append(text(x, y, square.words, max(12, square.size * 0.36), INK, fit, **halo))
    return join(parts)


def _tokens(square: _Square, seats: list[int]) -> Markup:
    """Several on one square stand in a ring."""
    spread = square.size * 0.24 if len(seats) > 1 else 0
    radius = max(8, square.size * (0.2 if len(seats) > 1 else 0.3))
    middle = square.centre + (5j if square.label else 0)
    drawn = []
    for index, seat in enumerate(seats):
        point = middle - cmath.rect(spread, 2 * math.pi * index / len(seats))
        colour = SEAT_COLOURS[seat % len(SEAT_COLOURS)]
        drawn.append(at(point.real, point.imag, _token(seat, colour, radius)))
    return join(drawn)


def _lit(square: _Square, action: Step) -> Markup:
    ring = _box(square, 1.5, fill=GLOW, fill_opacity=0, stroke="#d45500", stroke_width=3)
    return clickable(action_id(action), str(action), ring)


# The pieces. Points are complex numbers: x + yj.


def _token(seat: int, colour: str, radius: float) -> Markup:
    """It carries its seat's number, so colour is not the only cue."""
    disc = tag("circle", r=radius, fill=colour, stroke="#fff", stroke_width=1.6)
    shadow = tag("circle", r=radius + 0.8, cy=1.2, fill=INK, opacity=0.35)
    return join([shadow, disc, text(0, 0, seat + 1, max(12, radius * 1.15), "#fff")])


def _die(face: object) -> Markup:
    """Pips for 1 to 6, and text for anything else."""
    cube = tag("rect", x=-20, y=-20, width=40, height=40, rx=8, fill=PAPER, stroke=INK, stroke_width=1.4)
    if not isinstance(face, int) or face not in PIPS:
        return join([cube, text(0, 0, face, 16, fit=34)])
    pips = [tag("circle", cx=10 * pip.real, cy=-10 * pip.imag, r=3.6, fill=INK) for pip in PIPS[face]]
    return join([tag("title", f"A die showing {face}"), cube, *pips])


def _ladder(foot: complex, top: complex) -> Markup:
    length = abs(top - foot)
    rungs = max(2, round(length / 11))
    outline = f"M0 -5H{length:.1f}M0 5H{length:.1f}"
    outline += "".join(f"M{(rung + 0.5) * length / rungs:.1f} -5v10" for rung in range(rungs))
    wood = [path(outline, stroke="#6b4218", width=3.4), path(outline, stroke="#dca457", width=1.6)]
    return at(foot.real, foot.imag, *wood, turn=angle(top - foot))


def _snake(head: complex, tail: complex) -> Markup:
    length = abs(tail - head)
    bends = max(2, round(length / 32))
    steps = 12 * bends
    one_side = []
    other_side = []
    for step in range(steps + 1):
        along = step / steps
        spine = complex(along * length, 6 * math.sin(math.pi * bends * along))
        girth = 0.6 + 3.6 * math.sqrt(1 - along)
        one_side.append(spine + girth * 1j)
        other_side.append(spine - girth * 1j)
    outline = "M" + "L".join(xy(point) for point in [*one_side, *reversed(other_side)]) + "z"
    shapes = [
        path("M-6 0h-5l-3 -2m3 2l-3 2", stroke="#c62f3e", width=1.2),
        path(outline, "#4faa62", "#1d5b30", 1),
        tag("ellipse", rx=7.5, ry=5.8, fill="#4faa62", stroke="#1d5b30"),
        *(tag("circle", cx=-2, cy=side, r=1.3, fill=INK) for side in (-2.4, 2.4)),
    ]
    return at(head.real, head.imag, *shapes, turn=angle(tail - head))


class PlainLook(Look):
    """Shows what `draw_board` draws, or else the state as tiles. Its odds are the coach's."""

    def __init__(self, rules: Game) -> None:
        self.square = hook(rules, "draw_board") is not None
        self.has_odds = can_coach(rules)

    def board(self, scene: Scene) -> Markup:
        view = scene.view
        if draw := hook(scene.rules, "draw_board"):
            board = Board(scene)
            draw(view, board)
            return board._picture()
        if dataclasses.is_dataclass(view):
            parts = {field.name: getattr(view, field.name) for field in dataclasses.fields(view)}
        else:
            parts = view._asdict() if hasattr(view, "_asdict") else {"state": view}
        tiles = [
            tag("div", tag("small", name.replace("_", " ")), tag("b", value)) for name, value in parts.items()
        ]
        return tag("div", *tiles, class_="fl-tiles")
