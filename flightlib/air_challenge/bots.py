"""Bots for Air Challenge. They see only their own seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from ..core.bots import Bot, random
from ..core.cards import without
from ..core.validate import whole
from .rules import Rules
from .rules.airport import Phase, View
from .rules.cards import (
    AIRCRAFT,
    ANSWER,
    ARROWS,
    DIVERSION,
    EMERGENCY,
    PASS,
    PERMITS,
    Action,
    Hand,
    arrow_cards,
    arrows,
    payments,
)

__all__ = ["planner", "prefers", "random"]

_KEEP = {"1 arrow": 3.0, "2 arrows": 4.0, "3 arrows": 5.0, DIVERSION: 2.5, EMERGENCY: 3.5} | dict.fromkeys(
    PERMITS, 3.8
)


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    return [planner, *map(prefers, AIRCRAFT.values())]


def planner(rules: Rules, view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Takes the aircraft that its arrows can carry farthest, pays thriftily, and diverts when that gains.

    Holding Emergency, it answers a Diversion with the chance `rules.answer_chance(stars)`.
    """
    return _plan(rules, view, actions, rng, 0)


def prefers(stars: int) -> Bot:
    """The planner, except that it takes the face-up aircraft nearest to this many stars."""
    return _Prefers(whole("stars", stars, 1, 3))


@dataclass(frozen=True)
class _Prefers:
    stars: int

    def __call__(self, rules: Rules, view: View, actions: Sequence[Action], rng: Random) -> Action:
        return _plan(rules, view, actions, rng, self.stars)

    def __repr__(self) -> str:
        return f"prefers {self.stars}"


def _plan(rules: Rules, view: View, actions: Sequence[Action], rng: Random, taste: int) -> Action:
    airport = view.airport
    if len(actions) == 1:
        return actions[0]
    if airport.phase is Phase.REPLY:
        return (
            ANSWER if rng.random() < rules.answer_chance(airport.plane(*airport.threatened).stars) else PASS
        )
    if airport.phase is Phase.DISCARD:
        return min(actions, key=lambda discard: _KEEP[discard.cards[0]] / view.hand.count(discard.cards[0]))
    held = arrow_cards(view.hand)
    return max(actions, key=lambda action: _merit(rules, view, action, held, taste))


def _merit(rules: Rules, view: View, action: Action, held: Hand, taste: int) -> float:
    """Ending the turn is worth 0."""
    kind, cards, runway, target = action
    airport = view.airport
    needed = rules.stars_to_win - sum(airport.scored[airport.pilot])
    if kind == "move":
        stars = airport.plane(runway, target).stars
        finish = (2 + 20 * (stars >= needed)) * (target == rules.runway_length)
        return 8 + 0.3 * (stars + target) + finish - 1.5 * len(cards) - 0.8 * (arrows(cards) - stars)
    if kind == "permit":
        if taste:
            return 4 - abs(target - taste)
        paid = _moves_paid(held, target, rules.runway_length, int(rules.actions)) / rules.runway_length
        return 1 + min(target, needed) * (0.35 + 0.65 * paid) - 0.01 * target
    return _diversion_merit(rules, view, action, held) if kind == "divert" else 0


def _diversion_merit(rules: Rules, view: View, action: Action, held: Hand) -> float:
    airport, (_, _, runway, space) = view.airport, action
    victim, scores = airport.plane(runway, space), [sum(stars) for stars in airport.scored]
    if scores[victim.seat] + victim.stars >= rules.stars_to_win:
        return 9
    # Each diverted flight brings the draw nearer, and the more rivals share the gain, the less it is worth.
    if len(airport.diverted) >= rules.diversion_limit - rules.players:
        return -1
    if space == 1:
        can_follow = PERMITS[runway] in view.hand and airport.actions_left > 1
    else:
        can_follow = bool(payments(held, airport.plane(runway, space - 1).stars, airport.actions_left - 1))
    return 0.5 + 0.2 * victim.stars if can_follow else -1


@lru_cache(maxsize=4096)
def _moves_paid(held: Hand, stars: int, wanted: int, actions: int) -> int:
    """How many of the moves wanted these arrow cards can pay for."""
    lean = [cards for cards in payments(held, stars, actions) if arrows(cards) - ARROWS[cards[0]] < stars]
    if not wanted or not lean:
        return 0
    return 1 + max(_moves_paid(without(held, cards), stars, wanted - 1, actions) for cards in lean)
