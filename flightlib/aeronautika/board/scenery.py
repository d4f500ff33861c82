"""The map itself, with a tip on each space that has a rule of its own."""

from functools import lru_cache

from markupsafe import Markup

from ...ui.lettering import sign
from ...ui.svg import at, explained, path, tag, text
from ..rules.channel import LONDON, Channel
from ..rules.maps import Hex
from .layout import FULL_PITCH, MapFrame

_TOWER = "M0-27L2-11L6 3L14 19H7Q0 6-7 19H-14L-6 3L-2-11ZM-5-7H5M-9 5H9"
_CLOCK_TOWER = "M-6 26V-4H-8V-18L0-34L8-18V-4H6V26ZM-4-11a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-2 2V22M2 2V22"
_TREES = "M-16 10l7-18l7 18ZM-2 16l8-21l8 21Z"
_FURROWS = "M-16-4l26-9M-14 4l28-10M-10 11l26-9"
_WAVES = "M-15-5q4-5 8 0t8 0M-2 8q4-5 8 0t8 0"
_SAILING_BOAT = "M-11 7H11l-4 5H-7ZM1 5V-14L10 5ZM-2 5V-8L-9 5Z"
_LAND = ("#c5dc9c", "#bad48f", "#cfe3a9")
_SEA = ("#9fd3ea", "#93cbe5", "#abdaee")


def tip(chart: Channel, place: Hex) -> str:
    """What a pilot should know about a space, if anything."""
    if place == LONDON:
        return "London: take off here, and land here after rounding the tower. The first back wins."
    if place == chart.tower:
        return "The tower: fly round it, through the space behind. No plane may enter it."
    tips = []
    if place in chart.fields:
        tips.append(
            "An emergency field: you may land here after rounding the tower. "
            "That wins only if nobody reaches London."
        )
    if place in chart.half_spaces:
        tips.append("A half-space: it is flown like any other space.")
    if place in chart.turning:
        way = "right" if chart.turning[place] > 0 else "left"
        tips.append(
            f"{way[0].upper()}: a plane that ends its turn here is turned to its {way}, free of charge."
        )
    if place == chart.behind_tower:
        tips.append("Behind the tower: fly through here to have rounded it.")
    if place in chart.near_tower:
        tips.append("Full speed and Gust cannot be used next to the tower.")
    return " ".join(tips)


@lru_cache(maxsize=16)
def channel_map(frame: MapFrame) -> Markup:
    chart = frame.chart
    spaces = []
    for place in (*chart.spaces, chart.tower):
        spot = frame.centre(place)
        tile = path(frame.outline(place), _fill(chart, place), "#fff", 1.5)
        drawing = at(spot.real, spot.imag, *_drawing(chart, place), scale=frame.pitch / FULL_PITCH)
        words = tip(chart, place)
        spaces.append(explained(words, tile, drawing) if words else tag("g", tile, drawing))
    return tag("g", *spaces, tag("g", *_lettering(frame), pointer_events="none"))


def _is_land(chart: Channel, place: Hex) -> bool:
    return place[1] <= 3 or place[1] >= 2 * chart.distance - 3


def _fill(chart: Channel, place: Hex) -> str:
    if place == LONDON or place in chart.fields:
        return "#e8d9a0"
    shade = (place[1] + 3 * place[0]) // 2 % 3
    return _LAND[shade] if _is_land(chart, place) else _SEA[shade]


def _drawing(chart: Channel, place: Hex) -> list[Markup]:
    """Trees, waves and boats are pale, so that planes stand out. They have no part in the rules."""
    if place == LONDON or place in chart.fields:
        return [path("M-22 0h44", stroke="#8a8474", width=13), path("M-18 0h7m7 0h8m7 0h7", stroke="#fff")]
    if place == chart.tower:
        return [at(0, -4, path(_TOWER, "#6b5238", "#3d2e1f", 1.5))]
    if place in chart.half_spaces or place in chart.turning:
        return []
    kind = (5 * place[0] + 7 * (place[1] // 2) + place[0] ** 2) % 11
    if _is_land(chart, place) and kind % 2:
        return [path(_TREES, "#8fb565", "#7aa052")]
    if _is_land(chart, place):
        return [path(_FURROWS, stroke="#a9c47c", width=2)]
    if kind == 4:
        return [path(_SAILING_BOAT, "#f4fafd", "#6fa8c4")]
    return [at(kind % 3 * 4 - 4, kind - 5, path(_WAVES, stroke="#d5edf7", width=1.8))]


def _lettering(frame: MapFrame) -> list[Markup]:
    """Names and letters lie over all the spaces, and do not shrink with them."""
    chart = frame.chart
    scale = frame.pitch / FULL_PITCH
    parts = []
    for place, turn in chart.turning.items():
        spot = frame.centre(place)
        parts.append(text(spot.real, spot.imag, "R" if turn > 0 else "L", max(14, 24 * scale), "#5c7340"))
    for place in chart.fields:
        parts.append(sign(frame.centre(place) + (6 + 13 * scale) * 1j, "field", 11.5, most=38))
    if frame.forward == 1:
        clock = frame.london - 8 - 58j
        name = frame.london + 44j
    else:
        clock = frame.london - frame.pitch * 1.1 + 8j
        name = frame.london + frame.pitch / 2 + 34 + 9j
    if (-1, 1) not in chart.fields and (-1, -1) not in chart.spaces:  # else a map has no room for Big Ben
        parts.append(at(clock.real, clock.imag, path(_CLOCK_TOWER, "#d9b86a", "#6b5238", 1.5), scale=scale))
    parts.append(sign(name, "London", 11.5, most=56))
    parts.append(sign(frame.centre(chart.tower) + (6 + 19 * scale) * 1j, "Paris", 11.5, most=42))
    return parts
