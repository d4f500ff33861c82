"""The cards and scenery of Air Challenge. Cards are drawn around (0, 0)."""

from functools import cache

from markupsafe import Markup

from ...ui.svg import INK, PAPER, at, join, path, tag, text
from ..rules.cards import ARROWS, DIVERSION, EMERGENCY, PERMITS

WIDTH, HEIGHT = 68, 98
"""An action card's size."""
GOLD = "#ffc933"

_JET = "M22 0q-2-3-8-3H5L-7-20h-5L-5-3H-14L-19-9H-22L-19 0L-22 9H-19L-14 3H-5L-12 20h5L5 3H14q6 0 8-3Z"
_SIDE_ON = "M-21-9h4l6 7H13q7 0 9 5q-1 3-6 3H4L-6 14h-5l5-8H-13q-5-2-8-15Z"
_STAR = "M0-7L2-2.5L7-2L3.3 1.3L4.4 6.3L0 3.7L-4.4 6.3L-3.3 1.3L-7-2L-2-2.5Z"
_PAINT = dict.fromkeys(ARROWS, "#1c64b0") | {DIVERSION: "#b4530a", EMERGENCY: "#c0202a"}
_PAINT |= dict(zip(PERMITS, ("#6a3fb0", "#12733c"), strict=True))


def blank(width: float, height: float, fill: str, stroke: str | None = INK, **more: object) -> Markup:
    return tag(
        "rect",
        x=-width / 2,
        y=-height / 2,
        width=width,
        height=height,
        rx=min(7, width / 6),
        fill=fill,
        stroke=stroke,
        **more,
    )


def stars(number: int, y: float, scale: float = 1) -> Markup:
    return join(
        at(15 * scale * (i - (number - 1) / 2), y, path(_STAR, GOLD, "#7a5410", 1), scale=scale)
        for i in range(number)
    )


def jet(fill: str, scale: float = 1) -> Markup:
    """An airliner from above, heading right."""
    return at(0, 0, path(_JET, fill, INK, 1.1), scale=scale)


@cache
def action_card(card: str) -> Markup:
    """A card whose corner alone tells what it is, for when it lies under another."""
    paint, (first, _, second) = _PAINT[card], card.partition(" ")
    band = path("M-34-28V-42q0-7 7-7H27q7 0 7 7V-28Z", paint)
    corner = card[0] if card in ARROWS else card[0].upper()
    names = [text(0, 33, card, 12, paint, fit=62)]
    if card in PERMITS:
        names = [text(0, 26 + 13 * row, word, 12, paint, fit=62) for row, word in enumerate((first, second))]
    return join(
        [
            blank(WIDTH, HEIGHT, PAPER),
            band,
            text(-23, -38, corner, 15, "#fff"),
            at(0, -4, _emblem(card, paint)),
            *names,
        ]
    )


def _emblem(card: str, paint: str) -> Markup:
    if card in ARROWS:
        chevron = path("M-9-15H-1L9 0L-1 15H-9L1 0Z", paint)
        return join(at(14 * (i - (ARROWS[card] - 1) / 2), 2, chevron) for i in range(ARROWS[card]))
    if card == DIVERSION:
        return join([path("M-12 19V4q0-12 14-12H8", stroke=paint, width=7), path("M7-19L22-8L7 3Z", paint)])
    if card == EMERGENCY:
        return join([path("M0-16L20 18H-20Z", paint, paint, 5), text(0, 5, "!", 24, "#fff")])
    return join(
        [
            at(0, -4, path(_SIDE_ON, paint), turn=16 if card == PERMITS[0] else -20),
            path("M-24 17H24", stroke=INK, width=2.5),
        ]
    )


@cache
def aircraft_card(number: int) -> Markup:
    sky = ("#dff1fb", "#bfe0f5", "#98c8ee")[number - 1]
    return join(
        [blank(54, 72, sky), at(0, -10, jet("#fff", 0.5 + 0.2 * number), turn=-35), stars(number, 24, 1.05)]
    )


def flight(number: int, colour: str, seat: int) -> Markup:
    """An aircraft on a runway, in its owner's colour."""
    badge = tag("circle", r=9, fill=colour, stroke="#fff", stroke_width=1.5), text(0, 0, seat + 1, 12, "#fff")
    card = blank(74, 66, PAPER, colour, stroke_width=4)
    return join([card, at(3, -8, jet(colour, 0.62 + 0.17 * number)), stars(number, 22), at(-28, -24, *badge)])


@cache
def back(width: float, height: float, paint: str = "#24476b") -> Markup:
    inner = blank(width * 0.74, height * 0.82, "none", "#ffffff80")
    return join(
        [
            blank(width, height, paint, "#fff"),
            inner,
            at(0, 0, path(_JET, "#ffffffb0"), turn=-45, scale=width / 85),
        ]
    )
