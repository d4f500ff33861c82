"""The airport of Air Challenge, drawn as SVG from one seat's view."""

from collections.abc import Iterable

from markupsafe import Markup

from ...core.text import count
from ...ui.svg import (
    GLOW,
    PAPER,
    SEAT_COLOURS,
    Picture,
    at,
    clickable,
    explained,
    ground_with_desk,
    label,
    push_button,
    svg,
    tag,
    text,
    text_width,
)
from ...ui.table.look import Picks, action_id, picture_for
from ..rules import play
from ..rules.airport import Airport, Phase, View
from ..rules.cards import ANSWER, DIVERSION, EMERGENCY, END, PASS, PERMITS, RUNWAYS
from . import art, runways
from .art import Layout, Scene

__all__ = ["picture"]
__dir__ = __all__.copy  # Tab lists only these


_DESK = "#2b4558"
_ON_DESK = "#c9d6e2"


def draw(scene: Scene) -> Picture:
    view = scene.view
    picks = Picks(scene)
    ready = picks.ready
    rivals = [seat for seat in range(scene.rules.players) if seat != view.seat]
    arrange = art.upright_layout if scene.narrow else art.wide_layout
    places = arrange(scene.rules.runway_length, len(rivals), len(view.hand))
    parts: list[Markup | None] = [ground_with_desk(places.size, "#a9d39a", "#0a2118", places.desk, _DESK)]
    parts += [
        _rival(scene, seat, corner, places.rival) for seat, corner in zip(rivals, places.rivals, strict=True)
    ]
    parts += [runways.paving(runway, strip) for runway, strip in enumerate(places.runways)]
    parts += runways.piles(scene, places.runways, ready)
    for runway, strip in enumerate(places.runways):
        parts += runways.flights(scene, runway, strip, ready)
        parts += runways.waiting(scene, runway, strip, ready)
        if not (places.narrow and ready):  # on a phone it would lie over the lit targets' captions
            parts.append(runways.news(view.airport, runway, strip))
    parts += _hand(scene, picks, places)
    parts += _turn_controls(scene, places)
    return svg(places.size.real, places.size.imag, _summary(scene), *parts)


def _summary(scene: Scene) -> str:
    sentences = ["The airport."]
    for name, spaces in zip(RUNWAYS, scene.view.airport.runways, strict=True):
        for space, plane in enumerate(spaces, 1):
            if plane:
                sentences.append(
                    f"{scene.names[plane.seat]} has a {plane.stars}-star aircraft on {name} {space}."
                )
    return " ".join(sentences)


def _rival(scene: Scene, seat: int, corner: complex, size: complex) -> Markup:
    """Another hand, with the backs of its cards if there is room for them."""
    view = scene.view
    name = scene.names[seat]
    held = view.held[seat]
    colour = SEAT_COLOURS[seat]
    words = max(104, text_width(name, 12.5))
    room = size.real - words - 38
    if room <= 0:
        words = size.real - 14
    middle = size.imag / 2
    parts = [
        tag("rect", width=size.real, height=size.imag, rx=8, fill=PAPER, stroke=colour, stroke_width=2),
        label(8, middle - 8, name, 12.5, words, colour, text_anchor="start"),
        label(8, middle + 8, count(held, "card") + _stars(scene, seat), 12, words, text_anchor="start"),
    ]
    if room > 0:
        pitch = min(16, room / max(held, 1))
        parts += [at(words + 23 + pitch * index, middle, art.back(22 + 30j)) for index in range(held)]
    tokens = count(view.airport.free_tokens(seat), "free token")
    tip = f"{name} holds {count(held, 'card')} that you cannot see, and has {tokens}."
    return explained(tip, at(corner.real, corner.imag, *parts))


def _stars(scene: Scene, seat: int) -> str:
    """On a phone the seats and their scores are out of sight, under the buttons."""
    return f", {sum(scene.view.airport.scored[seat])} ★" if scene.narrow else ""


def _hand(scene: Scene, picks: Picks, places: Layout) -> Iterable[Markup]:
    view = scene.view
    if view.seat is None:
        yield text(places.size.real / 2, places.size.imag - 52, "Every hand is covered.", 18, _ON_DESK)
        return
    owner = f"{scene.names[view.seat]}’s hand{_stars(scene, view.seat)}"
    yield label(places.hand_name.real, places.hand_name.imag, owner, 13, 226, _ON_DESK, text_anchor="start")
    size = art.SHORT_ACTION_CARD if places.narrow else art.ACTION_CARD
    for index, (card, spot) in enumerate(zip(view.hand, places.cards, strict=True)):
        chosen = index in picks.places
        click = picks.toggled(index)
        parts = [art.short_action_card(card) if places.narrow else art.action_card(card)]
        if chosen:
            parts.insert(0, art.blank(size + 8 + 8j, GLOW, None))
        elif scene.actions and not click:
            parts.append(art.blank(size, _DESK + "80", None))
        lift = 12 if chosen and not places.narrow else 0
        face = at(spot.real, spot.imag - lift, *parts, scale=places.card_scale)
        if card == EMERGENCY and ANSWER in scene.actions:
            yield clickable(action_id(ANSWER), play.action_in_words(view.airport, ANSWER), face)
        elif click:
            yield clickable(click, f"{'Put back' if chosen else 'Pick'} {card}", face)
        elif scene.actions:
            yield explained(why_not(view, card), face)
        else:
            yield face


def _turn_controls(scene: Scene, places: Layout) -> Iterable[Markup]:
    airport = scene.view.airport
    if airport.phase in (Phase.PLAY, Phase.REPLY):
        spot = places.actions_left
        words = f"{count(airport.actions_left, 'action')} left"
        anchor = "start" if places.narrow else "middle"
        yield label(spot.real, spot.imag, words, 13, 112, "#fff", text_anchor=anchor)
    for action, words in {END: "End turn", PASS: "Let it pass"}.items():
        if action in scene.actions:
            yield clickable(action_id(action), words, push_button(places.button, words, places.button_size))


def why_not(view: View, card: str) -> str:
    """Why a card of the acting seat can be no part of an action."""
    airport = view.airport
    if card == EMERGENCY:
        return "Emergency only answers a Diversion of your own aircraft."
    if airport.phase is Phase.REPLY:
        return "Only Emergency can answer a Diversion."
    if card == DIVERSION:
        return "No rival's aircraft is in your way on an open runway."
    if card in PERMITS:
        return _why_no_permit(airport, PERMITS.index(card))
    return _why_no_move(airport)


def _why_no_permit(airport: Airport, runway: int) -> str:
    name = RUNWAYS[runway]
    if not airport.is_open(runway):
        return f"{name} is closed for this turn."
    if not airport.free_tokens(airport.pilot):
        return "Both of your tokens are in use."
    if not airport.face_up[runway]:
        return f"No aircraft is waiting for {name}."
    if airport.runways[runway][0]:
        return f"Space 1 of {name} is taken."
    return "These rules do not allow it just now."


def _why_no_move(airport: Airport) -> str:
    runways = [
        runway
        for runway, spaces in enumerate(airport.runways)
        if any(plane and plane.seat == airport.pilot for plane in spaces)
    ]
    if not runways:
        return "You have no aircraft on a runway. Play a permit first."
    if not any(airport.is_open(runway) for runway in runways):
        return "Your aircraft cannot move while their runway is closed."
    return (
        "Your aircraft are blocked, or cost more than you can pay with "
        f"this in {count(airport.actions_left, 'action')}."
    )


picture = picture_for(draw)
