"""Exact odds for Boat 3's peek, as Fractions. A card's worth in coins is assumed, and never changes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

from ...core.text import quote
from ...core.validate import whole
from ..rules import Rules
from ..rules.pieces import BUILDINGS, Card, State


def _exact(name: str, value: Any) -> Fraction:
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
    if not isinstance(values, Iterable) or not (payoffs := [_exact("A value", v) - price for v in values]):
        raise ValueError("values must list the worth of at least one card.")
    return payoffs


def peek_value(values: Iterable[float], fee: float = 2) -> Fraction:
    """The expected net payoff when one card of these values is seen before deciding whether to pay."""
    payoffs = _payoffs(values, fee)
    return Fraction(sum(payoff for payoff in payoffs if payoff > 0), len(payoffs))


def blind_value(values: Iterable[float], fee: float = 2) -> Fraction:
    """The same when you must decide unseen: the better of always paying and never paying."""
    payoffs = _payoffs(values, fee)
    return Fraction(max(0, sum(payoffs)), len(payoffs))


def information_value(values: Iterable[float], fee: float = 2) -> Fraction:
    """What seeing the card adds."""
    values = list(values) if isinstance(values, Iterator) else values
    return peek_value(values, fee) - blind_value(values, fee)


def card_values(rules: Rules, seen: Iterable[int] = ()) -> dict[int, int]:
    """The assumed worth of each building that can be drawn next, by number, after these have been drawn."""
    under = tuple(Card(whole("A building", number, 1, BUILDINGS)) for number in seen)
    if len(set(under)) < len(under) or len(under) > rules.buildings:
        raise ValueError(f"seen must list different buildings, and at most the stack's {rules.buildings}.")
    return {number: worth(rules, number) for number in rules.top_cards(State((), under=under))}


def worth(rules: Rules, number: int) -> int:
    action = rules.numbers.buildings[number].action
    return sum(amount * each for amount, each in zip(action, rules.numbers.worth, strict=True))
