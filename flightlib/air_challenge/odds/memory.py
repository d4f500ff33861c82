"""The hidden cards, judged from all that one seat has seen: what each rival played, and what it kept.

A rival who ends its turn with room to move has no arrows that would pay, and a card that it never plays
stays in its hand. The guesses at each hand follow every step by Bayes' rule.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from ...core.cards import Counts, Hand, Reshuffle, put
from ...core.exactness import require_standard
from ...core.game import Step
from ...core.match import Match
from ...core.validate import whole
from ...probability.estimate import Estimate, Z
from ..bots import planner
from ..rules import Rules
from ..rules.airport import TAKING_A_CARD, Phase, State, View
from ..rules.cards import ACTION_CARDS, ANSWER, ARROWS, CARDS, EMERGENCY, PASS, Action, kinds_of
from ..rules.play import decider
from .guesses import MOST_DEALS, Array, Deals, Guesses, Unseen, alike, dealt, fitted, total
from .hidden import draw_chance

WHIM = 0.05
"""Assumed: a rival takes any legal action at random this often, and otherwise plays as the planner does."""

# A subclass may change these: the first three are read, and the others do not move an action card.
_FOLLOWS = ("deck", "answer_chance", "actions", "aircraft_deck", "winners")
_MOST_THAT_MATTER = np.array([99 if card in ARROWS else 1 for card in CARDS], dtype=np.int8)
"""Unless it must discard, the planner plays alike with one permit, Diversion or Emergency, or with more."""
_UNUSED = Random(0)  # the planner leaves only its answers to chance


def emergency_estimate(match: Match, seat: int | None, rival: int) -> float:
    """The chance that a rival holds Emergency, judged from all that a seat has seen so far.

    It is an estimate, which assumes that rivals mostly play as the planner does.

    Args:
        match: A game of Air Challenge, as far as it has gone.
        seat: The seat that asks, from 0, or None for an onlooker.
        rival: The seat asked about.

    >>> round(emergency_estimate(Match(Rules(), seed=1), seat=0, rival=1), 2)
    0.39
    """
    if not isinstance(match, Match) or not isinstance(match.rules, Rules):
        raise ValueError("This estimate needs a Match of Air Challenge.")
    rules = match.rules
    if seat is not None:
        seat = whole("seat", seat, 0, rules.players - 1)
    rival = whole("rival", rival, 0, rules.players - 1)
    states = match.states
    memory = CardMemory(rules, rules.view(states[0], seat))
    for before, step, after in zip(states, match.steps, states[1:], strict=False):
        memory = memory.after(seen(before, step), rules.view(after, seat))
    return memory.holds_emergency(rival).value


def seen(state: State, step: Step) -> Step:
    """Every step is public but a drawn card, which its owner sees in its next view."""
    return None if state.airport.phase in TAKING_A_CARD else step


class CardMemory:
    """All that one seat has seen. Nothing is worked out until it is asked for."""

    def __init__(self, rules: Rules, view: View, earlier: "CardMemory | None" = None, step: Step = None):
        self.rules = rules
        self.view = view
        self._earlier = earlier
        self._step = step
        self._known: _Beliefs | None = None

    def after(self, step: Step, view: View) -> "CardMemory":
        return CardMemory(self.rules, view, self, step)

    def imagine(self, rng: Random) -> State:
        """A whole state that fits all that the seat has seen, the likelier ones more often."""
        states, running_total = self._states
        return states[bisect(running_total, rng.random() * running_total[-1], hi=len(states) - 1)]

    def holds_emergency(self, rival: int) -> Estimate:
        return self._estimate(lambda state: EMERGENCY in state.hands[rival])

    def next_draw_has(self, cards: Sequence[str]) -> Estimate:
        """Once a guess has fixed the pile, all that matters is how many of its cards are wanted."""
        places = {CARDS.index(kind) for name in cards for kind in kinds_of(name)}
        by_wanted: dict[int, Fraction] = {}

        def chance(guess: State) -> Fraction:
            wanted = sum(guess.pile[place] for place in places)
            if wanted not in by_wanted:
                # A view whose pile can hold only the guess's cards has that very pile.
                by_wanted[wanted] = draw_chance(self.rules, self.view._replace(reshuffled=guess.pile), cards)
            return by_wanted[wanted]

        return self._estimate(chance)

    def _estimate(self, chance: Callable[[State], bool | Fraction]) -> Estimate:
        """The mean of a chance over the guesses. Its interval allows for their being only a sample."""
        require_standard(self.rules, "a hidden hand", follows=_FOLLOWS)
        weights = self._beliefs.deals.weights
        chances = np.array([chance(state) for state in self._states[0]], dtype=float)
        mean = total(weights * chances) / total(weights)
        half = Z * (total(weights * (chances - mean) ** 2) / MOST_DEALS) ** 0.5
        return Estimate(mean, max(0.0, mean - half), min(1.0, mean + half), MOST_DEALS)

    def __getstate__(self) -> dict[str, Any]:
        """The beliefs stand in for the history, which is too deep to pickle."""
        return vars(CardMemory(self.rules, self.view)) | {"_known": self._beliefs}

    @property
    def _beliefs(self) -> "_Beliefs":
        waiting = []
        memory = self
        while memory._known is None and memory._earlier is not None:
            waiting.append(memory)
            memory = memory._earlier
        beliefs = memory._known = memory._known or _at_random(self.rules, memory.view)
        for memory in reversed(waiting):
            beliefs = memory._known = beliefs.after(memory._step, memory.view)
        return beliefs

    @cached_property
    def _states(self) -> tuple[list[State], list[float]]:
        view = self.view
        deals = self._beliefs.deals
        piles = self._beliefs.unseen.cards - deals.hands.sum(axis=1)
        reshuffle = None
        if view.reshuffled is not None:
            reshuffle = Reshuffle(view.reshuffled, (view.reshuffled,) * len(view.held))
        states = []
        for counts, pile in zip(deals.hands.tolist(), piles.tolist(), strict=True):
            hands = [_hand(hand) for hand in counts]
            if view.seat is not None:
                hands.insert(view.seat, view.hand)
            states.append(State(view.airport, tuple(hands), tuple(pile), reshuffle))
        return states, np.cumsum(deals.weights).tolist()


@dataclass(frozen=True)
class _Beliefs:
    """The guesses at each rival's hand, at one moment."""

    rules: Rules
    view: View
    deck: Counts
    shares: Array
    """Of each kind in the endless deck that stands in for the pile. They change only at a reshuffle."""
    rivals: tuple[Guesses, ...]

    @cached_property
    def unseen(self) -> Unseen:
        view = self.view
        cards = _unseen_cards(self.deck, view)
        most_in_pile = cards if view.reshuffled is None else np.array(view.reshuffled)
        if most_in_pile.sum() == view.pile:
            return Unseen(cards, most_in_pile, most_in_pile)
        return Unseen(cards, view.pile * self.shares, most_in_pile)

    @cached_property
    def deals(self) -> Deals:
        deals = fitted(self.rivals, self.unseen)
        return deals if len(deals.weights) else _random_deals(self.deck, self.view)

    def after(self, step: Step, view: View) -> "_Beliefs":
        """If no guess can explain the step, the guessing starts again."""
        before = self.view
        beliefs = replace(self, view=view)
        for place, seat in enumerate(_rivals(view)):
            guesses = self.rivals[place]
            if before.airport.phase in TAKING_A_CARD and view.held[seat] > before.held[seat]:
                guesses = guesses.after_draw(self.shares)
                guesses = guesses.thinned(beliefs.fits(guesses, place))
            elif isinstance(step, Action) and seat == decider(before.airport):
                guesses = _after_action(self.rules, before, guesses, step)
            if not len(guesses.hands) or guesses.hands[0].sum() != view.held[seat]:
                return _at_random(self.rules, view)
            beliefs = replace(beliefs, rivals=put(beliefs.rivals, place, guesses))
        drawn = 1 if before.airport.phase in TAKING_A_CARD else 0
        if view.pile > before.pile - drawn:  # the discards have been reshuffled
            return _from_deals(self.rules, view, self.deck, beliefs.deals)
        return beliefs

    def fits(self, guesses: Guesses, place: int) -> Array:
        others = [other.mean for number, other in enumerate(self.rivals) if number != place]
        return self.unseen.fits(guesses.hands, others)


def _after_action(rules: Rules, view: View, guesses: Guesses, action: Action) -> Guesses:
    spent = np.array([action.cards.count(card) for card in CARDS], dtype=np.int8)
    guesses = guesses.weighted((guesses.hands - spent).min(axis=1) >= 0)
    hands = guesses.hands
    first, groups = alike(
        hands if view.airport.phase is Phase.DISCARD else np.minimum(hands, _MOST_THAT_MATTER)
    )
    likelihoods = [_chance_of_action(rules, view, _hand(counts), action) for counts in hands[first].tolist()]
    return Guesses(hands - spent, guesses.weights).weighted(np.array(likelihoods)[groups])


def _chance_of_action(rules: Rules, view: View, hand: Hand, action: Action) -> float:
    """The chance that the rival who must decide takes this action, if it holds this hand."""
    airport = view.airport
    seat = decider(airport)
    hands: tuple[Hand, ...] = ((),) * len(view.held)
    actions = rules.actions(State(airport, put(hands, seat, hand), ACTION_CARDS.empty))
    if not actions:
        return 0.0
    if ANSWER in actions and PASS in actions:
        answers = float(rules.answer_chance(airport.plane(*airport.threatened).stars))
        as_planned = answers if action == ANSWER else 1 - answers
    else:
        own_view = View(airport, seat, hand, view.held, view.pile)
        as_planned = planner(rules, own_view, actions, _UNUSED) == action
    return (1 - WHIM) * as_planned + WHIM / len(actions)


def _at_random(rules: Rules, view: View) -> _Beliefs:
    """With no history, each unseen card is as likely to be in one hidden place as in another."""
    start = rules.start()
    deck = ACTION_CARDS.add(start.pile, sum(start.hands, ()))
    if view.reshuffled is not None:
        return _from_deals(rules, view, deck, _random_deals(deck, view))
    cards = _unseen_cards(deck, view)
    shares = cards / max(1, cards.sum())
    rivals = tuple(dealt(view.held[seat], shares) for seat in _rivals(view))
    return _Beliefs(rules, view, deck, shares, rivals)


def _from_deals(rules: Rules, view: View, deck: Counts, deals: Deals) -> _Beliefs:
    """Beliefs with an endless deck like the present pile, which fit together as these deals do."""
    pile = _unseen_cards(deck, view)
    if view.reshuffled is not None:
        pile = np.minimum(pile, view.reshuffled)
    rivals = tuple(deals.of_rival(place) for place in range(len(_rivals(view))))
    beliefs = _Beliefs(rules, view, deck, pile / max(1, pile.sum()), rivals)
    # The deals allow for the other cards already, and `fitted` would do so a second time.
    rivals = tuple(guesses.weighted(1 / beliefs.fits(guesses, place)) for place, guesses in enumerate(rivals))
    return replace(beliefs, rivals=rivals)


def _random_deals(deck: Counts, view: View) -> Deals:
    """A fixed sample of deals, so that the same view always gets the same answer."""
    rng = Random(0)
    rivals = _rivals(view)
    cards = tuple(number - gone for number, gone in zip(deck, view.airport.discards, strict=True))
    known = [view.hand if seat == view.seat else () for seat in range(len(view.held))]
    hands = []
    for _ in range(MOST_DEALS):
        deal = ACTION_CARDS.deal_unseen(cards, known, view.held, view.reshuffled, rng)
        hands.append([[deal.hands[seat].count(card) for card in CARDS] for seat in rivals])
    return Deals(np.array(hands, dtype=np.int8), np.full(MOST_DEALS, 1 / MOST_DEALS))


def _unseen_cards(deck: Counts, view: View) -> Array:
    unseen: Array = np.subtract(deck, ACTION_CARDS.add(view.airport.discards, view.hand))
    if unseen.min() < 0 or unseen.sum() != view.pile + sum(view.held) - len(view.hand):
        raise ValueError(
            "These rules add cards to the game or take them out, so the coach cannot guess the hidden ones. "
            "Give them a method imagine(self, view, rng) that returns a whole state to fit the view."
        )
    return unseen


def _rivals(view: View) -> list[int]:
    return [seat for seat in range(len(view.held)) if seat != view.seat]


def _hand(counts: Sequence[int]) -> Hand:
    return tuple(ACTION_CARDS.cards_of(counts))
