"""Parts of the game as games of their own, so that they can be simulated. They draw by the real rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ...core.cards import Hand
from ...core.game import CHANCE
from ...core.simulation.ruled_dealing import RuledDealing
from ..rules import Rules
from ..rules.airport import Phase, State
from ..rules.cards import CARDS, NORTH, PERMITS, arrow_cards, arrows
from .events import Event


@dataclass(frozen=True)
class _Opening:
    """The start of a game, in which only chance acts."""

    rules: Rules
    players = 1

    def start(self) -> State:
        return self.rules.start()

    def actions(self, state: State) -> Sequence[str]:
        return ()

    def chances(self, state: State) -> Mapping[str, int]:
        return self.rules.chances(state)

    def apply(self, state: State, card: str) -> State:
        return self.rules.apply(state, card)

    def winners(self, state: State) -> Sequence[int]:
        return ()


@dataclass(frozen=True)
class Deal(_Opening):
    """Over once the hands are dealt. It measures the `value` of the first seat's."""

    value: Callable[[Hand], int]

    def actor(self, state: State) -> int | None:
        return CHANCE if state.airport.phase is Phase.DEAL else None

    def measures(self, state: State) -> dict[str, int]:
        return {"value": self.value(state.hands[0])}


@dataclass(frozen=True)
class TwoEvents(_Opening):
    """Over once the first aircraft is face up. It measures whether each of two events has happened."""

    first: Event
    second: Event

    def actor(self, state: State) -> int | None:
        return None if state.airport.face_up[NORTH] else CHANCE

    def measures(self, state: State) -> dict[str, int]:
        hand = state.hands[0]
        aircraft = state.airport.face_up[NORTH][0]
        first = self.first.happens(hand, aircraft)
        second = self.second.happens(hand, aircraft)
        return {"first": int(first), "second": int(second), "both": int(first and second)}


def first_move(rules: Rules, hand: Hand) -> int:
    """The arrows that a hand can pay in the turn in which it plays a permit. With no permit, none."""
    if not set(hand) & set(PERMITS):
        return 0
    largest_first = sorted(arrow_cards(hand), reverse=True)
    return arrows(tuple(largest_first[: rules.actions_per_turn - 1]))


def wait_for_permit(rules: Rules) -> RuledDealing:
    """Cards are taken from the full pile up to the first permit, and counted."""
    start = rules.start()

    def found(cards: Hand) -> bool:
        return len(cards) > 0 and cards[-1] in PERMITS

    def weigh(left: Mapping[str, int]) -> Mapping[str, int]:
        return rules.chances(start._replace(pile=tuple(left.get(card, 0) for card in CARDS)))

    return RuledDealing(dict(zip(CARDS, start.pile, strict=True)), found, len, weigh)
