"""Simulated figures, which never travel without their interval."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from numbers import Real
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, Self

from ..core import display
from ..core.rows import data_frame
from ..core.validate import whole
from .distribution import Distribution, Question, added, frozen, in_order, number, shortened, truth

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

Z = NormalDist().inv_cdf(0.975)
"""A 95% interval reaches this many standard errors each way."""


@dataclass(frozen=True)
class Estimate:
    """A figure from `n` trials, with its 95% interval from `low` to `high`.

    `float` gives its value. Arithmetic with a plain number, as in `1 - estimate`, carries the interval along.
    """

    value: float
    low: float
    high: float
    n: int
    why: str = field(default="", compare=False)
    """Why the figure could not be counted, if that was tried."""

    @classmethod
    def proportion(cls, successes: int, trials: int) -> Self:
        """A share of the trials, with Wilson's interval.

        >>> print(f"{Estimate.proportion(68, 100):.0%}")
        68% (95% interval 58% to 76%, n = 100)
        """
        n = whole("trials", trials, 1)
        k = whole("successes", successes, 0, n)
        # Written out because importing scipy.stats for it would add a second to the first chart.
        centre = (k + Z**2 / 2) / (n + Z**2)
        half = Z * math.sqrt(k * (n - k) / n + Z**2 / 4) / (n + Z**2)
        low = centre - half if k > 0 else 0.0
        high = centre + half if k < n else 1.0
        return cls(k / n, low, high, n)

    @classmethod
    def mean(cls, tally: Mapping[float, int], low: float = -math.inf, high: float = math.inf) -> Self:
        """The mean of some values, with Student's t interval.

        Args:
            tally: How often each value was seen.
            low: The least that a value can be. The interval stops there, since the true mean must too.
            high: The most that a value can be.
        """
        return cls(**vars(mean_of(tally.items(), low, high)))

    def __float__(self) -> float:
        return float(self.value)

    def __add__(self, other: float) -> Self:
        return self._scaled(1, other)

    def __sub__(self, other: float) -> Self:
        return self._scaled(1, -other)

    def __rsub__(self, other: float) -> Self:
        return self._scaled(-1, other)

    def __mul__(self, other: float) -> Self:
        return self._scaled(other, 0)

    def __truediv__(self, other: float) -> Self:
        return self._scaled(1 / other, 0)

    def __neg__(self) -> Self:
        return self._scaled(-1, 0)

    __radd__ = __add__
    __rmul__ = __mul__

    def _scaled(self, factor: float, shift: float) -> Self:
        if not (isinstance(factor, Real) and isinstance(shift, Real)):
            raise ValueError("An estimate can be combined only with a plain number. Use float() on it first.")
        value, *ends = (float(factor * figure + shift) for figure in (self.value, self.low, self.high))
        return replace(self, value=value, low=min(ends), high=max(ends))

    def __format__(self, spec: str) -> str:
        spec = spec or f".{self._decimals()}f"
        return f"{self.value:{spec}} (95% interval {self.low:{spec}} to {self.high:{spec}}, n = {self.n:,})"

    def __repr__(self) -> str:
        return f"{self:}{_because(self.why)}"

    def _decimals(self) -> int:
        """Enough to show two digits of the interval's width."""
        width = self.high - self.low
        return max(0, 1 - math.floor(math.log10(width))) if 0 < width < math.inf else 2


def mean_of(tally: Iterable[tuple[Any, int]], low: float = -math.inf, high: float = math.inf) -> Estimate:
    """As `Estimate.mean`, from a stream of values, each with the times that it was seen."""
    n = 0
    total = squares = first = 0
    for value, times in tally:
        if not (low <= number(value) <= high and math.isfinite(value)):
            raise ValueError(f"The value {value} does not lie within {low} to {high}.")
        if n == 0:
            first = value  # measuring from a typical value keeps rounding errors small
        n += whole("times", times, 0)
        total += times * (value - first)
        squares += times * (value - first) ** 2
    if n == 0:
        raise ValueError("A mean needs at least one value.")
    mean = float((first * n + total) / n)
    variance = max(0, (n * squares - total**2) / n**2)
    half = t_quantile(n - 1) * math.sqrt(variance / (n - 1)) if n > 1 else math.inf
    return Estimate(mean, float(max(low, mean - half)), float(min(high, mean + half)), n)


def paired_change(changes: Mapping[float, int], parted: float = 1, wider: float = 1) -> Estimate:
    """The mean change within pairs, with Student's interval made `wider` by that factor.

    Up to 3 pairs in n may differ by `parted` and yet never be seen, and the interval has room for those.
    Otherwise a rule that seldom matters would get an interval of no width.
    """
    mean = Estimate.mean(changes)
    half = wider * math.hypot(mean.high - mean.value, 3 * parted / mean.n)
    return replace(mean, low=mean.value - half, high=mean.value + half)


def within(estimate: Estimate, low: float = -1.0, high: float = 1.0) -> Estimate:
    """Its interval stops where the true figure must. By default, that is a change in a chance."""
    return replace(estimate, low=max(estimate.low, low), high=min(estimate.high, high))


def with_intervals(row: Mapping[str, object]) -> dict[str, object]:
    """A row of a table, in which each estimate has become three columns."""
    plain: dict[str, object] = {}
    for name, cell in row.items():
        if isinstance(cell, Estimate):
            plain |= {name: cell.value, f"{name} low": cell.low, f"{name} high": cell.high}
        else:
            plain[name] = cell
    return plain


class SimulatedDistribution(display.Displayable, Mapping[Any, Estimate]):
    """The values that `n` trials gave. It answers as a `Distribution` does, but with `Estimate`s."""

    __array_ufunc__ = None

    def __init__(self, tally: Mapping[Any, int], why: str = "") -> None:
        self._tally = Counter({value: tally[value] for value in in_order(tally)})
        self.n = self._tally.total()
        self.why = why

    def __getitem__(self, value: object) -> Estimate:
        return Estimate.proportion(self._tally[frozen(value)], self.n)

    def __contains__(self, value: object) -> bool:
        return frozen(value) in self._tally

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tally)

    def __len__(self) -> int:
        return len(self._tally)

    @property
    def mean(self) -> Estimate:
        """The expected value."""
        return replace(Estimate.mean(self._tally), why=self.why)

    @property
    def variance(self) -> Estimate:
        """The expected squared distance from the mean."""
        mean = self.mean
        distances = (((value - mean.value) ** 2, times) for value, times in self._tally.items())
        squares = mean_of(distances, low=0)
        # The mean is itself in doubt, which is all that matters for the variance of a fair coin.
        doubt = (mean.high - mean.value) ** 2
        return replace(squares, high=squares.high + doubt)

    @property
    def sd(self) -> Estimate:
        """The standard deviation."""
        variance = self.variance
        return Estimate(math.sqrt(variance.value), math.sqrt(variance.low), math.sqrt(variance.high), self.n)

    def cdf(self, x: float) -> Estimate:
        """The chance of at most `x`."""
        at_most = sum(times for value, times in self._tally.items() if number(value) <= x)
        return Estimate.proportion(at_most, self.n)

    def quantile(self, q: float) -> Estimate:
        """The least value whose `cdf` is at least `q`. The median is `quantile(0.5)`."""
        seen = Distribution(self._tally)
        value = seen.quantile(q)
        doubt = Z * math.sqrt(q * (1 - q) / self.n) + 1 / self.n
        low = seen.quantile(q - doubt) if q > doubt else -math.inf
        high = seen.quantile(q + doubt) if q + doubt < 1 else math.inf
        return Estimate(value, low, high, self.n)

    def map(self, function: Question) -> "SimulatedDistribution":
        """The distribution of a `function` of the value."""
        pairs = ((frozen(function(value)), times) for value, times in self._tally.items())
        return SimulatedDistribution(added(pairs), self.why)

    def given(self, event: Question) -> "SimulatedDistribution":
        """The distribution among the trials for which the `event` is true."""
        kept = {value: times for value, times in self._tally.items() if truth(event(value))}
        if not kept:
            raise never_seen(self.n)
        return SimulatedDistribution(kept, self.why)

    def figure(self) -> "Figure":
        """Its bars with their intervals, as a plotly figure."""
        return display.figure_of(self)

    def to_frame(self) -> "DataFrame":
        """A pandas table of `value`, `probability`, `probability low` and `probability high`."""
        return data_frame(with_intervals({"value": value, "probability": self[value]}) for value in self)

    def __add__(self, other: float) -> "SimulatedDistribution":
        return self.map(lambda value: number(value) + _plain(other))

    def __sub__(self, other: float) -> "SimulatedDistribution":
        return self + -_plain(other)

    def __mul__(self, other: float) -> "SimulatedDistribution":
        return self.map(lambda value: number(value) * _plain(other))

    def __neg__(self) -> "SimulatedDistribution":
        return self * -1

    def __rsub__(self, other: float) -> "SimulatedDistribution":
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def __repr__(self) -> str:
        shares = shortened(self, lambda share: f"{share.value:.3g} ({share.low:.3g} to {share.high:.3g})")
        return f"{self.n:,} simulated trials, with 95% intervals: {shares}{_because(self.why)}"


def never_seen(trials: int) -> ValueError:
    return ValueError(
        f"That condition did not happen once in {trials:,} simulated trials. If it can happen, "
        "ask for more with .simulated(trials=…)."
    )


def _plain(other: float) -> float:
    if not isinstance(other, Real):
        raise ValueError(
            "A simulated distribution can be combined only with a plain number, or its intervals would be "
            "wrong. Make both draws inside one Experiment."
        )
    return other


def _because(why: str) -> str:
    return f"\nThis is simulated, because {why}." if why else ""


_LEVEL = 0.95
_MANY = 500
"""From this many degrees of freedom, a short series round the normal quantile is good to 12 digits."""


@lru_cache(maxsize=1024)
def t_quantile(freedom: int) -> float:
    """The t that leaves 95% of Student's distribution between -t and t.

    It is written out, because a browser has no SciPy. The tests hold it to SciPy's.
    """
    if freedom >= _MANY:
        return _nearly_normal(freedom)
    # Bisection on the angle whose tangent is t / sqrt(freedom).
    low, high = 0.0, math.pi / 2
    for _ in range(55):
        middle = (low + high) / 2
        if _chance_within(middle, freedom) < _LEVEL:
            low = middle
        else:
            high = middle
    return math.sqrt(freedom) * math.tan(low)


def _chance_within(angle: float, freedom: int) -> float:
    """The chance between -t and t, which for whole degrees of freedom is a finite sum of cosines."""
    cosine = math.cos(angle)
    odd = freedom % 2
    term = cosine if odd else 1.0
    total = 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    if odd:
        return 2 / math.pi * (angle + math.sin(angle) * total)
    return math.sin(angle) * total


def _nearly_normal(freedom: int) -> float:
    """Fisher's expansion in powers of 1 / freedom."""
    corrections = [
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    ]
    return Z + sum(correction / freedom**power for power, correction in enumerate(corrections, 1))
