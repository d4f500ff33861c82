"""The planes and cards of Aeronautika, each drawn around (0, 0), and where everything goes.

A point is a complex number, x + yj, and so is a size. On a wide screen Paris is on the right, and on a phone
it is at the top.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cache, lru_cache

from markupsafe import Markup

from ...ui.svg import INK, PAPER, angle, at, join, label, path, rounded_box, tag, text, xy
from ...ui.table import look
from ..rules import Rules
from ..rules.cards import GULLS, KIND_OF, KINDS, OKAY, RESERVE, Action
from ..rules.channel import Channel, Hex
from ..rules.sky import View

Scene = look.Scene[Rules, View, Action]

ALARM = "#b3261e"
_GREEN = "#12733c"
_BIPLANE = "M-13-5h3v3.5L1-2.5V-13h7V-2.5h4q3 2.5 0 5H8V13H1V2.5L-10 1.5V5h-3Z"
_BIRD = "M-24-2Q-12-16 0 2Q12-16 24-2"
_TICK = "M-15-2L-4 10L16-15"
_CAN = "M-14-12l6-7H14V20H-14Z"


def biplane(where: complex, direction: complex, colour: str, scale: float = 1, edge: str = "#fff") -> Markup:
    return at(where.real, where.imag, path(_BIPLANE, colour, edge, 1.5), turn=angle(direction), scale=scale)


def height_bars(where: complex, altitude: int) -> Markup:
    """One bar for each level, like the rod under a real piece."""
    bars = "".join(f"M-3 {5 - 4 * level}h6" for level in range(altitude))
    levels = max(altitude, 3)
    box = tag("rect", x=-6, y=5 - 4 * levels, width=12, height=4 + 4 * levels, rx=3, fill=INK)
    return at(where.real, where.imag, box, path(bars, stroke="#ffd95a", width=2.4))


def cloud(where: complex, scale: float) -> Markup:
    puffs = "M-20 12a10 10 0 0 1 1-20a14 14 0 0 1 25-6a11 11 0 0 1 15 10a8 8 0 0 1-1 16Z"
    return at(where.real, where.imag, path(puffs, "#fff", "#8c99a6", 1.5), opacity=0.8, scale=1.1 * scale)


@cache
def card_face(card: str, litres: int | None, size: complex) -> Markup:
    """A card. One that is wider than it is tall, as on a phone, has a smaller picture."""
    squat = size.imag < size.real
    if card in KIND_OF:
        title = KIND_OF[card]
        paint = _paint(KINDS[title].climb)
        body = _squat_movement(card, litres, paint) if squat else _tall_movement(card, litres, paint)
        return _card(title, paint, size, body)
    if card == RESERVE:
        title = card
        paint = _GREEN
        note = "saves 1 L"
        emblem = path(_CAN, _GREEN)
    elif card in GULLS:
        title = "Gull"
        paint = ALARM
        note = card
        emblem = path(_BIRD, stroke="#55616e", width=5)
    else:
        title = "OKAY"
        paint = _GREEN
        note = next(gull for gull, okay in OKAY.items() if okay == card)
        emblem = path(_TICK, stroke=_GREEN, width=6)
    if squat:
        return _card(
            title, paint, size, [at(0, 3, emblem, scale=0.45), label(0, 20, note, 11.5, size.real - 6)]
        )
    return _card(title, paint, size, [emblem, label(0, 35, note, 12, size.real - 6)])


def _paint(climb: int) -> str:
    if climb > 0:
        return "#b4530a"
    return "#6a3fb0" if climb < 0 else "#1c64b0"


def _caption(card: str, litres: int | None) -> str:
    climb = KINDS[KIND_OF[card]].climb
    arrows = "▲" * climb if climb > 0 else "▼" * -climb
    return f"{arrows} {litres} L".strip()


def _tall_movement(card: str, litres: int | None, paint: str) -> list[Markup]:
    places = {"G": -17j, "L": -28 + 4j, "R": 28 + 4j}
    letters = [text(places[way].real, places[way].imag, way, 17, paint) for way in card.split()[-1]]
    return [
        path("M-17 14L17-2M-17-2L17 14", stroke="#b98a4e", width=5),
        tag("circle", cy=6, r=12, fill=INK),
        text(0, 6, litres, 15, "#fff"),
        *letters,
        text(0, 37, _caption(card, litres), 12, paint),
    ]


def _squat_movement(card: str, litres: int | None, paint: str) -> list[Markup]:
    """Each letter has its own place, with a dot where the card lacks it."""
    parts = []
    for way, x in {"L": -22, "G": 0, "R": 22}.items():
        if way in card.split()[-1]:
            parts.append(text(x, 2, way, 16, paint))
        else:
            parts.append(tag("circle", cx=x, cy=2, r=2, fill="#d8cfba"))
    return [*parts, text(0, 19, _caption(card, litres), 12)]


def _card(title: str, paint: str, size: complex, body: list[Markup]) -> Markup:
    left, top = -size.real / 2, -size.imag / 2
    band = path(f"M{left:.1f} {top + 20}v-12q0-8 8-8h{size.real - 16:.1f}q8 0 8 8v12Z", paint)
    return join(
        [rounded_box(size, PAPER, INK), band, label(0, top + 10.5, title, 12.5, size.real - 6, "#fff"), *body]
    )


_ROW = math.sqrt(3) / 2
"""The distance between lines of hexes, in widths of a hex."""
FULL_PITCH = 62
"""The width of a hex at which the scenery is drawn full size."""
_CARDS_IN_A_ROW = 4


@dataclass(frozen=True)
class MapFrame:
    """Puts the hexes of one map on the picture."""

    chart: Channel
    pitch: float
    london: complex
    forward: complex
    """The direction from London to Paris."""

    def centre(self, place: Hex) -> complex:
        return self.london + self.pitch * self.forward * complex(place[1] / 2, place[0] * _ROW)

    def direction(self, heading: int) -> complex:
        return self.forward * cmath.rect(1, heading * math.pi / 3)

    def outline(self, place: Hex) -> str:
        """A space as a path. The outer part of a half-space is cut off."""
        corners = [cmath.rect(1 / math.sqrt(3), math.pi * (2 * i + 1) / 6) for i in range(6)]
        if place in self.chart.half_spaces and place[0] > 0:
            corners = [complex(corner.real, min(corner.imag, 0.1)) for corner in corners]
        elif place in self.chart.half_spaces:
            corners = [complex(corner.real, max(corner.imag, -0.1)) for corner in corners]
        points = [self.centre(place) + self.pitch * self.forward * corner for corner in corners]
        return "M" + "L".join(map(xy, points)) + "Z"


@dataclass(frozen=True)
class Layout:
    """The map, with the gauges beside it and the desk with the hand below."""

    narrow: bool
    size: complex
    frame: MapFrame
    map_size: complex
    gauge: complex
    card: complex
    button: complex
    buttons: tuple[complex, complex]
    pile_note: complex

    @property
    def desk(self) -> float:
        """Where the desk begins."""
        return self.map_size.imag + 2

    def gauge_corner(self, seat: int) -> complex:
        return complex(self.size.real - self.gauge.real - 5, 6 + (self.gauge.imag + 4) * seat)

    def card_places(self, cards: int) -> list[complex]:
        if not self.narrow:
            pitch = min(self.card.real + 6, 684 / cards)
            return [complex(8 + (index + 0.5) * pitch, 412) for index in range(cards)]
        columns = math.ceil(cards / math.ceil(cards / _CARDS_IN_A_ROW))
        places = []
        for index in range(cards):
            row, column = divmod(index, columns)
            x = self.size.real / 2 + (column - (columns - 1) / 2) * (self.card.real + 5)
            places.append(complex(x, self.desk + 4 + (row + 0.5) * (self.card.imag + 6)))
        return places


@lru_cache(maxsize=16)
def layout(chart: Channel, players: int, hand: int, narrow: bool) -> Layout:
    if not narrow:
        return Layout(
            narrow=False,
            size=816 + 472j,
            frame=_frame(chart, 640 + 346j, upright=False),
            map_size=640 + 346j,
            gauge=166 + 52j,
            card=84 + 104j,
            button=112 + 32j,
            buttons=(754 + 402j, 754 + 444j),
            pile_note=754 + 367j,
        )
    low, high = _extent(chart)
    length = (high - low).real * _frame(chart, 250 + 460j, upright=True).pitch + 16
    height = round(max(length, 56 * players + 128))
    rows = math.ceil(hand / _CARDS_IN_A_ROW)
    columns = math.ceil(hand / rows)
    return Layout(
        narrow=True,
        size=complex(360, height + 10 + 64 * rows),
        frame=_frame(chart, complex(250, height), upright=True),
        map_size=complex(250, height),
        gauge=104 + 52j,
        card=complex(352 / columns - 5, 58),
        button=104 + 44j,
        buttons=(complex(303, height - 26), complex(303, height - 75)),
        pile_note=complex(303, height - 110),
    )


def _extent(chart: Channel) -> tuple[complex, complex]:
    """Opposite corners of the map, in widths of a hex from London, with Paris along the real axis."""
    along = [y / 2 for _, y in chart.spaces]
    across = []
    for x, y in chart.spaces:
        reach = 0.1 if (x, y) in chart.half_spaces else 0.58
        across += [x * _ROW - reach, x * _ROW + reach]
    return complex(min(along) - 0.5, min(across)), complex(max(along) + 0.5, max(across))


def _frame(chart: Channel, room: complex, upright: bool) -> MapFrame:
    """The map as large as it can be in the middle of the room."""
    low, high = _extent(chart)
    along, across = (room.imag, room.real) if upright else (room.real, room.imag)
    pitch = min(FULL_PITCH, (along - 16) / (high - low).real, (across - 8) / (high - low).imag)
    forward = -1j if upright else 1
    return MapFrame(chart, pitch, room / 2 - pitch * forward * (low + high) / 2, forward)
