"""Where everything goes. On a wide screen Paris is on the right, and on a phone it is at the top.

A point is a complex number, x + yj, and so is a size.
"""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache

from ...ui.svg import xy
from ..rules.channel import Channel
from ..rules.maps import Hex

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
