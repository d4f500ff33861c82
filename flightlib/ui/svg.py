"""Building SVG and HTML so that text stays text."""

import cmath
import math
from collections.abc import Iterable

from markupsafe import Markup, escape

INK = "#22303c"
PAPER = "#fffaf0"
GLOW = "#fff3a0"
# Mid-tones, which read on both a light and a dark page.
EXACT = "#2f83c5"
SIMULATED = "#e2711d"
SEAT_COLOURS = ("#7b4bc4", "#c2500a", "#0b7a75", "#c0307f", "#56657a", "#7a6210")

PIPS = {1: [0j], 2: [-1 - 1j, 1 + 1j], 4: [-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j]}
PIPS |= {3: PIPS[2] + PIPS[1], 5: PIPS[4] + PIPS[1], 6: [*PIPS[4], -1 + 0j, 1 + 0j]}
"""Where the pips of each face of a die lie, from its centre."""


class Picture(Markup):
    """An SVG that shows itself in a notebook, and can be written to a file as text."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """An element. Text and attributes are escaped; `data_action` means data-action, and `class_` class."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{pairs}>{join(children)}</{name}>")


def _attribute(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escape(value)


def join(children: Iterable[object]) -> Markup:
    """Elements and text in a row. None is left out."""
    return Markup("".join([escape(child) for child in children if child is not None]))


def svg(width: float, height: float, label: str, *children: object) -> Picture:
    """A whole picture, with a description for screen readers."""
    attributes = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width:g} {height:g}"}
    font = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
    return Picture(tag("svg", *children, role="img", aria_label=label, font_family=font, **attributes))


def ground(width: float, height: float, day: str, night: str) -> Markup:
    """A picture's background, with the shade that the dark theme lays over it."""
    whole = {"width": width, "height": height, "rx": 12}
    return join(
        [tag("rect", fill=day, **whole), tag("rect", fill=night, opacity=0, class_="fl-night", **whole)]
    )


def ground_with_desk(size: complex, day: str, night: str, top: float, wood: str) -> Markup:
    """A card game's background. The hand lies on a desk, from `top` down."""
    width, height = size.real, size.imag
    desk = path(f"M0 {top}H{width}V{height - 12}q0 12-12 12H12q-12 0-12-12Z", wood)
    return tag("g", ground(width, height, day, night), desk)


def at(
    x: float, y: float, *children: object, scale: float = 1, turn: float = 0, **attributes: object
) -> Markup:
    """Shapes drawn around (0, 0), moved to (x, y)."""
    transform = f"translate({x:.1f} {y:.1f})"
    if turn:
        transform += f" rotate({turn:.1f})"
    if scale != 1:
        transform += f" scale({scale:.3g})"
    return tag("g", *children, transform=transform, **attributes)


def xy(point: complex) -> str:
    """A point x + yj, for a path."""
    return f"{point.real:.1f} {point.imag:.1f}"


def angle(way: complex) -> float:
    """A direction in degrees, for turning a shape."""
    return math.degrees(cmath.phase(way))


def path(d: str, fill: str = "none", stroke: str | None = None, width: float = 1.2, **more: object) -> Markup:
    """A shape, with a rounded outline if it has a `stroke`."""
    if stroke:
        more |= {
            "stroke": stroke,
            "stroke_width": width,
            "stroke_linejoin": "round",
            "stroke_linecap": "round",
        }
    return tag("path", d=d, fill=fill, **more)


def text(
    x: float, y: float, words: object, size: float, fill: str = INK, fit: float = 0, **more: object
) -> Markup:
    """Bold text centred on (x, y). Text too long for the width `fit` is made smaller, never cut off."""
    words = str(words)
    if fit and (needed := text_width(words, size)) > fit:
        size *= max(fit / needed, 0.6)
        more |= {"textLength": fit, "lengthAdjust": "spacingAndGlyphs"}
    more = {"text_anchor": "middle", "font_weight": 700} | more
    return tag("text", words, x=x, y=y + size * 0.35, font_size=size, fill=fill, **more)


def text_width(words: str, size: float) -> float:
    """A generous guess at the width of bold text, whose font the browser picks."""
    return size * sum(1.05 if ord(letter) > 0x2E7F or letter in "MWmw" else 0.63 for letter in words)


def rounded_box(
    size: complex, fill: str, edge: str | None = None, radius: float = 8, **more: object
) -> Markup:
    """A card, or what a label sits on, drawn around (0, 0). Its size is width + height * 1j."""
    place = {"x": -size.real / 2, "y": -size.imag / 2, "width": size.real, "height": size.imag}
    return tag("rect", rx=radius, fill=fill, stroke=edge, **place, **more)


def plate(
    where: complex,
    words: str,
    size: float,
    fill: str = PAPER,
    ink: str = INK,
    edge: str | None = None,
    fit: float = 90,
) -> Markup:
    """Words on a rounded label, centred on a point."""
    width = min(text_width(words, size), fit) + 9
    height = size + (7 if edge else 5)
    box = rounded_box(complex(width, height), fill, edge, stroke_width=1.6)
    return at(where.real, where.imag, box, text(0, 0, words, size, ink, fit))


def clickable(action: str, label: str, *children: object) -> Markup:
    """Shapes that play an action when they are clicked."""
    return tag("g", tag("title", label), *children, data_action=action, class_="fl-hot")


def explained(why: str, *children: object) -> Markup:
    """Shapes that say something about themselves when they are pointed at or clicked."""
    return tag("g", tag("title", why), *children, data_why=why)


def gliding(dx: float, dy: float, *children: object) -> Markup:
    """Shapes that arrive from (dx, dy) away when they are first shown."""
    return tag("g", *children, class_="fl-glide", style=f"--dx:{dx:.1f}px;--dy:{dy:.1f}px")


# Words that keep their height in a small space, so that a phone can still read them.

_TIGHTEST = 0.78
"""How far letters may be squeezed before words are cut short."""


def label(
    x: float, y: float, words: str, size: float, width: float, fill: str = INK, **more: object
) -> Markup:
    """Text at its full size. If it is too long for `width` it is squeezed a little, and then cut short."""
    kept = len(words)
    shown = words
    while kept and text_width(shown, size) * _TIGHTEST > width:
        kept -= 1
        shown = words[:kept].rstrip() + "…"
    if text_width(shown, size) > width:
        more |= {"textLength": width, "lengthAdjust": "spacingAndGlyphs"}
    return text(x, y, shown, size, fill, fit=0, **more)


def sign(
    where: complex,
    words: str,
    size: float,
    most: float,
    fill: str = PAPER,
    ink: str = INK,
    edge: str | None = None,
) -> Markup:
    """A label on a rounded plate that is just large enough, and at most `most` wide."""
    width = min(text_width(words, size) + 9, most)
    return _plate(where, words, size, complex(width, size + 7), fill, ink, edge)


def push_button(where: complex, words: str, size: complex, fill: str = "#ffc933", ink: str = INK) -> Markup:
    """A label on a plate of a set size, as width + height * 1j."""
    return _plate(where, words, 14, size, fill, ink, "#fff")


def _plate(
    where: complex, words: str, size: float, box: complex, fill: str, ink: str, edge: str | None
) -> Markup:
    plate = rounded_box(box, fill, edge, stroke_width=1.6)
    return at(where.real, where.imag, plate, label(0, 0, words, size, box.real - 8, ink))
