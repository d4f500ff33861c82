"""The two decks, and the actions that the cards make."""

import itertools
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from ...core.cards import Hand, Pack
from ...core.text import quote, suggestion

ARROWS = {"1 arrow": 1, "2 arrows": 2, "3 arrows": 3}
DIVERSION = "diversion"
EMERGENCY = "emergency"
PERMITS = ("landing permit", "take-off permit")
"""By runway."""
CARDS = (*ARROWS, DIVERSION, EMERGENCY, *PERMITS)
"""In alphabetical order, which is also the order of a hand."""
GROUPS = {"any permit": PERMITS, "any arrows": tuple(ARROWS)} | {card: (card,) for card in CARDS}

RUNWAYS = ("North", "South")
NORTH = 0
SOUTH = 1

AIRCRAFT = {"1-star aircraft": 1, "2-star aircraft": 2, "3-star aircraft": 3}
SCENARIOS = {
    "Typhoon": "every aircraft on a runway is diverted",
    "Bird strike": "the leading aircraft on South is diverted",
    "Fog": "North is closed for this turn",
    "Inspection": "South is closed for this turn",
    "Tailwind": "each aircraft with room moves one space",
    "Extra shift": "this turn has one more action",
}
CLOSED_BY = ("Fog", "Inspection")
"""By runway."""
AIRCRAFT_DECK = (*AIRCRAFT, *SCENARIOS)

ACTION_CARDS = Pack(CARDS)
AIRCRAFT_CARDS = Pack(AIRCRAFT_DECK)


class Action(NamedTuple):
    """What a player does, with the cards that it spends.

    `kind` is permit, move, divert, emergency, pass, discard or end. A permit's `target` is the stars of the
    aircraft that it takes, and that of a move or a diversion is a space, from 1.
    """

    kind: str
    cards: Hand = ()
    runway: int = 0
    target: int = 0

    def __str__(self) -> str:
        if self.kind == "discard":
            return f"discard {self.cards[0]}"
        if not self.target:
            return self.kind
        words = f"{self.kind} {RUNWAYS[self.runway]} {self.target}"
        if self.kind == "move":
            words += " with " + "+".join(card[0] for card in self.cards)
        return words


END = Action("end")
PASS = Action("pass")
ANSWER = Action("emergency", (EMERGENCY,))


def kinds_of(name: str) -> tuple[str, ...]:
    """The kinds of card that a name such as "any permit" stands for."""
    if str(name).lower() not in GROUPS:
        raise ValueError(f"There is no card {quote(name)}. {suggestion(name, GROUPS)}")
    return GROUPS[name.lower()]


@lru_cache(maxsize=4096)
def arrows(cards: Hand) -> int:
    return sum(ARROWS.get(card, 0) for card in cards)


def arrow_cards(hand: Hand) -> Hand:
    """A hand is in order, so its arrows are all that comes before Diversion."""
    return hand[: bisect_left(hand, DIVERSION)]


@lru_cache(maxsize=8192)
def payments(held: Hand, stars: int, most: int) -> tuple[Hand, ...]:
    """Each choice of at most `most` of these arrow cards that pays for a move. Surplus arrows are lost."""
    choices = (choice for size in range(1, most + 1) for choice in itertools.combinations(held, size))
    return tuple(choice for choice in dict.fromkeys(choices) if arrows(choice) >= stars)
