"""Pictures of throws, away from the map: every throw in a grid, and rows of throws with their streaks."""

import itertools
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from ...ui.svg import INK, PAPER, Picture, at, join, svg, tag, text
from ..odds.counts import longest_streak_in
from ..rules.rods import COLOURS
from .art import PAINT, letter

_MISS = "#dfe4ea"
_STREAK = "#c0307f"
_GRID = 352
_TILE = 17
_MARGIN = 10


def sample_space(rods: int) -> Picture:
    """A square for each throw of one to four rods, which says how many yellows that throw has."""
    across = list(itertools.product(COLOURS, repeat=(rods + 1) // 2))
    down = list(itertools.product(COLOURS, repeat=rods // 2))
    step = _GRID / len(across)
    chip = min(step - 4, 34)
    left = _MARGIN + (chip + 2) * len(down[0]) + 4
    top = _MARGIN + (chip + 2) * len(across[0]) + 4
    width = left + _GRID + _MARGIN
    row_height = min(step, _GRID / 4)
    height = top + row_height * len(down) + _MARGIN
    parts = [tag("rect", width=width, height=height, rx=10, fill=PAPER)]
    for column, first_rods in enumerate(across):
        for rod, colour in enumerate(first_rods):
            parts.append(
                _chip(left + (column + 0.5) * step, _MARGIN + (rod + 0.5) * (chip + 2), colour, chip)
            )
    for row, other_rods in enumerate(down):
        y = top + (row + 0.5) * row_height
        for rod, colour in enumerate(other_rods):
            parts.append(_chip(_MARGIN + (rod + 0.5) * (chip + 2), y, colour, chip))
        for column, first_rods in enumerate(across):
            x = left + (column + 0.5) * step
            parts.append(at(x, y, _outcome(first_rods + other_rods, step - 2, row_height - 2)))
    return svg(width, height, f"All {len(COLOURS) ** rods} throws, each with its number of yellows", *parts)


def _chip(x: float, y: float, colour: str, size: float) -> Markup:
    square = tag("rect", x=-size / 2, y=-size / 2, width=size, height=size, rx=4, fill=PAINT[colour])
    return at(x, y, square, letter(0, 0, colour, 0.72 * size))


def _outcome(throw: Sequence[str], width: float, height: float) -> Markup:
    yellows = throw.count("yellow")
    fill = PAINT["yellow"] if yellows else _MISS
    square = tag("rect", x=-width / 2, y=-height / 2, width=width, height=height, rx=3, fill=fill)
    number = text(0, 0, yellows, min(0.68 * height, 26), font_weight=700 if yellows else 400)
    return join([tag("title", ", ".join(throw)), square, number])


def streak_rows(rows: Mapping[str, Sequence[bool]], per_line: int) -> Picture:
    """Named rows of throws, in which True is yellow, each with its longest streak marked."""
    parts = []
    y = _MARGIN
    for name, results in rows.items():
        streak = longest_streak_in(results)
        label = f"{name}: longest streak {len(streak)}"
        parts.append(text(_MARGIN, y + 9, label, 13, text_anchor="start"))
        y += 22
        for start in range(0, len(results), per_line):
            for place in range(start, min(start + per_line, len(results))):
                x = _MARGIN + (place - start) * _TILE
                parts.append(at(x, y, _tile(results[place], place in streak)))
            y += 30
        y += 4
    width = 2 * _MARGIN + per_line * _TILE
    ground = tag("rect", width=width, height=y, rx=10, fill=PAPER)
    return svg(width, y, "Rows of throws, each with its longest streak underlined", ground, *parts)


def _tile(is_yellow: bool, in_streak: bool) -> Markup:
    face = tag("rect", x=1, width=_TILE - 2, height=21, rx=3, fill=PAINT["yellow"] if is_yellow else _MISS)
    initial = text(_TILE / 2, 10.5, "Y" if is_yellow else "N", 12, INK, font_weight=700 if is_yellow else 400)
    underline = tag("rect", y=23, width=_TILE + 0.5, height=4, fill=_STREAK) if in_streak else None
    return join([face, initial, underline])
