"""A finished game, step by step, against best play."""

from collections.abc import Callable
from dataclasses import dataclass

from ..game import CHANCE, State, Step, describe, turn
from ..match import Match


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
    rules, states, seat, moves = match.rules, match.states, 0, []
    for state, step, after in zip(states, match.steps, states[1:], strict=False):
        # A throw that the game gives to nobody goes with whoever acted last.
        seat = seat if (owner := turn(rules, state)) is None else owner
        is_throw, then, now = rules.actor(state) == CHANCE, chance(state), chance(after)
        slip = not is_throw and (then - now if seat == 0 else now - then) > tie
        better = describe(rules, state, best(state), seat) if slip else ""
        moves.append(Move(seat, describe(rules, state, step, seat), is_throw, then, now, better))
    return moves
