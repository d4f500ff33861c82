"""The actions that are open to whoever must decide."""

from functools import lru_cache

from ...core.cards import Hand
from ...core.tuples import make_all
from .airport import DISCARD, PLAY, REPLY, Airport
from .cards import (
    ANSWER,
    DIVERSION,
    EMERGENCY,
    END,
    NORTH,
    PASS,
    PERMITS,
    SOUTH,
    Action,
    arrow_cards,
    payments,
)


def decider(airport: Airport) -> int:
    """A threatened aircraft's owner is always asked, so being asked tells nobody if they hold Emergency."""
    if airport.phase is REPLY:
        return airport.plane(*airport.threatened).seat
    return airport.pilot


def options(airport: Airport, hand: Hand) -> tuple[Action, ...]:
    phase = airport.phase
    if phase is PLAY:
        return _plays(airport, hand, NORTH) + _plays(airport, hand, SOUTH) + (END,)
    if phase is DISCARD:
        return tuple(map(_discard, dict.fromkeys(hand)))
    if phase is REPLY:
        return (ANSWER, PASS) if EMERGENCY in hand else (PASS,)
    return ()


def _plays(airport: Airport, hand: Hand, runway: int) -> tuple[Action, ...]:
    """What the pilot's cards can do on one runway."""
    if airport.scenarios and not airport.is_open(runway):
        return ()
    spaces = airport.runways[runway]
    plays: tuple[Action, ...] = ()
    # A permit puts a waiting aircraft on space 1, which must be empty.
    if spaces[0] is None and PERMITS[runway] in hand and _could_enter(airport, runway):
        plays += _permits(airport.face_up[runway], runway)
    if not any(spaces):
        return plays
    # Arrows move your own aircraft, if it has room. Diversion is for a rival's that is in your way.
    for space, plane in enumerate(spaces, 1):
        if plane is None:
            continue
        if plane.seat == airport.pilot:
            has_room = space == len(spaces) or spaces[space] is None
            if has_room:
                plays += _moves(arrow_cards(hand), plane.stars, airport.actions_left, runway, space)
        elif DIVERSION in hand and _is_in_the_way(airport, runway, space):
            plays += (_diversion(runway, space),)
    return plays


def _could_enter(airport: Airport, runway: int) -> bool:
    return airport.face_up[runway] != () and airport.free_tokens(airport.pilot) > 0


def _is_in_the_way(airport: Airport, runway: int, space: int) -> bool:
    """Ruling: the permit or the arrows that it obstructs need not be shown."""
    if space == 1:
        return _could_enter(airport, runway)
    behind = airport.runways[runway][space - 2]
    return behind is not None and behind.seat == airport.pilot


@lru_cache(maxsize=64)
def _discard(card: str) -> Action:
    return Action("discard", (card,))


@lru_cache(maxsize=64)
def _diversion(runway: int, space: int) -> Action:
    return Action("divert", (DIVERSION,), runway, space)


@lru_cache(maxsize=256)
def _permits(waiting: tuple[int, ...], runway: int) -> tuple[Action, ...]:
    return tuple(Action("permit", (PERMITS[runway],), runway, stars) for stars in dict.fromkeys(waiting))


@lru_cache(maxsize=8192)
def _moves(held: Hand, stars: int, actions: int, runway: int, space: int) -> tuple[Action, ...]:
    return tuple(
        make_all(Action, (("move", cards, runway, space) for cards in payments(held, stars, actions)))
    )
