"""Comparing plans for the first seat by experiment, on common luck and on separate luck."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from statistics import NormalDist, stdev
from typing import NamedTuple

from ...analysis.simulation.results import play_out
from ...analysis.simulation.simulate import Trials
from ...core.bots import Bot
from ...core.chance import Luck
from ...core.match import MAX_STEPS
from ...probability.estimate import Estimate, Z, t_quantile
from ...probability.significance import StudentT
from ...probability.trials import Tally
from ..bots import aims_for
from ..rules import Rules

BOATS = range(1, 5)
GROUPS = range(1, 4)
POWER = 0.8
_NO_SPECIAL_BOAT = aims_for(None)

Score = tuple[int, int]
"""The number of a set, and the first seat's helm points in it. The number keeps the sets apart in a tally."""
Plans = dict[Hashable, Trials[Score]]
Tallies = Mapping[Hashable, Tally[Score]]


class Situation(NamedTuple):
    """The round in which the boat is built, and the islet that was kept for that round."""

    round: int
    islet: str

    def __str__(self) -> str:
        return f"Round {self.round}, {self.islet} islet"


def situations_in(rules: Rules) -> list[Situation]:
    """Four situations, from early to late. One in a round that the game does not have moves to its last."""
    usual = [(1, "wood"), (4, "gold"), (5, "coins"), (5, "helm")]
    return [Situation(min(round, rules.rounds), islet) for round, islet in usual]


class Scores:
    """The first seat's helm points under each plan, set by set."""

    def __init__(self, tallies: Tallies) -> None:
        self._tallies = tallies

    def of(self, name: Hashable) -> list[int]:
        """One plan's points in each set."""
        return [points for _, points in self._tallies[name].outcomes]

    def mean(self, name: Hashable) -> Estimate:
        """One plan's mean points."""
        return Estimate.mean(Counter(self.of(name)))

    def gaps(self, name: Hashable, base: Hashable) -> list[int]:
        """One plan's lead over another in each set."""
        return [mine - theirs for mine, theirs in zip(self.of(name), self.of(base), strict=True)]

    def gain(self, name: Hashable, base: Hashable) -> Estimate:
        """One plan's mean lead over another."""
        return Estimate.mean(Counter(self.gaps(name, base)))

    def edge(self, situation: Hashable, boat: int) -> Estimate:
        """A boat against the mean of all four."""
        sets = zip(*(self.of((situation, other)) for other in BOATS), strict=True)
        return Estimate.mean(Counter(scores[boat - 1] - sum(scores) / len(BOATS) for scores in sets))

    def leader(self, situation: Hashable) -> tuple[int, int, Estimate]:
        """The best boat so far, the next best, and the lead."""
        best, second = sorted(BOATS, key=lambda boat: -sum(self.of((situation, boat))))[:2]
        return best, second, self.gain((situation, best), (situation, second))


def plan(rules: Rules, bot: Bot, seed: int, first: int = 0, step: int = 1) -> Trials[Score]:
    """This bot against rivals who build no special boat, in every `step`th of a seed's games from `first`."""
    bots = [bot, *[_NO_SPECIAL_BOAT] * (rules.players - 1)]

    def game(number: int) -> Score:
        end, _, _ = play_out(rules, bots, Luck(seed, first + step * number), MAX_STEPS)
        return number, end.harbours[0].helm

    return Trials(game, lambda number: number)


def groups(rules: Rules, round: int, seed: int) -> Plans:
    """Each group tries each boat, named (group, boat). No two games share their luck."""
    names = [(group, boat) for group in GROUPS for boat in BOATS]
    return {
        (group, boat): plan(rules, aims_for(boat, round), seed, place, len(names))
        for place, (group, boat) in enumerate(names)
    }


def by_round(rules: Rules, seed: int) -> Plans:
    """Each boat from each round, named (boat, round), and no special boat both paired and unpaired."""
    plans: Plans = {
        "paired": plan(rules, _NO_SPECIAL_BOAT, seed),
        "unpaired": plan(rules, _NO_SPECIAL_BOAT, seed + 1),
    }
    for round in range(1, rules.rounds + 1):
        for boat in BOATS:
            plans[boat, round] = plan(rules, aims_for(boat, round), seed)
    return plans


def two_boats(rules: Rules, first: int, second: int, round: int, seed: int) -> Plans:
    """The first boat, and the second both paired with it and unpaired."""
    return {
        "first": plan(rules, aims_for(first, round), seed),
        "paired": plan(rules, aims_for(second, round), seed),
        "unpaired": plan(rules, aims_for(second, round), seed + 1),
    }


def situations(rules: Rules, seed: int) -> Plans:
    """Each boat in each situation, named (situation, boat)."""
    return {
        (situation, boat): plan(rules, aims_for(boat, situation.round, situation.islet), seed)
        for situation in situations_in(rules)
        for boat in BOATS
    }


def games_needed(gaps: Sequence[int], difference: float) -> int:
    """The pairs for a t-test to find a true difference of this size 4 times in 5."""
    spread = stdev(gaps)
    z = Z + NormalDist().inv_cdf(POWER)
    pairs = max(2, math.floor((z * spread / difference) ** 2))  # by the normal curve, which asks too few
    while spread and power(spread, difference, pairs) < POWER:
        pairs += 1
    return pairs


def power(spread: float, difference: float, pairs: int) -> float:
    """The chance that a two-tailed paired t-test at the 5% level finds a true difference."""
    statistic = StudentT(pairs - 1, shift=difference * math.sqrt(pairs) / spread)
    return statistic.beyond(t_quantile(pairs - 1))


def sample_means(gains: Mapping[int, int], each: int, tries: int, seed: int) -> list[Estimate]:
    """Estimates of the mean gain, each from that many draws. `gains` gives each gain its weight."""
    estimates = []
    for number in range(tries):
        luck = Luck(seed, number)
        seen: Counter[float] = Counter(luck.outcome(gains, "", peek) for peek in range(each))
        estimates.append(Estimate.mean(seen, low=min(0, *gains), high=max(gains)))
    return estimates
