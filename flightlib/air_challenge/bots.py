"""Bots for Air Challenge. They see only their own seat's view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random

from ..core.bots import Bot, random
from ..core.cards import Hand, without
from ..core.validate import whole
from .rules import Rules
from .rules.airport import Phase, View
from .rules.cards import (
    AIRCRAFT,
    ANSWER,
    ARROWS,
    DIVERSION,
    EMERGENCY,
    NORTH,
    PASS,
    PERMITS,
    SOUTH,
    Action,
    arrow_cards,
    arrows,
    payments,
)

__all__ = ["planner", "prefers", "random"]
__dir__ = __all__.copy  # Tab lists only these

_KEEP = {
    "1 arrow": 3.0,
    "2 arrows": 4.0,
    "3 arrows": 5.0,
    DIVERSION: 2.5,
    EMERGENCY: 3.5,
    PERMITS[NORTH]: 3.8,
    PERMITS[SOUTH]: 3.8,
}
"""How much each card is worth keeping, when one must be discarded."""


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    return [planner, *map(prefers, AIRCRAFT.values())]


def planner(rules: Rules, view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Takes the aircraft that its arrows can carry farthest, pays thriftily, and diverts when that gains.

    Holding Emergency, it answers a Diversion with the chance `rules.answer_chance(stars)`.

    Args:
        rules: The rules in play.
        view: What its seat knows.
        actions: The legal actions, of which it returns one.
        rng: Its own source of chance, for answering a Diversion.
    """
    return _plan(rules, view, actions, rng, 0)


def prefers(stars: int) -> Bot:
    """The planner, except that it takes the face-up aircraft nearest to this many stars.

    Args:
        stars: The size of aircraft that it likes, from 1 to 3.

    >>> prefers(3)
    prefers 3
    """
    return _Prefers(whole("stars", stars, 1, 3))


@dataclass(frozen=True)
class _Prefers:
    stars: int

    def __call__(self, rules: Rules, view: View, actions: Sequence[Action], rng: Random) -> Action:
        return _plan(rules, view, actions, rng, self.stars)

    def __repr__(self) -> str:
        return f"prefers {self.stars}"


def _plan(rules: Rules, view: View, actions: Sequence[Action], rng: Random, taste: int) -> Action:
    """`taste` is the size of aircraft to prefer, or 0 to judge each on its merits."""
    if len(actions) == 1:
        return actions[0]
    airport = view.airport
    if airport.phase is Phase.REPLY and ANSWER in actions and PASS in actions:
        stars = airport.plane(*airport.threatened).stars
        return ANSWER if rng.random() < float(rules.answer_chance(stars)) else PASS
    if airport.phase is Phase.DISCARD:
        return min(actions, key=partial(_loss, view.hand))
    needed = rules.stars_to_win - sum(airport.scored[airport.pilot])
    runways = airport.runways
    length = rules.runway_length
    best = actions[0]
    most = -math.inf
    for action in actions:
        kind = action.kind
        merit: float = 0  # that of ending the turn
        if kind == "move":
            space = action.target
            plane = runways[action.runway][space - 1]
            assert plane is not None
            stars = plane.stars
            finish = 0
            if space == length:
                finish = 22 if stars >= needed else 2
            merit = _move_merit(action.cards, stars, space, finish)
        elif kind == "permit" and taste:
            merit = 4 - abs(action.target - taste)
        elif kind == "permit":
            held = arrow_cards(view.hand)
            merit = _permit_merit(held, action.target, length, rules.actions_per_turn, needed)
        elif kind == "divert":
            merit = _diversion_merit(rules, view, action)
        if merit > most:
            best = action
            most = merit
    return best


def _loss(hand: Hand, discard: Action) -> float:
    """A card is missed less when there are more of its kind in the hand."""
    loss = 0.0
    for card in discard.cards:
        loss += _KEEP[card] / hand.count(card)
    return loss


@lru_cache(maxsize=4096)
def _move_merit(cards: Hand, stars: int, space: int, finish: int) -> float:
    """`finish` is the bonus for leaving the runway, which is large if that wins the game."""
    return 8 + 0.3 * (stars + space) + finish - 1.5 * len(cards) - 0.8 * (arrows(cards) - stars)


@lru_cache(maxsize=4096)
def _permit_merit(held: Hand, stars: int, length: int, actions: int, needed: int) -> float:
    """`held` is the arrow cards."""
    paid = _moves_paid(held, stars, length, actions) / length
    return 1 + min(stars, needed) * (0.35 + 0.65 * paid) - 0.01 * stars


def _diversion_merit(rules: Rules, view: View, action: Action) -> float:
    airport = view.airport
    runway = action.runway
    space = action.target
    victim = airport.plane(runway, space)
    if sum(airport.scored[victim.seat]) + victim.stars >= rules.stars_to_win:
        return 9
    # Each diverted flight brings the draw nearer, and the more rivals share the gain, the less it is worth.
    if len(airport.diverted) >= rules.diversion_limit - rules.players:
        return -1
    if space == 1:
        can_follow = PERMITS[runway] in view.hand and airport.actions_left > 1
    else:
        behind = airport.runways[runway][space - 2]
        held = arrow_cards(view.hand)
        can_follow = behind is not None and bool(payments(held, behind.stars, airport.actions_left - 1))
    return 0.5 + 0.2 * victim.stars if can_follow else -1


@lru_cache(maxsize=4096)
def _moves_paid(held: Hand, stars: int, wanted: int, actions: int) -> int:
    """How many of the moves wanted these arrow cards can pay for."""
    lean = [cards for cards in payments(held, stars, actions) if arrows(cards) - ARROWS[cards[0]] < stars]
    if not wanted or not lean:
        return 0
    return 1 + max(_moves_paid(without(held, cards), stars, wanted - 1, actions) for cards in lean)
