"""How much fuel the rest of a flight is likely to take, from every pose and altitude."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ...core.memo import last_answer
from ..rules import Rules
from ..rules.cards import WAYS
from ..rules.channel import Channel
from ..rules.routes import NEVER, routes

# Tuned by simulation on the standard deck.
_SWEEPS = 10
_TOLL = 1.04  # litres for each card flown
_WAIT = 0.4  # litres for a turn on which no card suits


class Offer(NamedTuple):
    """A card's litres from some node, and those plus the litres to go after its best way."""

    litres: float
    in_all: float


class Plan:
    """The litres that a typical run of cards needs from each node to a landing."""

    def __init__(
        self, chart: Channel, prices: tuple[tuple[str, int], ...], counts: tuple[int, ...], anywhere: bool
    ) -> None:
        net = routes(chart)
        self.net = net
        self._costs = {card: net.litres(card, litres) for card, litres in prices}
        # Start from the best route with a toll on each card, and then allow for which cards are common.
        tolled = {card: cost + _TOLL for card, cost in self._costs.items()}
        value = net.least(tolled, net.landed if anywhere else net.home)
        flying = (value < NEVER) & ~net.landed
        shares = np.array(counts)[:, None] / (sum(counts) * 5 // 4)
        for _ in range(_SWEEPS):
            # The pilot takes the best of three fresh cards, or else pays for an exchange.
            waiting = value[flying] + _WAIT
            offers = np.minimum(net.offers(value, self._costs)[:, flying], waiting)
            # numpy's default sort and its `**` both depend on the processor, and a seeded game must not.
            order = offers.argsort(axis=0, kind="stable")
            missed_once = (1 - shares[order, 0].cumsum(axis=0)).clip(0)
            missed = missed_once * missed_once * missed_once
            is_best = -np.diff(missed, axis=0, prepend=1)
            value[flying] = (is_best * np.take_along_axis(offers, order, 0)).sum(axis=0) + missed[
                -1
            ] * waiting
        self.to_go: tuple[float, ...] = tuple(value.tolist())
        self.offers = cache(self._offers)
        self.ends = cache(self._ends)

    def _offers(self, node: int) -> dict[str, Offer]:
        offers = {}
        for card, cost in self._costs.items():
            litres = float(cost[node])
            offers[card] = Offer(
                litres, litres + min(self.to_go[end] for end in self.ends(node, card).values())
            )
        return offers

    def _ends(self, node: int, card: str) -> dict[str, int]:
        """The node that each way of flying a card leads to."""
        return dict(zip(WAYS[card], self.net.moves(card)[:, node].tolist(), strict=True))


_plans = lru_cache(maxsize=32)(Plan)


@last_answer
def plan_for(rules: Rules, anywhere: bool) -> Plan:
    """The plan for landing in London, or for landing anywhere."""
    deck = rules.deck
    return _plans(rules.channel, rules.prices, tuple(deck[card] for card, _ in rules.prices), anywhere)
