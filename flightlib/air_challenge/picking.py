"""Choosing an action in two steps: pick cards from the hand, then a target."""

from collections import Counter
from dataclasses import dataclass

from ..core.words import count
from ..ui.look import Scene
from .airport import Phase, View
from .cards import ARROWS, DIVERSION, EMERGENCY, PERMITS, RUNWAYS, Action, Hand


@dataclass(frozen=True)
class Picks:
    """The places in the hand that are picked."""

    scene: Scene

    @property
    def places(self) -> list[int]:
        return sorted(int(place) for place in self.scene.picked.split())

    @property
    def cards(self) -> Hand:
        return tuple(self.scene.view.hand[place] for place in self.places)

    @property
    def ready(self) -> list[Action]:
        """The actions that spend exactly the picked cards."""
        return [action for action in self.scene.actions if action.cards and action.cards == self.cards]

    def toggled(self, place: int) -> str | None:
        """The click that picks or puts back this card, or None if it can be no part of an action.

        An arrow card joins those already picked where it can. Any other pick starts afresh.
        """
        hand = self.scene.view.hand
        if place in self.places:
            return _pick([other for other in self.places if other != place])
        for places in [*self.places, place], [place]:
            wanted = Counter(hand[index] for index in places)
            if any(wanted <= Counter(action.cards) for action in self.scene.actions):
                return _pick(places)
        return None


def _pick(places: list[int]) -> str:
    return "pick:" + " ".join(map(str, sorted(places)))


def why_not(view: View, card: str) -> str:
    """Why a card of the acting seat can be no part of an action."""
    airport = view.airport
    if card == EMERGENCY:
        return "Emergency only answers a Diversion of your own aircraft."
    if airport.phase is Phase.REPLY:
        return "Only Emergency can answer a Diversion."
    if card == DIVERSION:
        return "No rival's aircraft is in your way on an open runway."
    if card in PERMITS:
        runway = PERMITS.index(card)
        for holds, reason in [
            (not airport.is_open(runway), f"{RUNWAYS[runway]} is closed for this turn."),
            (not airport.free_tokens(airport.pilot), "Both of your tokens are in use."),
            (not airport.face_up[runway], f"No aircraft is waiting for {RUNWAYS[runway]}."),
        ]:
            if holds:
                return reason
        return f"Space 1 of {RUNWAYS[runway]} is taken."
    assert card in ARROWS
    if not any(plane and plane.seat == airport.pilot for runway in airport.runways for plane in runway):
        return "You have no aircraft on a runway. Play a permit first."
    return (
        "Your aircraft are blocked, or cost more than you can pay with "
        f"this in {count(airport.actions_left, 'action')}."
    )
