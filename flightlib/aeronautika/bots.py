"""Bots for Aeronautika. They see only their own seat's view."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter
from random import Random

import numpy as np

from ..core.bots import Bot, random
from ..core.cards import without
from ..core.memo import last_answer
from .rules import Rules
from .rules.cards import BLIND, BREAK, GULLS, KIND_OF, LEAK, OKAY, PASS, RESERVE, WAYS, Action, Hand
from .rules.channel import FOURTH, GROUND, LOW, Channel
from .rules.legal import FEWEST_SWAPPED, MOST_SWAPPED, is_delay, options
from .rules.routes import NEVER, routes
from .rules.sky import Phase, View, flight

__all__ = ["pilot", "random"]

# Tuned by simulation on the standard deck.
_SWEEPS = 10
# In litres:
_TOLL = 1.04  # for each card flown
_WAIT = 0.4  # a turn on which none of them suits
_STRANDED = 0.36  # having no known card to follow with
_DRAW = 0.18  # the worth of an unknown card
_HURRY = 0.09  # the turn lost to a swap
_SHORTFALL = 3  # below the fuel needed for London, at which a field will do


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    return [pilot]


class _Plan:
    """The litres that a typical run of cards needs from each node to a landing."""

    def __init__(
        self,
        chart: Channel,
        prices: tuple[tuple[str, int], ...],
        counts: tuple[int, ...],
        anywhere: bool,
    ) -> None:
        net = self.net = routes(chart)
        self.costs = {card: net.litres(card, litres) for card, litres in prices}
        # Start from the best route with a toll on each card, and then allow for which cards are common.
        value = net.least(
            {card: cost + _TOLL for card, cost in self.costs.items()}, net.landed if anywhere else net.home
        )
        open_ = (value < NEVER) & ~net.landed
        shares = np.array(counts)[:, None] / (sum(counts) * 5 // 4)
        for _ in range(_SWEEPS):
            # The pilot takes the best of three fresh cards, or else pays for an exchange.
            offers = np.minimum(net.offers(value, self.costs)[:, open_], value[open_] + _WAIT)
            # numpy's default sort and its `**` both depend on the processor, and a seeded game must not.
            order = offers.argsort(axis=0, kind="stable")
            missed_once = (1 - shares[order, 0].cumsum(axis=0)).clip(0)
            missed = missed_once * missed_once * missed_once
            best = -np.diff(missed, axis=0, prepend=1)
            value[open_] = (best * np.take_along_axis(offers, order, 0)).sum(axis=0) + missed[-1] * (
                value[open_] + _WAIT
            )
        self.to_go: list[float] = value.tolist()
        self.offers, self.ends = cache(self._offers), cache(self._ends)

    def _offers(self, node: int) -> dict[str, tuple[float, float]]:
        """Each card's litres from this node, and those plus the litres to go after its best way."""
        litres = {card: float(cost[node]) for card, cost in self.costs.items()}
        return {
            c: (n, n + min(self.to_go[end] for end in self.ends(node, c).values())) for c, n in litres.items()
        }

    def _ends(self, node: int, card: str) -> dict[str, int]:
        return dict(zip(WAYS[card], self.net.moves(card)[:, node].tolist(), strict=True))


_plans = lru_cache(maxsize=32)(_Plan)


@last_answer
def _plan(rules: Rules, anywhere: bool) -> _Plan:
    counts = tuple(rules.deck[card] for card, _ in rules.prices)
    return _plans(rules.channel, rules.prices, counts, anywhere)


def pilot(rules: Rules, view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Plans its route for the least fuel, looking two cards ahead, and aims gulls at whoever leads it."""
    sky = view.sky
    if len(actions) == 1 or sky.phase in (Phase.PROPELLER, Phase.CLOUD):
        return actions[0]
    assert view.seat is not None
    me, plan = sky.pilots[view.seat], _plan(rules, False)
    if sky.phase is Phase.GULL:
        victim = sky.pilots[sky.pilot]
        to_go = [plan.to_go[plan.net.node(p.pose, p.altitude)] for p in (victim, me)]
        return actions[0] if not sky.landed and to_go[0] <= to_go[1] + 1 else PASS
    worth = _worths(rules, me.pose.rounded, me.altitude)
    if sky.phase is Phase.TRADE:
        cheapest = min(actions[:-1], key=lambda action: worth[action.card])
        return cheapest if worth[cheapest.card] < worth[view.offer] else PASS
    if me.gull and (repair := Action("okay", (OKAY[me.gull],))) in actions:
        return repair
    hindered = bool(me.gull) and BREAK in actions
    if hindered and me.gull in (BLIND, LEAK):
        return BREAK
    node = plan.net.node(me.pose, me.altitude)
    if me.fuel < plan.to_go[node] - _SHORTFALL:
        plan = _plan(rules, True)
    junk = _junk(view.hand, worth)

    def best(view: View, actions: Sequence[Action]) -> tuple[float, Action]:
        choices = [a for a in actions if a.kind == "fly" or (a.kind == "swap" and a.cards in junk)]
        costs = ((_cost(rules, view, plan, worth, node, action), action) for action in choices)
        return min(costs, key=itemgetter(0), default=(NEVER, actions[0]))

    cost, action = best(view, actions)
    if hindered:
        # While the gull is not in the way, fly on: its OKAY card may come before a break is needed.
        clear = sky.changed(view.seat, gull="")
        unhindered, _ = best(view._replace(sky=clear), options(rules, clear, view.hand))
        return action if action.kind == "fly" and cost <= unhindered + _HURRY else BREAK
    return action


def _junk(hand: Hand, worth: dict[str, float]) -> list[Hand]:
    """The swaps worth a look: the least useful cards, in each number."""
    ranked = sorted(hand, key=worth.__getitem__)
    return [tuple(sorted(ranked[:size])) for size in range(FEWEST_SWAPPED, MOST_SWAPPED + 1)]


def _cost(rules: Rules, view: View, plan: _Plan, worth: dict[str, float], node: int, action: Action) -> float:
    """The litres that the rest of the flight is likely to take after this action."""
    sky, hand = view.sky, without(view.hand, action.cards)
    me = sky.pilots[sky.pilot]
    if action.kind == "fly":
        litres = max(0, rules.litres(action.card, me.altitude) - (RESERVE in action.cards))
        node = plan.ends(node, action.card)[action.way]
        if me.altitude == FOURTH or node == plan.net.size:  # the routes know no fourth level
            end = flight(rules, sky, action.card, action.way)
            node = plan.net.node(rules.channel.turned(end.pose), end.altitude)
        if plan.net.landed[node]:
            return plan.to_go[node] - 100
    else:
        litres, node = -1 if is_delay(rules, sky) else 1, int(plan.net.waiting[node])
    fuel, offers = me.fuel - litres + (RESERVE in hand), plan.offers(node)
    onward, kept = plan.to_go[node] + _STRANDED / len(action.cards), 0.0
    for card in hand:
        kept += worth[card]
        if card in offers and offers[card][0] <= fuel:
            onward = min(onward, offers[card][1] + worth[card] - _DRAW)
    return litres + onward - (kept + _DRAW * len(action.cards)) + _HURRY * (action.kind == "swap")


@lru_cache(maxsize=64)
def _worths(rules: Rules, homeward: bool, altitude: int) -> dict[str, float]:
    """The litres that holding each card is likely to save."""
    worth = dict.fromkeys([*GULLS, *OKAY.values()], 0.0) | {RESERVE: 0.95}
    for card, kind in KIND_OF.items():
        saving = 0.17 + 0.91 * (1 - rules.litres(card))
        if kind in ("Constant", "Tailwind", "Headwind"):
            worth[card] = max(0.0, saving) * (1 if "G" in card.split()[-1] else 0.6)
        elif kind == "Gust":
            worth[card] = max(0.0, saving) * 0.31
        elif kind == "Down":
            worth[card] = 0.49 * (1 if altitude > LOW else 0.4 * homeward)
        else:
            worth[card] = 0.3 * (altitude == GROUND and kind == "Up")
    return worth
