"""One plane alone on the board, always taking its farthest landing: as a game, and as a Markov chain."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..rules import Move, Rules
from ..rules.play import State
from ..rules.track import AIRPORT, DIE, HOME

PLACES = range(AIRPORT, HOME + 1)
"""Every progress. Row and column `progress + 1` of a matrix belong to it."""

Matrix = NDArray[np.float64]
T = TypeVar("T")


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


class Wait(Solo):
    """Over at the launch. Each throw in vain is a turn."""

    def actor(self, state: State) -> int | None:
        return self.rules.actor(state) if state.planes[0] == (AIRPORT,) else None

    def measures(self, state: State) -> dict[str, int]:
        return {"throws": state.turns + 1}


class Hop(NamedTuple):
    """What one throw does to the plane. A throw that it cannot use has no stops."""

    start: int
    stops: tuple[int, ...]
    ends_turn: bool

    @property
    def end(self) -> int:
        return self.stops[-1] if self.stops else self.start


@dataclass(frozen=True)
class Chain:
    """Every throw from every place but home, read off the rules. The matrices have no row for home."""

    hops: list[Hop]
    again: Matrix
    """One throw, after which the turn goes on."""
    last: Matrix
    """One throw, which ends the turn or the race."""

    @property
    def throw(self) -> Matrix:
        return self.again + self.last

    @property
    def turn(self) -> Matrix:
        """A whole turn: any number of throws that go on, then one that does not."""
        return until_left(self.again) @ self.last


def until_left(steps: Matrix) -> Matrix:
    """The expected visits to each place from each place, before the plane leaves these steps or gets home."""
    return np.asarray(np.linalg.inv(np.eye(len(steps)) - steps[:, :-1]))


def for_a_lone_plane(work: Callable[[Rules], T]) -> Callable[[Rules], T]:
    """Remember the result, and share it among all rules that treat a lone plane alike."""
    shared = cache(work)

    @lru_cache(maxsize=64)
    def recall(rules: Rules) -> T:
        return shared(
            replace(rules, players=2, planes=1, captures=True, pairs=True, pairs_fly_together=False)
        )

    return recall


@for_a_lone_plane
def chain_of(rules: Rules) -> Chain:
    hops, (again, last) = [], np.zeros((2, len(PLACES) - 1, len(PLACES)))
    for start in PLACES[:-1]:
        for die in DIE:
            *_, stops = (), *rules.flights(start, die)
            goes_on = bool(stops) and stops[-1] != HOME and rules.throws_again(die, start)
            hops.append(hop := Hop(start, stops, not goes_on))
            (again if goes_on else last)[start + 1, hop.end + 1] += 1 / len(DIE)
    return Chain(hops, again, last)
