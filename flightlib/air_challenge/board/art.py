"""The cards of Air Challenge, each drawn around (0, 0), and where everything goes.

A point is a complex number, x + yj, and so is a size. On a phone the waiting aircraft lie above their runway,
and a hand lies in rows.
"""

import math
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from ...ui.svg import INK, PAPER, at, join, label, path, rounded_box, tag, text
from ...ui.table import look
from ..rules import Rules
from ..rules.airport import View
from ..rules.cards import ARROWS, DIVERSION, EMERGENCY, PERMITS, Action

Scene = look.Scene[Rules, View, Action]

ACTION_CARD = 68 + 98j
SHORT_ACTION_CARD = 66 + 60j
AIRCRAFT_CARD = 54 + 72j
"""A size is width + height * 1j."""
GOLD = "#ffc933"

_JET = "M22 0q-2-3-8-3H5L-7-20h-5L-5-3H-14L-19-9H-22L-19 0L-22 9H-19L-14 3H-5L-12 20h5L5 3H14q6 0 8-3Z"
_SIDE_ON = "M-21-9h4l6 7H13q7 0 9 5q-1 3-6 3H4L-6 14h-5l5-8H-13q-5-2-8-15Z"
_STAR = "M0-7L2-2.5L7-2L3.3 1.3L4.4 6.3L0 3.7L-4.4 6.3L-3.3 1.3L-7-2L-2-2.5Z"
_PAINT = dict.fromkeys(ARROWS, "#1c64b0") | {DIVERSION: "#b4530a", EMERGENCY: "#c0202a"}
_PAINT |= dict(zip(PERMITS, ("#6a3fb0", "#12733c"), strict=True))


def blank(size: complex, fill: str, stroke: str | None = INK, **more: object) -> Markup:
    return rounded_box(size, fill, stroke, min(7, size.real / 6), **more)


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
    paint = _PAINT[card]
    band = path("M-34-28V-42q0-7 7-7H27q7 0 7 7V-28Z", paint)
    corner = text(-23, -38, card[0].upper(), 15, "#fff")
    if card in PERMITS:
        names = [label(0, 26, card.split()[0], 12, 62, paint), label(0, 39, "permit", 12, 62, paint)]
    else:
        names = [label(0, 33, card, 12, 62, paint)]
    return join([blank(ACTION_CARD, PAPER), band, corner, at(0, -4, _emblem(card, paint)), *names])


@cache
def short_action_card(card: str) -> Markup:
    """The same card for a phone, where a hand lies in rows."""
    paint = _PAINT[card]
    band = path("M-33-11V-23q0-7 7-7H26q7 0 7 7V-11Z", paint)
    name = label(0, -20.5, card.removesuffix(" permit"), 11.5, 62, "#fff")
    if card in PERMITS:
        body = [at(0, 2, _emblem(card, paint), scale=0.58), label(0, 21, "permit", 11.5, 62, paint)]
    else:
        body = [at(0, 8, _emblem(card, paint), scale=0.78)]
    return join([blank(SHORT_ACTION_CARD, PAPER), band, name, *body])


@cache
def discarded_card(card: str) -> Markup:
    """The top of the discards, which is as small as an aircraft card and so has its emblem alone."""
    paint = _PAINT[card]
    return join(
        [blank(AIRCRAFT_CARD, PAPER, paint, stroke_width=2.5), at(0, 6, _emblem(card, paint), scale=0.85)]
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
    aircraft = at(0, -10, jet("#fff", 0.5 + 0.2 * number), turn=-35)
    return join([blank(AIRCRAFT_CARD, sky), aircraft, stars(number, 24, 1.05)])


def flight(number: int, colour: str, seat: int, size: complex) -> Markup:
    """An aircraft on a runway, in its owner's colour."""
    disc = tag("circle", r=9, fill=colour, stroke="#fff", stroke_width=1.5)
    badge = at(9 - size.real / 2, 9 - size.imag / 2, disc, text(0, 0, seat + 1, 12, "#fff"))
    card = blank(size, PAPER, colour, stroke_width=4)
    return join(
        [card, at(2, -7, jet(colour, 0.62 + 0.15 * number)), stars(number, size.imag / 2 - 11), badge]
    )


@cache
def back(size: complex, paint: str = "#24476b") -> Markup:
    inner = blank(complex(size.real * 0.74, size.imag * 0.82), "none", "#ffffff80")
    emblem = at(0, 0, path(_JET, "#ffffffb0"), turn=-45, scale=size.real / 85)
    return join([blank(size, paint, "#fff"), inner, emblem])


def gap(size: complex, stroke: str) -> Markup:
    """Where a card could lie."""
    return blank(size, "transparent", stroke, stroke_dasharray="4 4")


_CARDS_IN_A_ROW = 5


@dataclass(frozen=True)
class RunwayLayout:
    """One runway, with its waiting aircraft and the two piles beside it."""

    length: int
    left: float
    right: float
    y: float
    height: float
    apron: complex
    """The middle of the waiting aircraft."""
    name: complex
    news: complex
    piles: tuple[complex, complex]
    board_width: float

    @property
    def pitch(self) -> float:
        return (self.right - self.left - 34) / self.length

    @property
    def token(self) -> complex:
        return complex(min(74, self.pitch - 7), min(66, self.height - 12))

    def space(self, number: int) -> complex:
        return complex(self.left + 6 + (number - 0.5) * self.pitch, self.y)

    def waiting(self, slot: int) -> complex:
        return self.apron + 62 * (slot - 1)

    def within(self, spot: complex, width: float) -> complex:
        """The middle of a sign, moved so that it hangs over neither edge of the board."""
        return complex(min(max(spot.real, width / 2 + 2), self.board_width - width / 2 - 2), spot.imag)


@dataclass(frozen=True)
class Layout:
    """From the top: the other hands, the two runways, and the desk with the viewer's hand."""

    narrow: bool
    size: complex
    rivals: tuple[complex, ...]
    rival: complex
    runways: tuple[RunwayLayout, ...]
    desk: float
    hand_name: complex
    cards: tuple[complex, ...]
    card_scale: float
    actions_left: complex
    button: complex
    button_size: complex


def wide_layout(length: int, rivals: int, cards: int) -> Layout:
    runways = [
        RunwayLayout(
            length,
            left=204,
            right=656,
            y=y,
            height=88,
            apron=complex(105, y),
            name=complex(105, y - 55),
            news=complex(430, y - 55),
            piles=(complex(698, y - 2), complex(774, y - 2)),
            board_width=816,
        )
        for y in (128, 252)
    ]
    rival_pitch = min(330, 808 / rivals)
    pitch = min(ACTION_CARD.real + 5, 680 / max(cards, 1))
    return Layout(
        narrow=False,
        size=816 + 472j,
        rivals=tuple(complex(8 + index * rival_pitch, 8) for index in range(rivals)),
        rival=complex(rival_pitch - 8, 44),
        runways=tuple(runways),
        desk=326,
        hand_name=14 + 339j,
        cards=tuple(complex(10 + (index + 0.5) * pitch, 412) for index in range(cards)),
        card_scale=min(1, pitch / ACTION_CARD.real),
        actions_left=754 + 366j,
        button=754 + 410j,
        button_size=104 + 34j,
    )


def upright_layout(length: int, rivals: int, cards: int) -> Layout:
    runways = [
        RunwayLayout(
            length,
            left=5,
            right=355,
            y=top + 133,
            height=70,
            apron=complex(102, top + 58),
            name=complex(102, top + 11),
            news=complex(180, top + 101),
            piles=(complex(238, top + 57), complex(316, top + 57)),
            board_width=360,
        )
        for top in (47, 220)
    ]
    rival_pitch = 355 / rivals
    desk = 394
    rows = max(1, math.ceil(cards / _CARDS_IN_A_ROW))
    row_pitch = SHORT_ACTION_CARD.imag + 6
    places = []
    for index in range(cards):
        row, column = divmod(index, _CARDS_IN_A_ROW)
        places.append(complex(39 + 70.5 * column, desk + 52 + (row + 0.5) * row_pitch))
    return Layout(
        narrow=True,
        size=complex(360, desk + 56 + rows * row_pitch),
        rivals=tuple(complex(5 + index * rival_pitch, 5) for index in range(rivals)),
        rival=complex(rival_pitch - 5, 38),
        runways=tuple(runways),
        desk=desk,
        hand_name=complex(8, desk + 18),
        cards=tuple(places),
        card_scale=1,
        actions_left=complex(8, desk + 36),
        button=complex(298, desk + 27),
        button_size=112 + 44j,
    )
