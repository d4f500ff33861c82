"""A lone plane's trip under the real rules, for simulating where it goes."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core.game import CHANCE
from ..rules import Move, Rules, State
from .solo import PLACES, Solo


class Trip(NamedTuple):
    """The state of the game, with the throws so far and the squares landed on."""

    state: State
    throws: int = 0
    landings: tuple[int, ...] = ()


class LoggedTrip:
    """Over when the plane is home, or after `throws`. It measures where it is, and its landings by square.

    Without `stopovers`, a square from which the plane at once flies on does not count.
    """

    players = 1

    def __init__(self, rules: Rules, throws: float = math.inf, stopovers: bool = True) -> None:
        self._solo = Solo(rules)
        self._throws = throws
        self._stopovers = stopovers

    def start(self) -> Trip:
        return Trip(self._solo.start())

    def actor(self, trip: Trip) -> int | None:
        actor = self._solo.actor(trip.state)
        return None if actor == CHANCE and trip.throws >= self._throws else actor

    def actions(self, trip: Trip) -> Sequence[Move]:
        return self._solo.actions(trip.state)

    def chances(self, trip: Trip) -> Mapping[int, int]:
        return self._solo.chances(trip.state)

    def apply(self, trip: Trip, step: int | Move) -> Trip:
        after = self._solo.apply(trip.state, step)
        if not isinstance(step, Move):
            return Trip(after, trip.throws + 1, trip.landings)
        landed = step.stops if self._stopovers else step.stops[-1:]
        return Trip(after, trip.throws, trip.landings + landed)

    def winners(self, trip: Trip) -> Sequence[int]:
        return (0,)

    def measures(self, trip: Trip) -> dict[str, int]:
        landings = {str(progress): trip.landings.count(progress) for progress in PLACES}
        return {"progress": trip.state.planes[0][0]} | landings

    def measure_bounds(self) -> dict[str, tuple[float, float]]:
        return {str(progress): (0, math.inf) for progress in PLACES}
