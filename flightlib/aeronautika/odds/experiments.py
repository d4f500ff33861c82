"""Flights under set conditions, for simulating."""

from dataclasses import dataclass

from ..rules import Rules
from ..rules.cards import Action
from ..rules.legal import can_strike
from ..rules.sky import Phase, State

STRUCK_ON_TURN = 8


@dataclass(frozen=True)
class Struck:
    """A lone pilot whom one gull hits before a set turn, if the rules allow it. All else is the real game."""

    rules: Rules
    gull: str

    def __getattr__(self, name: str) -> object:
        if name == "rules":  # copy and pickle look for methods before the fields are set
            raise AttributeError(name)
        return getattr(self.rules, name)

    def apply(self, state: State, step: str | Action) -> State:
        after = self.rules.apply(state, step)
        pilot = after.sky.pilots[0]
        due = state.sky.pilots[0].turns < pilot.turns == STRUCK_ON_TURN - 1 and after.sky.phase is Phase.FLY
        if due and pilot.aloft and can_strike(after.sky, self.gull):
            return after._replace(sky=self.rules.strike(after.sky, self.gull))
        return after
