"""The pieces, each drawn around (0, 0), and the scenery: the map, the gold strip and the tray of rods."""

import math
import textwrap
import zlib
from functools import cache, lru_cache
from random import Random

from markupsafe import Markup

from ...ui.svg import (
    GLOW,
    INK,
    PAPER,
    SEAT_COLOURS,
    Picture,
    angle,
    at,
    explained,
    join,
    path,
    plate,
    svg,
    tag,
    text,
    text_width,
    xy,
)
from ...ui.table import look
from ..rules import Rules, State
from ..rules.maps import START, Island, Map
from ..rules.rods import BLANK
from .layout import NAME_LINE, NAME_SIZE, TOP, Layout, Route, layout, name_lines

Scene = look.Scene[Rules, State, str]

GOLD = "#ffd24a"
OLD_GOLD = "#a8741a"
PAINT = {"red": "#d8352f", "blue": "#1f56c9", "green": "#17853f", "yellow": "#ffd21f", BLANK: "#f3ead8"}


def letter(x: float, y: float, colour: str, size: float) -> Markup:
    """A colour's initial, so that colour is never the only cue."""
    return text(
        x, y, "" if colour == BLANK else colour[0].upper(), size, INK if colour == "yellow" else "#fff"
    )


def _coast(radii: list[float], scale: float) -> str:
    """A smooth closed curve through the midpoints of a lumpy ring."""
    angles = [2 * math.pi * i / len(radii) for i in range(len(radii))]
    points = [
        complex(math.cos(a), 0.72 * math.sin(a)) * r * scale for a, r in zip(angles, radii, strict=True)
    ]
    middles = [(p + q) / 2 for p, q in zip(points, [*points[1:], points[0]], strict=True)]
    curves = [f"Q{xy(point)} {xy(middle)}" for point, middle in zip(points, middles, strict=True)]
    return f"M{xy(middles[-1])}{''.join(curves)}Z"


def island_shape(place: Island, canisters: bool, narrow: bool) -> Markup:
    """An island whose coastline follows from its name."""
    rng = Random(zlib.crc32(place.name.encode()))
    radii = [25 + 8 * rng.random() for _ in range(9)]
    ground = [
        path(_coast(radii, 1.25), "#fff", opacity=0.3),
        path(_coast(radii, 1), "#f6e2ae", "#c9a862", 1),
        at(0, -1.5, path(_coast(radii[3:] + radii[:3], 0.72), "#6dbb62")),
    ]
    if place.name == START:
        return join([*ground, _runway()])
    feature = volcano() if place.volcano else at(-11, 2, palm(), scale=0.85 + 0.25 * rng.random())
    if place.canister and canisters:
        feature = join([feature if place.volcano else None, at(-11, -5, canister())])
    purse = 10 + 1j
    if place.volcano:
        purse = 22 - 1j if narrow else 17 + 10j
    return join([*ground, feature, at(purse.real, purse.imag, coin(place.coins))])


def _runway() -> Markup:
    strip = tag("rect", x=-23, y=-4, width=46, height=11, rx=2, fill="#5d6670")
    return join([strip, path("M-19 1.5H19", stroke="#fff", stroke_dasharray="4 5")])


@cache
def palm() -> Markup:
    leaves = "M2-17q-9-6-14 2q7-3 14-2q-8 1-9 9q4-6 9-9q7 1 9 8q0-8-9-8q8-3 13 1q-4-8-13-1q1-7-6-8q4 3 6 8Z"
    return join(
        [path("M0 2q-1-10 2-19", stroke="#8a5a2b", width=2.6), path(leaves, "#1f7d43", "#1f7d43", 1.5)]
    )


@cache
def volcano() -> Markup:
    smoke = [
        tag("circle", cx=x, cy=y, r=r, fill="#f1f1f1", opacity=0.85)
        for x, y, r in ((0, -40, 5), (6, -47, 6.5), (15, -52, 5))
    ]
    cone = path("M-24 8Q-11-6-7-31H7Q11-6 24 8Q0 17-24 8Z", "#77584a", "#4b372e")
    lava = path("M-7-31H7l2 11l-4-3l-2 11l-4-12l-4 7l-3-5Z", "#ff6a2b", "#ffb03a", 1)
    return join([*smoke, cone, lava])


@cache
def canister() -> Markup:
    body = path("M-8-6l4-5H8V11H-8Z", "#39424d", PAPER, 1.3)
    marks = path("M-4-1l8 8M4-1l-8 8M0-7.5H5M-7-9l-2-2", stroke=PAPER, width=1.5)
    return join([body, marks])


def coin(value: object, radius: float = 11) -> Markup:
    face = tag("circle", r=radius, fill=GOLD, stroke=OLD_GOLD, stroke_width=1.6)
    return join([face, text(0, 0, value, radius * 1.3, fit=radius * 1.6)])


def counter(seat: int) -> Markup:
    disc = tag("circle", r=9.5, fill=SEAT_COLOURS[seat], stroke="#fff", stroke_width=1.6)
    return join([disc, text(0, 0, seat + 1, 12, "#fff")])


@cache
def charm() -> Markup:
    """A four-leaf clover on a medal."""
    leaf = path("M0 0C-9-4-6-12 0-8C6-12 9-4 0 0Z", "#1f9a4d", "#0f5c2c", 0.8)
    medal = tag("circle", r=13, fill=PAPER, stroke=OLD_GOLD, stroke_width=2.2)
    return join([medal, *(at(0, 0, leaf, turn=45 + 90 * i) for i in range(4))])


@cache
def compass() -> Markup:
    point = join([path("M0-31L6-6L0 0Z", "#33556b"), path("M0-31L-6-6L0 0Z", "#a9c1cf")])
    dial = tag("circle", r=25, fill=PAPER, stroke=OLD_GOLD, stroke_width=2)
    small = [at(0, 0, point, turn=45 + 90 * i, scale=0.68) for i in range(4)]
    return join([dial, *small, *(at(0, 0, point, turn=90 * i) for i in range(4))])


def plane(colour: str) -> Markup:
    """A biplane flying to the right."""
    body = "M-22-9l5 0l5 6H10q9 0 9 5.5t-9 5.5H-2L-20 1Z"
    return join(
        [
            path(body + "M-5-11H13M-5 8H11", "#fff", "#fff", 6),
            path("M6 8l1 5M-1-10V7M9-10V7", stroke=INK, width=1.4),
            tag("circle", cx=7, cy=14, r=3, fill=INK, stroke="#fff"),
            tag("circle", cx=-4, cy=-5, r=3.2, fill="#f2c197", stroke=INK),
            path(body, colour, INK),
            path("M-5-11H13M-5 6H11", stroke=INK, width=4.6),
            path("M-5-11H13M-5 6H11", stroke=PAPER, width=2.4),
            path("M21-7V12", stroke=INK, width=2),
        ]
    )


@cache
def splash() -> Markup:
    spikes = [
        complex(math.cos(i * math.pi / 8), math.sin(i * math.pi / 8)) * (11 if i % 2 else 18)
        for i in range(16)
    ]
    star = "M" + "L".join(f"{1.7 * p.real:.1f} {0.9 * p.imag:.1f}" for p in spikes) + "Z"
    return join([path(star, "#b3261e", "#fff", 1.5), text(0, -0.5, "crash", 11.5, "#fff")])


def rod(colour: str | None, length: float) -> Markup:
    """A wooden rod lying upright in the picture; None is one that has not been thrown."""
    half = length / 2
    wood = tag("rect", x=-11, y=-half, width=22, height=length, rx=4, fill="#e3bd82", stroke="#7c5826")
    if colour is None:
        return join([wood, text(0, 0, "?", 15, "#7c5826")])
    face = tag("rect", x=-9, y=6 - half, width=18, height=length - 12, rx=2, fill=PAINT[colour])
    return join([wood, face, letter(0, 0, colour, 15)])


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
            parts.append(plate(complex(edge + column / 2, 15), f"{coins} gold", 13, fill=GOLD))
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
    paint = PAINT[route.colour]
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
    disc = tag("circle", r=8, fill=PAINT[route.colour], stroke="#fff", stroke_width=1.2)
    place = route.point(0.38 if abs(route.end - route.start) > 42 else 0.32)
    return at(place.real, place.imag, disc, letter(0, 0, route.colour, 11.5), scale=1.25 if ahead else 1)


@lru_cache(maxsize=256)
def land(island: Island, place: complex, canisters: bool, narrow: bool) -> Markup:
    """An island with its name."""
    names = _upright_name(island.title, place) if narrow else _name(island.title, place)
    return join([at(place.real, place.imag, island_shape(island, canisters, narrow)), *names])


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


STRIP_HEIGHT = 46


def gold_strip(scene: Scene, plan: Layout) -> Markup:
    goal = scene.rules.gold_to_win
    gold = scene.view.gold
    left = 36
    y = plan.height + STRIP_HEIGHT / 2 - 3
    pitch = (plan.width - 2 * left) / goal
    every = next(n for n in (1, 5, 10, 20) if n * pitch >= 22 or n == 20)
    parts = [
        tag("rect", x=8, y=y - 18, width=plan.width - 16, height=36, rx=9, fill="#fbeec6", stroke=OLD_GOLD)
    ]
    ticks = "".join(f"M{left + n * pitch:.1f} {y + 11}v6" for n in range(goal + 1))
    parts.append(path(ticks, stroke=OLD_GOLD, width=1))
    numbers = [n for n in range(0, goal, every) if (goal - n) * pitch >= 22]
    parts += [
        text(left + n * pitch, y - 1, n, 11.5, "#7a5410", font_weight=700 if n % 5 == 0 else 400)
        for n in numbers
    ]
    parts.append(at(left + goal * pitch, y - 1, coin(goal, 14)))
    for seat, coins in enumerate(gold):
        sharing = [other for other in range(len(gold)) if gold[other] == coins]
        shift = 13 * (sharing.index(seat) - (len(sharing) - 1) / 2)
        piece = at(left + min(coins, goal) * pitch + shift, y - 1, counter(seat), scale=1.15)
        parts.append(explained(f"{scene.names[seat]} has {coins} of the {goal} gold needed to win.", piece))
    return join(parts)


def tray(scene: Scene) -> Picture:
    """The rods as they last fell, with those that match a route ticked, and those left on canisters."""
    rules = scene.rules
    last = next((moment for moment in reversed(scene.past) if moment.is_chance), None)
    shown = list(last.step) if last else [None] * rules.rods
    wanted = dict(rules.map[last.view.island].routes) if last else {}
    rng = Random(str(last and (last.view, last.step)))
    rng.shuffle(shown)
    parts = [tag("rect", width=254, height=66, rx=9, fill="#274d45")]
    for index in range(rules.rods):
        x = 127 + 40 * (index - (rules.rods - 1) / 2)
        if index >= len(shown):
            parts.append(
                explained("This rod is on a canister.", at(x, 33, canister(), scale=1.2, opacity=0.7))
            )
            continue
        tick = join(
            [tag("circle", r=7.5, fill="#fff"), path("M-3.5 0l2.5 3l4.5-6", stroke="#0d6b45", width=2.2)]
        )
        piece = tag(
            "g",
            rod(shown[index], 50),
            at(9, -20, tick) if shown[index] in wanted else None,
            class_="fl-tumble" if last else None,
        )
        parts.append(at(x, 34, piece, turn=rng.uniform(-13, 13) if last else 0))
    return svg(254, 66, f"The last throw: {last.step}" if last else "The rods, not yet thrown", *parts)
