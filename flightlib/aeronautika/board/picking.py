"""Picking cards, and the words that guide a pick.

A click picks one card to fly, so that routes can be compared. A swap is asked for first.
"""

from functools import lru_cache

import numpy as np

from ...core.text import count
from ...ui.table import look
from ..rules import Rules
from ..rules.cards import BLIND, GULLS, KIND_OF, RESERVE, WAYS, Action
from ..rules.channel import GROUND, LEVELS, NEVER, Channel, routes
from ..rules.legal import MOST_SWAPPED
from ..rules.sky import Phase, Sky, View, flight
from .art import Scene

PUT_BACK = "pick:"
_SWAP = "swap"


class Picks(look.Picks):
    """What `Scene.picked` means here: places in the hand, after the word "swap" if they are to be swapped."""

    scene: Scene

    @property
    def swapping(self) -> bool:
        return _SWAP in self.scene.picked.split()

    @property
    def begin_swap(self) -> str | None:
        """The click that begins a swap with the cards now picked, if one can be made."""
        if self.swapping or not any(action.kind == _SWAP for action in self.scene.actions):
            return None
        return _click(self.places, swapping=True)

    @property
    def further(self) -> list[tuple[str, str]]:
        """Each kind of card that can start the pick or join it, with the click that picks one."""
        clicks: dict[str, str] = {}
        for place, card in enumerate(self.scene.view.hand):
            if place not in self.places and self._go_together([*self.places, place]):
                clicks.setdefault(card, _click([*self.places, place], self.swapping))
        return list(clicks.items())

    def toggled(self, place: int) -> str | None:
        """The click that picks or puts back this card, or None if that would be of no use.

        A card for a flight takes the place of the one picked before. Only Reserve goes with another.
        """
        if place in self.places:
            return _click([other for other in self.places if other != place], self.swapping)
        if self.swapping:
            return _click([*self.places, place], swapping=True) if len(self.places) < MOST_SWAPPED else None
        for other in self.places:
            if self._go_together([other, place]):
                return _click([other, place], swapping=False)
        if self._go_together([place]) or self.begin_swap:
            return _click([place], swapping=False)
        return None

    def _in_reach(self) -> list[Action]:
        swapping = self.swapping
        return [action for action in self.scene.actions if (action.kind == _SWAP) == swapping]


def _click(places: list[int], swapping: bool) -> str:
    words = [str(place) for place in sorted(places)]
    return PUT_BACK + " ".join([_SWAP, *words] if swapping else words)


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
