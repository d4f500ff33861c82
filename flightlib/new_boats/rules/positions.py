"""Prepared positions for the first seat. Saves and class codes name them, so they never change."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from . import land
from .fields import Setup
from .pieces import (
    BOAT_1,
    BOAT_2,
    BOAT_3,
    BOAT_4,
    CLOTH,
    FOOD,
    FOREST,
    ISLET,
    LANDING_SPACES,
    MEADOW,
    MOUNTAIN,
    SETTLEMENT,
    WOOD,
    Harbour,
    Phase,
    Space,
    State,
)

_LAND = {
    5: Space(SETTLEMENT, 1, CLOTH),
    9: Space(FOREST, 2, WOOD),
    10: Space(MEADOW, 1),
    11: Space(MOUNTAIN, 2),
}
_RIVAL_LAND = {6: Space(FOREST, 1, WOOD), 10: Space(MEADOW, 2, FOOD), 14: Space(SETTLEMENT, 1)}


def _harbour(
    rules: Setup, spaces: Mapping[int, Space], boats: tuple[str, ...] = (), **values: Any
) -> Harbour:
    hexes = tuple(spaces.get(where, Space()) for where in range(1, len(land.HEXES) + 1))
    built = boats + ("",) * (LANDING_SPACES - len(boats))
    usual: dict[str, Any] = {
        "coins": 2,
        "helm": 9,
        "islets": ("wood", "food", "gold"),
        "islet": "gold",
        "workers": rules.workers,
    }
    harbour = Harbour(hexes, boats=built, **usual | values)
    return harbour._replace(storage=harbour.storage[: rules.storage], milestones=rules.reached(harbour))


def _position(rules: Setup, income: bool = False, **mine: Any) -> State:
    """The second round that seat 0 begins, at its income or at its first worker."""
    if income:
        mine |= {"islets": ("wood", "food"), "islet": ""}
    harbours = _harbour(rules, _LAND, **mine), *[_harbour(rules, _RIVAL_LAND)] * (rules.players - 1)
    if rules.players + 1 > rules.rounds:
        raise ValueError(
            f"This position needs at least {rules.players + 1} rounds with {rules.players} players."
        )
    state = State(harbours, rules.players + 1, Phase.WORKERS, prices=(1, 2, 1, 3, 4))
    if not income:
        return state
    rivals = [rival._replace(islets=("wood", "food"), islet="") for rival in harbours[1:]]
    return state._replace(harbours=(harbours[0], *rivals), phase=Phase.INCOME, income=(ISLET, *mine["boats"]))


POSITIONS = {
    "first boat": partial(_position, coins=3),
    "second boat": partial(_position, boats=("helm boat",), coins=4),
    "Boat 1 built": partial(_position, boats=("helm boat", BOAT_1)),
    "Boat 2 income": partial(_position, income=True, boats=("helm boat", BOAT_2), storage=(FOOD,) * 4),
    "Boat 3 income": partial(_position, income=True, boats=("helm boat", BOAT_3)),
    "Boat 4 income": partial(_position, income=True, boats=(BOAT_4,)),
}
