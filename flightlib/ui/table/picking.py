"""Choosing an action in two steps: pick cards from `view.hand`, then an action with those `cards`."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from .look import Scene


@dataclass(frozen=True)
class Picks:
    """The places in the hand that are picked."""

    scene: Scene

    @property
    def places(self) -> list[int]:
        return sorted(int(place) for place in self.scene.picked.split())

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(self.scene.view.hand[place] for place in self.places)

    @property
    def ready(self) -> list[Any]:
        """The actions that spend exactly the picked cards."""
        return [action for action in self.scene.actions if action.cards and action.cards == self.cards]

    @property
    def further(self) -> list[tuple[str, str]]:
        """Each kind of card that can start the pick or join it, with the click that picks one."""
        hand = self.scene.view.hand
        free = {card: place for place, card in reversed(list(enumerate(hand))) if place not in self.places}
        clicks = ((card, self.toggled(place)) for card, place in sorted(free.items()))
        return [(card, click) for card, click in clicks if click and (not self.cards or " " in click)]

    def toggled(self, place: int) -> str | None:
        """The click that picks or puts back this card, or None if it can be no part of an action.

        A card joins those already picked where it can. Any other pick starts afresh.
        """
        hand = self.scene.view.hand
        if place in self.places:
            return _pick([other for other in self.places if other != place])
        joined = [*self.places, place]
        for places in (joined, [place]):
            wanted = Counter(hand[index] for index in places)
            if any(wanted <= Counter(action.cards) for action in self.scene.actions):
                return _pick(places)
        return None


def _pick(places: list[int]) -> str:
    return "pick:" + " ".join(map(str, sorted(places)))
