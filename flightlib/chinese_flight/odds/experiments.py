"""Parts of the game as games of their own, so that they can be simulated. They play the real rules."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ...core.bots import Bot
from ...core.game import CHANCE
from ...core.returns import weights
from ..rules import Move, Rules, State
from ..rules.track import AIRPORT
from .solo import PLACES, Solo

_LOOK_AHEAD = 3
"""In throws. A subclass may let a turn go on without end."""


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


class Chase:
    """One turn of Green's lone plane, which wins if it captures Red's. Each is at its own progress."""

    players = 1

    def __init__(self, rules: Rules, red: int, green: int) -> None:
        self.rules = replace(rules, players=2, planes=1)
        self._prospects: dict[tuple[State, int], float] = {}
        # Whatever a subclass remembers stays as it is at the start.
        self._start = replace(self.rules.start(), planes=((red,), (green,)), pilot=1)

    def start(self) -> State:
        return self._start

    def actor(self, state: State) -> int | None:
        if state.pilot == 0 or self.winners(state):
            return None
        actor = self.rules.actor(state)
        return 0 if actor == 1 else actor

    def actions(self, state: State) -> Sequence[Move]:
        return self.rules.actions(state)

    def chances(self, state: State) -> Mapping[int, int]:
        return self.rules.chances(state)

    def apply(self, state: State, step: int | Move) -> State:
        return self.rules.apply(state, step)

    def winners(self, state: State) -> Sequence[int]:
        return (0,) if state.planes[0] == (AIRPORT,) else ()

    def bots(self) -> list[Bot]:
        return [self.hunter]

    def hunter(self, game: "Chase", view: State, actions: Sequence[Move], rng: Random) -> Move:
        """The move with the best chance of a capture, now or within the next few throws."""
        return max(actions, key=lambda move: self._prospect(self.apply(view, move), _LOOK_AHEAD))

    def _prospect(self, state: State, throws: int) -> float:
        actor = self.actor(state)
        if actor is None or (actor == CHANCE and throws == 0):
            return len(self.winners(state))
        if (state, throws) not in self._prospects:
            if actor == CHANCE:
                faces = weights(self, state)
                total = sum(
                    weight * self._prospect(self.apply(state, die), throws - 1)
                    for die, weight in faces.items()
                )
                prospect = total / sum(faces.values())
            else:
                prospect = max(
                    self._prospect(self.apply(state, move), throws) for move in self.actions(state)
                )
            self._prospects[state, throws] = prospect
        return self._prospects[state, throws]
