"""Hands and piles, and the three things that every card game does with them: draw, discard and reshuffle.

A hand is a sorted tuple of names. A pile has no order, so it is only a count of each kind of card, and which
card comes off it is left to chance.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple, Protocol, Self, TypeVar

Hand = tuple[str, ...]
Counts = tuple[int, ...]


class Reshuffle(NamedTuple):
    """What can be remembered of the last reshuffle. The discards lay face up, so everyone knows its cards."""

    cards: Counts
    not_drawn: tuple[Counts, ...]
    """For each seat, those cards less the ones that it has drawn since."""

    def known_to(self, seat: int | None) -> Counts:
        return self.cards if seat is None else self.not_drawn[seat]


class CardState(Protocol):
    """A game's state, as far as its cards go."""

    @property
    def hands(self) -> tuple[Hand, ...]: ...

    @property
    def pile(self) -> Counts: ...

    @property
    def discards(self) -> Counts: ...

    @property
    def reshuffle(self) -> Reshuffle | None: ...

    def with_cards(
        self, hands: tuple[Hand, ...], pile: Counts, discards: Counts, reshuffle: Reshuffle | None
    ) -> Self: ...


T = TypeVar("T")
S = TypeVar("S", bound=CardState)


class Pack:
    """The kinds of card in one deck, in the order in which its piles count them."""

    def __init__(self, kinds: Sequence[str]) -> None:
        self.kinds = tuple(kinds)
        self.empty: Counts = (0,) * len(kinds)
        self._places = {kind: place for place, kind in enumerate(kinds)}

    def pile_of(self, numbers: Mapping[str, int]) -> Counts:
        return tuple(numbers[kind] for kind in self.kinds)

    def by_kind(self, pile: Counts) -> dict[str, int]:
        return dict(zip(self.kinds, pile, strict=True))

    def chances(self, pile: Counts) -> dict[str, int]:
        """The cards that could come off a pile, each weighted by how many it holds."""
        return {kind: number for kind, number in zip(self.kinds, pile, strict=True) if number}

    def holds(self, pile: Counts, card: str) -> bool:
        return card in self._places and pile[self._places[card]] > 0

    def take(self, pile: Counts, card: str) -> Counts:
        place = self._places[card]
        return put(pile, place, pile[place] - 1)

    def add(self, pile: Counts, cards: Iterable[str]) -> Counts:
        numbers = list(pile)
        for card in cards:
            numbers[self._places[card]] += 1
        return tuple(numbers)

    def draw(self, state: S, seat: int, card: str) -> S:
        """A card goes from the pile into a hand."""
        hands = put(state.hands, seat, with_card(state.hands[seat], card))
        reshuffle = state.reshuffle
        if reshuffle:
            not_drawn = self.take(reshuffle.not_drawn[seat], card)
            reshuffle = Reshuffle(reshuffle.cards, put(reshuffle.not_drawn, seat, not_drawn))
        return state.with_cards(hands, self.take(state.pile, card), state.discards, reshuffle)

    def discard(self, state: S, seat: int, cards: Hand) -> S:
        """Cards go from a hand to the discards, face up."""
        hands = put(state.hands, seat, without(state.hands[seat], cards))
        return state.with_cards(hands, state.pile, self.add(state.discards, cards), state.reshuffle)

    def reshuffle(self, state: S) -> S:
        """The discards take the place of an empty pile."""
        cards = state.discards
        return state.with_cards(state.hands, cards, self.empty, Reshuffle(cards, (cards,) * len(state.hands)))

    def could_be_in_pile(self, unseen: Mapping[str, int], reshuffled: Counts | None) -> dict[str, int]:
        """Of a seat's unseen cards, those that the reshuffled pile can hold. The rest must be in hands."""
        if reshuffled is None:
            return dict(unseen)
        return {kind: min(unseen[kind], most) for kind, most in self.by_kind(reshuffled).items()}


def can_draw(state: CardState) -> bool:
    """Whether there is a card to draw, if need be after a reshuffle."""
    return any(state.pile) or any(state.discards)


def chance_of_none(wanted: int, size: int, drawn: int) -> Fraction:
    """The chance that a draw from `size` shuffled cards misses all that are wanted. It may take them all."""
    drawn = min(drawn, size)
    return Fraction(comb(size - wanted, drawn), comb(size, drawn))


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy with one item replaced."""
    copy = list(items)
    copy[index] = item
    return tuple(copy)


def with_card(hand: Hand, card: str) -> Hand:
    return tuple(sorted((*hand, card)))


def without(hand: tuple[T, ...], cards: Sequence[T]) -> tuple[T, ...]:
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)
