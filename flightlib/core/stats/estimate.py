"""Simulated figures, which never travel without their interval."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

from ..validate import whole
from .distribution import Distribution

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A figure from `n` trials, with its 95% interval from `low` to `high`."""

    value: float
    low: float
    high: float
    n: int

    @classmethod
    def proportion(cls, successes: int, trials: int) -> Self:
        """A share of the trials, with Wilson's interval."""
        n = whole("trials", trials, 1)
        k = whole("successes", successes, 0, n)
        # Written out because importing scipy.stats for it would add a second to the first chart.
        centre = (k + _Z**2 / 2) / (n + _Z**2)
        half = _Z * math.sqrt(k * (n - k) / n + _Z**2 / 4) / (n + _Z**2)
        return cls(k / n, centre - half if k else 0.0, centre + half if k < n else 1.0, n)

    @classmethod
    def mean(cls, tally: Mapping[float, int]) -> Self:
        """The mean of values, given with how often each was seen, with Student's t interval."""
        from scipy.special import stdtrit

        n, seen = sum(tally.values()), Distribution(tally)
        half = float(stdtrit(n - 1, 0.975)) * math.sqrt(seen.variance / (n - 1)) if n > 1 else math.inf
        mean = float(seen.mean)
        return cls(mean, mean - half, mean + half, n)

    @classmethod
    def _paired(cls, gained: int, lost: int, pairs: int) -> Self:
        """The difference between two shares of the same pairs, with Agresti and Min's interval."""
        n, net = pairs + 2, gained - lost
        half = _Z * math.sqrt(gained + lost + 1 - net**2 / n) / n
        return cls(
            net / pairs,
            max(-1.0, min(net / n - half, net / pairs)),
            min(1.0, max(net / n + half, net / pairs)),
            pairs,
        )

    def __format__(self, spec: str) -> str:
        spec = spec or f".{self._decimals()}f"
        return f"{self.value:{spec}} (95% interval {self.low:{spec}} to {self.high:{spec}}, n = {self.n:,})"

    def __repr__(self) -> str:
        return format(self)

    def _decimals(self) -> int:
        """Enough to show two digits of the interval's width."""
        width = self.high - self.low
        return max(0, 1 - math.floor(math.log10(width))) if 0 < width < math.inf else 2
