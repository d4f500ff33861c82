"""Exact odds for Aeronautika, as Fractions.

A dealt sample of cards is a model of a flight, and no more: a real pilot chooses which cards to play.
"""

from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np

from ...core.stats.distribution import Distribution
from ...core.text import quote, suggestion
from ...core.validate import switch, whole
from ..rules import Rules
from ..rules.cards import CARDS, GROUPS, KIND_OF
from ..rules.fields import least_litres
from ..rules.legal import MOST_SWAPPED
from ..rules.routes import NEVER, routes
from ..rules.sky import View


def _at_least_one(wanted: int, size: int, drawn: int) -> Fraction:
    drawn = min(drawn, size)
    return 1 - Fraction(comb(size - wanted, drawn), comb(size, drawn))


def can_take_off(rules: Rules, delays: int = 0) -> Fraction:
    """The chance of holding a card that climbs, after that many of the largest swaps.

    A reshuffle is not allowed for.
    """
    seen = rules.hand + whole("delays", delays, 0) * min(rules.hand, MOST_SWAPPED)
    return _at_least_one(
        sum(rules.deck[card] for card in GROUPS["any climb"]), sum(rules.deck.values()), seen
    )


def card_within(rules: Rules, card: str, turns: int, view: View | None = None) -> Fraction:
    """The chance of drawing a card or kind of card within that many turns, at one card a turn.

    With no `view`, your opening hand has none. With one, the draws come at random from that seat's unseen
    cards. A reshuffle is not allowed for.
    """
    if not isinstance(card, str) or card not in GROUPS:
        raise ValueError(f"There is no card {quote(card)}. {suggestion(card, GROUPS)}")
    unseen = Counter(rules.deck)
    if view is not None:
        unseen -= Counter(dict(zip(CARDS, view.sky.discards, strict=True)))
        unseen -= Counter([*view.hand, *(pilot.gull for pilot in view.sky.pilots)])
    wanted = sum(unseen[name] for name in GROUPS[card])
    size = max(wanted, unseen.total() - rules.hand * (view is None))
    return _at_least_one(wanted, size, whole("turns", turns, 0))


def fuel_used(rules: Rules, cards: int, replace: bool = False) -> Distribution:
    """The litres for that many movement cards at normal altitude, dealt without replacement or with it."""
    prices: Counter[int] = Counter()
    for card, litres in rules.prices:
        prices[litres] += rules.deck[card]
    replace = switch("replace", replace)
    cards = whole("cards", cards, 0, 100 if replace else prices.total())
    # ways[n, litres] counts the choices of n cards from the prices so far, in Python's unbounded integers.
    ways = np.zeros((cards + 1, cards * max(prices) + 1), dtype=object)
    ways[0, 0] = 1
    for litres, number in prices.items():
        before, ways = ways, np.zeros_like(ways)
        for taken in range(cards + 1 if replace else min(cards, number) + 1):
            rows = range(taken, cards + 1)
            choices = [comb(n, taken) * number**taken if replace else comb(number, taken) for n in rows]
            shifted = before[: len(rows), : ways.shape[1] - taken * litres]
            ways[taken:, taken * litres :] += np.array(choices, dtype=object)[:, None] * shifted
    return Distribution(dict(enumerate(ways[cards])))


def cheapest_flight(rules: Rules) -> int:
    """A bound on the litres for any lone flight: the ideal card and a Reserve are at hand on every turn."""
    return least_litres(rules.channel, rules.prices, rules.reserves > 0)


def shortest_flight(rules: Rules, full_speed: bool = False) -> int:
    """The fewest cards that can make a flight, by single steps or with Full speed too."""
    net, full_speed = routes(rules.channel), switch("full_speed", full_speed)
    costs = {
        card: np.ones(net.size + 1) for card, _ in rules.prices if full_speed or KIND_OF[card] != "Full speed"
    }
    if (cards := net.least(costs, net.home, wait=0)[net.start]) >= NEVER:
        raise ValueError("With this deck, no flight is possible without Full speed.")
    return int(cards)
