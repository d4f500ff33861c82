"""Prepared positions for the first seat. Saves and class codes name them, so they never change."""

from collections import Counter
from functools import partial

from .airport import Phase, Plane, State
from .cards import AIRCRAFT_DECK, CARDS, DIVERSION, EMERGENCY, PERMITS
from .play import Rules

_FACE_UP = ((1, 2, 3), (1, 2, 2))
_OTHERS = ("1 arrow", "2 arrows", "3 arrows", PERMITS[0])


def _blocked(rules: Rules, stars: int, fifth: str) -> State:
    """Your aircraft is behind that of the second seat, and you hold a Diversion."""
    mine = ("1 arrow", "2 arrows", "2 arrows", DIVERSION, PERMITS[1])
    hands = [mine, (*_OTHERS, fifth), *[(*_OTHERS, "1 arrow")] * (rules.players - 2)]
    held = Counter(card for hand in hands for card in hand)
    pile = tuple(rules.deck[card] - held[card] for card in CARDS)
    out = Counter(AIRCRAFT_DECK[size - 1] for size in (*_FACE_UP[0], *_FACE_UP[1], 2, stars))
    aircraft = tuple(n - out[kind] for kind, n in zip(AIRCRAFT_DECK, rules.aircraft_deck, strict=True))
    if min(pile + aircraft) < 0 or rules.runway_length < 2 or rules.hand_limit < len(mine):
        raise ValueError(
            "This position needs hands of five, runways of two spaces, and more cards of each kind."
        )
    north = (Plane(0, 2), Plane(1, stars), *[None] * (rules.runway_length - 2))
    airport = rules.start().airport._replace(
        phase=Phase.PLAY,
        aircraft_pile=aircraft,
        runways=(north, (None,) * rules.runway_length),
        face_up=_FACE_UP,
        actions_left=int(rules.actions),
        turns=1,
    )
    return State(airport, tuple(tuple(sorted(hand)) for hand in hands), pile)


POSITIONS = {
    "behind a small aircraft": partial(_blocked, stars=1, fifth=EMERGENCY),
    "behind a large aircraft": partial(_blocked, stars=3, fifth="2 arrows"),
}
