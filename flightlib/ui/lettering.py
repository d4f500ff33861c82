"""Words that keep their height in a small space, so that a phone can still read them."""

from markupsafe import Markup

from .svg import INK, PAPER, at, rounded_box, text, text_width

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
    plate = rounded_box(box.real, box.imag, fill, edge)
    return at(where.real, where.imag, plate, label(0, 0, words, size, box.real - 8, ink))
