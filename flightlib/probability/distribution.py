"""Exact distributions."""

import dataclasses
import math
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from fractions import Fraction
from numbers import Rational, Real
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ..core import display
from ..core.rows import data_frame
from ..core.text import quote

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

Number = Fraction | float
Question = Callable[[Any], Any]
"""A function of an outcome. One that gives True or False is an event."""
T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
W = TypeVar("W", int, Fraction, float)
_MOST_SHOWN = 12
_MOST_PAIRS = 4_000_000


class Distribution(display.Displayable, Mapping[Any, Number]):
    """The chance of each value, from weights in any proportion.

    Whole or fractional weights give `Fraction`s, and floats give floats. `d[x]` is 0 for a value that cannot
    come up, and iteration gives the possible values in rising order. They may be numbers, words or tuples.
    `+`, `-` and `*` take a number, or another distribution, which is independent of this one.

    Args:
        weights: Each value with its weight.

    >>> die = Distribution({face: 1 for face in range(1, 7)})
    >>> die.mean, (die + die)[7]
    (Fraction(7, 2), Fraction(1, 6))
    """

    __array_ufunc__ = None  # so that one of numpy's numbers leaves the arithmetic to us

    def __init__(self, weights: Mapping[Any, Number]) -> None:
        for value, weight in weights.items():
            if not isinstance(weight, Real) or not 0 <= weight < math.inf:
                raise ValueError(f"The weight of {quote(value)} must be 0 or more, not {quote(weight)}.")
        exact = {value: _exact(weights[value]) for value in in_order(weights) if weights[value]}
        if not exact:
            raise ValueError("A distribution needs at least one value with a positive weight.")
        total = sum(exact.values())
        self._chances = {value: weight / total for value, weight in exact.items()}

    def __getitem__(self, value: object) -> Number:
        return self._chances.get(frozen(value), Fraction(0))

    def __contains__(self, value: object) -> bool:
        return frozen(value) in self._chances

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    @property
    def mean(self) -> Number:
        """The expected value."""
        return sum((number(value) * chance for value, chance in self._chances.items()), Fraction(0))

    @property
    def variance(self) -> Number:
        """The expected squared distance from the mean."""
        mean = self.mean
        return sum(((value - mean) ** 2 * chance for value, chance in self._chances.items()), Fraction(0))

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance)

    def cdf(self, x: float) -> Number:
        """The chance of at most `x`."""
        return sum((chance for value, chance in self._chances.items() if number(value) <= x), Fraction(0))

    def quantile(self, q: float) -> Any:
        """The least value whose `cdf` is at least `q`. The median is `quantile(0.5)`."""
        if not isinstance(q, Real) or not 0 <= q <= 1:
            raise ValueError(f"q must be a share from 0 to 1, not {quote(q)}.")
        below: Number = Fraction(0)
        for value, chance in self._chances.items():
            below += chance
            if below >= q * (1 - 1e-14):  # the float 0.1 is a little more than a tenth
                return number(value)
        return max(self)

    def map(self, function: Question) -> "Distribution":
        """The distribution of a `function` of the value."""
        return Distribution(added((frozen(function(value)), chance) for value, chance in self._pairs()))

    def given(self, event: Question) -> "Distribution":
        """The distribution among the values for which the `event` is true."""
        kept = {value: chance for value, chance in self._pairs() if truth(event(value))}
        if not kept:
            raise ValueError("That condition never happens, so nothing has a chance given it.")
        return Distribution(kept)

    def figure(self) -> "Figure":
        """Its bars, as a plotly figure."""
        return display.figure_of(self)

    def to_frame(self) -> "DataFrame":
        """A pandas table with the columns `value` and `probability`, in plain floats."""
        return data_frame({"value": value, "probability": chance} for value, chance in self._chances.items())

    def __add__(self, other: "Distribution | Number") -> "Distribution":
        return self._combined(operator.add, other)

    def __sub__(self, other: "Distribution | Number") -> "Distribution":
        return self._combined(operator.sub, other)

    def __mul__(self, other: "Distribution | Number") -> "Distribution":
        return self._combined(operator.mul, other)

    def __neg__(self) -> "Distribution":
        return self * -1

    def __rsub__(self, other: Number) -> "Distribution":
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def _combined(self, operation: Callable[[Any, Any], Any], other: object) -> "Distribution":
        theirs = other._pairs() if isinstance(other, Distribution) else [(frozen(other), 1)]
        if not isinstance(other, Distribution | Real):
            return NotImplemented  # type: ignore[no-any-return]
        if len(self) * len(theirs) > _MOST_PAIRS:
            raise ValueError(f"That makes more than {_MOST_PAIRS:,} pairs of values. Round them with map().")
        for value in [*self, *dict(theirs)]:
            number(value)
        pairs = (
            (operation(first, second), weight * other_weight)
            for first, weight in self._pairs()
            for second, other_weight in theirs
        )
        return Distribution(added(pairs))

    def _pairs(self) -> list[tuple[Any, Any]]:
        """Each value with a weight, which is whole where it can be: whole numbers are far quicker to add."""
        fractions = {value: chance for value, chance in self._chances.items() if isinstance(chance, Fraction)}
        if len(fractions) < len(self):
            return list(self._chances.items())
        scale = math.lcm(*(chance.denominator for chance in fractions.values()))
        return [(value, int(chance * scale)) for value, chance in fractions.items()]

    def __repr__(self) -> str:
        return f"Distribution({shortened(self, lambda chance: f'{float(chance):.4g}')})"


def shortened(chances: Mapping[H, T], words: Callable[[T], str]) -> str:
    """The first few values with their chances, written as a dict is."""
    shown = []
    for value in list(chances)[:_MOST_SHOWN]:
        shown.append(f"{value if isinstance(value, Real) else repr(value)}: {words(chances[value])}")
    if len(chances) > _MOST_SHOWN:
        shown.append("…")
    return "{" + ", ".join(shown) + "}"


def added(pairs: Iterable[tuple[H, W]]) -> dict[H, W]:
    """Each value with the sum of its weights."""
    weights: dict[H, W] = {}
    for value, weight in pairs:
        weights[value] = weights[value] + weight if value in weights else weight
    return weights


def in_order(values: Iterable[Any]) -> list[Any]:
    """In rising order or, where they have none, in that of their text."""
    listed = list(values)
    if any(isinstance(value, float) and not math.isfinite(value) for value in listed):
        raise ValueError("A distribution's values cannot be infinite, or nan.")
    try:
        return sorted(listed)
    except TypeError:
        return sorted(listed, key=repr)


class FrozenDict(dict[Hashable, Hashable]):
    """A dict that is one of a distribution's values."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def frozen(value: object) -> Hashable:
    """A value that can be counted: a list becomes a tuple, and a dict or a set can no longer change."""
    if type(value) in (int, str, bool, float):
        return value
    if isinstance(value, np.generic | np.ndarray):
        return frozen(value.tolist())
    if isinstance(value, list | tuple):
        make = getattr(value, "_make", tuple)  # a named tuple keeps its names
        return make(map(frozen, value))
    if isinstance(value, dict):
        return FrozenDict({key: frozen(part) for key, part in value.items()})
    if isinstance(value, Set):
        return frozenset(value)
    # Two states may be equal, and yet differ in a field such as the number of turns.
    hides_fields = dataclasses.is_dataclass(value) and not all(f.compare for f in dataclasses.fields(value))
    if hides_fields or not isinstance(value, Hashable):
        raise ValueError(f"A whole {type(value).__name__} cannot be a value. Ask about a part of it.")
    return value


def number(value: Any) -> Any:
    """The value, if it is a number."""
    if type(value) is int or type(value) is float:
        return value
    if isinstance(value, np.generic):
        value = value.item()
    if not isinstance(value, Real):
        raise ValueError(f"That needs numbers, and one value is {quote(value)}. {_hint(value, 'sum(…)')}")
    return value


def truth(answer: object) -> bool:
    """What an event gave, if that is True or False."""
    if answer is True or answer is False:
        return answer
    if isinstance(answer, np.bool_) or (isinstance(answer, int) and answer in (0, 1)):
        return bool(answer)
    hint = _hint(answer, "any(…) or all(…)")
    raise ValueError(f"An event must give True or False, but this gave {quote(answer)}. {hint}")


def _hint(value: object, for_a_list: str) -> str:
    if value is None:
        return "Does the function end with a return?"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return f"Give a function that turns it into one answer, with {for_a_list} for example."
    return f"Give a function that compares it, such as: lambda outcome: outcome == {quote(value)}"


def _exact(weight: Number) -> Number:
    # int() keeps numpy's fixed-width integers, which overflow, out of the fractions.
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    return float(weight)
