"""Bayes' rule as a tree of frequencies."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from ...ui.svg import GLOW, INK, PAPER, Picture, at, ground, join, path, plate, svg, tag, text, text_width
from .diagrams import share_interval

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
    return _tree(shares, list(map(people, shares)), [f"{float(chance):.1%}" for chance in chances])


def counted_tree(everyone: int, holders: int, holders_pass: int, others_pass: int) -> Picture:
    """The same for a simulated crowd. Each branch gives the 95% interval of its share."""
    others = everyone - holders
    counts = [everyone, holders, others, holders - holders_pass, holders_pass, others_pass]
    chances = [share_interval(counts[child], counts[parent]) for parent, child in _BRANCHES]
    shares = [Fraction(number, everyone) for number in counts]
    return _tree(shares, [f"{number:,}" for number in counts], chances)


def _tree(shares: Sequence[Fraction], numbers: Sequence[str], chances: Sequence[str]) -> Picture:
    """A share and a number for each of the nodes, and a chance for each of the branches."""
    parts = [ground(420, 336, "#e9eff4", "#08213a")]
    parts.append(
        tag("rect", x=146, y=212, width=266, height=116, rx=12, fill=GLOW, stroke=INK, stroke_dasharray="6 5")
    )
    for (parent, child), chance in zip(_BRANCHES, chances, strict=True):
        parts.append(_branch(_NODES[parent], _NODES[child], shares[child], chance))
    parts += map(_box, _NODES, numbers)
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
    box = tag(
        "rect",
        x=-width / 2,
        y=-27,
        width=width,
        height=54,
        rx=10,
        fill=PAPER,
        stroke=node.colour,
        stroke_width=2.5,
    )
    figure = text(0, -10, number, 23, node.colour)
    return at(node.place.real, node.place.imag, box, figure, text(0, 15, node.label, 14))
