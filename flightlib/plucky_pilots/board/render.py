"""The board of Plucky Pilots, drawn as SVG from a view."""

import itertools
import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from random import Random

from markupsafe import Markup

from ...core.text import count, listing
from ...ui.svg import (
    GLOW,
    INK,
    PAPER,
    SEAT_COLOURS,
    Picture,
    angle,
    at,
    clickable,
    explained,
    gliding,
    join,
    path,
    plate,
    svg,
    tag,
    text,
    xy,
)
from ...ui.table.look import THROW, Moment, Scene, action_id
from .. import odds
from ..rules import Rules
from ..rules.maps import START, Island, Map
from ..rules.play import FLY, STOP, Phase, State, route_to
from . import art
from .layout import TOP, Layout, Route, layout

_STRIP = 46
_TAGS = {
    "fly": ("M-7-8H3L8 0L3 8H-7Z", "#0d6b45", "#fff"),
    "stop": ("M-7-8H7V8H-7Z", "#fff", "#a3212f"),
    "either": ("M0-10L9 0L0 10L-9 0Z", art.GOLD, INK),
}


def picture(rules: Rules, state: State | None = None, advice: bool = False) -> Picture:
    """The board as SVG text, by default at the start, with the stop-or-fly advice if asked for."""
    names = [f"Pilot {seat + 1}" for seat in range(rules.players)]
    return draw(Scene(rules, state or rules.start(), names, show_odds=advice))


def draw(scene: Scene) -> Picture:
    rules, view = scene.rules, scene.view
    plan = layout(rules.map)
    flight = _last_flight(scene)
    stops = [moment.view.island for moment in flight]
    ended = bool(flight) and view.island == START and view.turns != flight[0].view.turns
    stops.append(_last_island(rules, flight[-1]) if ended else view.island)
    flown = set(itertools.pairwise(stops))
    return svg(
        plan.width,
        plan.height + _STRIP,
        f"Map of the islands. The plane is on {rules.map[view.island].title}.",
        _sea(rules.map),
        *(_ring(plan.places[name]) for name in (view.reachable if scene.actions else ())),
        *(_route(r, r.source == view.island, (r.source, r.target) in flown) for r in plan.routes),
        *(_badge(r, r.source == view.island) for r in plan.routes),
        *(_island(scene, name, plan.places[name]) for name in rules.map),
        _advice(rules, partial(_verdict, rules, view), view) if scene.show_odds else None,
        _compass(scene, plan),
        _last_result(scene, flight[-1], plan.places[stops[-1]]) if ended else None,
        _plane(scene, plan),
        _gold_strip(scene, plan),
    )


def advice_map(rules: Rules, verdict: Callable[[str, int], str]) -> Picture:
    """The map alone, with a verdict for every island and rod count."""
    plan = layout(rules.map)
    islands = [_land(island, plan.places[name], rules.canisters) for name, island in rules.map.items()]
    routes = [_route(r, False, False) for r in plan.routes] + [_badge(r, False) for r in plan.routes]
    label = "Map of the islands, with advice to stop or fly. The Numbers button gives it as a table."
    return svg(
        plan.width, plan.height + 8, label, _sea(rules.map, 8), *routes, *islands, _advice(rules, verdict)
    )


def _verdict(rules: Rules, view: State, island: str, rods: int) -> str:
    """The advice for most gold, except that it never passes up a win."""
    if view.gold[view.pilot] + rules.map[island].coins >= rules.gold_to_win:
        return "stop"
    return odds.advice(rules, island, rods, view.charm == view.pilot).verdict


def _last_flight(scene: Scene) -> Sequence[Moment]:
    """The steps of the turn in which the last step was made."""
    return [moment for moment in scene.past if moment.view.turns == scene.past[-1].view.turns]


def _last_island(rules: Rules, last: Moment) -> str:
    """Where a turn ended, which the state after it no longer shows."""
    view: State = last.view
    if last.is_chance:
        return next(iter(rules.destinations(view.island, last.step)), view.island)
    return next((name for name in view.reachable if route_to(name) == last.step), view.island)


@lru_cache(maxsize=8)
def _sea(islands: Map, below: float = _STRIP) -> Markup:
    plan, rng = layout(islands), Random(1)
    whole = {"width": plan.width, "height": plan.height + below, "rx": 12}
    parts = [tag("rect", fill="#8fd3e4", **whole)]
    for index in range(1, len(plan.latitudes) + 1):
        # Each latitude tints all that lies beyond it, so the sea deepens towards the volcano.
        x, depth = index * plan.column, 0.5 / len(plan.latitudes)
        shape = f"M{x:.1f} 0H{plan.width - 12}q12 0 12 12V{whole['height'] - 12}q0 12-12 12H{x:.1f}Z"
        parts.append(path(shape, "#1c7fb8", opacity=depth))
    parts.append(tag("rect", fill="#08213a", opacity=0, class_="fl-night", **whole))
    taken = list(plan.places.values())
    for _ in range(150):
        spot = complex(rng.uniform(10, plan.width - 30), rng.uniform(TOP + 5, plan.height - 8))
        if all(abs(spot - place) > 48 for place in taken):
            taken.append(spot)
            parts.append(at(spot.real, spot.imag, path("M0 0q4 4 8 0q4 4 8 0", stroke="#fff", opacity=0.35)))
    for index, coins in enumerate(plan.latitudes, 1):
        x = index * plan.column
        parts.append(
            path(f"M{x:.1f} 4V{plan.height}", stroke="#fff", width=1, opacity=0.45, stroke_dasharray="2 5")
        )
        parts.append(plate(complex(x + plan.column / 2, 15), f"{coins} gold", 13, fill=art.GOLD))
    return join(parts)


@lru_cache(maxsize=1024)
def _route(route: Route, ahead: bool, flown: bool) -> Markup:
    heading = route.end - route.bend
    tail = route.end - heading / abs(heading) * 7
    curve = f"M{xy(route.start)}Q{xy(route.bend)} {xy(tail)}"
    paint, width = art.PAINT[route.colour], 5 if ahead else 3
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
def _badge(route: Route, ahead: bool) -> Markup:
    """Drawn after all the arrows, so that none covers a letter."""
    disc = tag("circle", r=8, fill=art.PAINT[route.colour], stroke="#fff", stroke_width=1.2)
    place = route.point(0.38)
    return at(place.real, place.imag, disc, art.letter(0, 0, route.colour, 11), scale=1.25 if ahead else 1)


@lru_cache(maxsize=256)
def _land(island: Island, place: complex, canisters: bool) -> Markup:
    lines = textwrap.wrap(island.title, max(14, len(island.title) * 2 // 3))
    if len(lines) == 1:
        names = [plate(place + 32j, island.title, 12.5)]
    else:
        names = [plate(place + 25j, lines[0], 9.5), plate(place + 38j, " ".join(lines[1:]), 9.5)]
    return join([at(place.real, place.imag, art.island(island, canisters)), *names])


def _ring(place: complex) -> Markup:
    return tag(
        "ellipse", cx=place.real, cy=place.imag, rx=41, ry=33, fill=GLOW, stroke="#fff", stroke_width=3
    )


def _island(scene: Scene, name: str, place: complex) -> Markup:
    rules, view = scene.rules, scene.view
    island = rules.map[name]
    land = _land(island, place, rules.canisters)
    if route_to(name) in scene.actions:
        return clickable(
            action_id(route_to(name)),
            rules.describe(view, route_to(name)),
            land,
            _pill(place - 38j, "Fly here"),
        )
    here = rules.map[view.island]
    if name == view.island:
        why = "The plane is here."
    elif colours := [colour for colour, target in here.routes if target == name]:
        why = f"To fly there, a rod must show {listing(colours, 'or')}."
    else:
        why = "No route leads there from where the plane is."
    canister = ", and its canister costs a rod" * (island.canister and rules.canisters)
    return explained(
        f"{island.title} pays {island.coins} gold{canister}. {why}" if name != START else why, land
    )


def _pill(where: complex, words: str) -> Markup:
    return plate(where, words, 13.5, INK, "#fff", GLOW)


def _plane(scene: Scene, plan: Layout) -> Markup:
    view = scene.view
    place = plan.places[view.island]
    plane = at(place.real - 2, place.imag - 21, art.plane(SEAT_COLOURS[view.pilot]), turn=-6, scale=1.05)
    if scene.past and scene.past[-1].view.island != view.island and view.island != START:
        origin = plan.places[scene.past[-1].view.island] - place
        plane = gliding(origin.real, origin.imag, plane)
    if scene.can_throw:
        return clickable(THROW, "Throw the rods", plane, _pill(place - 49j - 6, "Throw"))
    if STOP in scene.actions:
        stop = clickable(action_id(STOP), scene.rules.describe(view, STOP), _pill(place - 51j - 56, "Stop"))
        return join([stop, clickable(action_id(FLY), "Fly on", plane, _pill(place - 51j + 2, "Fly on"))])
    return plane


def _last_result(scene: Scene, last: Moment, place: complex) -> Markup:
    pilot = last.view.pilot
    gained = scene.view.gold[pilot] - last.view.gold[pilot]
    if gained or last.step == STOP:
        return plate(place - 32j, f"+{gained} gold", 14, SEAT_COLOURS[pilot], "#fff")
    return at(place.real, place.imag + (58 if last.view.island == START else -30), art.splash())


def _compass(scene: Scene, plan: Layout) -> Markup:
    holder = scene.view.charm
    if not scene.rules.charm:
        return at(plan.column / 2, TOP + 22, art.compass())
    if holder is None:
        words = (
            "The lucky charm. Win it with four rods of one colour, four different colours, or the volcano."
        )
        return explained(words, at(plan.column / 2, TOP + 22, art.compass(), art.charm()))
    words = f"{scene.names[holder]} holds the lucky charm, which buys a second throw after a miss."
    held = at(-12, 46, art.charm(), at(24, 0, _counter(holder)), scale=0.9)
    return explained(words, at(plan.column / 2, TOP + 22, art.compass(), held))


def _counter(seat: int) -> Markup:
    disc = tag("circle", r=9.5, fill=SEAT_COLOURS[seat], stroke="#fff", stroke_width=1.6)
    return join([disc, text(0, 0, seat + 1, 12, "#fff")])


def _gold_strip(scene: Scene, plan: Layout) -> Markup:
    goal, gold = scene.rules.gold_to_win, scene.view.gold
    left, y = 36, plan.height + _STRIP / 2 - 3
    pitch = (plan.width - 2 * left) / goal
    every = next(n for n in (1, 5, 10) if n * pitch >= 22)
    parts = [
        tag(
            "rect", x=8, y=y - 18, width=plan.width - 16, height=36, rx=9, fill="#fbeec6", stroke=art.OLD_GOLD
        )
    ]
    ticks = "".join(f"M{left + n * pitch:.1f} {y + 11}v6" for n in range(goal + 1))
    parts.append(path(ticks, stroke=art.OLD_GOLD, width=1))
    numbers = [n for n in range(0, goal, every) if (goal - n) * pitch >= 22]
    parts += [
        text(left + n * pitch, y - 1, n, 11.5, "#7a5410", font_weight=700 if n % 5 == 0 else 400)
        for n in numbers
    ]
    parts.append(at(left + goal * pitch, y - 1, art.coin(goal, 13)))
    for seat, coins in enumerate(gold):
        sharing = [other for other in range(len(gold)) if gold[other] == coins]
        shift = 13 * (sharing.index(seat) - (len(sharing) - 1) / 2)
        counter = at(left + min(coins, goal) * pitch + shift, y - 1, _counter(seat), scale=1.15)
        parts.append(explained(f"{scene.names[seat]} has {coins} of the {goal} gold needed to win.", counter))
    return join(parts)


def _advice(rules: Rules, verdict: Callable[[str, int], str], view: State | None = None) -> Markup:
    """Under each island, a tag for each number of rods. Those that no flight brings there are pale, or
    left out during a game."""
    plan, possible = layout(rules.map), rules.landings()
    parts, used = [], {"fly", "stop"}
    for name, island in rules.map.items():
        if name == START or rules.flight_ends(island, rules.rods):
            continue
        counts = [rods for rods in range(1, rules.rods + 1) if view is None or (name, rods) in possible]
        for index, rods in enumerate(counts):
            place = plan.places[name] + 53j + 17 * (index - (len(counts) - 1) / 2)
            used.add(advice := verdict(name, rods))
            now = view is not None and view.phase is Phase.LANDED and (view.island, view.rods) == (name, rods)
            mark = at(
                place.real,
                place.imag,
                _tag(advice, rods),
                scale=1.4 if now else 1.05,
                opacity=1 if (name, rods) in possible else 0.68,
            )
            parts.append(explained(f"On {island.title} with {count(rods, 'rod')}: {advice}.", mark))
    return join([*parts, _key(plan, [advice for advice in _TAGS if advice in used])])


@lru_cache(maxsize=32)
def _tag(verdict: str, rods: object) -> Markup:
    shape, fill, ink = _TAGS[verdict]
    return join([path(shape, fill, ink, 1), text(-0.5, 0, rods, 11.5, ink)])


def _key(plan: Layout, verdicts: list[str]) -> Markup:
    height = 38 + 20 * len(verdicts)
    rows = [
        at(17, 44 + 20 * row, _tag(verdict, "n"), text(14, 0, verdict, 12.5, text_anchor="start"))
        for row, verdict in enumerate(verdicts)
    ]
    card = tag("rect", width=88, height=height, rx=8, fill=PAPER)
    heading = [
        text(44, 12 + 13 * row, words, 11, fit=82) for row, words in enumerate(["Most gold,", "with n rods:"])
    ]
    return at(8, plan.height - height - 6, card, *heading, *rows)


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
                explained("This rod is on a canister.", at(x, 33, art.canister(), scale=1.2, opacity=0.7))
            )
            continue
        tick = join(
            [tag("circle", r=7.5, fill="#fff"), path("M-3.5 0l2.5 3l4.5-6", stroke="#0d6b45", width=2.2)]
        )
        piece = tag(
            "g",
            art.rod(shown[index], 50),
            at(9, -20, tick) if shown[index] in wanted else None,
            class_="fl-tumble" if last else None,
        )
        parts.append(at(x, 34, piece, turn=rng.uniform(-13, 13) if last else 0))
    return svg(254, 66, f"The last throw: {last.step}" if last else "The rods, not yet thrown", *parts)
