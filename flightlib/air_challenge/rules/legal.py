"""The actions that are open to whoever must decide."""

from functools import lru_cache

from ...core.cards import Hand
from .airport import Airport, Phase
from .cards import ANSWER, DIVERSION, EMERGENCY, END, PASS, PERMITS, Action, arrow_cards, payments


def decider(airport: Airport) -> int:
    """A threatened aircraft's owner is always asked, so being asked tells nobody if they hold Emergency."""
    if airport.phase is Phase.REPLY:
        return airport.plane(*airport.threatened).seat
    return airport.pilot


def options(airport: Airport, hand: Hand) -> tuple[Action, ...]:
    if airport.phase is Phase.PLAY:
        plays = []
        for runway in range(len(airport.runways)):
            if airport.is_open(runway):
                plays += _permits(airport, hand, runway)
                plays += _moves_and_diversions(airport, hand, runway)
        return (*plays, END)
    if airport.phase is Phase.DISCARD:
        return tuple(Action("discard", (card,)) for card in dict.fromkeys(hand))
    if airport.phase is Phase.REPLY:
        return (ANSWER, PASS) if EMERGENCY in hand else (PASS,)
    return ()


def _permits(airport: Airport, hand: Hand, runway: int) -> list[Action]:
    """A permit puts a waiting aircraft on space 1, which must be empty."""
    permit = PERMITS[runway]
    if permit not in hand or airport.runways[runway][0] or not _could_enter(airport, runway):
        return []
    return [Action("permit", (permit,), runway, stars) for stars in dict.fromkeys(airport.face_up[runway])]


def _moves_and_diversions(airport: Airport, hand: Hand, runway: int) -> list[Action]:
    """Arrows move your own aircraft, if it has room. Diversion is for a rival's that is in your way."""
    spaces = airport.runways[runway]
    plays: list[Action] = []
    for space, plane in enumerate(spaces, 1):
        if plane is None:
            continue
        if plane.seat == airport.pilot:
            has_room = space == len(spaces) or spaces[space] is None
            if has_room:
                ways_to_pay = payments(arrow_cards(hand), plane.stars, airport.actions_left)
                plays += _moves(ways_to_pay, runway, space)
        elif DIVERSION in hand and _is_in_the_way(airport, runway, space):
            plays.append(Action("divert", (DIVERSION,), runway, space))
    return plays


@lru_cache(maxsize=4096)
def _moves(ways_to_pay: tuple[Hand, ...], runway: int, space: int) -> tuple[Action, ...]:
    return tuple(Action("move", cards, runway, space) for cards in ways_to_pay)


def _could_enter(airport: Airport, runway: int) -> bool:
    return bool(airport.face_up[runway]) and airport.free_tokens(airport.pilot) > 0


def _is_in_the_way(airport: Airport, runway: int, space: int) -> bool:
    """Ruling: the permit or the arrows that it obstructs need not be shown."""
    if space == 1:
        return _could_enter(airport, runway)
    behind = airport.runways[runway][space - 2]
    return behind is not None and behind.seat == airport.pilot
