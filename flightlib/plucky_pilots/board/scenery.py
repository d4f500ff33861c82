"""What a map looks like before anyone plays on it: the sea, the routes and the islands."""

import textwrap
from functools import lru_cache
from random import Random

from markupsafe import Markup

from ...ui.svg import GLOW, PAPER, angle, at, join, path, plate, tag, text, text_width, xy
from ..rules.maps import Island, Map
from . import art
from .layout import NAME_LINE, NAME_SIZE, TOP, Layout, Route, layout, name_lines


@lru_cache(maxsize=8)
def sea(islands: Map, narrow: bool, tags: bool, below: float) -> Markup:
    """The sea for `layout(islands, narrow, tags)`, running on `below` it."""
    plan = layout(islands, narrow, tags)
    foot = plan.height + below
    whole = {"width": plan.width, "height": foot, "rx": 12}
    parts = [tag("rect", fill="#8fd3e4", **whole)]
    for _, edge in plan.latitudes:
        # Each latitude tints all that lies beyond it, so the sea deepens towards the volcano.
        if narrow:
            shape = f"M0 {edge:.1f}V{foot - 12}q0 12 12 12H{plan.width - 12}q12 0 12-12V{edge:.1f}Z"
        else:
            shape = f"M{edge:.1f} 0H{plan.width - 12}q12 0 12 12V{foot - 12}q0 12-12 12H{edge:.1f}Z"
        parts.append(path(shape, "#1c7fb8", opacity=0.5 / len(plan.latitudes)))
    parts.append(tag("rect", fill="#08213a", opacity=0, class_="fl-night", **whole))
    parts += _waves(plan)
    column = plan.width / (len(plan.latitudes) + 1)
    for coins, edge in plan.latitudes:
        line = f"M4 {edge:.1f}H{plan.width - 4}" if narrow else f"M{edge:.1f} 4V{plan.height}"
        parts.append(path(line, stroke="#fff", width=1, opacity=0.45, stroke_dasharray="2 5"))
        if not narrow:
            parts.append(plate(complex(edge + column / 2, 15), f"{coins} gold", 13, fill=art.GOLD))
    return join(parts)


def _waves(plan: Layout) -> list[Markup]:
    rng = Random(1)
    taken = list(plan.places.values())
    waves = []
    for _ in range(150):
        spot = complex(rng.uniform(10, plan.width - 30), rng.uniform(TOP + 5, plan.height - 8))
        if all(abs(spot - place) > 48 for place in taken):
            taken.append(spot)
            waves.append(at(spot.real, spot.imag, path("M0 0q4 4 8 0q4 4 8 0", stroke="#fff", opacity=0.35)))
    return waves


@lru_cache(maxsize=1024)
def arrow(route: Route, ahead: bool, flown: bool) -> Markup:
    heading = route.end - route.bend
    tail = route.end - heading / abs(heading) * 7
    curve = f"M{xy(route.start)}Q{xy(route.bend)} {xy(tail)}"
    paint = art.PAINT[route.colour]
    width = 5 if ahead else 3
    head = path("M1 0L-10-6V6Z", paint, "#fff", 1)
    size = 1.25 if ahead else 1
    return join(
        [
            path(curve, stroke=GLOW, width=15, opacity=0.75) if flown else None,
            path(curve, stroke="#fff", width=width + 2),
            path(curve, stroke=paint, width=width),
            at(route.end.real, route.end.imag, head, turn=angle(heading), scale=size),
        ]
    )


@lru_cache(maxsize=1024)
def badge(route: Route, ahead: bool) -> Markup:
    """Drawn after all the arrows, so that none covers a letter."""
    disc = tag("circle", r=8, fill=art.PAINT[route.colour], stroke="#fff", stroke_width=1.2)
    place = route.point(0.38 if abs(route.end - route.start) > 42 else 0.32)
    return at(place.real, place.imag, disc, art.letter(0, 0, route.colour, 11.5), scale=1.25 if ahead else 1)


@lru_cache(maxsize=256)
def land(island: Island, place: complex, canisters: bool, narrow: bool) -> Markup:
    """An island with its name."""
    names = _upright_name(island.title, place) if narrow else _name(island.title, place)
    return join([at(place.real, place.imag, art.island(island, canisters, narrow)), *names])


def _name(title: str, place: complex) -> list[Markup]:
    lines = textwrap.wrap(title, max(14, len(title) * 2 // 3))
    if len(lines) == 1:
        return [plate(place + 32j, title, 12.5)]
    return [plate(place + 25j, lines[0], 9.5), plate(place + 38j, " ".join(lines[1:]), 9.5)]


def _upright_name(title: str, place: complex) -> list[Markup]:
    lines = name_lines(title)
    width = max(text_width(line, NAME_SIZE) for line in lines) + 9
    label = tag("rect", x=-width / 2, y=13, width=width, height=NAME_LINE * len(lines) + 2, rx=8, fill=PAPER)
    words = [text(0, 21 + NAME_LINE * row, line, NAME_SIZE) for row, line in enumerate(lines)]
    return [at(place.real, place.imag, label, *words)]
