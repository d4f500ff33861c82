"""What everyone can see, and what happens on the runways."""

from enum import StrEnum
from typing import NamedTuple

from ...core.cards import put
from .cards import AIRCRAFT, CLOSED_BY, NORTH, SOUTH, Counts, Hand

FACE_UP = 3
TOKENS = 2


class Phase(StrEnum):
    """What the game is waiting for."""

    DEAL = "deal"
    SET_UP = "set up"
    REFILL = "refill"
    DRAW = "draw"
    DISCARD = "discard"
    PLAY = "play"
    REPLY = "reply"
    OVER = "over"


class Plane(NamedTuple):
    """An aircraft card under a player's token."""

    seat: int
    stars: int


class Passed(NamedTuple):
    """A Diversion that was let pass: the aircraft's stars, and the fewest cards that its owner has held
    since.
    """

    stars: int
    cards: int


Runway = tuple[Plane | None, ...]


class Airport(NamedTuple):
    """Everything public. The aircraft pile's contents follow from what has been turned up."""

    phase: Phase
    aircraft_pile: Counts
    discards: Counts
    runways: tuple[Runway, ...]
    scored: tuple[tuple[int, ...], ...]
    passes: tuple[tuple[Passed, ...], ...]
    face_up: tuple[tuple[int, ...], ...] = ((), ())
    diverted: tuple[int, ...] = ()
    old_scenarios: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()  # those of this turn
    top_discard: str = ""
    pilot: int = 0
    to_draw: int = 0
    actions_left: int = 0
    threatened: tuple[int, int] = (0, 0)  # the runway and space that a Diversion is aimed at
    turns: int = 0

    def plane(self, runway: int, space: int) -> Plane:
        plane = self.runways[runway][space - 1]
        assert plane is not None
        return plane

    def is_open(self, runway: int) -> bool:
        return CLOSED_BY[runway] not in self.scenarios

    def free_tokens(self, seat: int) -> int:
        return TOKENS - sum([plane.seat == seat for runway in self.runways for plane in runway if plane])

    def gap(self) -> int | None:
        """The runway whose face-up aircraft are refilled next. Ruling: none, once the pile has none."""
        for runway in (NORTH, SOUTH):
            if len(self.face_up[runway]) < FACE_UP and any(self.aircraft_pile[: len(AIRCRAFT)]):
                return runway
        return None

    def exhausted(self) -> bool:
        """No aircraft is left in the pile, face up or on a runway."""
        return not (
            any(self.face_up) or any(map(any, self.runways)) or any(self.aircraft_pile[: len(AIRCRAFT)])
        )

    def placed(self, runway: int, space: int, plane: Plane | None) -> tuple[Runway, ...]:
        return put(self.runways, runway, put(self.runways[runway], space - 1, plane))

    def divert(self, runway: int, space: int) -> "Airport":
        diverted = (*self.diverted, self.plane(runway, space).stars)
        return self._replace(runways=self.placed(runway, space, None), diverted=diverted)

    def advance(self, runway: int, space: int) -> "Airport":
        """One space on. From the last space the aircraft leaves, and its stars are scored."""
        plane, spaces = self.plane(runway, space), list(self.runways[runway])
        spaces[space - 1], scored = None, self.scored
        if space < len(spaces):
            spaces[space] = plane
        else:
            scored = put(scored, plane.seat, (*scored[plane.seat], plane.stars))
        return self._replace(runways=put(self.runways, runway, tuple(spaces)), scored=scored)

    def after_scenario(self, name: str) -> "Airport":
        """All six scenarios are assumed: the rulebook gives no texts."""
        airport = self._replace(scenarios=(*self.scenarios, name))
        length = len(self.runways[NORTH])
        leaders_first = [
            (r, s) for r in (NORTH, SOUTH) for s in range(length, 0, -1) if self.runways[r][s - 1]
        ]
        if name == "Typhoon":
            for place in leaders_first:
                airport = airport.divert(*place)
        elif name == "Bird strike":
            for place in [place for place in leaders_first if place[0] == SOUTH][:1]:
                airport = airport.divert(*place)
        elif name == "Tailwind":
            for runway, space in leaders_first:
                if space < length and not airport.runways[runway][space]:
                    airport = airport.advance(runway, space)
        elif name == "Extra shift":
            airport = airport._replace(actions_left=airport.actions_left + 1)
        return airport


class State(NamedTuple):
    """The whole game, with its secrets."""

    airport: Airport
    hands: tuple[Hand, ...]
    pile: Counts


class View(NamedTuple):
    """What one seat knows: its own hand, and only the sizes of the other hands and of the draw pile."""

    airport: Airport
    seat: int | None
    hand: Hand
    held: tuple[int, ...]
    pile: int
