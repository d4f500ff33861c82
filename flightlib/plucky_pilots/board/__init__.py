"""The board of Plucky Pilots, drawn as SVG from a view, with its advice to stop or fly."""

import itertools
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from markupsafe import Markup

from ...core.exactness import NotExact
from ...core.text import count, listing
from ...ui.svg import (
    GLOW,
    INK,
    PAPER,
    SEAT_COLOURS,
    Picture,
    at,
    clickable,
    explained,
    gliding,
    join,
    path,
    plate,
    rounded_box,
    svg,
    tag,
    text,
)
from ...ui.table.look import THROW, Moment, action_id
from .. import odds
from ..rules import Rules
from ..rules.maps import START
from ..rules.play import CRASH, FLY, STOP, Phase, State, route_to
from . import art
from .art import Scene
from .layout import TOP, Layout, layout, name_depth

__all__ = ["picture"]
__dir__ = __all__.copy  # Tab lists only these


_FINGER = 44
"""The height of a target on a phone."""


def picture(rules: Rules, state: State | None = None, advice: bool = False) -> Picture:
    """The board as SVG text, which shows itself in a notebook.

    Args:
        rules: The rules, which give the map.
        state: The position. By default, the start.
        advice: Whether to tag each island with the advice to stop or fly.
    """
    names = [f"Pilot {seat + 1}" for seat in range(rules.players)]
    return draw(Scene(rules, state or rules.start(), names, show_odds=advice))


def draw(scene: Scene) -> Picture:
    rules = scene.rules
    view = scene.view
    plan = layout(rules.map, scene.narrow)
    # The tags would make the board taller than a phone. Its buttons give the advice for the move in hand.
    advice = _advice_for_pilot(rules, view, plan) if scene.show_odds and not scene.narrow else None
    flight = _last_flight(scene)
    stops = [moment.view.island for moment in flight]
    ended = bool(flight) and view.island == START and view.turns != flight[0].view.turns
    stops.append(_last_island(rules, flight[-1]) if ended else view.island)
    flown = set(itertools.pairwise(stops))
    in_play = view.phase is not Phase.OVER
    ahead = {route for route in plan.routes if in_play and route.source == view.island}
    offered = [name for name in view.reachable if route_to(name) in scene.actions]
    return svg(
        plan.width,
        plan.height + art.STRIP_HEIGHT,
        f"Map of the islands. The plane is on {rules.map[view.island].title}.",
        art.sea(rules.map, scene.narrow, False, art.STRIP_HEIGHT),
        *(_ring(plan.places[name], scene.narrow) for name in offered),
        *(art.arrow(route, route in ahead, (route.source, route.target) in flown) for route in plan.routes),
        *(art.badge(route, route in ahead) for route in plan.routes),
        *(_island(scene, name, plan.places[name]) for name in rules.map),
        advice,
        _compass(scene, plan),
        _last_result(scene, flight[-1], plan.places[stops[-1]]) if ended else None,
        _plane(scene, plan),
        art.gold_strip(scene, plan),
    )


def advice_map(rules: Rules, verdict: Callable[[str, int], str], narrow: bool = False) -> Picture:
    """The map alone, with a verdict for every island and rod count."""
    plan = layout(rules.map, narrow, tags=True)
    return svg(
        plan.width,
        plan.height + 8,
        "Map of the islands, with advice to stop or fly. The Numbers button gives it as a table.",
        art.sea(rules.map, narrow, True, 8),
        *(art.arrow(route, False, False) for route in plan.routes),
        *(art.badge(route, False) for route in plan.routes),
        *(art.land(island, plan.places[name], rules.canisters, narrow) for name, island in rules.map.items()),
        _advice_tags(rules, plan, verdict),
    )


def _last_flight(scene: Scene) -> Sequence[Moment]:
    """The steps of the turn in which the last step was made."""
    return [moment for moment in scene.past if moment.view.turns == scene.past[-1].view.turns]


def _last_island(rules: Rules, last: Moment) -> str:
    """Where a turn ended, which the state after it no longer shows."""
    view: State = last.view
    if last.is_chance:
        return next(iter(rules.destinations(view.island, last.step)), view.island)
    return next((name for name in view.reachable if route_to(name) == last.step), view.island)


def _ring(place: complex, narrow: bool) -> Markup:
    if narrow:
        return at(place.real, place.imag, tag("rect", x=-46, y=-24, width=92, height=55, rx=16, fill=GLOW))
    return tag(
        "ellipse", cx=place.real, cy=place.imag, rx=41, ry=33, fill=GLOW, stroke="#fff", stroke_width=3
    )


def _island(scene: Scene, name: str, place: complex) -> Markup:
    rules = scene.rules
    view = scene.view
    island = rules.map[name]
    land = art.land(island, place, rules.canisters, scene.narrow)
    if route_to(name) in scene.actions:
        words = rules.describe(view, route_to(name))
        if scene.narrow:
            # A pill would hide the routes onward, which are what the choice is about.
            frame = tag(
                "rect", x=-46, y=-24, width=92, height=55, rx=16, fill="none", stroke=INK, stroke_width=3
            )
            target = tag("rect", x=-58, y=-38, width=116, height=76, fill="transparent")
            cue = at(place.real, place.imag, frame, target)
        else:
            cue = _pill(place - 38j, "Fly here")
        return clickable(action_id(route_to(name)), words, land, cue)
    if name == START:
        return explained("Every flight begins here.", land)
    canister = ", and its canister costs a rod" if island.canister and rules.canisters else ""
    return explained(
        f"{island.title} pays {island.coins} gold{canister}. {_way_to(rules, view, name)}".strip(), land
    )


def _way_to(rules: Rules, view: State, name: str) -> str:
    if view.phase is Phase.OVER:
        return ""
    if name == view.island:
        return "The plane is here."
    colours = [colour for colour, target in rules.map[view.island].routes if target == name]
    if colours:
        return f"To fly there, a rod must show {listing(colours, 'or')}."
    return "No route leads there from where the plane is."


def _pill(where: complex, words: str) -> Markup:
    return plate(where, words, 13.5, INK, "#fff", GLOW)


def _pad(where: complex, words: str) -> Markup:
    """A pill for a finger."""
    box = rounded_box(complex(62, _FINGER), INK, GLOW, 12, stroke_width=2)
    return at(where.real, where.imag, box, text(0, 0, words, 14, "#fff"))


def _controls(plan: Layout, place: complex) -> dict[str, Markup]:
    """Above the plane, or on a phone beside the island, where they cover no route that leaves it."""
    if not plan.upright:
        spots = {"Throw": -6 - 49j, "Stop": -56 - 51j, "Fly on": 2 - 51j}
        return {words: _pill(place + shift, words) for words, shift in spots.items()}
    if place.real < 110:
        left, right = 78, 146
    elif place.real > plan.width - 110:
        left, right = -146, -78
    else:
        left, right = -78, 78
    spots = {"Throw": right, "Stop": left, "Fly on": right}
    return {words: _pad(place + shift - 2j, words) for words, shift in spots.items()}


def _plane(scene: Scene, plan: Layout) -> Markup:
    view = scene.view
    place = plan.places[view.island]
    biplane = art.plane(SEAT_COLOURS[view.pilot])
    if plan.upright:
        plane = at(place.real - 19, place.imag - 3, biplane, turn=-6, scale=0.85)
    else:
        plane = at(place.real - 2, place.imag - 21, biplane, turn=-6, scale=1.05)
    if scene.past and scene.past[-1].view.island != view.island and view.island != START:
        origin = plan.places[scene.past[-1].view.island] - place
        plane = gliding(origin.real, origin.imag, plane)
    controls = _controls(plan, place)
    if scene.can_throw:
        return clickable(THROW, "Throw the rods", plane, controls["Throw"])
    parts = [
        clickable(action_id(FLY), "Fly on", plane, controls["Fly on"]) if FLY in scene.actions else plane
    ]
    if STOP in scene.actions:
        parts.insert(0, clickable(action_id(STOP), scene.rules.describe(view, STOP), controls["Stop"]))
    return join(parts)


def _last_result(scene: Scene, last: Moment, place: complex) -> Markup:
    """What the last turn banked, or its crash."""
    pilot = last.view.pilot
    missed = last.is_chance and not scene.rules.destinations(last.view.island, last.step)
    if not missed and last.step != CRASH:
        gained = scene.view.gold[pilot] - last.view.gold[pilot]
        above = 22j if scene.narrow else 32j
        return plate(place - above, f"{gained:+} gold", 14, SEAT_COLOURS[pilot], "#fff")
    if last.view.island == START:
        shift = -68 + 4j if scene.narrow else 58j
    else:
        shift = -22 - 2j if scene.narrow else -30j
    return at(place.real + shift.real, place.imag + shift.imag, art.splash())


def _compass(scene: Scene, plan: Layout) -> Markup:
    holder = scene.view.charm
    start = plan.places[START]
    x, y = (40, start.imag) if plan.upright else (start.real, TOP + 22)
    if not scene.rules.charm:
        return at(x, y, art.compass())
    if holder is None:
        words = (
            "The lucky charm. Win it with four rods of one colour, four different colours, or the volcano."
        )
        return explained(words, at(x, y, art.compass(), art.charm()))
    words = f"{scene.names[holder]} holds the lucky charm, which buys a second throw after a miss."
    held = at(-12, 20 if plan.upright else 46, art.charm(), at(24, 0, art.counter(holder)))
    return explained(words, at(x, y, art.compass(), held))


_TAGS = {
    "fly": ("M-7-8H3L8 0L3 8H-7Z", "#0d6b45", "#fff"),
    "stop": ("M-7-8H7V8H-7Z", "#fff", "#a3212f"),
    "either": ("M0-10L9 0L0 10L-9 0Z", art.GOLD, INK),
    "unsure": ("M-7.5 0A7.5 7.5 0 0 0 7.5 0A7.5 7.5 0 0 0-7.5 0Z", "#dfe4ea", INK),  # from a simulation
}


def _advice_for_pilot(rules: Rules, view: State, plan: Layout) -> Markup | None:
    """The tags for the pilot in play. There are none once the game is over, or without exact odds."""
    if view.phase is Phase.OVER:
        return None
    try:
        return _advice_tags(rules, plan, partial(_verdict, rules, view), view)
    except NotExact:
        return None


def _verdict(rules: Rules, view: State, island: str, rods: int) -> str:
    """The advice for most gold, except that it never passes up a win."""
    if view.gold[view.pilot] + rules.map[island].coins >= rules.gold_to_win:
        return "stop"
    return odds.advice(rules, island, rods, view.charm == view.pilot).verdict


def _advice_tags(
    rules: Rules, plan: Layout, verdict: Callable[[str, int], str], view: State | None = None
) -> Markup:
    """Under each island, a tag for each number of rods.

    Those that no flight brings there are pale, or left out during a game.
    """
    possible = rules.landings()
    used = {"fly", "stop"}
    parts = []
    for name, island in rules.map.items():
        if name == START:
            continue
        counts = [rods for rods in range(1, rules.rods + 1) if not rules.flight_ends(island, rods)]
        if view is not None:
            counts = [rods for rods in counts if (name, rods) in possible]
        below = name_depth(island.title) + 11 if plan.upright else 53
        for index, rods in enumerate(counts):
            place = plan.places[name] + complex(17 * (index - (len(counts) - 1) / 2), below)
            advice = verdict(name, rods)
            used.add(advice)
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


def _key_in_a_line(plan: Layout, verdicts: list[str]) -> Markup:
    card = tag("rect", x=8, y=-12, width=plan.width - 16, height=24, rx=8, fill=PAPER)
    heading = text(15, 0, "Most gold, with n rods:", 11.5, text_anchor="start")
    entries = [
        at(182 + 54 * index, 0, _tag(verdict, "n"), text(12, 0, verdict, 11.5, text_anchor="start"))
        for index, verdict in enumerate(verdicts)
    ]
    return at(0, plan.height - 14, card, heading, *entries)


def _key(plan: Layout, verdicts: list[str]) -> Markup:
    if plan.upright:
        return _key_in_a_line(plan, verdicts)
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
