"""The race of Aeronautika, drawn as SVG from one seat's view."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from ...core.text import count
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
    ground,
    path,
    plate,
    svg,
    tag,
    text,
    xy,
)
from ...ui.table.look import ARM, Scene, action_id
from ...ui.table.picking import Picks
from ..rules import Rules, wording
from ..rules.cards import GULLS, KIND_OF
from ..rules.channel import GROUND, LEVELS, Channel
from ..rules.sky import Phase, Pilot, Sky, State, View, flight
from . import art
from .reasons import dead_end, why_not

_WIDTH, _HEIGHT = 816, 472
_HAND_Y = 412
_ALARM = "#b3261e"
_MINUTES = 10


def picture(rules: Rules, state: State | None = None, seat: int | None = None) -> Picture:
    """The race as SVG text, as one seat (by default an onlooker) sees it."""
    return draw(
        Scene(
            rules, rules.view(state or rules.start(), seat), [f"Pilot {n + 1}" for n in range(rules.players)]
        )
    )


def status(sky: Sky, seat: int) -> str:
    """Where a pilot stands. Later arrivals in London are timed from the first."""
    pilot = sky.pilots[seat]
    if pilot.result == "London":
        behind = pilot.turns - min(other.turns for other in sky.pilots if other.result == "London")
        return f"London, +{_MINUTES * behind} min" if behind else f"London, {_MINUTES * pilot.turns} min"
    return {"field": "on a field", "out": "out"}.get(pilot.result) or LEVELS[
        pilot.altitude
    ] + ", homeward" * pilot.pose.rounded


def draw(scene: Scene) -> Picture:
    sky, picks = scene.view.sky, Picks(scene)
    summary = " ".join(
        f"{scene.names[seat]}: {status(sky, seat)}, {p.fuel} litres." for seat, p in enumerate(sky.pilots)
    )
    return svg(
        _WIDTH,
        _HEIGHT,
        f"The Channel. {summary}",
        _backdrop(),
        art.channel_map(scene.rules.channel),
        *(_trail(scene.rules.channel, seat, pilot.trail) for seat, pilot in enumerate(sky.pilots)),
        *_cloud(scene),
        *_planes(scene),
        *_landings(scene, picks),
        *(_gauge(scene, seat, pilot) for seat, pilot in enumerate(sky.pilots)),
        *_hand(scene, picks),
    )


def _backdrop() -> Markup:
    desk = path(f"M0 {art.MAP_HEIGHT + 2}H{_WIDTH}V{_HEIGHT - 12}q0 12-12 12H12q-12 0-12-12Z", "#4a3826")
    return tag("g", ground(_WIDTH, _HEIGHT, "#e9dfc6", "#10161c"), desk)


@lru_cache(maxsize=64)
def _trail(chart: Channel, seat: int, trail: tuple[tuple[int, int], ...]) -> Markup:
    """Each seat's line is shifted a little, so that shared routes lie side by side."""
    line = "M" + "L".join(xy(art.centre(chart, place) + (seat - 2.5) * (1 + 2.5j)) for place in trail)
    return path(line, stroke=SEAT_COLOURS[seat], width=2, opacity=0.65, stroke_dasharray="5 4")


def _cloud(scene: Scene) -> Iterable[Markup]:
    if cloud := scene.view.sky.cloud:
        spots = [art.centre(scene.rules.channel, place) for place in cloud.spaces]
        note = f"The cloud is at {LEVELS[cloud.altitude]} altitude. Fly round, over or under it."
        name = plate(max(spots, key=lambda spot: spot.imag) + 27j, f"cloud: {LEVELS[cloud.altitude]}", 11)
        yield explained(note, *map(art.cloud, spots), name)


def _planes(scene: Scene) -> Iterable[Markup]:
    sky, chart = scene.view.sky, scene.rules.channel
    shown = [seat for seat, pilot in enumerate(sky.pilots) if pilot.result != "out"]
    for seat in shown:
        pilot = sky.pilots[seat]
        # Planes that share a space stand in a column, highest on top.
        sharing = sorted(
            (s for s in shown if sky.pilots[s].pose.place == pilot.pose.place),
            key=lambda s: -sky.pilots[s].altitude,
        )
        row, rows = sharing.index(seat), len(sharing)
        shift = complex(26 * (row // 3 - 0.5) * (rows > 3), 22 * (row % 3 - (min(rows, 3) - 1) / 2))
        spot = art.centre(chart, pilot.pose.place) + shift
        scale = 1.35 if rows == 1 else 0.85
        parts = [
            tag("circle", cx=spot.real, cy=spot.imag, r=17 * scale, fill=GLOW, opacity=0.9)
            if seat == sky.pilot and not pilot.result
            else None,
            art.biplane(spot, pilot.pose.heading, SEAT_COLOURS[seat], scale),
            art.height_bars(spot + 14 * scale + 5, pilot.altitude) if pilot.aloft else None,
            text(
                spot.real + 4.5 * scale * art.direction(pilot.pose.heading).real,
                spot.imag + 4.5 * scale * art.direction(pilot.pose.heading).imag,
                seat + 1,
                5 + 5 * scale,
                "#fff",
            ),
        ]
        origin = art.centre(chart, pilot.trail[-2:][0]) - art.centre(chart, pilot.pose.place)
        moved = seat == _last_flier(scene) and any(
            moment.view.sky.pilots[seat].pose != pilot.pose for moment in scene.past[-8:]
        )
        yield explained(
            f"{scene.names[seat]}: {status(sky, seat)}.",
            gliding(origin.real, origin.imag, *parts) if moved else tag("g", *parts),
        )


def _last_flier(scene: Scene) -> int | None:
    return next(
        (
            m.turn
            for m in reversed(scene.past)
            if not m.is_chance and m.view.sky.phase in (Phase.FLY, Phase.BLIND_FLY)
        ),
        None,
    )


def _landings(scene: Scene, picks: Picks) -> Iterable[Markup]:
    """Where the picked card could take the plane. Two headings in one space sit either side of its centre."""
    rules, view = scene.rules, scene.view
    flights = [
        a for a in (scene.actions if view.sky.phase is Phase.BLIND_FLY else picks.ready) if a.kind == "fly"
    ]
    ends = [flight(rules, view.sky, action.card, action.way) for action in flights]
    facing = view.sky.pilots[view.sky.pilot].pose.heading
    for action, end in zip(flights, ends, strict=True):
        heading = rules.channel.turned(end.pose).heading
        twins = [other.pose.heading for other in ends if other.pose.place == end.pose.place]
        order = sorted(twins, key=lambda way: (way - facing + 1) % 6).index(end.pose.heading)
        aside = 31j * art.direction(facing) * (order - (len(twins) - 1) / 2)
        spot = art.centre(rules.channel, end.pose.place) + aside
        doomed = dead_end(rules, view, action)
        disc = tag(
            "circle",
            cx=spot.real,
            cy=spot.imag,
            r=15.5,
            fill="#ffd0cc" if doomed else GLOW,
            stroke=_ALARM if doomed else INK,
            stroke_width=2,
        )
        label = "no way on" if doomed else "land" if end.altitude == GROUND else ""
        yield clickable(
            action_id(action),
            wording.describe(rules, view.sky, action, view.seat),
            plate(spot - 24j, label, 10.5, _ALARM if doomed else INK, "#fff") if label else None,
            disc,
            art.biplane(spot, heading, "#fff", 0.85, SEAT_COLOURS[view.sky.pilot]),
        )


def _gauge(scene: Scene, seat: int, pilot: Pilot) -> Markup:
    sky, colour, tank = scene.view.sky, SEAT_COLOURS[seat], scene.rules.fuel + scene.rules.max_delays
    note = f"Gull: {pilot.gull}" if pilot.gull else status(sky, seat)
    parts = [
        tag(
            "rect",
            width=166,
            height=52,
            rx=7,
            fill=PAPER,
            stroke=colour,
            stroke_width=3 if seat == sky.pilot else 1,
        ),
        text(7, 11, f"{seat + 1} {pilot.country}", 13, colour, text_anchor="start"),
        text(159, 11, f"{pilot.fuel} L", 13.5, text_anchor="end"),
        tag("rect", x=7, y=21, width=152, height=9, rx=4, fill="#ddd5c0"),
        tag("rect", x=7, y=21, width=152 * pilot.fuel / tank, height=9, rx=4, fill=colour),
        text(7, 41, note, 12, _ALARM if pilot.gull else "#55616e", fit=152, text_anchor="start"),
    ]
    gull = f" {pilot.gull}: {GULLS[pilot.gull]}." if pilot.gull else ""
    return explained(
        f"{scene.names[seat]} has {count(pilot.fuel, 'litre')}.{gull}", at(644, 6 + 56 * seat, *parts)
    )


def _hand(scene: Scene, picks: Picks) -> Iterable[Markup]:
    rules, view = scene.rules, scene.view
    assert isinstance(view, View)
    if view.seat is None or not view.hand:
        yield text(
            _WIDTH / 2, _HAND_Y, "Every hand is covered." if view.seat is None else "No cards.", 18, "#eadfc8"
        )
        return
    pitch, altitude = min(art.CARD[0] + 6, 680 / len(view.hand)), view.sky.pilots[view.seat].altitude
    for index, card in enumerate(view.hand):
        chosen = index in picks.places
        usable = not scene.actions or any(
            card in a.cards and a.kind not in ("swap", "offer") for a in scene.actions
        )
        face = art.card_face(card, rules.litres(card, max(altitude, 1)) if card in KIND_OF else None)
        parts = (
            art.blank(GLOW, None, 9) if chosen else None,
            face,
            None if usable or chosen else art.blank("#4a382670", None),
        )
        shown = at(
            10 + (index + 0.5) * pitch, _HAND_Y - 6 * chosen, *parts, scale=min(1, pitch / (art.CARD[0] + 4))
        )
        if click := picks.toggled(index):
            yield clickable(
                click,
                f"{'Put back' if chosen else 'Pick'} {card}" if usable else why_not(rules, view, card),
                shown,
            )
        else:
            yield explained(why_not(rules, view, card), shown) if scene.actions else shown
    yield text(752, 368, f"{count(view.pile, 'card')} to draw", 11.5, "#eadfc8", fit=116)
    for action in picks.ready:
        if action.kind in ("swap", "gull", "okay", "give"):
            label = wording.describe(rules, view.sky, action, view.seat)
            yield clickable(
                action_id(action),
                label,
                plate(
                    752 + 404j,
                    label.split()[0] if action.kind != "gull" else "Play it",
                    16,
                    "#ffc933",
                    INK,
                    "#fff",
                    fit=104,
                ),
            )
    if set(view.hand) & set(GULLS) and rules.players > 1:
        label = "Gulls armed" if scene.armed else "Arm gulls"
        yield clickable(
            ARM,
            "While armed, you are asked before each rival's turn.",
            plate(
                752 + 444j,
                label,
                14,
                _ALARM if scene.armed else PAPER,
                "#fff" if scene.armed else INK,
                "#fff",
                fit=104,
            ),
        )
