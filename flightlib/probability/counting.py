"""Exact chances from a function of a random generator, by running it once for each way that it can go."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, MutableSequence, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, NoReturn, TypeVar

from ..core.text import quote
from .distribution import added

MOST_PATHS = 400_000
MOST_STEPS = 5_000_000
"""On all the paths together. A step is a draw, or a look at one of the items that are drawn from."""
LONGEST_PATH = 500
_MOST_ITEMS = 100_000
_SCOUTS = 10
_TOO_MANY = "there are too many ways to count (over {:,} paths, or {:,} steps)"
_PLAIN = {int, str, bool, float, Fraction, type(None)}

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


class Uncountable(BaseException):
    """Says why counting cannot finish. It is no `Exception`, so that a trial's own `except` lets it by."""


def count_paths(trial: Callable[[Random], H], most: int = MOST_PATHS) -> dict[H, Fraction]:
    """The chance of each outcome of the trial, or else `Uncountable` is raised."""
    rng = _Paths(most)
    ways: defaultdict[tuple[H, int], int] = defaultdict(int)
    for _ in range(most):
        outcome = trial(rng)
        ways[outcome, rng.out_of] += rng.ways
        if not rng.advance():
            return added((outcome, Fraction(number, out_of)) for (outcome, out_of), number in ways.items())
        if rng.steps > MOST_STEPS:
            break
    raise Uncountable(rng.too_many)


def scout(trial: Callable[[Random], object], most: int = MOST_PATHS) -> None:
    """Raise `Uncountable` at once where path after path, taken at random, shows that there are too many."""
    luck = Random(0)
    for _ in range(_SCOUTS):
        rng = _Paths(most, luck)
        try:
            trial(rng)
        except Uncountable:
            if rng.stopped != rng.too_many:
                raise
        else:
            return
    raise Uncountable(rng.too_many)


class _Branches(NamedTuple):
    """The different results of a draw. Each takes the item at one of the `places`, in so many `ways`."""

    places: Sequence[int]
    ways: Sequence[int]
    total: int


@dataclass(slots=True)
class _Fork:
    """One draw on a path, from `size` items. The chance of getting as far as it is `ways` in `out_of`."""

    size: int
    branches: _Branches
    ways: int
    out_of: int
    branch: int
    place: int


class _Paths(Random):
    """Stands in for `rng`, and takes the next path each time. With `luck`, it takes one path at random."""

    def __init__(self, most: int, luck: Random | None = None) -> None:
        self._most = most
        self.too_many = _TOO_MANY.format(most, MOST_STEPS)
        self.gauss_next = None
        self.steps = 0
        self.stopped = ""
        # The chance of the path so far:
        self.ways = 1
        self.out_of = 1
        self._depth = 0
        self._forks: list[_Fork] = []
        self._luck = luck
        self._paths = 1
        """How many there would be so far, if all were like the random one."""

    def advance(self) -> bool:
        """Turn to the next path, as a mileometer turns. False if there is none."""
        forks = self._forks
        if self.stopped:
            raise Uncountable(self.stopped)
        if self._depth != len(forks):
            raise _strayed()
        self.steps += self._depth
        self._depth = 0
        while forks:
            fork = forks[-1]
            places, ways, total = fork.branches
            fork.branch += 1
            if fork.branch < len(places):
                fork.place = places[fork.branch]
                self.ways = fork.ways * ways[fork.branch]
                self.out_of = fork.out_of * total
                return True
            forks.pop()
        return False

    def choice(self, seq: Any) -> Any:
        return seq[self._place(seq)]

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> Any:
        if cum_weights is not None:
            totals = [Fraction(0), *map(_fraction, cum_weights)]
            weights = [high - low for low, high in itertools.pairwise(totals)]
        if weights is not None:
            weights = tuple(weights)
        return [population[self._place(population, weights)] for _ in range(k)]

    def randint(self, a: int, b: int) -> int:
        return a + self._place(range(a, b + 1))

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        values = range(start) if stop is None else range(start, stop, step)
        return values[self._place(values)]

    def getrandbits(self, k: int, /) -> int:
        return self.randrange(2**k)

    def sample(self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:
        if counts is not None:
            return self._sample_of_kinds(population, list(counts), k)
        self._check_size(population)
        left = list(population)
        return [left.pop(self._place(left)) for _ in range(k)]

    def shuffle(self, x: MutableSequence[T]) -> None:
        left = list(x)
        x[:] = [left.pop(self._place(left)) for _ in range(len(x) - 1)] + left

    def random(self) -> NoReturn:
        self._stop("a draw such as rng.random() has endlessly many results (rng.choices takes weights)")

    def getstate(self) -> NoReturn:
        self._stop("it copies rng")

    def seed(self, *arguments: object, **named: object) -> NoReturn:
        self._stop("it seeds rng")

    def _sample_of_kinds(self, kinds: Sequence[T], left: list[int], size: int) -> list[T]:
        drawn = []
        for _ in range(size):
            place = self._place(kinds, tuple(left))
            left[place] -= 1
            drawn.append(kinds[place])
        return drawn

    def _place(self, items: Sequence[object], weights: tuple[float, ...] | None = None) -> int:
        """The place among the items of the one that this path draws."""
        depth = self._depth
        self._depth = depth + 1
        if depth < len(self._forks):
            fork = self._forks[depth]
            if fork.size != len(items):
                raise _strayed()
            return fork.place
        if depth >= LONGEST_PATH:
            self._stop(f"one trial can take more than {LONGEST_PATH} draws, and may have no end")
        self._check_size(items)
        self.steps += len(items)
        places, ways, total = branches = _branches(items, weights)
        branch = 0
        if self._luck:
            branch = self._luck.randrange(len(places))
            self._paths *= len(places)
            if self._paths > self._most or self._paths * depth > MOST_STEPS:
                self._stop(self.too_many)
        self._forks.append(_Fork(len(items), branches, self.ways, self.out_of, branch, places[branch]))
        self.ways *= ways[branch]
        self.out_of *= total
        return places[branch]

    def _check_size(self, items: Sequence[object]) -> None:
        size = len(items[: _MOST_ITEMS + 1] if isinstance(items, range) else items)  # a range may be huge
        if size > _MOST_ITEMS:
            self._stop(f"one draw is from more than {_MOST_ITEMS:,} things")

    def _stop(self, why: str) -> NoReturn:
        self.stopped = why
        raise Uncountable(why)


def _branches(items: Sequence[object], weights: tuple[float, ...] | None) -> _Branches:
    if len(items) == 0:
        raise IndexError("There is nothing left to draw from.")
    if weights is None and isinstance(items, range):
        return _Branches(range(len(items)), [1] * len(items), len(items))
    if not isinstance(items, list | tuple | str):
        items = [items[place] for place in range(len(items))]
    types = set(map(type, items))
    are_alike = len(types) == 1 and types <= _PLAIN
    return _by_kind(tuple(items if are_alike else map(_kind, items)), weights)


@lru_cache(maxsize=256)
def _by_kind(kinds: tuple[object, ...], weights: tuple[float, ...] | None) -> _Branches:
    """A branch for each kind of item, which takes the first of that kind."""
    if weights is not None and len(weights) != len(kinds):
        raise ValueError(f"There are {len(weights)} weights for {len(kinds)} things to choose from.")
    places: dict[object, int] = {}
    ways: defaultdict[object, int] = defaultdict(int)
    for place, weight in enumerate(_whole(weights) if weights else [1] * len(kinds)):
        if weight:
            places.setdefault(kinds[place], place)
            ways[kinds[place]] += weight
    return _Branches(list(places.values()), list(ways.values()), sum(ways.values()))


def _kind(item: object) -> object:
    """The same only for items that nothing can tell apart. Two empty lists differ once one is filled."""
    if type(item) in _PLAIN:
        return type(item), item
    if isinstance(item, tuple):
        return type(item), *map(_kind, item)
    return id(item)


def _whole(weights: tuple[float, ...]) -> list[int]:
    """Whole numbers in the same proportion."""
    if not (all(0 <= weight < math.inf for weight in weights) and any(weights)):
        raise ValueError(f"Weights must be 0 or more, and not all 0. These are {quote(list(weights))}.")
    fractions = [_fraction(weight) for weight in weights]
    scale = math.lcm(*(fraction.denominator for fraction in fractions))
    return [int(fraction * scale) for fraction in fractions]


def _fraction(weight: float) -> Fraction:
    """A float stands for the simple fraction that it rounds, as 0.1 does for 1/10, or else for its digits."""
    if not isinstance(weight, float):
        return Fraction(str(weight + 0))
    written = Fraction(str(weight))
    simple = written.limit_denominator(10**6)
    return simple if simple and math.isclose(simple, written, rel_tol=1e-15, abs_tol=1e-15) else written


def _strayed() -> ValueError:
    return ValueError(
        "The function went two different ways on the same draws. "
        "Take all its luck from rng, and keep nothing from one call to the next."
    )
