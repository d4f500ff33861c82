"""The rules of Air Challenge. docs/air-challenge.md explains them and lists the rulings."""

from dataclasses import dataclass

from ...core.cards import put, without
from ...core.catalogue import Rulebook
from ...core.game import CHANCE
from ...core.memo import last_answer
from ...core.text import quote
from . import wording
from .airport import Airport, Passed, Phase, Plane, Runway, State, View
from .cards import (
    AIRCRAFT,
    AIRCRAFT_DECK,
    ANSWER,
    CARDS,
    DIVERSION,
    EMERGENCY,
    END,
    PASS,
    PERMITS,
    Action,
    Hand,
    arrow_cards,
    payments,
)
from .fields import Setup

_ACTION_CARD = (Phase.DEAL, Phase.DRAW)
_AIRCRAFT_CARD = (Phase.SET_UP, Phase.REFILL)
_CHANCE = frozenset(_ACTION_CARD + _AIRCRAFT_CARD)


class _Actions(int):
    """`actions` is both this game's number of actions in a turn and the protocol's `actions(state)`."""

    @last_answer
    def __call__(self, state: State) -> tuple[Action, ...]:
        airport = state.airport
        if airport.phase is Phase.PLAY:
            return _plays(airport, state.hands[airport.pilot])
        if airport.phase is Phase.DISCARD:
            return tuple(Action("discard", (card,)) for card in dict.fromkeys(state.hands[airport.pilot]))
        if airport.phase is Phase.REPLY:
            return (
                (ANSWER, PASS)
                if EMERGENCY in state.hands[airport.plane(*airport.threatened).seat]
                else (PASS,)
            )
        return ()


@dataclass(frozen=True)
class Rules(Setup, Rulebook):
    """Air Challenge under one choice of rule values."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "actions", _Actions(self.actions))

    # The protocol

    def start(self) -> State:
        nothing, runways = ((),) * self.players, ((None,) * self.runway_length,) * 2
        airport = Airport(Phase.DEAL, self.aircraft_deck, (0,) * len(CARDS), runways, nothing, nothing)
        return State(airport, nothing, tuple(self.deck.values()))

    def actor(self, state: State) -> int | None:
        airport = state.airport
        if airport.phase in _CHANCE:
            return CHANCE
        if airport.phase is Phase.REPLY:
            # The owner is always asked, so that being asked tells nobody whether they hold Emergency.
            return airport.plane(*airport.threatened).seat
        return None if airport.phase is Phase.OVER else airport.pilot

    @last_answer
    def chances(self, state: State) -> dict[str, int]:
        phase = state.airport.phase
        kinds, pile = (
            (CARDS, state.pile) if phase in _ACTION_CARD else (AIRCRAFT_DECK, state.airport.aircraft_pile)
        )
        return {kind: n for kind, n in zip(kinds, pile, strict=True) if n} if phase in _CHANCE else {}

    def apply(self, state: State, step: str | Action) -> State:
        phase = state.airport.phase
        if isinstance(step, Action):
            if step in self.actions(state):
                return self._act(state, step)
        elif phase in _ACTION_CARD and step in CARDS and state.pile[CARDS.index(step)]:
            return self._take_card(state, step)
        elif phase in _AIRCRAFT_CARD and step in self.chances(state):
            return self._turn_up(state, step)
        raise ValueError(f"{quote(str(step))} is not possible now.")

    def winners(self, state: State) -> tuple[int, ...]:
        return tuple(
            seat for seat, stars in enumerate(state.airport.scored) if sum(stars) >= self.stars_to_win
        )

    def view(self, state: State, seat: int | None) -> View:
        hand = () if seat is None else state.hands[seat]
        return View(state.airport, seat, hand, tuple(map(len, state.hands)), sum(state.pile))

    def describe(self, state: State, step: str | Action, seat: int | None = None) -> str:
        if not isinstance(step, Action) and state.airport.phase in _ACTION_CARD:
            return wording.drawn(state.airport, step if seat == self.thrower(state) else None)
        return wording.public(state.airport, step)

    def measures(self, state: State) -> dict[str, int]:
        """The turns taken by all players together, and the flights diverted."""
        return {"turns": state.airport.turns, "diverted": len(state.airport.diverted)}

    def thrower(self, state: State) -> int:
        dealing = state.airport.phase is Phase.DEAL
        return sum(map(len, state.hands)) % self.players if dealing else state.airport.pilot

    def dealt(self, state: State) -> bool:
        return True

    def source(self, state: State) -> str:
        return "action cards" if state.airport.phase in _ACTION_CARD else "aircraft cards"

    # Cards from the piles

    def _take_card(self, state: State, card: str) -> State:
        airport, seat, kind = state.airport, self.thrower(state), CARDS.index(card)
        hands = put(state.hands, seat, tuple(sorted((*state.hands[seat], card))))
        pile = put(state.pile, kind, state.pile[kind] - 1)
        if airport.phase is Phase.DRAW:
            return self._prepare(airport, hands, pile, airport.to_draw - 1)
        return State(
            airport if len(hands[-1]) < self.hand else airport._replace(phase=Phase.SET_UP), hands, pile
        )

    def _turn_up(self, state: State, card: str) -> State:
        airport, kind, runway = state.airport, AIRCRAFT_DECK.index(card), state.airport.gap()
        assert runway is not None
        pile = put(airport.aircraft_pile, kind, airport.aircraft_pile[kind] - 1)
        if card in AIRCRAFT:
            face_up = put(airport.face_up, runway, tuple(sorted((*airport.face_up[runway], AIRCRAFT[card]))))
            airport = airport._replace(aircraft_pile=pile, face_up=face_up)
        elif airport.phase is Phase.SET_UP:
            # It goes under every aircraft, and no scenario is drawn once those are gone: it is out of play.
            airport = airport._replace(aircraft_pile=pile, old_scenarios=(*airport.old_scenarios, card))
        else:
            airport = airport._replace(aircraft_pile=pile).after_scenario(card)
        if airport.phase is Phase.REFILL:
            return self._prepare(airport, state.hands, state.pile, airport.to_draw)
        state = State(airport, state.hands, state.pile)
        return self._begin_turn(state, 0) if airport.gap() is None else state

    # A turn

    def _begin_turn(self, state: State, pilot: int) -> State:
        airport = state.airport
        airport = airport._replace(
            pilot=pilot,
            actions_left=int(self.actions),
            scenarios=(),
            old_scenarios=airport.old_scenarios + airport.scenarios,
            turns=airport.turns + 1,
        )
        return self._prepare(airport, state.hands, state.pile, self.draw)

    def _prepare(
        self, airport: Airport, hands: tuple[Hand, ...], pile: tuple[int, ...], to_draw: int
    ) -> State:
        """Refill the face-up aircraft, draw, and discard down to the limit; then the actions begin."""
        if self._drawn(airport):
            phase = Phase.OVER
        elif airport.gap() is not None:
            phase = Phase.REFILL
        elif to_draw and (any(pile) or any(airport.discards)):
            phase = Phase.DRAW
            if not any(pile):
                pile, airport = airport.discards, airport._replace(discards=pile, top_discard="")
        else:
            phase, to_draw = Phase.DISCARD if len(hands[airport.pilot]) > self.hand_limit else Phase.PLAY, 0
        return State(airport._replace(phase=phase, to_draw=to_draw), hands, pile)

    def _drawn(self, airport: Airport) -> bool:
        return len(airport.diverted) >= self.diversion_limit or airport.exhausted()

    def _act(self, state: State, action: Action) -> State:
        airport, hands, pile = state
        pilot, (kind, cards, runway, target) = airport.pilot, action
        if kind == "end":
            return self._begin_turn(state, (pilot + 1) % self.players)
        seat = airport.plane(*airport.threatened).seat if airport.phase is Phase.REPLY else pilot
        hands = put(hands, seat, without(hands[seat], cards))
        airport = _spend(airport, seat, cards, len(hands[seat]))
        if kind == "discard":
            return self._prepare(airport, hands, pile, 0)
        if kind == "divert":
            return State(airport._replace(phase=Phase.REPLY, threatened=(runway, target)), hands, pile)
        if kind == "permit":
            waiting = list(airport.face_up[runway])
            waiting.remove(target)
            runways = airport.placed(runway, 1, Plane(pilot, target))
            airport = airport._replace(face_up=put(airport.face_up, runway, tuple(waiting)), runways=runways)
        elif kind == "move":
            airport = airport.advance(runway, target)
        else:
            airport = _let_pass(airport, seat, len(hands[seat])) if kind == "pass" else airport
            airport = airport._replace(phase=Phase.PLAY, threatened=(0, 0))
        if sum(airport.scored[pilot]) >= self.stars_to_win or self._drawn(airport):
            return State(airport._replace(phase=Phase.OVER), hands, pile)
        state = State(airport, hands, pile)
        return state if airport.actions_left else self._begin_turn(state, (pilot + 1) % self.players)


def _spend(airport: Airport, seat: int, cards: Hand, left: int) -> Airport:
    """Cards go face up on the discards. Each one played in one's own turn is an action."""
    if not cards:
        return airport
    discards, passes = list(airport.discards), airport.passes
    for card in cards:
        discards[CARDS.index(card)] += 1
    if passes[seat]:
        # Once an Emergency is shown, earlier passes say nothing of what is left.
        kept = [] if EMERGENCY in cards else [Passed(old.stars, min(old.cards, left)) for old in passes[seat]]
        passes = put(passes, seat, tuple(kept))
    actions_left = airport.actions_left - len(cards) * (airport.phase is Phase.PLAY)
    return airport._replace(
        discards=tuple(discards), top_discard=cards[-1], passes=passes, actions_left=actions_left
    )


def _let_pass(airport: Airport, owner: int, cards: int) -> Airport:
    passed = Passed(airport.plane(*airport.threatened).stars, cards)
    return airport.divert(*airport.threatened)._replace(
        passes=put(airport.passes, owner, (*airport.passes[owner], passed))
    )


def _plays(airport: Airport, hand: Hand) -> tuple[Action, ...]:
    plays, paying, has_token = [], arrow_cards(hand), airport.free_tokens(airport.pilot) > 0
    for runway, spaces in enumerate(airport.runways):
        if not airport.is_open(runway):
            continue
        can_enter = has_token and bool(airport.face_up[runway])
        if can_enter and not spaces[0] and PERMITS[runway] in hand:
            plays += [
                Action("permit", (PERMITS[runway],), runway, s)
                for s in dict.fromkeys(airport.face_up[runway])
            ]
        for space, plane in enumerate(spaces, 1):
            if not plane:
                continue
            if plane.seat != airport.pilot:
                if DIVERSION in hand and (
                    can_enter if space == 1 else _is_mine(spaces, space - 1, airport.pilot)
                ):
                    plays.append(Action("divert", (DIVERSION,), runway, space))
            elif space == len(spaces) or not spaces[space]:
                plays += [
                    Action("move", cards, runway, space)
                    for cards in payments(paying, plane.stars, airport.actions_left)
                ]
    return (*plays, END)


def _is_mine(spaces: Runway, space: int, seat: int) -> bool:
    plane = spaces[space - 1]
    return plane is not None and plane.seat == seat
