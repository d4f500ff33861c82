"""How `pilot` chooses. Every cost and worth here is in litres."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random

from ...core.cards import Hand, without
from ..rules import Rules
from ..rules.cards import BLIND, BREAK, GULLS, KIND_OF, LEAK, OKAY, PASS, RESERVE, Action
from ..rules.channel import FOURTH, GROUND, LOW
from ..rules.legal import FEWEST_SWAPPED, MOST_SWAPPED, is_delay, options
from ..rules.routes import NEVER
from ..rules.sky import Phase, Pilot, View, flight
from .plan import Plan, plan_for

# Tuned by simulation on the standard deck.
_STRANDED = 0.36  # having no known card to follow with
_DRAW = 0.18  # the worth of an unknown card
_HURRY = 0.09  # the turn lost to a swap
_SHORTFALL = 3  # below the fuel needed for London, at which a field will do


def pilot(rules: Rules, view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Plans its route for the least fuel, looking two cards ahead, and aims gulls at whoever leads it.

    Args:
        rules: The rules in play.
        view: What its seat knows.
        actions: The legal actions, of which it returns one.
        rng: Not used: this bot leaves nothing to chance.
    """
    phase = view.sky.phase
    if len(actions) == 1 or phase in (Phase.PROPELLER, Phase.CLOUD):
        return actions[0]
    assert view.seat is not None
    me = view.sky.pilots[view.seat]
    if phase is Phase.GULL:
        return _gull(rules, view, me, actions)
    if phase is Phase.TRADE:
        return _answer_to_offer(rules, view, me, actions)
    return _turn(rules, view, me, actions)


def _gull(rules: Rules, view: View, me: Pilot, actions: Sequence[Action]) -> Action:
    plan = plan_for(rules, False)
    victim = view.sky.pilots[view.sky.pilot]
    is_a_threat = not view.sky.landed and _to_go(plan, victim) <= _to_go(plan, me) + 1
    return actions[0] if is_a_threat or PASS not in actions else PASS


def _answer_to_offer(rules: Rules, view: View, me: Pilot, actions: Sequence[Action]) -> Action:
    worth = _worths(rules, me.pose.rounded, me.altitude)
    gifts = [action for action in actions if action.cards]
    cheapest = min(gifts, key=lambda action: worth[action.card])
    return cheapest if worth[cheapest.card] < worth[view.offer] or PASS not in actions else PASS


def _turn(rules: Rules, view: View, me: Pilot, actions: Sequence[Action]) -> Action:
    if me.gull and (repair := Action("okay", (OKAY[me.gull],))) in actions:
        return repair
    hindered = bool(me.gull) and BREAK in actions
    if hindered and me.gull in (BLIND, LEAK):
        return BREAK
    plan = plan_for(rules, False)
    if me.fuel < _to_go(plan, me) - _SHORTFALL:
        plan = plan_for(rules, True)
    cost, action = _cheapest(rules, view, plan, actions)
    if not hindered:
        return action
    # While the gull is not in the way, fly on: its OKAY card may come before a break is needed.
    clear = view.sky.changed(view.sky.pilot, gull="")
    unhindered, _ = _cheapest(rules, view._replace(sky=clear), plan, options(rules, clear, view.hand))
    return action if action.kind == "fly" and cost <= unhindered + _HURRY else BREAK


def _to_go(plan: Plan, flier: Pilot) -> float:
    return plan.to_go[plan.net.node(flier.pose, flier.altitude)]


def _cheapest(rules: Rules, view: View, plan: Plan, actions: Sequence[Action]) -> tuple[float, Action]:
    """The best flight or swap, with its cost."""
    me = view.sky.pilots[view.sky.pilot]
    worth = _worths(rules, me.pose.rounded, me.altitude)
    junk = _junk(view.hand, worth)
    node = plan.net.node(me.pose, me.altitude)
    choices = []
    for action in actions:
        if action.kind == "fly" or (action.kind == "swap" and action.cards in junk):
            choices.append((_cost(rules, view, plan, worth, node, action), action))
    return min(choices, key=lambda choice: choice[0], default=(NEVER, actions[0]))


def _junk(hand: Hand, worth: Mapping[str, float]) -> list[Hand]:
    """The swaps worth a look: the least useful cards, in each number."""
    ranked = sorted(hand, key=lambda card: worth[card])
    return [tuple(sorted(ranked[:size])) for size in range(FEWEST_SWAPPED, MOST_SWAPPED + 1)]


def _cost(
    rules: Rules, view: View, plan: Plan, worth: Mapping[str, float], node: int, action: Action
) -> float:
    """The litres that the rest of the flight is likely to take after this action."""
    sky = view.sky
    me = sky.pilots[sky.pilot]
    if action.kind == "fly":
        litres = rules.litres(action.card, me.altitude)
        if RESERVE in action.cards:
            litres = max(0, litres - 1)
        node = plan.ends(node, action.card)[action.way]
        if me.altitude == FOURTH or node == plan.net.size:  # the routes know no fourth level
            end = flight(rules, sky, action.card, action.way)
            node = plan.net.node(rules.channel.turned(end.pose), end.altitude)
        if plan.net.landed[node]:
            return plan.to_go[node] - 100
    else:
        litres = -1 if is_delay(rules, sky) else 1
        node = int(plan.net.waiting[node])
    hand = without(view.hand, action.cards)
    fuel = me.fuel - litres
    if RESERVE in hand:
        fuel += 1
    offers = plan.offers(node)
    onward = plan.to_go[node] + _STRANDED / len(action.cards)
    kept = 0.0
    for card in hand:
        kept += worth[card]  # not sum(), whose rounding differs between versions of Python
        if card in offers and offers[card].litres <= fuel:
            onward = min(onward, offers[card].in_all + worth[card] - _DRAW)
    cost = litres + onward - (kept + _DRAW * len(action.cards))
    return cost + _HURRY if action.kind == "swap" else cost


@lru_cache(maxsize=64)
def _worths(rules: Rules, homeward: bool, altitude: int) -> Mapping[str, float]:
    """The litres that holding each card is likely to save."""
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
