"""Bayes' rule as a tree of frequencies."""

from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from ...ui.svg import GLOW, INK, PAPER, Picture, at, ground, join, path, plate, svg, tag, text, text_width

CROWD = 1000
_HOLDS = "#c0202a"
_LACKS = "#1c64b0"


class _Node(NamedTuple):
    place: complex
    share: Fraction
    label: str
    colour: str


def people(share: Fraction) -> str:
    """A share of the crowd, to one decimal where whole people would mislead."""
    return f"{float(share * CROWD):,.1f}".removesuffix(".0")


def frequency_tree(holds: Fraction, answers: Fraction) -> Picture:
    """A crowd of opponents, split by whether they hold Emergency and then by what they do."""
    everyone = _Node(225 + 36j, Fraction(1), "opponents", INK)
    holders = _Node(135 + 142j, holds, "hold Emergency", _HOLDS)
    others = _Node(345 + 142j, 1 - holds, "hold none", _LACKS)
    branches = [
        (everyone, holds, holders),
        (everyone, 1 - holds, others),
        (holders, answers, _Node(64 + 250j, holds * answers, "answer", _HOLDS)),
        (holders, 1 - answers, _Node(213 + 250j, holds * (1 - answers), "let it pass", _HOLDS)),
        (others, Fraction(1), _Node(345 + 250j, 1 - holds, "let it pass", _LACKS)),
    ]
    parts = [ground(420, 336, "#e9eff4", "#08213a")]
    parts.append(
        tag("rect", x=146, y=212, width=266, height=116, rx=12, fill=GLOW, stroke=INK, stroke_dasharray="6 5")
    )
    parts += [_branch(parent, chance, child) for parent, chance, child in branches]
    parts.append(_box(everyone))
    parts += [_box(child) for _, _, child in branches]
    parts.append(text(279, 297, "You saw a pass, so your", 14))
    parts.append(text(279, 314, "opponent is one of these.", 14))
    return svg(420, 336, "A tree of frequencies. The Numbers button gives it as a table.", join(parts))


def _branch(parent: _Node, chance: Fraction, child: _Node) -> Markup:
    start, end = parent.place, child.place
    curve = f"M{start.real} {start.imag + 20}C{start.real} {end.imag - 50} {end.real} {start.imag + 50} "
    curve += f"{end.real} {end.imag - 20}"
    line = path(curve, stroke=child.colour, width=1.5 + 28 * float(child.share), opacity=0.55)
    return join([line, plate((start + end) / 2, f"{float(chance):.1%}", 14, edge=child.colour)])


def _box(node: _Node) -> Markup:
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
    number = text(0, -10, people(node.share), 23, node.colour)
    return at(node.place.real, node.place.imag, box, number, text(0, 15, node.label, 14))
