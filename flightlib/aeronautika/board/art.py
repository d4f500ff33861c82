"""The map, planes and cards of Aeronautika. London is on the left, and Paris on the right."""

import cmath
import math
from functools import cache, lru_cache

from markupsafe import Markup

from ...ui.svg import INK, PAPER, at, join, path, plate, tag, text, xy
from ..rules.cards import GULLS, KIND_OF, KINDS, OKAY, RESERVE
from ..rules.channel import LONDON, Channel
from ..rules.maps import Hex

MAP_WIDTH, MAP_HEIGHT = 640, 346
CARD = (84, 104)
_ROW = math.sqrt(3) / 2

_BIPLANE = "M-13-5h3v3.5L1-2.5V-13h7V-2.5h4q3 2.5 0 5H8V13H1V2.5L-10 1.5V5h-3Z"
_TOWER = "M0-27L2-11L6 3L14 19H7Q0 6-7 19H-14L-6 3L-2-11ZM-5-7H5M-9 5H9"
_CLOCK_TOWER = "M-6 26V-4H-8V-18L0-34L8-18V-4H6V26ZM-4-11a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-2 2V22M2 2V22"
_TREES = "M-16 10l7-18l7 18ZM-2 16l8-21l8 21Z"
_FURROWS = "M-16-4l26-9M-14 4l28-10M-10 11l26-9"
_WAVES = "M-15-5q4-5 8 0t8 0M-2 8q4-5 8 0t8 0"
_SAILING_BOAT = "M-11 7H11l-4 5H-7ZM1 5V-14L10 5ZM-2 5V-8L-9 5Z"
_BIRD = "M-24-2Q-12-16 0 2Q12-16 24-2"


@lru_cache(maxsize=16)
def _frame(chart: Channel) -> tuple[float, complex]:
    """The width of a hex, and London's place, at which the map fills its part of the picture."""
    left, right = min(y for _, y in chart.spaces), max(y for _, y in chart.spaces)
    # The outer part of a half-space is cut off.
    reach = {(x, y): 0.1 if (x, y) in chart.half_spaces else 0.58 for x, y in chart.spaces}
    top, bottom = (
        min(x * _ROW - r for (x, _), r in reach.items()),
        max(x * _ROW + r for (x, _), r in reach.items()),
    )
    width = min(62, (MAP_WIDTH - 16) / ((right - left) / 2 + 1), (MAP_HEIGHT - 8) / (bottom - top))
    return width, complex(MAP_WIDTH, MAP_HEIGHT) / 2 - width * complex((left + right) / 4, (top + bottom) / 2)


def pitch(chart: Channel) -> float:
    return _frame(chart)[0]


def centre(chart: Channel, place: Hex) -> complex:
    width, london = _frame(chart)
    return london + width * complex(place[1] / 2, place[0] * _ROW)


def direction(heading: int) -> complex:
    return cmath.rect(1, heading * math.pi / 3)


def hexagon(chart: Channel, place: Hex) -> str:
    corners = [
        centre(chart, place) + cmath.rect(pitch(chart) / math.sqrt(3), math.pi * (2 * i + 1) / 6)
        for i in range(6)
    ]
    if place in chart.half_spaces:
        middle = centre(chart, place).imag + math.copysign(6, place[0])
        corners = [
            complex(c.real, min(c.imag, middle) if place[0] > 0 else max(c.imag, middle)) for c in corners
        ]
    return "M" + "L".join(map(xy, corners)) + "Z"


@lru_cache(maxsize=16)
def channel_map(chart: Channel) -> Markup:
    size = pitch(chart) / 62
    tiles, scenery = [], []
    for place in (*chart.spaces, chart.tower):
        land = place[1] <= 3 or place[1] >= 2 * chart.distance - 3
        shade, spot = (place[1] + 3 * place[0]) // 2 % 3, centre(chart, place)
        fill = ("#c5dc9c", "#bad48f", "#cfe3a9")[shade] if land else ("#9fd3ea", "#93cbe5", "#abdaee")[shade]
        tiles.append(path(hexagon(chart, place), fill, "#fff", 1.5))
        if place not in (LONDON, *chart.fields, *chart.half_spaces, chart.tower, *chart.turning):
            scenery.append(at(spot.real, spot.imag, _scenery(place, land), scale=size))
    for place, words in [(LONDON, "London"), *((field, "field") for field in chart.fields)]:
        spot = centre(chart, place)
        runway = path("M-22 0h44", stroke="#8a8474", width=13), path("M-18 0h7m7 0h8m7 0h7", stroke="#fff")
        scenery += [
            path(hexagon(chart, place), "#e8d9a0", "#fff", 1.5),
            at(spot.real, spot.imag, *runway, scale=size),
            plate(spot + (44j if place == LONDON else 18j), words, 11.5),
        ]
    for place, turn in chart.turning.items():
        spot = centre(chart, place)
        scenery.append(text(spot.real, spot.imag, "R" if turn > 0 else "L", 24, "#5c7340"))
    tower, london = centre(chart, chart.tower), centre(chart, LONDON)
    return tag(
        "g",
        *tiles,
        *scenery,
        at(london.real - 8, london.imag - 58, path(_CLOCK_TOWER, "#d9b86a", "#6b5238", 1.5)),
        at(tower.real, tower.imag - 4, path(_TOWER, "#6b5238", "#3d2e1f", 1.5)),
        plate(tower + 25j, "Paris", 11.5),
    )


def _scenery(place: Hex, land: bool) -> Markup:
    """Pale, so that planes and trails stand out. It has no part in the rules."""
    kind = (5 * place[0] + 7 * (place[1] // 2) + place[0] ** 2) % 11
    if land:
        return path(_TREES, "#8fb565", "#7aa052") if kind % 2 else path(_FURROWS, stroke="#a9c47c", width=2)
    if kind == 4:
        return path(_SAILING_BOAT, "#f4fafd", "#6fa8c4")
    return path(_WAVES, stroke="#d5edf7", width=1.8, transform=f"translate({kind % 3 * 4 - 4} {kind - 5})")


def biplane(where: complex, heading: int, colour: str, scale: float = 1, edge: str = "#fff") -> Markup:
    return at(where.real, where.imag, path(_BIPLANE, colour, edge, 1.5), turn=60 * heading, scale=scale)


def height_bars(where: complex, altitude: int) -> Markup:
    """One bar for each level, like the rod under a real piece."""
    bars = "".join(f"M-3 {5 - 4 * level}h6" for level in range(altitude))
    box = tag(
        "rect", x=-6, y=5 - 4 * max(altitude, 3), width=12, height=4 + 4 * max(altitude, 3), rx=3, fill=INK
    )
    return at(where.real, where.imag, box, path(bars, stroke="#ffd95a", width=2.4))


def cloud(where: complex) -> Markup:
    puffs = "M-20 12a10 10 0 0 1 1-20a14 14 0 0 1 25-6a11 11 0 0 1 15 10a8 8 0 0 1-1 16Z"
    return at(where.real, where.imag, path(puffs, "#fff", "#8c99a6", 1.5), opacity=0.8, scale=1.1)


def blank(fill: str, stroke: str | None = INK, grow: float = 0) -> Markup:
    width, height = CARD[0] + grow, CARD[1] + grow
    return tag(
        "rect", x=-width / 2, y=-height / 2, width=width, height=height, rx=8, fill=fill, stroke=stroke
    )


@cache
def card_face(card: str, litres: int | None) -> Markup:
    if card in KIND_OF:
        kind, letters = KIND_OF[card], card.split()[-1]
        climb = KINDS[kind].climb
        paint = "#b4530a" if climb > 0 else "#6a3fb0" if climb < 0 else "#1c64b0"
        places = {"G": (0, -17), "L": (-28, 4), "R": (28, 4)}
        propeller = path("M-17 14L17-2M-17-2L17 14", stroke="#b98a4e", width=5)
        hub = tag("circle", cy=6, r=12, fill=INK), text(0, 6, litres, 15, "#fff")
        note = f"{'▲' * climb}{'▼' * -climb} " * bool(climb) + f"{litres} L"
        body = [
            propeller,
            *hub,
            *(text(*places[letter], letter, 17, paint) for letter in letters),
            text(0, 37, note, 12, paint),
        ]
        return _card(kind, paint, body)
    if card == RESERVE:
        return _card(
            card,
            "#12733c",
            [
                path("M-14-12l6-7H14V20H-14Z", "#12733c"),
                text(0, 3, "−1", 16, "#fff"),
                text(0, 37, "with a move", 11, fit=76),
            ],
        )
    if card in GULLS:
        return _card(
            "Gull", "#b3261e", [path(_BIRD, stroke="#55616e", width=5), text(0, 32, card, 12.5, fit=78)]
        )
    gull = next(gull for gull, okay in OKAY.items() if okay == card)
    return _card(
        "OKAY",
        "#12733c",
        [path("M-15-2L-4 10L16-15", stroke="#12733c", width=6), text(0, 32, gull, 12.5, fit=78)],
    )


def _card(title: str, paint: str, body: list[Markup]) -> Markup:
    band = path("M-42-30V-44q0-8 8-8H34q8 0 8 8V-30Z", paint)
    return join([blank(PAPER), band, text(0, -41, title, 13, "#fff", fit=78), *body])
