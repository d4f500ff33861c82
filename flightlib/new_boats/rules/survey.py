"""One look over a peninsula, which the rules and the bots then share. It holds no rule, and saves time."""

from functools import lru_cache
from itertools import compress, count
from operator import attrgetter
from typing import NamedTuple

from .pieces import Land

_KEPT = 64  # Keeping many more is slower.
_LEVEL = attrgetter("level")


class Cube(NamedTuple):
    """A cube that a player holds. `where` is its hex, or 0 for storage."""

    worth: int
    where: int


_cube = lru_cache(maxsize=256)(Cube)


class Survey:
    """What lies on a peninsula, whose hexes count from 1. It is shared, so it must not be changed."""

    def __init__(self, land: Land) -> None:
        self.land = land  # While it is kept here, nothing else can take its identity.
        self.charted = tuple(compress(count(1), map(_LEVEL, land)))  # the hexes above level 0
        self.highest = 0
        self.free: list[int] = []  # the charted hexes that have no cube
        self.cubes: dict[str, list[Cube]] = {}  # of each kind, the best first
        for where in self.charted:
            space = land[where - 1]
            if space.level > self.highest:
                self.highest = space.level
            if not space.cube:
                self.free.append(where)
            elif space.cube in self.cubes:
                self.cubes[space.cube].append(_cube(space.level, where))
                self.cubes[space.cube].sort(reverse=True)
            else:
                self.cubes[space.cube] = [_cube(space.level, where)]


_surveys: dict[int, Survey] = {}


def survey(land: Land) -> Survey:
    """The same peninsula is asked about many times in a row, and its identity is quicker than its hash."""
    found = _surveys.get(id(land))
    if found is None:
        if len(_surveys) >= _KEPT:
            _surveys.clear()
        found = Survey(land)
        _surveys[id(land)] = found
    return found
