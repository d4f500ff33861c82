"""Exact distributions of counts over many throws: how many yellows, and how long a streak."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from ...core.validate import whole
from ...probability.distribution import Distribution
from ..rules.rods import COLOURS

MOST_RODS_COUNTED = 2000
MOST_THROWS_IN_A_ROW = 200
INVENTED_THROWS = 50
"""How many throws a student makes up."""
LONG_STREAK = 6


def yellows(rods: int, faces: int = 4) -> Distribution:
    """How many of some rods show yellow: the binomial distribution.

    Args:
        rods: How many rods are thrown, together or one after another.
        faces: The faces of each rod, of which one is yellow.

    >>> yellows(rods=4)[2]
    Fraction(27, 128)
    """
    faces = whole("faces", faces, len(COLOURS), 100)
    rods = whole("rods", rods, 0, MOST_RODS_COUNTED)
    return Distribution({k: math.comb(rods, k) * (faces - 1) ** (rods - k) for k in range(rods + 1)})


def longest_streak(throws: int, faces: int = 4) -> Distribution:
    """The longest streak in some throws of one rod. A streak is all yellow, or has no yellow.

    Args:
        throws: How often the rod is thrown.
        faces: The faces of the rod, of which one is yellow.

    >>> longest_streak(throws=2)[2]
    Fraction(5, 8)
    """
    throws = whole("throws", throws, 1, MOST_THROWS_IN_A_ROW)
    faces = whole("faces", faces, len(COLOURS), 100)
    within = [0] + [_ways_with_streaks_up_to(limit, throws, faces) for limit in range(1, throws + 1)]
    return Distribution({length: within[length] - within[length - 1] for length in range(1, throws + 1)})


def _ways_with_streaks_up_to(limit: int, rods: int, faces: int) -> int:
    """A row is a shorter row and one more rod, unless that rod takes a streak past the limit."""
    misses = faces - 1
    ways_to_miss_too_often = misses ** (limit + 1)
    # By the length of the row. Either kind of streak can follow the empty row.
    ending_in_yellow = [1, 1]
    ending_in_miss = [1, misses]
    for row in range(2, rods + 1):
        shorter = ending_in_yellow[-1] + ending_in_miss[-1]
        ending_in_yellow.append(shorter)
        ending_in_miss.append(shorter * misses)
        if row > limit:
            ending_in_yellow[row] -= ending_in_miss[row - limit - 1]
            ending_in_miss[row] -= ending_in_yellow[row - limit - 1] * ways_to_miss_too_often
    return ending_in_yellow[rods] + ending_in_miss[rods]


def longest_streak_in(results: Sequence[bool]) -> range:
    """The places of the longest run of equal results, or of the first such run."""
    longest = range(0)
    start = 0
    for _, streak in itertools.groupby(results):
        end = start + len(list(streak))
        if end - start > len(longest):
            longest = range(start, end)
        start = end
    return longest


def poisson(mean: float, successes: int) -> float:
    """The chance of this many successes under the Poisson distribution with a positive mean."""
    # In logarithms, because the power and the factorial can each be too large for a float.
    return math.exp(successes * math.log(mean) - mean - math.lgamma(successes + 1))


def total_of(one: Distribution, times: int) -> Distribution:
    """The sum of independent copies of a random variable whose values are whole numbers from 0."""
    chances = np.array([float(one[value]) for value in range(max(one) + 1)])
    total = np.ones(1)
    for _ in range(times):
        total = np.convolve(total, chances)
    return Distribution(dict(enumerate(total.tolist())))
