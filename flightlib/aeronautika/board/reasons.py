"""The race in words: where a pilot stands, why a card cannot be played, and when a flight leads nowhere."""

from functools import lru_cache

import numpy as np

from ...core.text import count
from ..rules import Rules
from ..rules.cards import BLIND, GULLS, KIND_OF, RESERVE, WAYS, Action
from ..rules.channel import GROUND, LEVELS, Channel
from ..rules.routes import NEVER, routes
from ..rules.sky import Phase, Sky, View, flight

_MINUTES_A_TURN = 10


def status(sky: Sky, seat: int) -> str:
    """Where a pilot stands. Later arrivals in London are timed from the first."""
    pilot = sky.pilots[seat]
    if pilot.result == "London":
        behind = pilot.turns - min(other.turns for other in sky.pilots if other.result == "London")
        if behind:
            return f"London, +{_MINUTES_A_TURN * behind} min"
        return f"London, {_MINUTES_A_TURN * pilot.turns} min"
    if pilot.result:
        return "on a field" if pilot.result == "field" else "out"
    level = LEVELS[pilot.altitude]
    return f"{level}, homeward" if pilot.pose.rounded else level


def why_not(rules: Rules, view: View, card: str) -> str:
    """Why the pilot cannot fly this card by itself."""
    sky = view.sky
    pilot = sky.pilots[sky.pilot]
    if sky.phase is not Phase.FLY:
        return f"{card} is of no use just now."
    if pilot.gull == BLIND:
        return "You are flying blind, so chance picks the card."
    if card == RESERVE:
        return "Reserve saves a litre: pick a movement card too."
    if card in GULLS:
        return "A gull is played just before a rival's turn. Arm your gulls to be asked."
    if card not in KIND_OF:
        return f"{card} repairs only that gull."
    faults = [flight(rules, sky, card, way).fault for way in WAYS[card]]
    if all(faults):
        return f"{card} cannot be flown: {max(faults, key=faults.count)}."
    litres = rules.litres(card, pilot.altitude)
    if litres > pilot.fuel:
        return f"{card} costs {count(litres, 'litre')}, and you have {pilot.fuel}."
    return f"These rules do not allow {card} just now."


def dead_end(rules: Rules, view: View, action: Action) -> bool:
    """Whether no run of cards and exchanges could lead from this flight to a landing."""
    end = flight(rules, view.sky, action.card, action.way)
    node = routes(rules.channel).node(rules.channel.turned(end.pose), end.altitude)
    return end.altitude > GROUND and bool(_hopeless(rules.channel, rules.prices)[node])


@lru_cache(maxsize=8)
def _hopeless(chart: Channel, prices: tuple[tuple[str, int], ...]) -> tuple[bool, ...]:
    net = routes(chart)
    free = {card: np.zeros(net.size + 1) for card, _ in prices}
    return tuple((net.least(free, net.landed, wait=0) >= NEVER).tolist())
