"""Tokens, dice, snakes and ladders for a board of one's own. Points are complex numbers: x + yj."""

import math

from markupsafe import Markup

from ..svg import INK, PAPER, angle, at, join, path, tag, text, xy

_PIPS = {
    1: [0j],
    2: [-1 + 1j, 1 - 1j],
    3: [-1 + 1j, 0j, 1 - 1j],
    4: [-1 - 1j, -1 + 1j, 1 - 1j, 1 + 1j],
    5: [-1 - 1j, -1 + 1j, 0j, 1 - 1j, 1 + 1j],
    6: [-1 - 1j, -1 + 0j, -1 + 1j, 1 - 1j, 1 + 0j, 1 + 1j],
}


def token(seat: int, colour: str, radius: float) -> Markup:
    """It carries its seat's number, so colour is not the only cue."""
    disc = tag("circle", r=radius, fill=colour, stroke="#fff", stroke_width=1.6)
    shadow = tag("circle", r=radius + 0.8, cy=1.2, fill=INK, opacity=0.35)
    return join([shadow, disc, text(0, 0, seat + 1, max(12, radius * 1.15), "#fff")])


def die(face: object) -> Markup:
    """Pips for 1 to 6, and text for anything else."""
    cube = tag("rect", x=-20, y=-20, width=40, height=40, rx=8, fill=PAPER, stroke=INK, stroke_width=1.4)
    if not isinstance(face, int) or face not in _PIPS:
        return join([cube, text(0, 0, face, 16, fit=34)])
    pips = [tag("circle", cx=10 * pip.real, cy=10 * pip.imag, r=3.6, fill=INK) for pip in _PIPS[face]]
    return join([tag("title", f"A die showing {face}"), cube, *pips])


def ladder(foot: complex, top: complex) -> Markup:
    length = abs(top - foot)
    rungs = max(2, round(length / 11))
    outline = f"M0 -5H{length:.1f}M0 5H{length:.1f}"
    outline += "".join(f"M{(rung + 0.5) * length / rungs:.1f} -5v10" for rung in range(rungs))
    wood = [path(outline, stroke="#6b4218", width=3.4), path(outline, stroke="#dca457", width=1.6)]
    return at(foot.real, foot.imag, *wood, turn=angle(top - foot))


def snake(head: complex, tail: complex) -> Markup:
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
