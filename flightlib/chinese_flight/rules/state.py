"""A position and a move of Chinese Flight."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .track import AIRPORT, HOME, SHORTCUT_FROM, SHORTCUT_TO

Fleet = tuple[int, ...]
"""The progress of each of a seat's planes, in rising order: its planes are all alike."""


class Move(NamedTuple):
    """Some planes leave `start` and land on each of `stops` in turn: the throw's, then any onward hop."""

    start: int
    stops: tuple[int, ...]
    planes: int = 1

    @property
    def end(self) -> int:
        """Where the move ends."""
        return self.stops[-1]

    def __str__(self) -> str:
        if self.start == AIRPORT:
            return "launch all" if self.planes > 1 else "launch"
        if self.planes > 1:
            return f"pair {self.start} to {self.end}"
        return f"{self.start} to {self.end}"


@dataclass(frozen=True, slots=True)
class State:
    """A position. Nothing is hidden, so this is also what bots see.

    A rule of your own that must remember something adds a field in a subclass: see docs/house-rules.md.
    """

    planes: tuple[Fleet, ...]
    pilot: int
    die: int = 0  # the throw to be used; 0 until it is made
    after_six: bool = False
    turns: int = field(default=0, compare=False)  # for statistics alone: no part of the position
    sixes: int = 0  # those flown in a row, counted under `three_sixes` alone
    at_stake: Fleet = ()  # the planes that those sixes moved

    @property
    def awaits_throw(self) -> bool:
        """Whether the game goes on, and the die is yet to be thrown."""
        return not self.die and self.planes[self.pilot][0] != HOME


def takes_shortcut(stops: tuple[int, ...]) -> bool:
    """Whether a flight with these stops ends by the shortcut."""
    return stops[-2:] == (SHORTCUT_FROM, SHORTCUT_TO)


def moved(fleet: Fleet, start: int, end: int, planes: int = 1) -> Fleet:
    """The fleet after some planes have gone from one square to another."""
    after = list(fleet)
    for _ in range(planes):
        if start in after:
            after.remove(start)
        after.append(end)
    after.sort()
    return tuple(after)
