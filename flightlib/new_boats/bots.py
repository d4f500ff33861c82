"""Bots for the harbour game. They see only their own seat's view."""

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


def __dir__() -> list[str]:
    return __all__


# Tuned by simulation on the standard numbers, and all in helm points.
# Fractions of a point are added with +, never with sum(), whose rounding depends on the version of Python.
_KEPT = 0.6  # the share of its mean price that a cube fetches later
_WOOD = 1.0  # added to wood while there is time to use a boat
_COIN = 0.6
_TILE = 1.7
_CLEARED = 0.8  # a space freed for a higher tile
_URGENT = 100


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
        self.rules = rules
        self.view = view
        self.mine = view.mine
        self.specials = specials
        self.saving = saving
        self.wood_short, self.coins_short = _shortfall(rules, self.mine) if saving else (0, 0)
        self.incomes = rules.rounds - view.round  # still to come

        # The workers that can still deliver whatever this action brings.
        self.workers = self.mine.workers
        if view.phase is Phase.WORKERS and not view.todo:
            self.workers -= 1

        if self.incomes:
            self.later = _later_prices(rules.numbers)
            self.coin = 2 * _COIN if BOAT_3 in self.mine.boats else _COIN
            self.tile = _TILE
        else:
            self.later = (0.0,) * len(GOODS)
            self.coin = 0.0
            self.tile = 0.5 * _TILE if self.workers else 0.0

        self.wood_bonus = _WOOD if self.incomes > 1 else 0.0
        sold_soon = 0.7 if self.workers else 0.0
        self.unit = {
            good: max(later, sold_soon * price)
            for good, later, price in zip(GOODS, self.later, view.prices, strict=True)
        }
        self.unit[WOOD] += self.wood_bonus

    def best(self, actions: Sequence[Action]) -> Action:
        # Spaces of one level are all alike to this bot, so it looks at the first for each tile.
        unlike: dict[object, Action] = {}
        for action in actions:
            if action.kind == "place":
                unlike.setdefault((action.what, self.mine.land[action.where - 1].level), action)
            else:
                unlike[action] = action
        return max(unlike.values(), key=self.value)

    def value(self, action: Action) -> float:
        kind, what, where, _ = action
        numbers = self.rules.numbers
        if kind == "place":
            level = self.mine.land[where - 1].level + 1
            return self.cubes(land.cube_of(what, level, numbers.amounts.gold_level), level) + 0.3 * level
        if kind == "islet":
            # First, so that Boat 4 has one to repeat. Without that boat, helm points can wait.
            gain = numbers.islets[what]
            waits = self.incomes and BOAT_4 not in self.mine.boats
            return _URGENT + self.gain(gain._replace(helm=0) if waits else gain)
        if kind == "build":
            return self.build(action)
        if kind == "deliver":
            return self.deliver(what)
        if kind == "sail":  # Boats 2 and 3 come last, to meet the most milestones and coins
            return -1 if what in (BOAT_2, BOAT_3) else 0.1
        if kind == "take":
            return self.cubes(what, 1) + 0.2 * self.mine.storage.count(what)
        if kind == "cultivate":
            return self.tile * numbers.amounts.cultivate_tiles
        if kind == "copy":
            gain = numbers.boats.get(what, Gain())
            return self.gain(gain._replace(coins=gain.coins + numbers.amounts.copy_coins))
        if action != RETURN and self.view.card:
            return self.gain(numbers.buildings[self.view.card.number].action) - self.coin * self.rules.fee
        return 0

    def cubes(self, good: str, worth: int) -> float:
        value = self.unit[good] * worth
        if good == WOOD and self.wood_short > 0:
            value += 3 * min(worth, self.wood_short)
        return value

    def gain(self, gain: Gain) -> float:
        value = gain.helm + gain.coins * self.coin + gain.tiles * self.tile + gain.copy
        if self.coins_short > 0:
            value += 4 * min(gain.coins, self.coins_short)
        room = self.rules.storage - len(self.mine.storage)
        for good, number in zip(GOODS, gain, strict=False):
            if number and room:
                stored = min(number, room)
                value += self.cubes(good, stored)
                room -= stored
        return value + min(gain.stone_or_cloth, room) * self.unit[STONE]

    def deliver(self, good: str) -> float:
        if good == WOOD and self.saving:
            return -_URGENT
        cargo, helm = self.rules.delivery(self.view, good)
        kept = self.later[GOODS.index(good)]
        if good == WOOD:
            kept += self.wood_bonus
        value = helm - kept * land.worth(cargo)
        if self.incomes:
            value += _CLEARED * len([cube for cube in cargo if cube.where])
        return value

    def build(self, action: Action) -> float:
        boat = action.what
        cost = self.rules.cost(action.where, action.surcharge)
        value = cost.helm - cost.wood * self.later[GOODS.index(WOOD)] - cost.coins * self.coin
        if boat in SPECIAL:
            if boat not in self.specials:
                return -_URGENT
            value += self.special(boat)
            return value + _URGENT if self.saving else value
        if self.saving and (cost.wood > -self.wood_short or cost.coins > -self.coins_short):
            return -_URGENT
        gain = self.rules.numbers.boats[boat]
        # Cubes from a boat must find room, and a worker to deliver them.
        cubes = len(gain.cubes) + gain.stone_or_cloth
        income = gain.helm + gain.tiles * _TILE + gain.coins * self.coin + 0.6 * cubes
        return value + self.gain(gain) + self.incomes * income

    def special(self, boat: str) -> float:
        """What the boat brings at once and in the incomes to come."""
        mine = self.mine
        uses = self.incomes + 1 if self.workers else self.incomes
        if boat == BOAT_1:
            return 1.3 * _TILE * uses
        if boat == BOAT_2:
            return (len(mine.milestones) + 0.3 * self.incomes) * uses
        if boat == BOAT_4:
            return self.gain(self.rules.numbers.islets.get(mine.islet, Gain())) + 1.2 * self.incomes
        return 3 * min(self.incomes + 1, mine.coins / max(1, self.rules.fee))
