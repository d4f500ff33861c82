"""A finished game, step by step, against best play."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from ...core.game import CHANCE, State, Step, describe, turn
from ...core.match import Match


@dataclass(frozen=True)
class Move:
    """One step of a reviewed game. `before` and `after` are the first player's chance of winning."""

    seat: int
    words: str
    is_throw: bool
    before: float
    after: float
    better: str = ""
    """The best action, in words, where this decision was not as good."""

    @property
    def cost(self) -> float:
        """The chance of winning that this decision gave away. Throws and best decisions cost 0."""
        return abs(self.after - self.before) if self.better else 0.0


def judge(
    match: Match, chance: Callable[[State], float], best: Callable[[State], Step], tie: float
) -> list[Move]:
    """Each step, given the first seat's chance in any state and the best action in any decision."""
    rules = match.rules
    seat = 0
    moves = []
    for step, (state, after) in zip(match.steps, itertools.pairwise(match.states), strict=True):
        # A throw that the game gives to nobody goes with whoever acted last.
        owner = turn(rules, state)
        if owner is not None:
            seat = owner
        is_throw = rules.actor(state) == CHANCE
        then = chance(state)
        now = chance(after)
        given_away = then - now if seat == 0 else now - then
        better = ""
        if not is_throw and given_away > tie:
            better = describe(rules, state, best(state), seat)
        moves.append(Move(seat, describe(rules, state, step, seat), is_throw, then, now, better))
    return moves
