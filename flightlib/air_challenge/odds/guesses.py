"""Weighted guesses at hidden hands, and how several hands are fitted together with the pile.

Hands depend on each other, since a card in one is not in another. So each hand is guessed as if its cards
came from an endless deck, where hands are independent. Then only those hands and piles are kept that add up
to the unseen cards. That gives the same chances as drawing from the real deck.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules.cards import CARDS

Array = NDArray[Any]

MOST_GUESSES = 2000
MOST_DEALS = 400
_ONE_OF_EACH = np.eye(len(CARDS), dtype=np.int8)
_DIGITS = np.array([128**place for place in range(len(CARDS))], dtype=np.int64)


class Guesses(NamedTuple):
    """What one hand may be. Each row of `hands` counts the cards of each kind, and has a weight."""

    hands: Array
    weights: Array

    @property
    def mean(self) -> Array:
        """The mean number of cards of each kind."""
        shares = self.weights / total(self.weights)
        return np.array([total(column * shares) for column in self.hands.T])

    def weighted(self, likelihoods: Array) -> "Guesses":
        """Bayes' rule. Whatever has become impossible is dropped."""
        weights = self.weights * likelihoods
        possible = weights > 0
        return Guesses(self.hands[possible], weights[possible] / total(weights))

    def after_draw(self, shares: Array) -> "Guesses":
        """One more card, from an endless deck with these shares of each kind."""
        hands = self.hands[:, None] + _ONE_OF_EACH
        weights = self.weights[:, None] * shares
        return merged(hands.reshape(-1, len(CARDS)), weights.ravel())

    def thinned(self, fits: Array) -> "Guesses":
        """Fewer guesses. Those that fit the other cards well are the likelier to stay."""
        kept, scale = thin(self.weights * fits, MOST_GUESSES)
        return Guesses(self.hands[kept], self.weights[kept]).weighted(scale)


class Deals(NamedTuple):
    """What all the hidden hands may be together: `hands[deal, rival]` counts the cards of each kind."""

    hands: Array
    weights: Array

    def of_rival(self, place: int) -> Guesses:
        return merged(self.hands[:, place], self.weights)


class Unseen(NamedTuple):
    """The cards that a seat has not seen. Each field has a number for each kind."""

    cards: Array
    mean_in_pile: Array
    most_in_pile: Array

    def fits(self, held: Array, others: Sequence[Array]) -> Array:
        """For each row of cards held, a weight for the rest of the cards to lie in the pile and other hands.

        `others` has the mean of each other hand. Those hands are treated as drawn at random, so the weight
        is only a guide unless there are none.
        """
        means = sum(others, self.mean_in_pile)
        most = self.cards if others else np.minimum(self.cards, self.most_in_pile)
        fits = np.ones(len(held))
        for kind, cards in enumerate(self.cards):
            # The multinomial chance of the rest has a factor mean ** rest / rest! for each kind.
            factors = np.zeros(cards + 2)
            factors[: most[kind] + 1] = np.cumprod([1, *(means[kind] / np.arange(1, most[kind] + 1))])
            fits *= factors[np.maximum(cards - held[:, kind], -1)]
        return fits


def dealt(size: int, shares: Array) -> Guesses:
    """A hand of this size, from an endless deck with these shares of each kind."""
    guesses = Guesses(np.zeros((1, len(CARDS)), dtype=np.int8), np.ones(1))
    for _ in range(size):
        guesses = guesses.after_draw(shares)
        guesses = guesses.thinned(np.ones(len(guesses.hands)))
    return guesses


def fitted(rivals: Sequence[Guesses], unseen: Unseen) -> Deals:
    """The deals that have one guess at each hand, and leave a possible pile. There may be none."""
    means = [guesses.mean for guesses in rivals]
    hands = np.zeros((1, 0, len(CARDS)), dtype=np.int8)
    weights = np.ones(1)
    for place, guesses in enumerate(rivals):
        held = hands.sum(axis=1, dtype=np.int16)[:, None] + guesses.hands
        fits = unseen.fits(held.reshape(-1, len(CARDS)), others=means[place + 1 :])
        weights = np.outer(weights, guesses.weights).ravel()
        kept, scale = thin(weights * fits, MOST_DEALS)
        deal, guess = np.divmod(kept, len(guesses.hands))
        hands = np.concatenate([hands[deal], guesses.hands[guess, None]], axis=1)
        weights = weights[kept] * scale
        if place == len(rivals) - 1:
            weights *= fits[kept]
    return Deals(hands, weights / total(weights))


def thin(weights: Array, most: int) -> tuple[Array, Array]:
    """Which rows to keep, and what to multiply their weights by.

    Heavy rows all stay. Of the light ones, an evenly spaced few stay, and take on the weight of the rest.
    """
    rows = np.flatnonzero(weights)
    if len(rows) <= most:
        return rows, np.ones(len(rows))
    shares = weights[rows] / total(weights) * most
    marks_passed = np.floor(np.cumsum(np.minimum(shares, 1)) + 0.5)
    stays = np.diff(marks_passed, prepend=0) > 0
    return rows[stays], 1 / np.minimum(shares[stays], 1)


def merged(hands: Array, weights: Array) -> Guesses:
    """Each different hand once, with all its weight."""
    first, groups = alike(hands)
    return Guesses(hands[first], np.bincount(groups, weights))


def alike(hands: Array) -> tuple[Array, Array]:
    """The first row with each different hand, and for every row the place of its hand among those."""
    _, first, groups = np.unique(hands @ _DIGITS, return_index=True, return_inverse=True)
    return first, groups


def total(numbers: Array) -> float:
    """A sum from left to right, which is the same on every processor."""
    return float(np.cumsum(numbers)[-1]) if len(numbers) else 0.0
