"""What the coach knows about Air Challenge: the hidden cards, the payments worth trying, and the lead."""

from collections.abc import Sequence

from ..analysis.coach.coaching import Coaching, Memory, OwnMeasure, lead_of
from ..core.exactness import changed_rules
from ..core.game import Step, hook
from .odds import memory
from .rules import Rules
from .rules.airport import TAKING_A_CARD, State, View
from .rules.cards import Action

_BOT_WORK = 28_000
"""It gives the `coach` bot 700 rollouts for a decision under the standard rules."""


class AirChallengeCoaching(Coaching[Rules, State, View, Action]):
    own_measure = OwnMeasure("lead in stars", "stars", more_is_better=True)

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._changed = changed_rules(rules)
        # More players get in each other's way, so a game grows longer faster than their number.
        self.bot_games = _BOT_WORK // (rules.players**2 * max(rules.stars_to_win, 5))

    def remember(self, view: View, seat: int | None) -> Memory:
        if hook(self.rules, "imagine") or not isinstance(view, View):
            return super().remember(view, seat)
        return memory.CardMemory(self.rules, view)

    def seen(self, state: State, step: Step, seat: int | None) -> Step:
        if "view" in self._changed:
            return super().seen(state, step, seat)
        return memory.seen(state, step)

    def shortlist(self, view: View, actions: Sequence[Action]) -> Sequence[Action]:
        """Everything but a payment that could be made with fewer or smaller cards."""
        if self._changed:
            return actions
        return [action for action in actions if not any(_is_cheaper(other, action) for other in actions)]

    def source(self, state: State) -> str:
        """Each seat draws from a run of its own."""
        name = self.rules.source(state)
        if state.airport.phase in TAKING_A_CARD:
            return f"{name} of seat {self.rules.thrower(state)}"
        return name

    def measure(self, state: State, seat: int) -> float:
        return lead_of([sum(stars) for stars in state.airport.scored], seat)


def _is_cheaper(one: Action, other: Action) -> bool:
    """Whether both make the same move, and `other` pays a card at least as large for each that `one` pays."""
    if one.kind != "move" or one == other or one._replace(cards=other.cards) != other:
        return False
    largest_first = zip(reversed(one.cards), reversed(other.cards), strict=False)
    return len(one.cards) <= len(other.cards) and all(card <= larger for card, larger in largest_first)
