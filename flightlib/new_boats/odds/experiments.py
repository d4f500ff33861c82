"""Comparing plans for the first seat by experiment, on common luck and on separate luck."""

import copy
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, stdev
from typing import Any, Self

from ...core.bots import Bot
from ...core.chance import Luck
from ...core.match import MAX_STEPS
from ...core.simulation.results import play_out
from ...core.simulation.simulate import Run
from ...core.stats.estimate import Estimate
from ..bots import aims_for
from ..rules import Rules

BOATS = range(1, 5)
PLAIN = aims_for(None)
SITUATIONS = {
    "Round 1, wood islet": (1, "wood"),
    "Round 4, gold islet": (4, "gold"),
    "Round 5, coins islet": (5, "coins"),
    "Round 5, helm islet": (5, "helm"),
}
"""The round in which the boat is built, and the islet that was kept for that round."""
POWER = 0.8


@dataclass(frozen=True)
class Plan:
    """The first seat's bot. With `apart`, its games have luck of their own."""

    bot: Bot
    apart: bool = False


class Scores:
    """The first seat's helm points under each plan, game by game."""

    bots = ("captain with a plan",)
    unfinished = 0

    def __init__(self, names: Sequence[Any], sets: tuple[tuple[int, ...], ...]) -> None:
        self._names, self._sets, self.games = list(names), sets, len(sets)

    def of(self, name: Any) -> list[int]:
        index = self._names.index(name)
        return [scores[index] for scores in self._sets]

    def gaps(self, name: Any, base: Any) -> list[int]:
        return [a - b for a, b in zip(self.of(name), self.of(base), strict=True)]

    def gain(self, name: Any, base: Any) -> Estimate:
        return Estimate.mean(Counter(self.gaps(name, base)))

    def edge(self, situation: str, boat: int) -> Estimate:
        """A boat against the mean of all four."""
        sets = zip(*(self.of((situation, other)) for other in BOATS), strict=True)
        return Estimate.mean(Counter(scores[boat - 1] - sum(scores) / len(BOATS) for scores in sets))

    def leader(self, situation: str) -> tuple[int, int, Estimate]:
        """The best boat so far, the next best, and the lead."""
        best, second, *_ = sorted(BOATS, key=lambda boat: -sum(self.of((situation, boat))))
        return best, second, self.gain((situation, best), (situation, second))


class Trials(Run[Scores]):
    """Plays set after set, with one game of each plan in a set. The rivals build no special boat."""

    def __init__(self, rules: Rules, plans: Mapping[Any, Plan], seed: int) -> None:
        self._rules, self._plans, self._seed = rules, plans, seed
        self._set: tuple[int, ...] = ()
        self._sets: tuple[tuple[int, ...], ...] = ()

    @property
    def games(self) -> int:
        return len(self._sets)

    def play(self) -> None:
        """Play one game of the set, so that the run can be stopped promptly."""
        plan = list(self._plans.values())[len(self._set)]
        bots = [plan.bot, *[PLAIN] * (self._rules.players - 1)]
        end, _ = play_out(self._rules, bots, Luck(self._seed + plan.apart, self.games), MAX_STEPS)
        self._set += (end.harbours[0].helm,)
        if len(self._set) == len(self._plans):
            self._sets, self._set = (*self._sets, self._set), ()

    def result(self) -> Scores:
        return Scores(list(self._plans), self._sets)

    def fork(self) -> Self:
        return copy.copy(self)


def by_round(rules: Rules, seed: int) -> Trials:
    plans: dict[Any, Plan] = {"paired": Plan(PLAIN), "unpaired": Plan(PLAIN, apart=True)}
    plans |= {(b, r): Plan(aims_for(b, r)) for r in range(1, rules.rounds + 1) for b in BOATS}
    return Trials(rules, plans, seed)


def two_boats(rules: Rules, first: int, second: int, round: int, seed: int) -> Trials:
    other = aims_for(second, round)
    plans = {
        "first": Plan(aims_for(first, round)),
        "paired": Plan(other),
        "unpaired": Plan(other, apart=True),
    }
    return Trials(rules, plans, seed)


def situations(rules: Rules, seed: int) -> Trials:
    """A situation in a round that the game does not have is moved to its last."""
    plans = {
        (name, boat): Plan(aims_for(boat, min(round, rules.rounds), islet))
        for name, (round, islet) in SITUATIONS.items()
        for boat in BOATS
    }
    return Trials(rules, plans, seed)


def games_needed(gaps: Sequence[int], difference: float) -> int:
    """The pairs for a 95% interval to miss zero 4 times in 5, if the true difference is this large."""
    z = NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(POWER)
    return max(2, math.ceil((z * stdev(gaps) / difference) ** 2))


def peeks(values: Sequence[int], fee: int, each: int, tries: int, seed: int) -> list[Estimate]:
    """Estimates of a peek's value, each from that many peeks at a freshly shuffled stack."""
    weights = Counter(max(0, value - fee) for value in values)
    return [
        Estimate.mean(Counter(luck.outcome(weights, "", index) for index in range(each)))
        for luck in (Luck(seed, number) for number in range(tries))
    ]
