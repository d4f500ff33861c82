"""How much fuel the rest of a flight is likely to take, from every pose and altitude."""

import itertools
from array import array
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial

import numpy as np

from ...core.memo import for_rules
from ..rules import Rules
from ..rules.cards import GULLS, KIND_OF, OKAY, RESERVE, WAYS
from ..rules.channel import GROUND, LOW, Channel
from ..rules.routes import LEVELS, NEVER, routes
from ..rules.sky import Pilot

# Tuned by simulation on the standard deck.
_SWEEPS = 10
_TOLL = 1.04  # litres for each card flown
_WAIT = 0.4  # litres for a turn on which no card suits
_SHORTFALL = 3  # below the fuel needed for London, at which a field will do


Next = tuple[int, float, Sequence[float]]
"""A card as the next to be flown: its column in `Plan.in_all`, its worth, and its litres by level."""

_numbers = itertools.count()
COLUMNS = {card: {way: next(_numbers) for way in ways} for card, ways in WAYS.items()}
"""Where each way of flying each card stands in a row of `Plan.ends`."""


class Plan:
    """The litres that a typical run of cards needs from each node to a landing."""

    def __init__(
        self, chart: Channel, prices: tuple[tuple[str, int], ...], counts: tuple[int, ...], anywhere: bool
    ) -> None:
        net = routes(chart)
        self.net = net
        self.nowhere = net.size
        self.landings = frozenset(np.flatnonzero(net.landed).tolist())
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
        # Arrays take far less memory than lists of floats, and so are quicker to look things up in.
        self.to_go: Sequence[float] = array("d", value.tolist())
        self.waiting = array("i", net.waiting.tolist())
        ends = np.concatenate([net.moves(card) for card in WAYS])
        self.ends: Sequence[Sequence[int]] = [array("i", row) for row in ends.T.tolist()]
        """A row for each node: the nodes that the flights from it lead to."""
        offers = net.offers(value, self._costs)
        self.in_all: Sequence[Sequence[float]] = [array("d", row) for row in offers.T.tolist()]
        """A row for each node: each card's litres, plus those to go after its best way."""

    def as_next(self, worth: Mapping[str, float]) -> dict[str, Next]:
        """Each movement card of the deck."""
        costs = enumerate(self._costs.items())
        return {card: (column, worth[card], cost[:LEVELS].tolist()) for column, (card, cost) in costs}

    def litres_to_go(self, flier: Pilot) -> float:
        return self.to_go[self.net.node(flier.pose, flier.altitude)]

    def offers(self, flier: Pilot) -> dict[str, float]:
        """For each card, the litres to go if it is the next to be flown."""
        node = self.net.node(flier.pose, flier.altitude)
        return dict(zip(self._costs, self.in_all[node], strict=True))


_plans = lru_cache(maxsize=32)(Plan)


class Planner:
    """What `pilot` works out once for a set of rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.to_london = self._plan(anywhere=False)
        self._worths = cache(partial(_worths, rules))
        self._cards = cache(self._cards_at)

    def worths(self, flier: Pilot) -> Mapping[str, float]:
        """The litres that holding each card is likely to save this pilot."""
        return self._worths(flier.pose.rounded, flier.altitude)

    def bearings(self, flier: Pilot) -> tuple[Plan, int, Mapping[str, float], Mapping[str, Next]]:
        """A pilot's plan and node, and each card's worth and use as the next to be flown."""
        plan = self.to_london
        node = plan.net.node(flier.pose, flier.altitude)
        if flier.fuel < plan.to_go[node] - _SHORTFALL:
            plan = self.to_any_landing
        worth, nexts = self._cards(plan, flier.pose.rounded, flier.altitude)
        return plan, node, worth, nexts

    def _cards_at(
        self, plan: Plan, homeward: bool, altitude: int
    ) -> tuple[Mapping[str, float], Mapping[str, Next]]:
        worth = self._worths(homeward, altitude)
        return worth, plan.as_next(worth)

    @cached_property
    def to_any_landing(self) -> Plan:
        return self._plan(anywhere=True)

    def plan(self, flier: Pilot) -> Plan:
        """For London, or for any field if the fuel is short."""
        return self.bearings(flier)[0]

    def _plan(self, anywhere: bool) -> Plan:
        rules = self._rules
        deck = rules.deck
        return _plans(rules.channel, rules.prices, tuple(deck[card] for card, _ in rules.prices), anywhere)


planner_for = for_rules(Planner)


def _worths(rules: Rules, homeward: bool, altitude: int) -> Mapping[str, float]:
    worth = dict.fromkeys([*KIND_OF, *GULLS, *OKAY.values()], 0.0)
    worth[RESERVE] = 0.95
    for card, kind in KIND_OF.items():
        saving = max(0.0, 0.17 + 0.91 * (1 - rules.litres(card)))
        if kind in ("Constant", "Tailwind", "Headwind"):
            worth[card] = saving if "G" in card.split()[-1] else saving * 0.6
        elif kind == "Gust":
            worth[card] = saving * 0.31
        elif kind == "Down" and altitude > LOW:
            worth[card] = 0.49
        elif kind == "Down" and homeward:
            worth[card] = 0.49 * 0.4
        elif kind == "Up" and altitude == GROUND:
            worth[card] = 0.3
    return worth
