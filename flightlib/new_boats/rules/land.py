"""The peninsula: where a tile may go, and which cubes pay or are delivered. Hexes count from 1."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ...core.cards import put
from .pieces import CLOTH, FOOD, FOREST, GOLD, MEADOW, MOUNTAIN, SETTLEMENT, STONE, WOOD, Harbour, Land, Space

HEXES = tuple((2 * q + r, r) for r in range(-2, 3) for q in range(-2, 3) if abs(q + r) <= 2)
"""Row by row. Neighbours in a row are 2 apart."""
_BESIDE = [
    [n for n, (x, y) in enumerate(HEXES) if (abs(x - a), abs(y - b)) in ((2, 0), (1, 1))] for a, b in HEXES
]
_GIVES = {FOREST: WOOD, MEADOW: FOOD, MOUNTAIN: STONE, SETTLEMENT: CLOTH}

START: Land = put((Space(),) * len(HEXES), HEXES.index((0, 0)), Space(MEADOW, 1, FOOD))


def legal_spaces(land: Land, landscape: str) -> list[int]:
    """A free uncharted space beside any landscape, or a free landscape of the tile's own type.

    A settlement goes on any type. Ruling: a space with a cube on it is not free.
    """
    shore: set[int] = set()
    stacks = []
    for index, (kind, level, cube) in enumerate(land):
        if level:
            shore.update(_BESIDE[index])
            if not cube and landscape in (kind, SETTLEMENT):
                stacks.append(index + 1)
    return sorted(stacks + [index + 1 for index in shore if not land[index].level])


def cube_of(landscape: str, level: int, gold_level: int) -> str:
    """The kind of cube that comes with a tile."""
    return GOLD if landscape == MOUNTAIN and level >= gold_level else _GIVES[landscape]


def placed(land: Land, landscape: str, where: int, gold_level: int) -> Land:
    """A new tile comes with its cube."""
    level = land[where - 1].level + 1
    return put(land, where - 1, Space(landscape, level, cube_of(landscape, level, gold_level)))


class Cube(NamedTuple):
    """A cube that a player holds. `where` is its hex, or 0 for storage."""

    worth: int
    where: int


def cubes(harbour: Harbour, good: str) -> list[Cube]:
    """On the land a cube is worth its level, and in storage 1. The best come first, and storage last."""
    found = [Cube(space.level, where) for where, space in enumerate(harbour.land, 1) if space.cube == good]
    found.sort(reverse=True)
    return found + [Cube(1, 0)] * harbour.storage.count(good)


def worth(some: Sequence[Cube]) -> int:
    """What these cubes count for, together."""
    return sum(cube.worth for cube in some)


def payment(held: Sequence[Cube], price: int) -> list[Cube]:
    """No change is given, so these are the cubes that waste least, and the fewest such."""
    values = tuple(cube.worth for cube in held)
    return [held[index] for index in _cheapest(values, price)]


@cache
def _cheapest(values: tuple[int, ...], price: int) -> tuple[int, ...]:
    # For each total that some cubes make, the fewest that make it.
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for index, value in enumerate(values):
        for total, chosen in list(ways.items()):
            known = ways.get(total + value)
            if total < price and (known is None or len(known) > len(chosen) + 1):
                ways[total + value] = (*chosen, index)
    return ways[min(total for total in ways if total >= price)]


def spent(harbour: Harbour, good: str, some: Sequence[Cube]) -> Harbour:
    """Taking a cube frees its space."""
    land = list(harbour.land)
    storage = list(harbour.storage)
    for _, where in some:
        if where:
            land[where - 1] = land[where - 1]._replace(cube="")
        else:
            storage.remove(good)
    return harbour._replace(land=tuple(land), storage=tuple(storage))
