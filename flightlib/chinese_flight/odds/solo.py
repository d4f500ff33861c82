"""One plane alone on the board, always taking its farthest landing, as a game that can be simulated."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..rules import Move, Rules, State
from ..rules.track import AIRPORT, HOME

PLACES = range(AIRPORT, HOME + 1)
"""Every progress. Row and column `progress + 1` of a matrix belong to it."""


class Solo:
    """The real rules, with the rival's turns skipped."""

    players = 1

    def __init__(self, rules: Rules) -> None:
        self.rules = replace(rules, players=2, planes=1)

    def start(self) -> State:
        return self.rules.start()

    def actor(self, state: State) -> int | None:
        return self.rules.actor(state)

    def actions(self, state: State) -> Sequence[Move]:
        return self.rules.actions(state)[-1:]

    def chances(self, state: State) -> Mapping[int, int]:
        return self.rules.chances(state)

    def apply(self, state: State, step: int | Move) -> State:
        after = self.rules.apply(state, step)
        return replace(after, pilot=0) if after.pilot else after

    def winners(self, state: State) -> Sequence[int]:
        return (0,)

    def measures(self, state: State) -> dict[str, int]:
        return {"turns": state.turns}

    def measure_bounds(self) -> dict[str, tuple[float, float]]:
        return {name: (1, float("inf")) for name in self.measures(self.start())}


class Wait(Solo):
    """Over at the launch. Each throw in vain is a turn."""

    def actor(self, state: State) -> int | None:
        return self.rules.actor(state) if state.planes[0] == (AIRPORT,) else None

    def measures(self, state: State) -> dict[str, int]:
        return {"throws": state.turns + 1}
