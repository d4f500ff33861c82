"""Changing the tuples in which card games keep their hands and piles."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy with one item replaced."""
    copy = list(items)
    copy[index] = item
    return tuple(copy)


def without(hand: tuple[T, ...], cards: Sequence[T]) -> tuple[T, ...]:
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)
