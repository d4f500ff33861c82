"""Parts of the game as games of their own, so that they can be simulated. They draw by the real rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ...core.cards import Hand
from ...core.game import CHANCE
from ...core.simulation.ruled_dealing import RuledDealing
from ..rules import Rules
from ..rules.airport import Phase, State
from ..rules.cards import CARDS, PERMITS, arrow_cards, arrows


@dataclass(frozen=True)
class Deal:
    """Over once the hands are dealt. It measures the `value` of the first seat's."""

    rules: Rules
    value: Callable[[Hand], int]
    players = 1

    def start(self) -> State:
        return self.rules.start()

    def actor(self, state: State) -> int | None:
        return CHANCE if state.airport.phase is Phase.DEAL else None

    def actions(self, state: State) -> Sequence[str]:
        return ()

    def chances(self, state: State) -> Mapping[str, int]:
        return self.rules.chances(state)

    def apply(self, state: State, card: str) -> State:
        return self.rules.apply(state, card)

    def winners(self, state: State) -> Sequence[int]:
        return ()

    def measures(self, state: State) -> dict[str, int]:
        return {"value": self.value(state.hands[0])}


def first_move(rules: Rules, hand: Hand) -> int:
    """The arrows that a hand can pay in the turn in which it plays a permit. With no permit, none."""
    if not set(hand) & set(PERMITS):
        return 0
    largest_first = sorted(arrow_cards(hand), reverse=True)
    return arrows(largest_first[: rules.actions_per_turn - 1])


def wait_for_permit(rules: Rules) -> RuledDealing:
    """Cards are taken from the full pile up to the first permit, and counted."""
    start = rules.start()

    def found(cards: Hand) -> bool:
        return len(cards) > 0 and cards[-1] in PERMITS

    def weigh(left: Mapping[str, int]) -> Mapping[str, int]:
        return rules.chances(start._replace(pile=tuple(left.get(card, 0) for card in CARDS)))

    return RuledDealing(dict(zip(CARDS, start.pile, strict=True)), found, len, weigh)
