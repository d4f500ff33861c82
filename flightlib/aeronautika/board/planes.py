"""What moves over the map: the planes with their trails, the cloud, and where a picked card would lead."""

import itertools
import math
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from ...ui.lettering import sign
from ...ui.svg import GLOW, INK, SEAT_COLOURS, clickable, explained, gliding, path, tag, text, xy
from ...ui.table.look import Scene, action_id
from ..rules import wording
from ..rules.channel import GROUND, LEVELS
from ..rules.maps import Hex
from ..rules.sky import Flight, Phase, Sky, View, flight
from . import art
from .layout import FULL_PITCH, Layout, MapFrame
from .picking import Picks
from .reasons import dead_end, status
from .scenery import tip


@lru_cache(maxsize=64)
def trail(frame: MapFrame, seat: int, places: tuple[Hex, ...]) -> Markup:
    """Each seat's line is shifted a little, so that shared routes lie side by side."""
    shift = (seat - 2.5) * (1 + 2.5j) * frame.forward * frame.pitch / FULL_PITCH
    line = "M" + "L".join(xy(frame.centre(place) + shift) for place in places)
    colour = SEAT_COLOURS[seat]
    return path(line, stroke=colour, width=2, opacity=0.65, stroke_dasharray="5 4", pointer_events="none")


def cloud(sky: Sky, frame: MapFrame) -> Markup | None:
    if not sky.cloud:
        return None
    level = LEVELS[sky.cloud.altitude]
    scale = frame.pitch / FULL_PITCH
    spots = [frame.centre(place) for place in sky.cloud.spaces]
    lowest = max(spots, key=lambda spot: spot.imag)
    return explained(
        f"The cloud is at {level} altitude. Fly round, over or under it.",
        *(art.cloud(spot, scale) for spot in spots),
        sign(lowest + (8 + 19 * scale) * 1j, f"cloud: {level}", 11.5, most=96),
    )


def planes(scene: Scene, frame: MapFrame) -> Iterable[Markup]:
    sky: Sky = scene.view.sky
    shown = [seat for seat, pilot in enumerate(sky.pilots) if pilot.result != "out"]
    highest_first = sorted(shown, key=lambda seat: -sky.pilots[seat].altitude)
    for seat in shown:
        pilot = sky.pilots[seat]
        place = pilot.pose.place
        sharing = [other for other in highest_first if sky.pilots[other].pose.place == place]
        in_the_air = any(sky.pilots[other].aloft for other in sharing)
        spot = _spot_among(frame, place, sharing.index(seat), len(sharing), in_the_air)
        scale = max(1, 1.35 * frame.pitch / FULL_PITCH) if len(sharing) == 1 else 0.9
        piece = _piece(sky, seat, spot, frame.direction(pilot.pose.heading), scale)
        if _has_just_flown(scene, seat):
            origin = frame.centre(pilot.trail[-2:][0]) - frame.centre(place)
            piece = gliding(origin.real, origin.imag, piece)
        yield explained(f"{scene.names[seat]}: {status(sky, seat)}. {tip(frame.chart, place)}".strip(), piece)


def _spot_among(frame: MapFrame, space: Hex, index: int, sharing: int, in_the_air: bool) -> complex:
    """Planes that share a space stand in a column, highest on top. On the ground they park two deep."""
    centre = frame.centre(space)
    if in_the_air:
        top = max(14, centre.imag - 10.5 * (sharing - 1))
        return complex(centre.real, top + 21 * index)
    lines = 2 if sharing > 2 else 1
    abreast = math.ceil(sharing / lines)
    line, place = divmod(index, abreast)
    return centre + frame.forward * complex(23 * ((lines - 1) / 2 - line), 24 * (place - (abreast - 1) / 2))


def _piece(sky: Sky, seat: int, spot: complex, direction: complex, scale: float) -> Markup:
    pilot = sky.pilots[seat]
    parts = []
    if seat == sky.pilot and not pilot.result:
        parts.append(tag("circle", cx=spot.real, cy=spot.imag, r=17 * scale, fill=GLOW, opacity=0.9))
    wing = spot + 4.5 * scale * direction
    parts.append(art.biplane(spot, direction, SEAT_COLOURS[seat], scale))
    parts.append(tag("circle", cx=wing.real, cy=wing.imag, r=6.2, fill=SEAT_COLOURS[seat]))
    parts.append(text(wing.real, wing.imag, seat + 1, 11.5, "#fff"))
    if pilot.aloft:
        parts.append(art.height_bars(spot + 14 * scale + 5, pilot.altitude))
    return tag("g", *parts)


def _has_just_flown(scene: Scene, seat: int) -> bool:
    for moment in reversed(scene.past[-8:]):
        before = moment.view.sky
        if not moment.is_chance and before.phase in (Phase.FLY, Phase.BLIND_FLY):
            return moment.turn == seat and before.pilots[seat].trail != scene.view.sky.pilots[seat].trail
    return False


def destinations(scene: Scene, picks: Picks, layout: Layout) -> Iterable[Markup]:
    """Where the picked card could take the plane."""
    view: View = scene.view
    frame = layout.frame
    on_offer = scene.actions if view.sky.phase is Phase.BLIND_FLY else picks.ready
    flights = [action for action in on_offer if action.kind == "fly"]
    ends = [flight(scene.rules, view.sky, action.card, action.way) for action in flights]
    spots = [_spot(view.sky, frame, end, ends) for end in ends]
    gaps = [abs(one - other) for one, other in itertools.combinations(spots, 2)]
    radius = min(22 if layout.narrow else 17, min(gaps, default=44) / 2)
    signs = []
    for action, end, spot in zip(flights, ends, spots, strict=True):
        doomed = dead_end(scene.rules, view, action)
        edge = art.ALARM if doomed else INK
        fill = "#ffd0cc" if doomed else GLOW
        direction = frame.direction(frame.chart.turned(end.pose).heading)
        yield clickable(
            action_id(action),
            wording.describe(scene.rules, view.sky, action, view.seat),
            tag("circle", cx=spot.real, cy=spot.imag, r=radius, fill=fill, stroke=edge, stroke_width=2),
            art.biplane(spot, direction, "#fff", radius / 18, SEAT_COLOURS[view.sky.pilot]),
        )
        if doomed:
            signs.append(sign(spot + radius * (0.7 - 0.7j), "!", 11.5, 18, art.ALARM, "#fff"))
        elif end.altitude == GROUND:
            signs.append(sign(spot - (radius + 6) * 1j, "land", 11.5, 36, INK, "#fff"))
    yield tag("g", *signs, pointer_events="none")


def _spot(sky: Sky, frame: MapFrame, end: Flight, ends: list[Flight]) -> complex:
    """Two headings in one space sit either side of its centre, with the left turn on the pilot's left."""
    facing = sky.pilots[sky.pilot].pose.heading
    headings = [other.pose.heading for other in ends if other.pose.place == end.pose.place]
    headings.sort(key=lambda heading: (heading - facing + 1) % 6)
    to_the_right = headings.index(end.pose.heading) - (len(headings) - 1) / 2
    gap = min(34, 0.72 * frame.pitch)
    return frame.centre(end.pose.place) + gap * to_the_right * 1j * frame.direction(facing)
