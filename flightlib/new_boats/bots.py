"""Bots for the harbour game. They see only their own seat's view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from ..core.bots import Bot, random
from ..core.text import quote, suggestion
from ..core.validate import whole
from .rules import Rules, land
from .rules.numbers import HARBOUR, Numbers
from .rules.pieces import (
    BOAT_1,
    BOAT_2,
    BOAT_3,
    BOAT_4,
    GOODS,
    NO_GAIN,
    RETURN,
    SPECIAL,
    STONE,
    WOOD,
    Action,
    Gain,
    Harbour,
    Phase,
    State,
)

__all__ = ["aims_for", "captain", "random"]
__dir__ = __all__.copy  # Tab lists only these


# Tuned by simulation on the standard numbers, and all in helm points.
# Fractions of a point are added with +, never with sum(), whose rounding depends on the version of Python.
_KEPT = 0.6  # the share of its mean price that a cube fetches later
_WOOD = 1.0  # added to wood while there is time to use a boat
_COIN = 0.6
_TILE = 1.7
_CLEARED = 0.8  # a space freed for a higher tile
_URGENT = 100

_STALL = {good: stall for stall, good in enumerate(GOODS)}
_NO_PRICES = (0.0,) * len(GOODS)


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    return [captain, *map(aims_for, (1, 2, 3, 4, None))]


def captain(rules: Rules, view: State, actions: Sequence[Action], rng: Random) -> Action:
    """Values each action in helm points, and takes the best. It builds any special boat that pays.

    Args:
        rules: The rules in play.
        view: What its seat can see.
        actions: The legal actions.
        rng: Not used, since this bot leaves nothing to chance.
    """
    if len(actions) == 1:
        return actions[0]
    return _Judge(rules, view, SPECIAL).best(actions)


def aims_for(boat: int | None, round: int = 1, islet: str | None = None) -> Bot:
    """A bot like `captain` that saves up for one special boat, and builds no other.

    Args:
        boat: 1 to 4, or None for a bot that builds no special boat.
        round: It builds the boat in this round, or as soon after as it can.
        islet: An islet to keep for that round, such as "gold".

    >>> aims_for(4, round=3, islet="gold")
    aims for Boat 4 in round 3, gold islet
    """
    if islet is not None and islet not in list(HARBOUR.islets):
        raise ValueError(f"There is no islet {quote(islet)}. {suggestion(islet, HARBOUR.islets)}")
    name = "" if boat is None else SPECIAL[whole("boat", boat, 1, len(SPECIAL)) - 1]
    return _AimsFor(name, whole("round", round, 1), islet)


@dataclass(frozen=True)
class _AimsFor:
    boat: str
    round: int
    islet: str | None

    def __call__(self, rules: Rules, view: State, actions: Sequence[Action], rng: Random) -> Action:
        actions = self._keeping_the_islet(view, actions)
        if len(actions) == 1:
            return actions[0]
        saving = view.round >= self.round - 1 and self.boat in view.stage and not view.mine.special
        due = [self.boat] if saving and view.round >= self.round else []
        return _Judge(rules, view, due, saving).best(actions)

    def _keeping_the_islet(self, view: State, actions: Sequence[Action]) -> Sequence[Action]:
        """The kept islet alone once its round has come, and anything else before."""
        kept = Action("islet", self.islet or "")
        if kept not in actions:
            return actions
        if view.round >= self.round:
            return [kept]
        return [action for action in actions if action != kept] or actions

    def __repr__(self) -> str:
        plan = f"aims for {self.boat}" if self.boat else "no special boat"
        if self.round > 1:
            plan += f" in round {self.round}"
        if self.islet:
            plan += f", {self.islet} islet"
        return plan


@lru_cache(maxsize=8)
def _later_prices(numbers: Numbers) -> tuple[float, ...]:
    """What a cube of each kind is taken to fetch in a later round."""
    prices = []
    for cards in numbers.prices:
        total = sum(price * copies for price, copies in cards.items())
        prices.append(_KEPT * total / sum(cards.values()))
    return tuple(prices)


@lru_cache(maxsize=1024)
def _stacks(gain: Gain) -> tuple[tuple[str, int], ...]:
    """Each kind of cube that a gain has, with their number."""
    return tuple((good, number) for good, number in zip(GOODS, gain, strict=False) if number)


def _shortfall(rules: Rules, mine: Harbour) -> tuple[int, int]:
    """The wood and coins still needed for a special boat on the first free space. Below 0 is spare."""
    free = [where for where, boat in enumerate(mine.boats, 1) if not boat]
    cost = rules.cost(free[0] if free else 1, "coin")
    return cost.wood - land.worth(land.cubes(mine, WOOD)), cost.coins - mine.coins


class _Judge:
    """What things are worth to the player whose turn it is.

    `specials` are the special boats that it may build, and `saving` is whether it is saving up for one.
    """

    def __init__(self, rules: Rules, view: State, specials: Sequence[str], saving: bool = False) -> None:
        mine = view.mine
        incomes = rules.rounds - view.round
        self.rules = rules
        self.numbers = rules.numbers
        self.view = view
        self.prices = view.prices
        self.mine = mine
        self.specials = specials
        self.saving = saving
        self.wood_short, self.coins_short = _shortfall(rules, mine) if saving else (0, 0)
        self.incomes = incomes  # still to come

        # The workers that can still deliver whatever this action brings.
        self.workers = mine.workers
        if view.phase is Phase.WORKERS and not view.todo:
            self.workers -= 1

        if incomes:
            self.later = _later_prices(self.numbers)
            self.coin = 2 * _COIN if BOAT_3 in mine.boats else _COIN
            self.tile = _TILE
        else:
            self.later = _NO_PRICES
            self.coin = 0.0
            self.tile = 0.5 * _TILE if self.workers else 0.0

        self.wood_bonus = _WOOD if incomes > 1 else 0.0
        self.sold_soon = 0.7 if self.workers else 0.0  # the share of its present price that a cube fetches
        self.room = rules.storage - len(mine.storage)
        self._boats: dict[str, tuple[float, float]] = {}

    def best(self, actions: Sequence[Action]) -> Action:
        """The first of the actions with the highest value."""
        hexes = self.mine.land
        best = actions[0]
        highest = -math.inf
        tile = ""
        level = 0
        for action in actions:
            kind = action.kind
            if kind == "place":
                # Spaces of one level are all alike to this bot, so it skips one that is like the last.
                if hexes[action.where - 1].level == level and action.what == tile:
                    continue
                tile = action.what
                level = hexes[action.where - 1].level
                value = self.place(tile, level + 1)
            elif kind == "build":
                value = self.build(action)
            elif kind == "deliver":
                value = self.deliver(action.what)
            elif kind == "islet":
                value = self.islet(action.what)
            else:
                value = self.other(action)
            if value > highest:
                best = action
                highest = value
        return best

    def place(self, landscape: str, level: int) -> float:
        good = land.cube_of(landscape, level, self.numbers.amounts.gold_level)
        return self.cubes(good, level) + 0.3 * level

    def islet(self, islet: str) -> float:
        """It comes first, so that Boat 4 has one to repeat. Without that boat, helm points can wait."""
        gain = self.numbers.islets[islet]
        waits = gain.helm and self.incomes and BOAT_4 not in self.mine.boats
        return _URGENT + self.gain(gain._replace(helm=0) if waits else gain)

    def other(self, action: Action) -> float:
        kind = action.kind
        what = action.what
        numbers = self.numbers
        if kind == "sail":  # Boats 2 and 3 come last, to meet the most milestones and coins
            return -1 if what in (BOAT_2, BOAT_3) else 0.1
        if kind == "take":
            return self.cubes(what, 1) + 0.2 * self.mine.storage.count(what)
        if kind == "cultivate":
            return self.tile * numbers.amounts.cultivate_tiles
        if kind == "copy":
            return self.gain(numbers.boats.get(what, NO_GAIN), numbers.amounts.copy_coins)
        if action != RETURN and self.view.card:
            return self.gain(numbers.buildings[self.view.card.number].action) - self.coin * self.rules.fee
        return 0

    def cubes(self, good: str, worth: int) -> float:
        """Cubes fetch the better of two prices: a share of this round's, or a later round's."""
        stall = _STALL[good]
        price = self.sold_soon * self.prices[stall]
        if price < self.later[stall]:
            price = self.later[stall]
        if good != WOOD:
            return price * worth
        value = (price + self.wood_bonus) * worth
        if self.wood_short > 0:
            value += 3 * min(worth, self.wood_short)
        return value

    def gain(self, gain: Gain, more_coins: int = 0) -> float:
        coins = gain.coins + more_coins
        value = gain.helm + coins * self.coin + gain.tiles * self.tile + gain.copy
        if self.coins_short > 0:
            value += 4 * min(coins, self.coins_short)
        room = self.room
        for good, number in _stacks(gain):
            if room:
                stored = number if number < room else room
                value += self.cubes(good, stored)
                room -= stored
        if gain.stone_or_cloth or room < 0:  # a house rule may overfill the storage
            value += min(gain.stone_or_cloth, room) * self.cubes(STONE, 1)
        return value

    def deliver(self, good: str) -> float:
        if good == WOOD and self.saving:
            return -_URGENT
        cargo, helm = self.rules.delivery(self.view, good)
        kept = self.later[_STALL[good]]
        if good == WOOD:
            kept += self.wood_bonus
        worth = 0
        cleared = 0
        for cube in cargo:
            worth += cube.worth
            if cube.where:
                cleared += 1
        value = helm - kept * worth
        return value + _CLEARED * cleared if self.incomes else value

    def build(self, action: Action) -> float:
        boat = action.what
        cost = self.rules.cost(action.where, action.surcharge)
        value = cost.helm - cost.wood * self.later[_STALL[WOOD]] - cost.coins * self.coin
        if boat in SPECIAL:
            if boat not in self.specials:
                return -_URGENT
            value += self.special(boat)
            return value + _URGENT if self.saving else value
        if self.saving and (cost.wood > -self.wood_short or cost.coins > -self.coins_short):
            return -_URGENT
        if boat not in self._boats:
            self._boats[boat] = self.normal(boat)
        at_once, to_come = self._boats[boat]
        return value + at_once + to_come

    def normal(self, boat: str) -> tuple[float, float]:
        """What a normal boat brings at once, and in the incomes to come."""
        gain = self.numbers.boats[boat]
        # Cubes from a boat must find room, and a worker to deliver them.
        cubes = len(gain.cubes) + gain.stone_or_cloth
        income = gain.helm + gain.tiles * _TILE + gain.coins * self.coin + 0.6 * cubes
        return self.gain(gain), self.incomes * income

    def special(self, boat: str) -> float:
        """What the boat brings at once and in the incomes to come."""
        mine = self.mine
        uses = self.incomes + 1 if self.workers else self.incomes
        if boat == BOAT_1:
            return 1.3 * _TILE * uses
        if boat == BOAT_2:
            return (len(mine.milestones) + 0.3 * self.incomes) * uses
        if boat == BOAT_4:
            return self.gain(self.numbers.islets.get(mine.islet, NO_GAIN)) + 1.2 * self.incomes
        return 3 * min(self.incomes + 1, mine.coins / max(1, self.rules.fee))
