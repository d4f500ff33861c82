"""Exact odds for Air Challenge, as Fractions.

The odds during play use one seat's view alone. They assume that each card which that seat has not seen is as
likely to be in one hidden place as in another, except for what letting a Diversion pass has shown.
"""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from ...core.stats.distribution import Distribution, Number
from ...core.text import quote, suggestion
from ...core.validate import whole
from ..rules import Rules
from ..rules.airport import View
from ..rules.cards import ARROWS, CARDS, EMERGENCY, GROUPS, PERMITS


def card_count(rules: Rules, card: str, cards: int | None = None) -> Distribution:
    """How many of a kind are among the first `cards` dealt (by default, a hand)."""
    size, wanted = sum(rules.deck.values()), sum(rules.deck[kind] for kind in _kinds(card))
    dealt = whole("cards", rules.hand if cards is None else cards, 0, size)
    return Distribution({k: comb(wanted, k) * comb(size - wanted, dealt - k) for k in range(dealt + 1)})


def permit_wait(rules: Rules) -> Distribution:
    """How many cards you take from a shuffled deck, up to and including the first permit."""
    size, permits = sum(rules.deck.values()), rules.take_off_permits + rules.landing_permits
    return Distribution({k: comb(size - k, permits - 1) for k in range(1, size - permits + 2)})


def opening_flight(rules: Rules, stars: int) -> Fraction:
    """The chance that the dealt hand can play a permit and pay for one move, within one turn's actions."""
    stars, permits = whole("stars", stars, 1, 3), sum(rules.deck[permit] for permit in PERMITS)
    size, arrow_counts = sum(rules.deck.values()), [rules.deck[card] for card in ARROWS]
    rest, hands = size - sum(arrow_counts), 0
    for held in itertools.product(range(rules.hand + 1), repeat=len(ARROWS)):
        largest_first = [3] * held[2] + [2] * held[1] + [1] * held[0]
        if (others := rules.hand - sum(held)) > 0 and sum(largest_first[: rules.actions - 1]) >= stars:
            with_a_permit = comb(rest, others) - comb(rest - permits, others)
            hands += math.prod(map(comb, arrow_counts, held)) * with_a_permit
    return Fraction(hands, comb(size, rules.hand))


def after_pass(rules: Rules, before: Number, stars: int) -> Number:
    """Bayes' rule: the chance that the planner holds Emergency, once it has let this aircraft be diverted."""
    if not 0 <= before <= 1:
        raise ValueError(f"before must be a chance from 0 to 1, not {quote(before)}.")
    holds_and_passes = before * (1 - rules.answer_chance(whole("stars", stars, 1, 3)))
    if not (passes := holds_and_passes + (1 - before)):
        raise ValueError("A player who is sure to hold Emergency, and sure to play it, never passes.")
    return holds_and_passes / passes


def unseen(rules: Rules, view: View) -> dict[str, int]:
    """The cards in the draw pile and the other hands, by kind."""
    if not isinstance(view, View):
        raise ValueError("These odds need one seat's view: use rules.view(state, seat).")
    discards = dict(zip(CARDS, view.airport.discards, strict=True))
    return {card: number - discards[card] - view.hand.count(card) for card, number in rules.deck.items()}


def holds_emergency(rules: Rules, view: View, seat: int) -> Fraction:
    """The chance that a seat holds at least one Emergency."""
    piles = _emergencies_in_pile(rules, view)
    if whole("seat", seat, 0, rules.players - 1) == view.seat:
        return Fraction(EMERGENCY in view.hand)
    weigh = any(piles)
    total = piles if weigh else _emergencies_in_pile(rules, view, weigh=False)
    return 1 - Fraction(sum(_emergencies_in_pile(rules, view, seat, weigh)), sum(total))


def draw_chance(rules: Rules, view: View, cards: str | Sequence[str], draws: int | None = None) -> Fraction:
    """The chance that the next `draws` cards (by default, a turn's) include one of these kinds."""
    kinds = {kind for card in ([cards] if isinstance(cards, str) else cards) for kind in _kinds(card)}
    hidden, draws = unseen(rules, view), whole("draws", rules.draw if draws is None else draws, 0)
    taken, others = min(draws, view.pile), sum(hidden.values()) - hidden[EMERGENCY]
    useless = others - sum(hidden[kind] for kind in kinds - {EMERGENCY})
    piles = _emergencies_in_pile(rules, view)
    piles, miss = piles if any(piles) else _emergencies_in_pile(rules, view, weigh=False), Fraction(0)
    for in_pile, weight in enumerate(piles):
        for drawn in range(1 if EMERGENCY in kinds else taken + 1):
            if ways := weight and comb(in_pile, drawn) * comb(view.pile - in_pile, taken - drawn):
                none_wanted = Fraction(comb(useless, taken - drawn), comb(others, taken - drawn))
                miss += weight * Fraction(ways, comb(view.pile, taken)) * none_wanted
    # Any further cards come from the discards, reshuffled as they stand.
    discards = dict(zip(CARDS, view.airport.discards, strict=True))
    later = min(draws - taken, size := sum(discards.values()))
    return 1 - miss / sum(piles) * Fraction(
        comb(size - sum(discards[kind] for kind in kinds), later), comb(size, later)
    )


def _kinds(card: str) -> tuple[str, ...]:
    if str(card).lower() not in GROUPS:
        raise ValueError(f"There is no card {quote(card)}. {suggestion(card, GROUPS)}")
    return GROUPS[card.lower()]


def _emergencies_in_pile(
    rules: Rules, view: View, lacking: int | None = None, weigh: bool = True
) -> list[Fraction]:
    """A weight for each number of Emergencies in the pile, counting only deals in which `lacking` has none.

    It counts the ways to place the unseen Emergencies, each times the chance of the passes seen. If a person
    has done what the planner never would, every weight is 0, and callers ask again without `weigh`.
    """
    hidden = unseen(rules, view)[EMERGENCY]
    in_hands = [Fraction(1)] + [Fraction(0)] * hidden
    for seat, size in enumerate(view.held):
        if seat not in (view.seat, lacking):
            passes = view.airport.passes[seat] if weigh else ()
            ways = [Fraction(1)] + [Fraction(0)] * hidden
            # A hand runs from its oldest card. A pass bears on those held since, so the first Emergency
            # decides.
            for first in range(size):
                chance = math.prod(1 - rules.answer_chance(p.stars) for p in passes if first < p.cards)
                for number in range(1, min(hidden, size - first) + 1):
                    ways[number] += chance * comb(size - first - 1, number - 1)
            in_hands = [
                sum((in_hands[n - k] * ways[k] for k in range(min(n, size) + 1)), Fraction(0))
                for n in range(hidden + 1)
            ]
    return [comb(view.pile, number) * in_hands[hidden - number] for number in range(hidden + 1)]
