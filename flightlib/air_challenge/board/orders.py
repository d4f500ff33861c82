"""Every order in which a few cards can be dealt, grouped by the hand that it gives."""

import itertools
import math
from collections.abc import Sequence

from markupsafe import Markup

from ...ui.svg import GLOW, INK, PAPER, Picture, at, ground, join, svg, tag, text

COLOURS = {"A": "#7b4bc4", "B": "#c0202a", "C": "#1c64b0", "D": "#0b7a75", "E": "#7a6210"}
"""Each card is a letter."""

_CARD = 22
_PLACE = 80
_LINE = 38


def deals(cards: int, taken: int) -> dict[str, list[str]]:
    """Each hand, with the orders in which it can be dealt."""
    hands = itertools.combinations(list(COLOURS)[:cards], taken)
    return {"".join(hand): ["".join(order) for order in itertools.permutations(hand)] for hand in hands}


def picture(cards: int, taken: int, in_a_line: int) -> Picture:
    """A row for each hand. Its orders wrap after `in_a_line`."""
    rows = deals(cards, taken)
    row_height = _LINE * math.ceil(math.factorial(taken) / in_a_line) + 8
    width = 116 + _PLACE * in_a_line
    height = 50 + row_height * len(rows)
    parts = [
        ground(width, height, "#e9eff4", "#08213a"),
        tag("rect", x=6, y=6, width=width - 12, height=height - 12, rx=8, fill=PAPER),
        tag("rect", x=6, y=6, width=92, height=height - 12, rx=8, fill=GLOW),
        text(52, 24, "Hand", 16),
        text(112, 24, "The orders that give it", 16, text_anchor="start"),
    ]
    for row, (hand, orders) in enumerate(rows.items()):
        top = 42 + row * row_height
        parts.append(tag("line", x1=6, x2=width - 6, y1=top, y2=top, stroke=INK, opacity=0.2))
        parts.append(at(52 - _CARD * taken / 2, top + row_height / 2, _cards(hand)))
        for place, order in enumerate(orders):
            line, column = divmod(place, in_a_line)
            parts.append(at(112 + column * _PLACE, top + 23 + line * _LINE, _cards(order)))
    return svg(width, height, "Orders grouped by hand. The Numbers button lists them.", join(parts))


def _cards(letters: Sequence[str]) -> Markup:
    parts = []
    for place, letter in enumerate(letters):
        left = place * _CARD
        parts.append(tag("rect", x=left, y=-15, width=_CARD - 1.5, height=30, rx=4, fill=COLOURS[letter]))
        parts.append(text(left + _CARD / 2 - 0.75, 0, letter, 16, "#fff"))
    return join(parts)
