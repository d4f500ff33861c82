"""What a seat remembers of its rivals' hands, and how it deals the hidden cards to fit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from ...core.cards import Hand, put, with_card, without
from ...core.game import Step
from ..rules import Rules
from ..rules.cards import CARDS, PACK, Action
from ..rules.legal import decider
from ..rules.sky import Phase, State, View
from .clues import likelihoods

_EVEN = dict.fromkeys(CARDS, 1.0)
_SWAPS = 20  # tried for each hidden card in a hand


class Guess(NamedTuple):
    """What is known of one hand."""

    known: Hand = ()
    """The cards that a trade has shown to be in it."""
    weights: Mapping[str, float] = _EVEN
    """How much likelier each card is to be one of the others than to lie in a given place in the pile."""

    def having_shown(self, card: str) -> "Guess":
        """A card that is shown may be one that was known already."""
        return self if card in self.known else self._replace(known=with_card(self.known, card))

    def having_played(self, cards: Hand) -> "Guess":
        left = Counter(self.known) - Counter(cards)
        return self._replace(known=tuple(sorted(left.elements())))


@dataclass(frozen=True)
class HandMemory:
    """A seat's view, and its guess at each hand. Unless it `watches` the play, it goes by the view alone."""

    rules: Rules
    view: View
    guesses: tuple[Guess, ...]
    watches: bool

    def after(self, step: Step, view: View) -> "HandMemory":
        guesses = self._guesses_after(step) if self.watches else self.guesses
        if not self.view.pile and view.pile:
            # A reshuffle shows which cards the rivals hold between them, which is better than any weights.
            guesses = tuple(Guess(guess.known) for guess in guesses)
        guesses = tuple(guess if held else Guess() for guess, held in zip(guesses, view.held, strict=True))
        return replace(self, view=view, guesses=guesses)

    def imagine(self, rng: Random) -> State:
        view = self.view
        known = self._known
        deal = PACK.deal_unseen(self._in_play, known, view.held, view.reshuffled, rng)
        hands, pile = deal.hands, deal.pile
        if any(guess.weights != _EVEN for guess in self.guesses):
            hidden = [list(without(hand, shown)) for hand, shown in zip(hands, known, strict=True)]
            in_pile = PACK.cards_of(pile)
            _swap_about(hidden, in_pile, [guess.weights for guess in self.guesses], self._surely_held, rng)
            hands = tuple(tuple(sorted([*shown, *rest])) for shown, rest in zip(known, hidden, strict=True))
            pile = PACK.add(PACK.empty, in_pile)
        offer = view.offer
        if view.sky.phase is Phase.TRADE and not offer:
            offer = rng.choice(hands[view.sky.pilot])
        return State(view.sky, hands, pile, offer, deal.reshuffle)

    def _guesses_after(self, step: Step) -> tuple[Guess, ...]:
        sky = self.view.sky
        if sky.drawing is not None:
            return self._with(sky.drawing, self._after_a_draw(sky.drawing))
        seat = decider(sky)
        guess = self.guesses[seat]
        if sky.phase is Phase.BLIND_PICK:
            return self._with(seat, guess.having_played((step,)))
        if not isinstance(step, Action) or step.kind == "offer":
            return self.guesses
        if sky.phase is Phase.TRADE:
            return self._after_a_trade(step)
        if seat == self.view.seat:
            return self.guesses
        weights = dict(guess.weights)
        for card, likelihood in likelihoods(self.rules, sky, step).items():
            weights[card] *= likelihood
        return self._with(seat, guess.having_played(step.cards)._replace(weights=weights))

    def _with(self, seat: int, guess: Guess) -> tuple[Guess, ...]:
        return self.guesses if seat == self.view.seat else put(self.guesses, seat, guess)

    def _after_a_draw(self, seat: int) -> Guess:
        """The new card may be anything, so the weights become an average of the old cards' and its own."""
        guess = self.guesses[seat]
        if guess.weights == _EVEN:
            return guess
        old = self.view.held[seat] - len(guess.known)
        unseen = self._unseen
        usual = sum(guess.weights[card] * number for card, number in unseen.items()) / unseen.total()
        weights = {card: (old * weight / usual + 1) / (old + 1) for card, weight in guess.weights.items()}
        return guess._replace(weights=weights)

    def _after_a_trade(self, answer: Action) -> tuple[Guess, ...]:
        view = self.view
        offerer, asked = view.sky.pilot, view.sky.asked
        if answer.kind != "give":
            if not view.offer:
                return self.guesses
            return self._with(offerer, self.guesses[offerer].having_shown(view.offer))
        if view.seat == offerer:
            return self._with(asked, _traded(self.guesses[asked], answer.card, view.offer))
        if view.seat == asked:
            return self._with(offerer, _traded(self.guesses[offerer], view.offer, answer.card))
        # Two rivals have traded in secret, so a card that was known may have changed hands.
        guesses = put(self.guesses, offerer, self.guesses[offerer]._replace(known=()))
        return put(guesses, asked, guesses[asked]._replace(known=()))

    @cached_property
    def _known(self) -> tuple[Hand, ...]:
        view = self.view
        guesses = self.guesses
        if shown := view.sky.blind_card or view.offer:
            guesses = put(guesses, view.sky.pilot, guesses[view.sky.pilot].having_shown(shown))
        return tuple(view.hand if seat == view.seat else guess.known for seat, guess in enumerate(guesses))

    @cached_property
    def _in_play(self) -> tuple[int, ...]:
        """The cards in the hands and the pile."""
        sky = self.view.sky
        face_up = PACK.add(sky.discards, [pilot.gull for pilot in sky.pilots if pilot.gull])
        deck = PACK.pile_of(self.rules.deck)
        return tuple(number - gone for number, gone in zip(deck, face_up, strict=True))

    @cached_property
    def _unseen(self) -> Counter[str]:
        unseen = Counter(PACK.by_kind(self._in_play))
        for hand in self._known:
            unseen.subtract(hand)
        return unseen

    @cached_property
    def _surely_held(self) -> Counter[str]:
        """The unseen cards that did not go into the reshuffled pile."""
        return self._unseen - Counter(PACK.could_be_in_pile(self._unseen, self.view.reshuffled))


def _traded(guess: Guess, gave: str, got: str) -> Guess:
    return guess._replace(known=with_card(guess.having_played((gave,)).known, got))


def _swap_about(
    hands: list[list[str]],
    pile: list[str],
    weights: Sequence[Mapping[str, float]],
    surely_held: Counter[str],
    rng: Random,
) -> None:
    """Swap cards at random, always if that fits the weights better and else with the chance of their ratio.

    This is Metropolis's method. It makes each deal about as likely as the product of its cards' weights.
    """
    owners = [seat for seat, hand in enumerate(hands) for _ in hand]
    held = len(owners)
    weight_at = [weights[seat] for seat in owners] + [_EVEN] * len(pile)
    cards = [card for hand in hands for card in hand] + pile
    stays_out = [False] * len(cards)
    for card in surely_held.elements():
        stays_out[next(at for at in range(held) if cards[at] == card and not stays_out[at])] = True
    random = rng.random
    for here in list(range(held)) * _SWAPS:
        there = int(random() * len(cards))
        if stays_out[here] and there >= held:
            continue
        first, second = cards[here], cards[there]
        before = weight_at[here][first] * weight_at[there][second]
        if random() * before < weight_at[here][second] * weight_at[there][first]:
            cards[here], cards[there] = second, first
            stays_out[here], stays_out[there] = stays_out[there], stays_out[here]
    for hand in hands:
        hand[:], cards = cards[: len(hand)], cards[len(hand) :]
    pile[:] = cards
