"""Bayes' rule as a tree of frequencies."""

from fractions import Fraction

from markupsafe import Markup

from ...ui.svg import GLOW, INK, PAPER, Picture, at, ground, join, path, plate, svg, tag, text

CROWD = 1000
_HOLDS, _LACKS = "#c0202a", "#1c64b0"


def people(share: Fraction) -> str:
    """A share of the crowd, to one decimal where whole people would mislead."""
    return f"{float(share * CROWD):,.1f}".removesuffix(".0")


def frequency_tree(holds: Fraction, answers: Fraction) -> Picture:
    """A crowd of opponents, split by whether they hold Emergency and then by what they do."""
    nodes = [
        (340 + 42j, None, Fraction(1), Fraction(1), "opponents", INK),
        (190 + 165j, 0, holds, holds, "hold Emergency", _HOLDS),
        (530 + 165j, 0, 1 - holds, 1 - holds, "hold none", _LACKS),
        (95 + 295j, 1, answers, holds * answers, "answer", _HOLDS),
        (305 + 295j, 1, 1 - answers, holds * (1 - answers), "let it pass", _HOLDS),
        (530 + 295j, 2, Fraction(1), 1 - holds, "let it pass", _LACKS),
    ]
    parts = [ground(680, 385, "#e9eff4", "#08213a")]
    parts.append(
        tag("rect", x=210, y=252, width=415, height=122, rx=12, fill=GLOW, stroke=INK, stroke_dasharray="6 5")
    )
    for place, parent, branch, share, _, colour in nodes:
        if parent is not None:
            origin = nodes[parent][0]
            curve = (
                f"M{origin.real} {origin.imag + 20}C{origin.real} {place.imag - 50} "
                f"{place.real} {origin.imag + 50} {place.real} {place.imag - 20}"
            )
            parts += [
                path(curve, stroke=colour, width=1.5 + 34 * float(share), opacity=0.55),
                plate((origin + place) / 2, f"{float(branch):.1%}", 14, edge=colour),
            ]
    parts += [_node(place, share, label, colour) for place, _, _, share, label, colour in nodes]
    parts.append(text(417, 352, "You saw a pass, so your opponent is one of these.", 13.5, fit=395))
    return svg(680, 385, "A tree of frequencies. The Numbers button gives it as a table.", join(parts))


def _node(place: complex, share: Fraction, label: str, colour: str) -> Markup:
    box = tag("rect", x=-78, y=-29, width=156, height=58, rx=10, fill=PAPER, stroke=colour, stroke_width=2.5)
    return at(place.real, place.imag, box, text(0, -10, people(share), 23, colour), text(0, 15, label, 14))
