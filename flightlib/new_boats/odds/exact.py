"""Exact odds for Boat 3's peek, as Fractions. A card's worth in coins is assumed, and never changes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from numbers import Real

from ...core.exactness import require_standard
from ...core.text import quote
from ...core.validate import whole
from ..rules import Rules
from ..rules.pieces import BUILDINGS, Card, Gain, State

CANNOT_CHANGE_A_PEEK = (
    "cost",
    "delivery",
    "reached",
    "winners",
    "view",
    "thrower",
    "dealt",
    "private",
    "source",
)
"""The members of `Rules` that a subclass may replace, and still have exact odds for the stack."""


def _exact(name: str, value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a number, not {quote(value)}.")
    # By way of its text, so that 0.1 means a tenth.
    return Fraction(str(value))


def _payoffs(values: Iterable[float], fee: float) -> list[Fraction]:
    price = _exact("fee", fee)
    if price < 0:
        raise ValueError(f"fee must be 0 or more, not {quote(fee)}.")
    if isinstance(values, Mapping):
        raise ValueError("values must list the worths, not map to them. Pass card_values(rules).values().")
    payoffs = []
    if isinstance(values, Iterable):
        payoffs = [_exact("A value", value) - price for value in values]
    if not payoffs:
        raise ValueError("values must list the worth of at least one card.")
    return payoffs


def peek_value(values: Iterable[float], fee: float = 2) -> Fraction:
    """The expected net payoff when one card is seen before deciding whether to pay for it.

    Args:
        values: The worth in coins of each card that can be drawn. All are equally likely.
        fee: The coins that it costs to use the card.

    >>> peek_value(range(8), fee=2)
    Fraction(15, 8)
    """
    payoffs = _payoffs(values, fee)
    return Fraction(sum(payoff for payoff in payoffs if payoff > 0), len(payoffs))


def blind_value(values: Iterable[float], fee: float = 2) -> Fraction:
    """The expected net payoff when you must decide unseen: the better of always paying and never paying.

    Args:
        values: The worth in coins of each card that can be drawn. All are equally likely.
        fee: The coins that it costs to use the card.

    >>> blind_value(range(8), fee=2)
    Fraction(3, 2)
    """
    payoffs = _payoffs(values, fee)
    return Fraction(max(0, sum(payoffs)), len(payoffs))


def information_value(values: Iterable[float], fee: float = 2) -> Fraction:
    """What seeing the card adds: `peek_value` less `blind_value`.

    Args:
        values: The worth in coins of each card that can be drawn. All are equally likely.
        fee: The coins that it costs to use the card.

    >>> information_value(range(8), fee=2)
    Fraction(3, 8)
    """
    if isinstance(values, Iterator):  # which could be read only once
        values = list(values)
    return peek_value(values, fee) - blind_value(values, fee)


def card_values(rules: Rules, seen: Iterable[int] = ()) -> dict[int, int]:
    """The assumed worth in coins of each building that can be drawn next, by its number.

    Args:
        rules: The rules in play. A subclass that may have changed the stack raises `NotExact`.
        seen: The numbers of the buildings that have been drawn, the earliest first.

    >>> card_values(Rules(buildings=3), seen=[14, 2, 9])
    {14: 10}
    """
    require_standard(rules, "Boat 3’s next card", follows=CANNOT_CHANGE_A_PEEK)
    possible = rules.top_cards(State((), under=cards_under(rules, seen)))
    return {number: worth(rules, rules.numbers.buildings[number].action) for number in possible}


def cards_under(rules: Rules, seen: Iterable[int]) -> tuple[Card, ...]:
    """The cards at the bottom of the stack, once the buildings with these numbers have been drawn."""
    under = tuple(Card(whole("A building", number, 1, BUILDINGS)) for number in seen)
    if len(set(under)) < len(under) or len(under) > rules.buildings:
        raise ValueError(f"seen must list different buildings, and at most the stack's {rules.buildings}.")
    return under


def worth(rules: Rules, gain: Gain) -> int:
    """What a gain is assumed to be worth in coins."""
    return sum(amount * each for amount, each in zip(gain, rules.numbers.worth, strict=True))
