"""The rules of Aeronautika. docs/aeronautika.md explains them and lists the rulings.

`options` has what may be done, and `sky` has which flights are legal. This has what each step does.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.cards import put, without
from ...core.catalogue import Rulebook
from ...core.game import CHANCE
from ...core.memo import last_answer
from ...core.text import quote
from . import wording
from .cards import CARDS, COUNTRIES, LEAK, PASS, PROPELLER, RESERVE, Action, Hand
from .channel import GROUND, LONDON
from .fields import Setup
from .legal import decider, flights, is_delay, options
from .sky import Cloud, Phase, Pilot, Sky, State, View, flight

_INDEX = {card: index for index, card in enumerate(CARDS)}


@dataclass(frozen=True)
class Rules(Setup, Rulebook):
    """Aeronautika under one choice of rule values."""

    # The protocol

    def start(self) -> State:
        cloud = Cloud(self.channel.cloud) if self.cloud else None
        sky = Sky(Phase.COUNTRY, (Pilot(self.fuel),) * self.players, (0,) * len(CARDS), cloud)
        return State(sky, ((),) * self.players, tuple(self.deck[card] for card in CARDS))

    def actor(self, state: State) -> int | None:
        sky = state.sky
        if sky.drawing is not None or sky.phase in (Phase.COUNTRY, Phase.BLIND_PICK):
            return CHANCE
        return None if sky.phase is Phase.OVER else decider(sky)

    @last_answer
    def actions(self, state: State) -> tuple[Action, ...]:
        return options(self, state.sky, state.hands[decider(state.sky)]) if state.sky.drawing is None else ()

    @last_answer
    def chances(self, state: State) -> dict[str, int]:
        sky = state.sky
        if sky.drawing is not None:
            return {card: number for card, number in zip(CARDS, state.pile, strict=True) if number}
        if sky.phase is Phase.COUNTRY:
            return {
                country: 1 for country in COUNTRIES if all(pilot.country != country for pilot in sky.pilots)
            }
        return Counter(state.hands[sky.pilot]) if sky.phase is Phase.BLIND_PICK else {}

    def apply(self, state: State, step: str | Action) -> State:
        if isinstance(step, Action) and step in self.actions(state):
            return self._go_on(self._act(state, step))
        if isinstance(step, str) and step in self.chances(state):
            return self._go_on(self._befall(state, step))
        raise ValueError(f"{quote(str(step))} is not possible now.")

    def winners(self, state: State) -> tuple[int, ...]:
        """The first in London, or else the first on a field."""
        sky = state.sky
        return tuple(sorted(sky.landed, key=lambda seat: sky.pilots[seat].result != "London")[:1])

    def view(self, state: State, seat: int | None) -> View:
        sky, hand = state.sky, () if seat is None else state.hands[seat]
        return View(
            sky,
            seat,
            hand,
            tuple(map(len, state.hands)),
            sum(state.pile),
            state.offer * (seat in (sky.pilot, sky.asked)),
        )

    def describe(self, state: State, step: str | Action, seat: int | None = None) -> str:
        return wording.describe(self, state.sky, step, seat)

    def measures(self, state: State) -> dict[str, int]:
        """All pilots' turns, how many reached London, and the litres that they burnt between them."""
        pilots = state.sky.pilots
        return {
            "turns": sum(pilot.turns for pilot in pilots),
            "in London": sum(pilot.result == "London" for pilot in pilots),
            "litres": sum(self.fuel + pilot.delays - pilot.fuel for pilot in pilots),
        }

    def thrower(self, state: State) -> int:
        return state.sky.pilot if state.sky.drawing is None else state.sky.drawing

    def dealt(self, state: State) -> bool:
        return True

    def passing(self, state: State) -> Action | None:
        return PASS if state.sky.phase is Phase.GULL and state.sky.drawing is None else None

    def source(self, state: State) -> str:
        return "deck" if state.sky.drawing is not None else state.sky.phase

    # Chance

    def _befall(self, state: State, outcome: str) -> State:
        sky = state.sky
        if sky.drawing is not None:
            hands = put(state.hands, sky.drawing, tuple(sorted((*state.hands[sky.drawing], outcome))))
            return State(sky, hands, put(state.pile, _INDEX[outcome], state.pile[_INDEX[outcome]] - 1))
        if sky.phase is Phase.COUNTRY:
            sky = sky.changed(sky.pilot, country=outcome)
            last = sky.pilot == self.players - 1
            return state._replace(
                sky=sky._replace(phase=Phase.DEAL, drawing=0) if last else sky._replace(pilot=sky.pilot + 1)
            )
        if flights(self, sky, outcome, reserve=False):
            return state._replace(sky=sky._replace(phase=Phase.BLIND_FLY, blind_card=outcome))
        return _spend(state, sky._replace(phase=Phase.END), sky.pilot, (outcome,))

    # Decisions

    def _act(self, state: State, action: Action) -> State:
        sky, seat = state.sky, decider(state.sky)
        pilot, ending = sky.pilots[sky.pilot], sky._replace(phase=Phase.END, blind_card="")
        match action.kind, sky.phase:
            case "fly", _:
                sky = self._fly(ending, action)
            case "swap", _ if is_delay(self, sky):
                sky = ending.changed(seat, fuel=pilot.fuel + 1, delays=pilot.delays + 1)
            case "swap", _:
                sky = ending.changed(seat, fuel=pilot.fuel - 1)._replace(
                    phase=Phase.CLOUD if sky.cloud else Phase.END
                )
            case "cloud", _:
                sky = ending._replace(cloud=sky.cloud and sky.cloud.moved(action.way))
            case "gull", _:
                sky = self.strike(sky, action.card)
                if action.card != PROPELLER:
                    # The card stays on its victim until it is repaired.
                    hands = put(state.hands, seat, without(state.hands[seat], action.cards))
                    return State(sky._replace(drawing=seat), hands, state.pile)
            case _, Phase.GULL:
                sky = self._ask(sky, seat)
            case _, Phase.PROPELLER:
                sky = sky.changed(seat, altitude=pilot.altitude - (action == PASS)).settled()
                sky = self._ask(sky, sky.asked)
            case "okay", _:
                sky = _repaired(sky)
            case "break", _:
                sky = _repaired(ending)
            case "blind", _:
                sky = sky._replace(phase=Phase.BLIND_PICK)
            case "retire", _:
                sky = ending.changed(seat, result="out", altitude=GROUND)
            case _:
                return _trade(state, action)
        return _spend(state, sky, seat, action.cards)

    def _fly(self, sky: Sky, action: Action) -> Sky:
        pilot, (spaces, pose, altitude, _) = sky.pilots[sky.pilot], flight(self, sky, action.card, action.way)
        fuel = pilot.fuel - max(0, self.litres(action.card, pilot.altitude) - (RESERVE in action.cards))
        result = "" if altitude > GROUND else "London" if pose.place == LONDON else "field"
        sky = sky.changed(
            sky.pilot, pose=pose, altitude=altitude, fuel=fuel, trail=pilot.trail + spaces, result=result
        )
        return _repaired(sky._replace(landed=(*sky.landed, sky.pilot))) if result else sky

    def strike(self, sky: Sky, gull: str) -> Sky:
        """A gull hits the pilot whose turn is about to begin."""
        if gull == PROPELLER:
            return sky._replace(phase=Phase.PROPELLER)
        fuel = max(0, sky.pilots[sky.pilot].fuel - (gull == LEAK))
        return sky.changed(sky.pilot, gull=gull, fuel=fuel)._replace(phase=Phase.FLY)

    # What happens by itself

    def _go_on(self, state: State) -> State:
        """Draw back to a full hand, reshuffling if need be, and only then go on to what was waiting."""
        sky, hands, pile, offer = state
        if sky.drawing is not None:
            if len(hands[sky.drawing]) < self.hand and (any(pile) or any(sky.discards)):
                return state if any(pile) else State(sky._replace(discards=pile), hands, sky.discards)
            if sky.phase is Phase.DEAL and sky.drawing + 1 < self.players:
                return state._replace(sky=sky._replace(drawing=sky.drawing + 1))
            sky = sky._replace(drawing=None)
        if sky.phase is Phase.DEAL:
            sky = self._begin_turn(sky, min(range(self.players), key=lambda seat: sky.pilots[seat].country))
        elif sky.phase is Phase.END:
            sky = self._end_turn(sky)
        return State(sky, hands, pile, offer)

    def _end_turn(self, sky: Sky) -> Sky:
        pilot = sky.pilots[sky.pilot]
        pose, fuel = self.channel.turned(pilot.pose), max(0, pilot.fuel - (pilot.gull == LEAK))
        sky = sky.changed(sky.pilot, pose=pose, fuel=fuel, turns=pilot.turns + 1).settled()
        for seat in self._clockwise(sky.pilot, sky.pilot):
            if not sky.pilots[seat].result:
                return self._begin_turn(sky, seat)
        return sky._replace(phase=Phase.OVER)

    def _begin_turn(self, sky: Sky, seat: int) -> Sky:
        return self._ask(sky._replace(pilot=seat, traded=False), seat)

    def _ask(self, sky: Sky, after: int) -> Sky:
        """Ask the next pilot aloft for a gull, whatever they hold, so that being asked gives nothing away."""
        victim = sky.pilots[sky.pilot]
        if self.gulls and victim.aloft and not victim.gull:
            for seat in self._clockwise(after, sky.pilot)[:-1]:
                if sky.pilots[seat].aloft:
                    return sky._replace(phase=Phase.GULL, asked=seat)
        return sky._replace(phase=Phase.FLY)

    def _clockwise(self, after: int, last: int) -> list[int]:
        return [(after + i) % self.players for i in range(1, (last - after - 1) % self.players + 2)]


def _discard(sky: Sky, cards: Sequence[str]) -> Sky:
    discards = list(sky.discards)
    for card in cards:
        discards[_INDEX[card]] += 1
    return sky._replace(discards=tuple(discards))


def _spend(state: State, sky: Sky, seat: int, cards: Hand) -> State:
    """Cards go face up on the discards and are replaced. A pilot whose race is over gives up the hand."""
    finished = bool(sky.pilots[seat].result)
    played, cards = cards, state.hands[seat] if finished else cards
    if not cards:
        return State(sky, state.hands, state.pile)
    sky = _discard(sky, cards)._replace(drawing=None if finished else seat, played=played)
    return State(sky, put(state.hands, seat, without(state.hands[seat], cards)), state.pile)


def _repaired(sky: Sky) -> Sky:
    gull = sky.pilots[sky.pilot].gull
    return _discard(sky.changed(sky.pilot, gull=""), [gull]) if gull else sky


def _trade(state: State, action: Action) -> State:
    sky, hands = state.sky, state.hands
    if action.seat is not None:
        return State(
            sky._replace(phase=Phase.TRADE, asked=action.seat, traded=True), hands, state.pile, action.card
        )
    if action != PASS:
        for seat, out, back in (sky.pilot, state.offer, action.card), (sky.asked, action.card, state.offer):
            hands = put(hands, seat, tuple(sorted((*without(hands[seat], [out]), back))))
    return State(sky._replace(phase=Phase.FLY, trades=sky.trades + (action != PASS)), hands, state.pile)
