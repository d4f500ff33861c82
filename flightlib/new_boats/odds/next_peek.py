"""Boat 3's next peek in a game under way, where its owner may lack the coins, a boat to copy, or room."""

from fractions import Fraction
from typing import NamedTuple

from ...core.exactness import require_standard
from ..rules import Rules
from ..rules.legal import unusable
from ..rules.pieces import BOAT_3, CARD_DRAW, GOODS, Gain, Harbour, Phase, State
from .exact import CANNOT_CHANGE_A_PEEK, information_value, peek_value, worth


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
