"""Exact odds for Boat 3's peek, as Fractions. A card's worth in coins is assumed, and never changes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from ...core.exactness import require_standard
from ...core.text import quote
from ...core.validate import whole
from ..rules import Rules
from ..rules.legal import unusable
from ..rules.pieces import BOAT_3, BUILDINGS, CARD_DRAW, GOODS, Card, Gain, Harbour, Phase, State

__all__ = ["blind_value", "card_values", "information_value", "peek_value"]
__dir__ = __all__.copy  # Tab lists only these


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


class Peek(NamedTuple):
    """What a peek is worth in coins, and how much of that comes from seeing the card first."""

    value: Fraction
    information: Fraction


def owner(view: State) -> int | None:
    """The seat that has built Boat 3, if one has."""
    for seat, harbour in enumerate(view.harbours):
        if BOAT_3 in harbour.boats:
            return seat
    return None


def is_to_come(rules: Rules, view: State) -> bool:
    """Whether Boat 3 can still draw a card in this game."""
    if view.phase is Phase.OVER:
        return False
    seat = owner(view)
    if seat is None:
        return any(not harbour.special and "" in harbour.boats for harbour in view.harbours)
    if view.round < rules.rounds or view.task == CARD_DRAW or view.phase in (Phase.LOT, Phase.PRICES):
        return True
    if view.phase is Phase.WORKERS:
        return False
    if view.seat == seat:
        return BOAT_3 in view.income
    return (seat - view.first) % rules.players > (view.seat - view.first) % rules.players


def next_peek(rules: Rules, view: State) -> Peek | None:
    """The next peek, with the coins, boats and storage that the owner has now.

    While Boat 3 is unbuilt, it is for a builder who can pay and can use all that a card gives.
    It is None if the view hides cards that matter.
    """
    require_standard(rules, "Boat 3’s next peek", follows=CANNOT_CHANGE_A_PEEK)
    seat = owner(view)
    if seat is not None and view.harbours[seat].coins < rules.fee:
        return Peek(Fraction(0), Fraction(0))
    drawn = (*view.under, view.card) if view.card else view.under
    # Once the stack has come round, only its top card matters.
    matter = drawn[:1] if len(drawn) == rules.buildings else drawn
    if any(card.number == 0 for card in matter):
        return None
    possible = rules.top_cards(view._replace(under=drawn))
    if seat is None:
        values = [worth(rules, rules.numbers.buildings[number].action) for number in possible]
    else:
        values = [_worth_to(rules, view.harbours[seat], number) for number in possible]
    return Peek(peek_value(values, rules.fee), information_value(values, rules.fee))


def _worth_to(rules: Rules, harbour: Harbour, building: int) -> int:
    """A card is worth nothing if it cannot be used, and nor are the cubes that do not fit."""
    if unusable(rules, harbour, building):
        return 0
    gain = rules.numbers.buildings[building].action
    room = rules.storage - len(harbour.storage)
    stored = gain.cubes[:room]
    cubes = Gain(**{good: stored.count(good) for good in GOODS})
    choices = min(gain.stone_or_cloth, room - len(stored))
    kept = cubes._replace(
        coins=gain.coins, helm=gain.helm, tiles=gain.tiles, stone_or_cloth=choices, copy=gain.copy
    )
    return worth(rules, kept)
