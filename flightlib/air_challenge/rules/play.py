"""The rules of Air Challenge. docs/air-challenge.md explains them and lists the rulings.

legal.py has what may be done, and airport.py what happens on the runways. This has the order of play.
"""

import math
from dataclasses import dataclass
from typing import Any

from ...core.cards import Hand, can_draw
from ...core.catalogue import Rulebook
from ...core.game import CHANCE
from ...core.memo import last_answer
from ...core.text import quote
from . import wording
from .actions_field import join_number_and_method
from .airport import Airport, Phase, State, View
from .cards import ACTION_CARDS, AIRCRAFT, AIRCRAFT_CARDS, Action
from .fields import RuleValues
from .legal import decider, options

_TAKING_A_CARD = (Phase.DEAL, Phase.DRAW)
_TURNING_UP = (Phase.SET_UP, Phase.REFILL)
_CHANCE_PHASES = frozenset(_TAKING_A_CARD + _TURNING_UP)


@dataclass(frozen=True)
class Rules(RuleValues, Rulebook):
    """Air Challenge under one choice of rule values.

    `rules.actions` is the number of actions in a turn, and `rules.actions(state)` lists the legal ones.

    >>> rules = Rules(players=3, actions=4)
    >>> rules.actions, rules.deck["diversion"]
    (4, 6)
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        join_number_and_method(self)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        join_number_and_method(self)

    # The protocol

    def start(self) -> State:
        nothing_each = ((),) * self.players
        empty_runway = (None,) * self.runway_length
        airport = Airport(
            phase=Phase.DEAL,
            aircraft_pile=self.aircraft_deck,
            discards=ACTION_CARDS.empty,
            runways=(empty_runway, empty_runway),
            scored=nothing_each,
            passes=nothing_each,
        )
        return State(airport, hands=nothing_each, pile=ACTION_CARDS.pile_of(self.deck))

    def actor(self, state: State) -> int | None:
        phase = state.airport.phase
        if phase in _CHANCE_PHASES:
            return CHANCE
        return None if phase is Phase.OVER else decider(state.airport)

    @last_answer  # type: ignore[misc]
    def actions(self, state: State) -> tuple[Action, ...]:
        return options(state.airport, state.hands[decider(state.airport)])

    def chances(self, state: State) -> dict[str, int]:
        phase = state.airport.phase
        if phase in _TAKING_A_CARD:
            return ACTION_CARDS.chances(state.pile)
        if phase in _TURNING_UP:
            return AIRCRAFT_CARDS.chances(state.airport.aircraft_pile)
        return {}

    def apply(self, state: State, step: str | Action) -> State:
        if isinstance(step, Action):
            if step in self.actions(state):
                return self._act(state, step)
        elif isinstance(step, str):
            airport = state.airport
            if airport.phase in _TAKING_A_CARD and ACTION_CARDS.holds(state.pile, step):
                return self._take_card(state, step)
            if airport.phase in _TURNING_UP and AIRCRAFT_CARDS.holds(airport.aircraft_pile, step):
                return self._turn_up(state, step)
        raise ValueError(f"{quote(str(step))} is not possible now.")

    def winners(self, state: State) -> tuple[int, ...]:
        scored = state.airport.scored
        return tuple(seat for seat, stars in enumerate(scored) if sum(stars) >= self.stars_to_win)

    def view(self, state: State, seat: int | None) -> View:
        hand = () if seat is None else state.hands[seat]
        reshuffled = state.reshuffle.known_to(seat) if state.reshuffle else None
        return View(state.airport, seat, hand, tuple(map(len, state.hands)), sum(state.pile), reshuffled)

    def describe(self, state: State, step: str | Action, seat: int | None = None) -> str:
        if isinstance(step, Action):
            return wording.action(state.airport, step)
        if state.airport.phase in _TAKING_A_CARD:
            return wording.drawn(state.airport, step if seat == self.thrower(state) else None)
        return wording.turned_up(state.airport, step)

    def measures(self, state: State) -> dict[str, int]:
        """The turns taken by all players together, and the flights diverted."""
        return {"turns": state.airport.turns, "diverted": len(state.airport.diverted)}

    def measure_bounds(self) -> dict[str, tuple[float, float]]:
        # A Typhoon can divert several aircraft at once, and so pass the diversion limit.
        aircraft = sum(self.aircraft_deck[: len(AIRCRAFT)])
        return {"turns": (0, math.inf), "diverted": (0, aircraft)}

    def thrower(self, state: State) -> int:
        if state.airport.phase is Phase.DEAL:
            return sum(map(len, state.hands)) % self.players
        return state.airport.pilot

    def dealt(self, state: State) -> bool:
        return True

    def source(self, state: State) -> str:
        return "action cards" if state.airport.phase in _TAKING_A_CARD else "aircraft cards"

    # Cards from the piles

    def _take_card(self, state: State, card: str) -> State:
        state = ACTION_CARDS.draw(state, self.thrower(state), card)
        if state.airport.phase is Phase.DRAW:
            return self._prepare(state, to_draw=state.airport.to_draw - 1)
        if len(state.hands[-1]) < self.hand:
            return state
        return state.at(state.airport._replace(phase=Phase.SET_UP))

    def _turn_up(self, state: State, card: str) -> State:
        airport = state.airport.turn_up(card)
        state = state.at(airport)
        if airport.phase is Phase.REFILL:
            return self._prepare(state, airport.to_draw)
        if airport.gap() is None:
            return self._begin_turn(state, pilot=0)
        return state

    # A turn

    def _begin_turn(self, state: State, pilot: int) -> State:
        airport = state.airport
        airport = airport._replace(
            pilot=pilot,
            actions_left=self.actions_per_turn,
            scenarios=(),
            old_scenarios=airport.old_scenarios + airport.scenarios,
            turns=airport.turns + 1,
        )
        return self._prepare(state.at(airport), to_draw=self.draw)

    def _prepare(self, state: State, to_draw: int) -> State:
        """Refill the face-up aircraft, draw, and discard down to the limit; then the actions begin."""
        airport = state.airport
        if self._is_a_draw(airport):
            phase = Phase.OVER
        elif airport.gap() is not None:
            phase = Phase.REFILL
        elif to_draw and can_draw(state):
            phase = Phase.DRAW
            if not any(state.pile):
                state = ACTION_CARDS.reshuffle(state)
                airport = state.airport._replace(top_discard="")
        else:
            to_draw = 0
            phase = Phase.DISCARD if len(state.hands[airport.pilot]) > self.hand_limit else Phase.PLAY
        return state.at(airport._replace(phase=phase, to_draw=to_draw))

    def _act(self, state: State, action: Action) -> State:
        state = _spend(state, action.cards)
        airport = state.airport
        match action.kind:
            case "end":
                return self._end_turn(state)
            case "discard":
                return self._prepare(state, to_draw=0)
            case "divert":
                return state.at(
                    airport._replace(phase=Phase.REPLY, threatened=(action.runway, action.target))
                )
            case "permit":
                airport = airport.enter(action.runway, stars=action.target)
            case "move":
                airport = airport.advance(action.runway, space=action.target)
            case "emergency":
                airport = airport.resume_play()
            case "pass":
                airport = airport.let_pass(held=len(state.hands[decider(airport)])).resume_play()
        if sum(airport.scored[airport.pilot]) >= self.stars_to_win or self._is_a_draw(airport):
            return state.at(airport._replace(phase=Phase.OVER))
        state = state.at(airport)
        return state if airport.actions_left else self._end_turn(state)

    def _end_turn(self, state: State) -> State:
        return self._begin_turn(state, pilot=(state.airport.pilot + 1) % self.players)

    def _is_a_draw(self, airport: Airport) -> bool:
        return len(airport.diverted) >= self.diversion_limit or airport.exhausted()


def _spend(state: State, cards: Hand) -> State:
    """Cards go face up on the discards. Each one played in one's own turn is an action."""
    if not cards:
        return state
    seat = decider(state.airport)
    state = ACTION_CARDS.discard(state, seat, cards)
    airport = state.airport
    actions_used = len(cards) if airport.phase is Phase.PLAY else 0
    airport = airport._replace(
        top_discard=cards[-1],
        actions_left=airport.actions_left - actions_used,
        passes=airport.passes_after(seat, cards, held=len(state.hands[seat])),
    )
    return state.at(airport)
