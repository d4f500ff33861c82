"""What `pilot` expects a flight or a swap to cost. Every cost and worth here is in litres."""

from collections.abc import Mapping, Sequence
from math import inf

from ...core.cards import Hand
from ..rules import Rules
from ..rules.cards import RESERVE, Action
from ..rules.channel import FOURTH
from ..rules.legal import FEWEST_SWAPPED, MOST_SWAPPED, is_delay
from ..rules.routes import LEVELS, NEVER
from ..rules.sky import Sky, flight
from .plan import COLUMNS, Next, Plan, planner_for

# Tuned by simulation on the standard deck.
_STRANDED = 0.36  # having no known card to follow with
_DRAW = 0.18  # the worth of an unknown card
HURRY = 0.09  # the turn lost to a swap

_LANDING = -100  # less than any flight that stays in the air
_ROUNDING = 1e-6

_Rest = tuple[list[Next], int, float]
_Shared = tuple[int, dict[str, int], _Rest]
"""What all the ways of flying the same cards have in common."""


class Costs:
    """The litres that the rest of the flight is likely to take, after each action of one turn."""

    def __init__(self, rules: Rules, sky: Sky, hand: Hand) -> None:
        self._rules = rules
        self._sky = sky
        self._hand = hand
        self._me = sky.pilots[sky.pilot]
        self._plan, self._node, self._worth, self._next = planner_for(rules).bearings(self._me)
        self._waiting = self._plan.waiting[self._node]
        self._swap_litres = -1 if is_delay(rules, sky) else 1

    def cheapest(self, actions: Sequence[Action]) -> tuple[float, Action]:
        """The best flight or swap, with its cost. Of two that cost the same, it is the earlier."""
        flights = [action for action in actions if action.kind == "fly"]
        costs = self.of_flights(flights)
        least = inf
        best = None
        if flights:
            least = min(costs)
            best = flights[costs.index(least)]
        if self._no_swap_below() <= least + _ROUNDING:
            for cost, cards in self.swaps():
                if cost > least:
                    break
                swap = Action("swap", cards)
                if swap not in actions:
                    continue
                if best is None or cost < least or actions.index(swap) < actions.index(best):
                    least = cost
                    best = swap
        return (NEVER, actions[0]) if best is None else (least, best)

    def swaps(self) -> list[tuple[float, Hand]]:
        """The swaps that are worth a look, from the cheapest."""
        litres = self._swap_litres
        found = []
        for cards in junk(self._hand, self._worth):
            nexts, fuel, worth = self._rest(cards, litres)
            onward = _onward(self._plan, self._waiting, nexts, fuel, len(cards))
            found.append((litres + onward - worth + HURRY, cards))
        return sorted(found)

    def of_flights(self, flights: Sequence[Action]) -> list[float]:
        plan = self._plan
        ends = plan.ends[self._node]
        altitude = self._me.altitude
        costs = []
        shared: dict[Hand, _Shared] = {}
        for action in flights:
            cards = action.cards
            if cards not in shared:
                card = action.card
                litres = self._rules.litres(card, altitude)
                if RESERVE in cards:
                    litres = max(0, litres - 1)
                shared[cards] = litres, COLUMNS[card], self._rest(cards, litres)
            litres, columns, (nexts, fuel, worth) = shared[cards]
            node = ends[columns[action.way]]
            if altitude == FOURTH or node == plan.nowhere:  # the routes know no fourth level
                end = flight(self._rules, self._sky, action.card, action.way)
                node = plan.net.node(self._rules.channel.turned(end.pose), end.altitude)
            if node in plan.landings:
                costs.append(plan.to_go[node] + _LANDING)
            else:
                costs.append(litres + _onward(plan, node, nexts, fuel, len(cards)) - worth)
        return costs

    def _no_swap_below(self) -> float:
        """The cost of a swap that keeps all that is good and draws for all the rest, which none can beat."""
        worth = 0.0
        nexts = []
        for card in self._hand:
            own = self._worth[card]
            worth += own if own > _DRAW else _DRAW
            if card in self._next:
                nexts.append(self._next[card])
        onward = _onward(self._plan, self._waiting, nexts, NEVER, MOST_SWAPPED)
        return self._swap_litres + onward - worth + HURRY

    def _rest(self, cards: Hand, litres: int) -> _Rest:
        """The cards that could be flown next, the fuel for that, and the worth of the whole new hand."""
        hand = list(self._hand)
        for card in cards:
            hand.remove(card)
        fuel = self._me.fuel - litres
        if RESERVE in hand:
            fuel += 1
        worth = self._worth
        as_next = self._next
        kept = 0.0
        nexts = []
        for card in hand:
            kept += worth[card]  # not sum(), whose rounding differs between versions of Python
            if card in as_next:
                nexts.append(as_next[card])
        return nexts, fuel, kept + _DRAW * len(cards)


def junk(hand: Hand, worth: Mapping[str, float]) -> list[Hand]:
    """The least useful cards, in each number that can be swapped."""
    ranked = sorted(hand, key=worth.__getitem__)
    sizes = range(FEWEST_SWAPPED, min(MOST_SWAPPED, len(hand)) + 1)
    return [tuple(sorted(ranked[:size])) for size in sizes]


def _onward(plan: Plan, node: int, nexts: list[Next], fuel: float, drawn: int) -> float:
    """The litres from a node, with the best card of the hand or else with luck."""
    onward = plan.to_go[node] + _STRANDED / drawn
    in_all = plan.in_all[node]
    for column, worth, litres in nexts:
        with_card = in_all[column] + worth - _DRAW
        if with_card < onward and litres[node % LEVELS] <= fuel:
            onward = with_card
    return onward
