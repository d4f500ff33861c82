"""What is written and drawn over the squares: their numbers, routes and labels."""

import itertools
from functools import cache

from markupsafe import Markup

from ...core.text import percent
from ...ui.svg import INK, PAPER, path, plate, tag, text, text_width, xy
from ...ui.table.look import Scene
from ..rules import Move
from ..rules.track import COLOURS, HOME, JUMP, LAST_ON_RING, QUARTER
from ..rules.wording import mark
from . import art
from .layout import PHONE_TEXT, SIZE, spot

ALARM = "#b3261e"


def numbered_for(scene: Scene) -> int:
    """The seat whose count is on the board. It never changes with the turn, so that the log stays true."""
    return 0 if scene.viewer is None else scene.viewer


@cache
def numbers(counting: int, playing: tuple[int, ...], narrow: bool) -> Markup:
    """The ring as one colour counts it, and the column of each colour in play."""
    squares = list(itertools.product(range(len(COLOURS)), range(1, QUARTER + 1)))
    squares += itertools.product(playing, range(LAST_ON_RING + 1, HOME))
    size = PHONE_TEXT if narrow else 11.5
    ink = INK if narrow else "#5b6672"
    marks = []
    for colour, progress in squares:
        where = spot(colour, progress)
        marks.append(
            text(
                where.real,
                where.imag,
                mark(counting, colour, progress),
                size,
                ink,
                letter_spacing=-1 if narrow else None,
            )
        )
    return tag("g", *marks)


def route(colour: int, move: Move, dashed: bool = False) -> Markup:
    """Square by square for the throw, then through the air for each jump or shortcut."""
    squares = range(min(move.start, move.stops[0]), move.stops[0] + 1)
    line = "M" + "L".join(xy(spot(colour, progress)) for progress in squares)
    for start, end in itertools.pairwise(move.stops):
        a, b = spot(colour, start), spot(colour, end)
        arch = (b - a) * 0.3j if end - start == JUMP else 0
        line += f"Q{xy((a + b) / 2 + arch)} {xy(b)}"
    dashes = "1 7" if dashed else None
    halo = path(line, stroke="#fff", width=7, stroke_dasharray=dashes, opacity=0.85)
    ink = path(line, stroke=art.DEEP[colour], width=3.5, stroke_dasharray=dashes)
    return tag("g", halo, ink, pointer_events="none")


def label(
    scene: Scene,
    where: complex,
    words: str,
    size: float,
    fill: str,
    ink: str = "#fff",
    edge: str | None = None,
) -> Markup:
    """Words on a plate, kept inside the picture and large enough for the screen."""
    if scene.narrow:
        size = PHONE_TEXT
    width = text_width(words, size)
    margin = width / 2 + 7
    x = min(max(where.real, margin), SIZE - margin)
    y = min(max(where.imag, size), SIZE - size)
    return plate(complex(x, y), words, size, fill, ink, edge, fit=width + 1)


def risk_label(scene: Scene, where: complex, risk: float) -> Markup:
    fill, ink = (ALARM, "#fff") if risk >= 0.1 else (PAPER, INK)
    below = 27j if scene.narrow else 22j
    return tag(
        "g", label(scene, where + below, percent(risk, 0), 12.5, fill, ink, ALARM), pointer_events="none"
    )
