"""The race of Aeronautika, drawn as SVG from one seat's view."""

from collections.abc import Iterable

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
    ground_with_desk,
    label,
    push_button,
    rounded_box,
    svg,
    tag,
    text,
)
from ...ui.table.look import ARM, action_id, picture_for
from ..rules import play
from ..rules.cards import GULLS, KIND_OF, PASS
from ..rules.channel import LOW
from ..rules.legal import is_delay
from ..rules.sky import View
from . import art, scenery
from .art import Layout, Scene, layout
from .picking import PUT_BACK, Picks, status, why_not
from .scenery import channel_map

__all__ = ["picture"]
__dir__ = __all__.copy  # Tab lists only these


_DESK = "#4a3826"
_ON_DESK = "#eadfc8"
_VERBS = {"gull": "Play it", "okay": "Repair", "give": "Give it"}


def draw(scene: Scene) -> Picture:
    rules = scene.rules
    sky = scene.view.sky
    picks = Picks(scene)
    places = layout(rules.channel, rules.players, rules.hand, scene.narrow)
    summary = " ".join(
        f"{scene.names[seat]}: {status(sky, seat)}, {count(pilot.fuel, 'litre')}."
        for seat, pilot in enumerate(sky.pilots)
    )
    return svg(
        places.size.real,
        places.size.imag,
        f"The Channel. {summary}",
        ground_with_desk(places.size, "#e9dfc6", "#10161c", places.desk, _DESK),
        channel_map(places.frame),
        *(scenery.trail(places.frame, seat, pilot.trail) for seat, pilot in enumerate(sky.pilots)),
        scenery.cloud_bank(sky, places.frame),
        *scenery.planes(scene, places.frame),
        *(_gauge(scene, seat, places) for seat in range(rules.players)),
        *scenery.destinations(scene, picks, places),
        *_hand(scene, picks, places),
        _pile_note(scene.view, places),
        _main_button(scene, picks, places),
        _second_button(scene, picks, places),
    )


def can_arm(scene: Scene) -> bool:
    """Arming is on offer whatever the hand holds, so that being armed gives nothing away."""
    view = scene.view
    is_racing = view.seat is not None and not view.sky.pilots[view.seat].result
    return is_racing and scene.rules.players > 1 and scene.rules.gulls > 0


def _gauge(scene: Scene, seat: int, places: Layout) -> Markup:
    sky = scene.view.sky
    pilot = sky.pilots[seat]
    name = scene.names[seat]
    colour = SEAT_COLOURS[seat]
    width, height = places.gauge.real, places.gauge.imag
    bar = width - 48
    full = min(1, pilot.fuel / (scene.rules.fuel + scene.rules.max_delays))
    edge = 3 if seat == sky.pilot else 1
    note = status(sky, seat)
    tip = f"{name} has {count(pilot.fuel, 'litre')}: {note}."
    if pilot.gull:
        note = pilot.gull if places.narrow else f"Gull: {pilot.gull}"
        tip += f" {pilot.gull}: {GULLS[pilot.gull]}."
    corner = places.gauge_corner(seat)
    gauge = at(
        corner.real,
        corner.imag,
        tag("rect", width=width, height=height, rx=7, fill=PAPER, stroke=colour, stroke_width=edge),
        tag("circle", cx=13, cy=11.5, r=7.5, fill=colour),
        text(13, 11.5, seat + 1, 11.5, "#fff"),
        label(24, 11.5, name, 12.5, width - 29, colour, text_anchor="start"),
        tag("rect", x=6, y=22.5, width=bar, height=9, rx=4, fill="#ddd5c0"),
        tag("rect", x=6, y=22.5, width=bar * full, height=9, rx=4, fill=colour),
        text(width - 5, 27, f"{pilot.fuel} L", 13, text_anchor="end"),
        label(6, 42, note, 11.5, width - 11, art.ALARM if pilot.gull else "#55616e", text_anchor="start"),
    )
    return explained(tip, gauge)


def _hand(scene: Scene, picks: Picks, places: Layout) -> Iterable[Markup]:
    rules = scene.rules
    view = scene.view
    if view.seat is None or not view.hand:
        words = "Every hand is covered." if view.seat is None else "No cards."
        yield text(places.size.real / 2, (places.desk + places.size.imag) / 2, words, 18, _ON_DESK)
        return
    altitude = max(view.sky.pilots[view.seat].altitude, LOW)
    playable = {
        card for action in scene.actions if action.kind not in ("swap", "offer") for card in action.cards
    }
    for index, (card, spot) in enumerate(zip(view.hand, places.card_places(len(view.hand)), strict=True)):
        chosen = index in picks.places
        usable = not scene.actions or picks.swapping or card in playable
        parts = [art.card_face(card, rules.litres(card, altitude) if card in KIND_OF else None, places.card)]
        if chosen:
            parts.insert(0, rounded_box(places.card + 8 + 8j, "#ff9d5c" if picks.swapping else GLOW))
        elif not usable:
            parts.append(rounded_box(places.card, _DESK + "70"))
        lift = 6 if chosen and not places.narrow else 0
        shown = at(spot.real, spot.imag - lift, *parts)
        if click := picks.toggled(index):
            verb = "Put back" if chosen else "Pick"
            yield clickable(click, f"{verb} {card}" if usable else why_not(rules, view, card), shown)
        elif picks.swapping:
            yield explained("No more cards can go into one swap.", shown)
        elif scene.actions:
            yield explained(why_not(rules, view, card), shown)
        else:
            yield shown


def _pile_note(view: View, places: Layout) -> Markup:
    spot = places.pile_note
    words = label(spot.real, spot.imag, f"{view.pile} to draw", 11.5, places.button.real, _ON_DESK)
    plate = at(spot.real, spot.imag, rounded_box(complex(places.button.real, 18), _DESK))
    return explained("The draw pile. When it runs out, the discards are reshuffled.", plate, words)


def _main_button(scene: Scene, picks: Picks, places: Layout) -> Markup | None:
    """Plays the picked cards, where they have no place on the map; or else passes, or begins a swap."""
    view = scene.view
    for action in picks.ready:
        if action.kind == "swap":
            verb = "Delay" if is_delay(scene.rules, view.sky) else "Exchange"
        else:
            verb = _VERBS.get(action.kind, "")
        if verb:
            tip = play.step_in_words(scene.rules, view.sky, action, view.seat)
            return clickable(action_id(action), tip, push_button(places.buttons[0], verb, places.button))
    if PASS in scene.actions:
        tip = play.step_in_words(scene.rules, view.sky, PASS, view.seat)
        return clickable(action_id(PASS), tip, push_button(places.buttons[0], "Pass", places.button, PAPER))
    if picks.begin_swap:
        button = push_button(places.buttons[0], "Swap…", places.button, PAPER)
        return clickable(picks.begin_swap, "Choose cards to swap, in place of flying.", button)
    return None


def _second_button(scene: Scene, picks: Picks, places: Layout) -> Markup | None:
    spot = places.buttons[1]
    if picks.swapping:
        return clickable(PUT_BACK, "Keep your cards.", push_button(spot, "Cancel", places.button, PAPER))
    if not can_arm(scene):
        return None
    if scene.armed:
        button = push_button(spot, "Gulls armed", places.button, art.ALARM, "#fff")
    else:
        button = push_button(spot, "Arm gulls", places.button, PAPER, INK)
    return clickable(ARM, "While armed, you are asked before each rival’s turn, whatever you hold.", button)


picture = picture_for(draw, "Pilot")
