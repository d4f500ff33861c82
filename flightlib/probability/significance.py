"""Tests of significance. They are written out because a browser has no SciPy; the tests hold them to it."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from ..core.text import quote
from ..core.validate import whole

LEAST_EXPECTED = 5
"""The usual rule: the chi-square approximation wants an expected count of at least this."""


def binomial(trials: int, chance: float) -> list[float]:
    """The chance of each number of successes, from 0 to `trials`. `chance` lies strictly between 0 and 1."""
    chances = []
    for successes in range(trials + 1):
        failures = trials - successes
        # In logarithms, because the number of orders overflows a float from about 1,000 trials.
        orders = math.lgamma(trials + 1) - math.lgamma(successes + 1) - math.lgamma(failures + 1)
        chances.append(math.exp(orders + successes * math.log(chance) + failures * math.log1p(-chance)))
    return chances


def upper_tail(successes: int, trials: int, chance: float) -> float:
    """The chance of this many successes or more: the p-value of a one-tailed binomial test."""
    if successes == 0:
        return 1.0
    return min(1.0, math.fsum(binomial(trials, chance)[successes:]))


@lru_cache(maxsize=4096)
def critical_count(trials: int, chance: float, level: float) -> int:
    """The fewest successes whose p-value is at most `level`. It is `trials + 1` if none will do."""
    chances = binomial(trials, chance)
    tail = 0.0
    for successes in range(trials, -1, -1):
        tail += chances[successes]
        if tail > level:
            return successes + 1
    return 0


def rejected_by(looks: Sequence[int], chance: float, level: float) -> list[float]:
    """The chance that a true null hypothesis has been rejected by each look, if it is tested at them all.

    Args:
        looks: The numbers of trials after which the binomial test is made, in rising order.
        chance: The chance of a success.
        level: The significance level of each test.
    """
    going_on = np.array([1.0])  # by successes so far, the chance of getting there with no rejection
    rejected = 0.0
    totals = []
    for before, trials in itertools.pairwise([0, *looks]):
        going_on = np.convolve(going_on, binomial(trials - before, chance))
        critical = critical_count(trials, chance, level)
        rejected += float(going_on[critical:].sum())
        going_on = going_on[:critical]
        totals.append(rejected)
    return totals


class StudentT:
    """The distribution of a t statistic, for a sample from a normal population.

    It is (z + shift) / u, where z is standard normal, u is the sample's standard deviation over the true one,
    and `shift` is the true mean in standard errors. So each figure is the normal curve's, averaged over u.
    """

    def __init__(self, freedom: int, shift: float = 0) -> None:
        self.shift = shift
        reach = 6 / math.sqrt(freedom)
        logs = np.linspace(-reach - 20 / freedom, reach, 200)  # of u, whose long tail is towards 0
        weights = np.exp(freedom * (logs - np.expm1(2 * logs) / 2))
        self._ratios = np.exp(logs)
        self._weights = weights / weights.sum()

    def density(self, t: float) -> float:
        """The height of the curve."""
        heights = self._ratios * np.exp(-((t * self._ratios - self.shift) ** 2) / 2)
        return float(self._weights @ heights) / math.sqrt(2 * math.pi)

    def beyond(self, t: float) -> float:
        """The chance of a statistic at least this far from 0. With no shift, it is the two-tailed p-value."""
        normal = NormalDist(self.shift)
        tails = [normal.cdf(-edge) + 1 - normal.cdf(edge) for edge in abs(t) * self._ratios]
        return min(1.0, float(self._weights @ tails))


@dataclass(frozen=True)
class ChiSquare:
    """A chi-square test of whether some outcomes are equally likely."""

    statistic: float
    freedom: int
    """The degrees of freedom: one less than the number of outcomes."""
    expected: float
    """The expected count of each outcome."""

    @property
    def p_value(self) -> float:
        """From the chi-square distribution, and so an approximation."""
        return chi_square_tail(self.statistic, self.freedom)

    @property
    def is_reliable(self) -> bool:
        """Whether there were enough trials for the approximation."""
        return self.expected >= LEAST_EXPECTED


def chi_square(counts: Sequence[int]) -> ChiSquare:
    """Test whether a die is fair. The result has `statistic`, `freedom`, `p_value` and `is_reliable`.

    Args:
        counts: How often each face came up.

    >>> test = chi_square([5, 14, 7, 13, 11, 10])
    >>> test.statistic, test.freedom, round(test.p_value, 3)
    (6.0, 5, 0.306)
    """
    if not isinstance(counts, list | tuple | np.ndarray) or len(counts) < 2:
        raise ValueError(f"counts must be a list with a count for each face, not {quote(counts)}.")
    observed = [whole("A count", count, 0) for count in counts]
    trials = sum(observed)
    if trials == 0:
        raise ValueError("There is nothing to test: every count is 0.")
    faces = len(observed)
    # The sum of (observed - expected)² / expected, rearranged so that nothing is rounded until the end.
    statistic = (faces * sum(count**2 for count in observed) - trials**2) / trials
    return ChiSquare(statistic, faces - 1, trials / faces)


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance that a chi-square variable is at least this. For whole degrees of freedom it is a sum."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    for degrees in range(freedom % 2, freedom, 2):
        power = degrees / 2
        tail += math.exp(power * math.log(half) - half - math.lgamma(power + 1))
    return min(1.0, tail)


@lru_cache(maxsize=4)
def chi_square_statistics(trials: int, faces: int) -> dict[float, float]:
    """The exact chance of each value of the statistic, for a fair die. It is quick up to about 60 throws."""
    ways: Counter[int] = Counter()
    factorial = [math.factorial(number) for number in range(max(trials, faces) + 1)]
    for counts in _falling_counts(trials, faces, trials):
        orders = factorial[trials] // math.prod(factorial[count] for count in counts)
        labellings = factorial[faces] // math.prod(factorial[counts.count(count)] for count in set(counts))
        ways[sum(count**2 for count in counts)] += orders * labellings
    return {(faces * squares - trials**2) / trials: ways[squares] / faces**trials for squares in sorted(ways)}


def _falling_counts(trials: int, faces: int, most: int) -> Iterator[tuple[int, ...]]:
    """Each way to share the trials among the faces, with the largest count first and none above `most`."""
    if faces == 1:
        yield (trials,)
        return
    for first in range(math.ceil(trials / faces), min(trials, most) + 1):
        for rest in _falling_counts(trials - first, faces - 1, first):
            yield (first, *rest)
