"""Guessing the cards that Boat 3's owner has not shown. A card that was put back is likely to be poor."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random

Likelihoods = Mapping[int, float]
"""For each building, the chance of what was seen to happen to one hidden card, if it is that building."""

_Column = tuple[float, ...]
"""One building's likelihood as each of some hidden cards."""


def leaving(numbers: Sequence[int], later: Sequence[Likelihoods]) -> Mapping[int, float]:
    """For each of these buildings, how well the others explain the `later` cards if it is taken now."""
    columns = {number: tuple(card[number] for card in later) for number in numbers}
    totals = _without_each(tuple(sorted(columns.values())))
    return {number: totals[column] for number, column in columns.items()}


@lru_cache(maxsize=4096)
def _without_each(columns: tuple[_Column, ...]) -> Mapping[_Column, float]:
    """The likelihood, summed over every way to deal the hidden cards with one building left out.

    Buildings with the same column are interchangeable, which keeps the sums short.
    """
    totals = {}
    for column in set(columns):
        others = list(columns)
        others.remove(column)
        totals[column] = _total(others) if column else 1.0
    return totals


def _total(columns: Sequence[_Column]) -> float:
    rest = _without_each(tuple(sorted(column[1:] for column in columns)))
    total = 0.0
    for column, alike in Counter(columns).items():
        total += alike * column[0] * rest[column[1:]]
    return total


def pick(weights: Mapping[int, float], rng: Random) -> int:
    """A building, with a chance in proportion to its weight."""
    total = 0.0
    running = {}
    for number, weight in weights.items():
        total += weight  # not by sum(), whose rounding depends on the version of Python
        running[number] = total
    point = rng.random() * total
    return next(number for number, reached in running.items() if point < reached)
