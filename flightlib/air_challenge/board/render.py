"""The airport of Air Challenge, drawn as SVG from one seat's view."""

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
    join,
    path,
    plate,
    svg,
    tag,
    text,
)
from ...ui.table.look import Scene, action_id
from ...ui.table.picking import Picks
from ..rules import Rules, wording
from ..rules.airport import FACE_UP, Phase, State, View
from ..rules.cards import ANSWER, CLOSED_BY, END, PASS, RUNWAYS, SCENARIOS, Action, arrows
from . import art
from .reasons import why_not

_WIDTH, _HEIGHT = 816, 472
_RUNWAY_Y = (128, 250)
_LEFT, _RIGHT = 204, 656
_HAND_Y = 404
_ALARM = "#b3261e"


def picture(rules: Rules, state: State | None = None, seat: int | None = None) -> Picture:
    """The airport as SVG text, as one seat (by default an onlooker) sees it."""
    names = [f"Player {number + 1}" for number in range(rules.players)]
    return draw(Scene(rules, rules.view(state or rules.start(), seat), names))


def draw(scene: Scene) -> Picture:
    picks = Picks(scene)
    flights = [
        f"{scene.names[plane.seat]} has a {plane.stars}-star aircraft on {name} {space}."
        for name, runway in zip(RUNWAYS, scene.view.airport.runways, strict=True)
        for space, plane in enumerate(runway, 1)
        if plane
    ]
    return svg(
        _WIDTH,
        _HEIGHT,
        " ".join(["The airport.", *flights]),
        _ground(scene.rules.runway_length),
        *_other_hands(scene),
        *(part for runway in range(len(RUNWAYS)) for part in _runway(scene, runway, picks.ready)),
        *_piles(scene, picks.ready),
        *_hand(scene, picks),
        *_buttons(scene),
    )


def _space(length: int, runway: int, space: float) -> complex:
    return complex(_LEFT + 14 + (space - 0.5) * (_RIGHT - _LEFT - 50) / length, _RUNWAY_Y[runway])


@lru_cache(maxsize=8)
def _ground(length: int) -> Markup:
    parts = [ground(_WIDTH, _HEIGHT, "#a9d39a", "#0a2118")]
    parts.append(path(f"M0 326H{_WIDTH}V{_HEIGHT - 12}q0 12-12 12H12q-12 0-12-12Z", "#2b4558"))
    for runway, y in enumerate(_RUNWAY_Y):
        parts += [
            tag("rect", x=8, y=y - 44, width=_LEFT, height=88, rx=8, fill="#c9cdd2"),
            tag("rect", x=_LEFT, y=y - 44, width=_RIGHT - _LEFT, height=88, rx=4, fill="#454c55"),
            path(
                f"M{_LEFT + 4} {y - 40}H{_RIGHT - 4}M{_LEFT + 4} {y + 40}H{_RIGHT - 4}",
                stroke="#fff",
                width=1.5,
            ),
            path(f"M{_LEFT + 10} {y}H{_RIGHT - 40}", stroke="#ffffff70", width=3, stroke_dasharray="14 16"),
            path(
                "".join(f"M{_RIGHT - 28} {y + dy}h20" for dy in (-30, -20, -10, 10, 20, 30)),
                stroke="#fff",
                width=4,
            ),
            path(f"M{_RIGHT - 22} {y - 5}l12 5l-12 5Z", art.GOLD),
            plate(
                complex(102, y - 56), f"{RUNWAYS[runway]}: {('landings', 'take-offs')[runway]}", 13, fit=160
            ),
        ]
        for space in range(1, length + 1):
            place = _space(length, runway, space)
            outline = art.blank(70, 64, "#454c55", "#ffffff70", stroke_dasharray="4 4")
            parts.append(at(place.real, place.imag, outline, text(0, 0, space, 26, "#aeb6c0")))
    return tag("g", *parts)


def _other_hands(scene: Scene) -> Iterable[Markup]:
    view: View = scene.view
    others = [seat for seat in range(scene.rules.players) if seat != view.seat]
    width = min(330, (_WIDTH - 8) / len(others))
    for index, seat in enumerate(others):
        held, room = view.held[seat], width - 118
        backs = [at(104 + min(16, room / max(held, 1)) * i, 0, art.back(24, 34)) for i in range(held)]
        panel = tag(
            "rect",
            y=-22,
            width=width - 8,
            height=44,
            rx=8,
            fill=PAPER,
            stroke=SEAT_COLOURS[seat],
            stroke_width=2,
        )
        name = text(46, -9, scene.names[seat], 13, SEAT_COLOURS[seat], fit=80)
        tokens = count(view.airport.free_tokens(seat), "free token")
        note = f"{scene.names[seat]} holds {count(held, 'card')} that you cannot see, and has {tokens}."
        yield explained(
            note, at(8 + index * width, 30, panel, name, text(46, 9, count(held, "card"), 12.5), *backs)
        )


def _lit(
    action: Action, scene: Scene, place: complex, size: tuple[int, int], piece: Markup, label: str
) -> Markup:
    glow = at(place.real, place.imag, art.blank(size[0] + 10, size[1] + 10, GLOW, INK, stroke_width=2))
    tip = wording.action(scene.view.airport, action)
    return clickable(
        action_id(action),
        tip,
        glow,
        piece,
        plate(place + (size[1] / 2 + 8) * 1j, label, 12, INK, "#fff", GLOW, fit=140),
    )


def _runway(scene: Scene, runway: int, ready: list[Action]) -> Iterable[Markup]:
    airport, length, y = scene.view.airport, scene.rules.runway_length, _RUNWAY_Y[runway]
    targets = {(a.kind == "permit", a.target): a for a in ready if a.target and a.runway == runway}
    for slot in range(FACE_UP):
        place = complex(42 + 63 * slot, y)
        if slot >= len(airport.face_up[runway]):
            yield at(place.real, y, art.blank(54, 72, "none", "#7d8894", stroke_dasharray="4 4"))
            continue
        stars = airport.face_up[runway][slot]
        card = at(place.real, y, art.aircraft_card(stars))
        note = f"A {stars}-star aircraft: each move costs {count(stars, 'arrow')}. Pick a permit to take it."
        yield (
            _lit(targets[True, stars], scene, place, (54, 72), card, "take")
            if (True, stars) in targets
            else explained(note, card)
        )
    for space, plane in enumerate(airport.runways[runway], 1):
        if not plane:
            continue
        place = _space(length, runway, space)
        piece = at(place.real, y, art.flight(plane.stars, SEAT_COLOURS[plane.seat], plane.seat))
        if scene.past and scene.past[-1].view.airport.runways[runway][space - 1] != plane:
            piece = gliding(_space(length, runway, space - 1).real - place.real, 0, piece)
        if action := targets.get((False, space)):
            waste = arrows(action.cards) - plane.stars
            label = "divert" if action.kind == "divert" else "score" if space == length else "move"
            yield _lit(action, scene, place, (74, 66), piece, label + f", wasting {waste}" * (waste > 0))
        else:
            yield explained(
                f"{scene.names[plane.seat]}’s aircraft: a move costs {count(plane.stars, 'arrow')}.", piece
            )
        if airport.phase is Phase.REPLY and airport.threatened == (runway, space):
            yield plate(place + 42j, "Diversion!", 14, _ALARM, "#fff", "#fff", fit=120)
    if not airport.is_open(runway):
        yield tag(
            "rect",
            x=_LEFT,
            y=y - 44,
            width=_RIGHT - _LEFT,
            height=88,
            fill="#e8edf2",
            opacity=0.55,
            pointer_events="none",
        )
    news = [
        name for name in airport.scenarios if (name == CLOSED_BY[1] or name == "Bird strike") == bool(runway)
    ]
    if news:
        headline = f"{news[0]}: {SCENARIOS[news[0]]}" if len(news) == 1 else ", ".join(news)
        yield plate(complex((_LEFT + _RIGHT) / 2, y - 57), headline, 13, art.GOLD, fit=430)


def _piles(scene: Scene, ready: list[Action]) -> Iterable[Markup]:
    view, airport, limit = scene.view, scene.view.airport, scene.rules.diversion_limit

    def pile(place: complex, top: Markup | None, label: str, number: int) -> Markup:
        card = top if number else art.blank(54, 72, "none", "#5d7a55", stroke_dasharray="4 4")
        return join(
            [
                at(place.real, place.imag, card),
                plate(place - 48j, label, 11, fit=62),
                plate(place + 19 - 27j, str(number), 13, edge=INK),
            ]
        )

    yield pile(700 + 124j, art.back(54, 72, "#2f7f9e"), "aircraft", sum(airport.aircraft_pile))
    yield pile(700 + 246j, art.back(54, 72), "actions", view.pile)
    top = at(0, 0, art.action_card(airport.top_discard), scale=0.76) if airport.top_discard else None
    discards = pile(774 + 246j, top, "discards", sum(airport.discards))
    discarding = next((action for action in ready if action.kind == "discard"), None)
    yield _lit(discarding, scene, 774 + 246j, (54, 84), discards, "discard") if discarding else discards
    last = art.aircraft_card(airport.diverted[-1]) if airport.diverted else None
    diverted = pile(774 + 124j, last, "diverted", len(airport.diverted))
    yield explained(
        f"The game is a draw once {limit} flights are diverted.",
        diverted,
        plate(774 + 174j, f"draw at {limit}", 10.5, fit=66),
    )


def _hand(scene: Scene, picks: Picks) -> Iterable[Markup]:
    view: View = scene.view
    if view.seat is None:
        yield text(_WIDTH / 2, _HAND_Y, "Every hand is covered.", 18, "#c9d6e2")
        return
    yield text(14, 339, f"{scene.names[view.seat]}’s hand", 13, "#c9d6e2", fit=300, text_anchor="start")
    pitch = min(art.WIDTH + 5, 680 / max(len(view.hand), 1))
    scale = min(1, pitch / art.WIDTH)
    for index, card in enumerate(view.hand):
        chosen, x = index in picks.places, 10 + (index + 0.5) * pitch
        face = at(
            x,
            _HAND_Y + 8 - 12 * chosen,
            art.blank(art.WIDTH + 8, art.HEIGHT + 8, GLOW, None) if chosen else None,
            art.action_card(card),
            scale=scale,
        )
        if card == ANSWER.cards[0] and ANSWER in scene.actions:
            yield clickable(action_id(ANSWER), wording.action(view.airport, ANSWER), face)
        elif click := picks.toggled(index):
            yield clickable(click, f"{'Put back' if chosen else 'Pick'} {card}", face)
        elif scene.actions:
            yield explained(
                why_not(view, card),
                face,
                at(x, _HAND_Y + 8, art.blank(art.WIDTH, art.HEIGHT, "#2b455880", None), scale=scale),
            )
        else:
            yield face


def _buttons(scene: Scene) -> Iterable[Markup]:
    airport = scene.view.airport
    if airport.phase in (Phase.PLAY, Phase.REPLY):
        yield text(754, 366, f"{count(airport.actions_left, 'action')} left", 13.5, "#fff", fit=112)
    for action, label in (END, "End turn"), (PASS, "Let it pass"):
        if action in scene.actions:
            yield clickable(
                action_id(action), label, plate(754 + 410j, label, 16, art.GOLD, INK, "#fff", fit=100)
            )
