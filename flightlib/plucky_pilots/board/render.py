"""The board of Plucky Pilots, drawn as SVG from a view."""

import itertools
from collections.abc import Callable, Sequence

from markupsafe import Markup

from ...core.text import listing
from ...ui.svg import (
    GLOW,
    INK,
    SEAT_COLOURS,
    Picture,
    at,
    clickable,
    explained,
    gliding,
    join,
    plate,
    svg,
    tag,
    text,
)
from ...ui.table.look import THROW, Moment, Scene, action_id
from ..rules import Rules
from ..rules.maps import START
from ..rules.play import CRASH, FLY, STOP, Phase, State, route_to
from . import advice as advising
from . import art, scenery, strip
from .layout import TOP, Layout, layout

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
    advice = advising.for_pilot(rules, view, scene.narrow) if scene.show_odds else None
    tags = advice is not None
    plan = layout(rules.map, scene.narrow, tags)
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
        plan.height + strip.HEIGHT,
        f"Map of the islands. The plane is on {rules.map[view.island].title}.",
        scenery.sea(rules.map, scene.narrow, tags, strip.HEIGHT),
        *(_ring(plan.places[name], scene.narrow) for name in offered),
        *(
            scenery.arrow(route, route in ahead, (route.source, route.target) in flown)
            for route in plan.routes
        ),
        *(scenery.badge(route, route in ahead) for route in plan.routes),
        *(_island(scene, name, plan.places[name]) for name in rules.map),
        advice,
        _compass(scene, plan),
        _last_result(scene, flight[-1], plan.places[stops[-1]]) if ended else None,
        _plane(scene, plan),
        strip.draw(scene, plan),
    )


def advice_map(rules: Rules, verdict: Callable[[str, int], str], narrow: bool = False) -> Picture:
    """The map alone, with a verdict for every island and rod count."""
    plan = layout(rules.map, narrow, tags=True)
    return svg(
        plan.width,
        plan.height + 8,
        "Map of the islands, with advice to stop or fly. The Numbers button gives it as a table.",
        scenery.sea(rules.map, narrow, True, 8),
        *(scenery.arrow(route, False, False) for route in plan.routes),
        *(scenery.badge(route, False) for route in plan.routes),
        *(
            scenery.land(island, plan.places[name], rules.canisters, narrow)
            for name, island in rules.map.items()
        ),
        advising.tags(rules, plan, verdict),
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
    land = scenery.land(island, place, rules.canisters, scene.narrow)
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
    box = tag(
        "rect", x=-31, y=-_FINGER / 2, width=62, height=_FINGER, rx=12, fill=INK, stroke=GLOW, stroke_width=2
    )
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
