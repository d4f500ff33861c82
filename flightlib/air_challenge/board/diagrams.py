"""Diagrams for counting: a Venn diagram, a two-way table, a tree of frequencies, and the orders of a deal."""

import itertools
import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from ...core.text import percent
from ...ui.svg import (
    GLOW,
    INK,
    PAPER,
    Picture,
    at,
    ground,
    join,
    path,
    plate,
    rounded_box,
    svg,
    tag,
    text,
    text_width,
)
from ..odds.dealing import TwoWay

_REGIONS = ("both", "only_first", "only_second", "neither")
"""The fields of a `TwoWay`."""

_WIDTH = 460
_FIRST = "#1c64b0"
_SECOND = "#b0400a"
_GREY = "#55616e"
_MOST_DOTS = 100
_DOT_GAP = 8.6
_MIDDLE = 230 + 200j
_RADIUS = 140
_RADIUS_APART = 101


def venn(counts: TwoWay, names: tuple[str, str], shaded: Collection[str], outcome: str) -> Picture:
    """Circles that overlap, or lie apart if no outcome is in both, with each region's outcomes as dots."""
    fills = {region: GLOW if region in shaded else PAPER for region in _REGIONS}
    parts = [
        ground(_WIDTH, 436, "#e9eff4", "#08213a"),
        tag("rect", x=8, y=8, width=444, height=420, rx=8, fill=fills["neither"], stroke=INK, stroke_width=2),
        text(122, 34, f"A: {names[0]}", 17, _FIRST, fit=210),
        text(338, 34, f"B: {names[1]}", 17, _SECOND, fit=210),
    ]
    if counts.exclusive:
        places = {"only_first": _MIDDLE - 108, "only_second": _MIDDLE + 108}
        parts.append(_circle(places["only_first"], _RADIUS_APART, fills["only_first"], _FIRST))
        parts.append(_circle(places["only_second"], _RADIUS_APART, fills["only_second"], _SECOND))
    else:
        places = {"only_first": _MIDDLE - 136, "both": _MIDDLE, "only_second": _MIDDLE + 136}
        parts.append(_overlapping_circles(fills))
    for region, place in places.items():
        parts.append(_region(counts, getattr(counts, region), place))
    parts.append(_outside(counts, outcome))
    return svg(_WIDTH, 436, "A Venn diagram. The Numbers button gives it as a table.", join(parts))


def _circle(centre: complex, radius: float, fill: str, edge: str | None = None) -> Markup:
    return tag("circle", cx=centre.real, cy=centre.imag, r=radius, fill=fill, stroke=edge, stroke_width=3)


def _overlapping_circles(fills: dict[str, str]) -> Markup:
    left = _MIDDLE - _RADIUS / 2
    right = _MIDDLE + _RADIUS / 2
    reach = _RADIUS * math.sqrt(3) / 2
    top = f"{_MIDDLE.real} {_MIDDLE.imag - reach:.1f}"
    bottom = f"{_MIDDLE.real} {_MIDDLE.imag + reach:.1f}"
    arc = f"A{_RADIUS} {_RADIUS} 0 0 1"
    return join(
        [
            _circle(left, _RADIUS, fills["only_first"]),
            _circle(right, _RADIUS, fills["only_second"]),
            path(f"M{top}{arc} {bottom}{arc} {top}", fills["both"]),
            _circle(left, _RADIUS, "none", _FIRST),
            _circle(right, _RADIUS, "none", _SECOND),
        ]
    )


def _region(counts: TwoWay, outcomes: int, place: complex) -> Markup:
    """The count, its dots and its probability, one above another."""
    dots = _dots_for(counts, outcomes)
    half_height = math.ceil(dots / 10) * _DOT_GAP / 2
    return at(
        place.real,
        place.imag,
        text(0, -half_height - 15, f"{outcomes:,}", 18, fit=104),
        _dots(dots, in_a_row=10),
        text(0, half_height + 15, percent(counts.chance(outcomes)), 17, _GREY),
    )


def _outside(counts: TwoWay, outcome: str) -> Markup:
    share = percent(counts.chance(counts.neither))
    key = f"one {outcome}" if counts.total <= _MOST_DOTS else f"about 1% of all {outcome}s"
    return join(
        [
            text(122, 360, "Neither", 15, _GREY),
            text(122, 381, f"{counts.neither:,} ({share})", 17, fit=205),
            at(338, 371, _dots(_dots_for(counts, counts.neither), in_a_row=25)),
            text(_MIDDLE.real, 412, f"Each dot is {key}.", 15, _GREY, font_weight=400),
        ]
    )


def _dots_for(counts: TwoWay, outcomes: int) -> int:
    if counts.total <= _MOST_DOTS:
        return outcomes
    return round(_MOST_DOTS * counts.chance(outcomes))


def _dots(number: int, in_a_row: int) -> Markup:
    """Rows of dots, centred on (0, 0)."""
    columns = min(number, in_a_row)
    rows = math.ceil(number / in_a_row)
    dots = []
    for dot in range(number):
        row, column = divmod(dot, in_a_row)
        x = (column - (columns - 1) / 2) * _DOT_GAP
        y = (row - (rows - 1) / 2) * _DOT_GAP
        dots.append(tag("circle", cx=x, cy=y, r=3.2, class_="dot"))
    return tag("g", *dots, fill=INK)


def table_rows(counts: TwoWay) -> list[list[int]]:
    """The rows A, not A and total. The columns are B, not B and total."""
    return [
        [counts.both, counts.only_first, counts.first],
        [counts.only_second, counts.neither, counts.total - counts.first],
        [counts.second, counts.total - counts.second, counts.total],
    ]


def two_way_table(counts: TwoWay, names: tuple[str, str], shaded: Collection[str]) -> Picture:
    """Each cell's count and probability, with the totals at the edges."""
    region_at = {(0, 0): "both", (0, 1): "only_first", (1, 0): "only_second", (1, 1): "neither"}
    parts = [
        ground(_WIDTH, 330, "#e9eff4", "#08213a"),
        tag("rect", x=8, y=8, width=444, height=314, rx=8, fill=PAPER),
        text(122, 34, f"A: {names[0]}", 17, _FIRST, fit=210),
        text(338, 34, f"B: {names[1]}", 17, _SECOND, fit=210),
    ]
    for place, (side, top) in enumerate([("A", "B"), ("not A", "not B"), ("Total", "Total")]):
        is_total = side == "Total"
        parts.append(text(42, 130 + 73 * place, side, 17, INK if is_total else _FIRST))
        parts.append(text(136 + 124 * place, 76, top, 17, INK if is_total else _SECOND))
    for row, cells in enumerate(table_rows(counts)):
        for column, outcomes in enumerate(cells):
            region = region_at.get((row, column))
            if region is None:
                look = {"fill": "#e9eff4"}
            elif region in shaded:
                look = {"fill": GLOW, "stroke": INK, "stroke_width": "3"}
            else:
                look = {"fill": PAPER, "stroke": _GREY}
            box = tag("rect", x=-59, y=-33.5, width=118, height=67, rx=6, **look)
            number = text(0, -11, f"{outcomes:,}", 18, fit=110)
            share = text(0, 14, percent(counts.chance(outcomes)), 17, _GREY)
            parts.append(at(136 + 124 * column, 130 + 73 * row, box, number, share))
    return svg(_WIDTH, 330, "A two-way table. The Numbers button gives it as text.", join(parts))


CROWD = 1000
_HOLDS = "#c0202a"
_LACKS = "#1c64b0"


class _Node(NamedTuple):
    place: complex
    label: str
    colour: str


_NODES = (
    _Node(225 + 36j, "opponents", INK),
    _Node(135 + 142j, "hold Emergency", _HOLDS),
    _Node(345 + 142j, "hold none", _LACKS),
    _Node(64 + 250j, "answer", _HOLDS),
    _Node(213 + 250j, "let it pass", _HOLDS),
    _Node(345 + 250j, "let it pass", _LACKS),
)
_BRANCHES = ((0, 1), (0, 2), (1, 3), (1, 4), (2, 5))
"""From one node to another, by their places in that list."""


def people(share: Fraction) -> str:
    """A share of the crowd, to one decimal where whole people would mislead."""
    return f"{float(share * CROWD):,.1f}".removesuffix(".0")


def frequency_tree(holds: Fraction, answers: Fraction) -> Picture:
    """A crowd of opponents, split by whether they hold Emergency and then by what they do."""
    shares = [Fraction(1), holds, 1 - holds, holds * answers, holds * (1 - answers), 1 - holds]
    chances = [holds, 1 - holds, answers, 1 - answers, 1]
    parts = [ground(420, 336, "#e9eff4", "#08213a")]
    parts.append(
        tag("rect", x=146, y=212, width=266, height=116, rx=12, fill=GLOW, stroke=INK, stroke_dasharray="6 5")
    )
    for (parent, child), chance in zip(_BRANCHES, chances, strict=True):
        parts.append(_branch(_NODES[parent], _NODES[child], shares[child], f"{float(chance):.1%}"))
    parts += map(_box, _NODES, map(people, shares))
    parts.append(text(279, 297, "You saw a pass, so your", 14))
    parts.append(text(279, 314, "opponent is one of these.", 14))
    return svg(420, 336, "A tree of frequencies. The Numbers button gives it as a table.", join(parts))


def _branch(parent: _Node, child: _Node, share: Fraction, chance: str) -> Markup:
    start, end = parent.place, child.place
    curve = f"M{start.real} {start.imag + 20}C{start.real} {end.imag - 50} {end.real} {start.imag + 50} "
    curve += f"{end.real} {end.imag - 20}"
    line = path(curve, stroke=child.colour, width=1.5 + 28 * float(share), opacity=0.55)
    return join([line, plate((start + end) / 2, chance, 14, edge=child.colour)])


def _box(node: _Node, number: str) -> Markup:
    width = max(110, text_width(node.label, 14) + 14)
    box = rounded_box(complex(width, 54), PAPER, node.colour, 10, stroke_width=2.5)
    figure = text(0, -10, number, 23, node.colour)
    return at(node.place.real, node.place.imag, box, figure, text(0, 15, node.label, 14))


COLOURS = {"A": "#7b4bc4", "B": "#c0202a", "C": "#1c64b0", "D": "#0b7a75", "E": "#7a6210"}
"""Each card is a letter."""

_CARD = 22
_PLACE = 80
_LINE = 38


def deals(cards: int, taken: int) -> dict[str, list[str]]:
    """Each hand, with the orders in which it can be dealt."""
    hands = itertools.combinations(list(COLOURS)[:cards], taken)
    return {"".join(hand): ["".join(order) for order in itertools.permutations(hand)] for hand in hands}


def orders_picture(cards: int, taken: int, in_a_line: int) -> Picture:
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
