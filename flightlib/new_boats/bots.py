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
    WOOD,
    Action,
    Gain,
    Phase,
    State,
)

__all__ = ["aims_for", "captain", "random"]

# Tuned by simulation on the standard numbers, and all in helm points.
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
    """Values each action in helm points, and takes the best. It builds any special boat that pays."""
    return actions[0] if len(actions) == 1 else _Judge(rules, view, SPECIAL).best(actions)


def aims_for(boat: int | None, round: int = 1, islet: str | None = None) -> Bot:
    """The same, but it saves up to build this special boat in that round, or as soon after as it can.

    It builds no other special boat, and with None it builds none. It keeps any `islet` for that round.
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
        if self.islet and (kept := Action("islet", self.islet)) in actions:
            actions = [
                action for action in actions if (action == kept) == (view.round >= self.round)
            ] or actions
        if len(actions) == 1:
            return actions[0]
        wanted = view.round >= self.round - 1 and self.boat in view.stage and not view.mine.special
        due = (self.boat,) if wanted and view.round >= self.round else ()
        return _Judge(rules, view, due, saving=wanted).best(actions)

    def __repr__(self) -> str:
        plan = f"aims for {self.boat}" if self.boat else "no special boat"
        return (
            plan + f" in round {self.round}" * (self.round > 1) + f", {self.islet} islet" * bool(self.islet)
        )


@lru_cache(maxsize=8)
def _later_prices(numbers: Numbers) -> tuple[float, ...]:
    return tuple(_KEPT * sum(cards.elements()) / cards.total() for cards in numbers.prices)


class _Judge:
    """What things are worth to the player whose turn it is."""

    def __init__(self, rules: Rules, view: State, specials: Sequence[str], saving: bool = False) -> None:
        self.rules, self.view, self.specials, self.saving = rules, view, specials, saving
        mine = self.mine = view.mine
        self.incomes = rules.rounds - view.round
        # The workers that can still deliver whatever this action brings.
        self.workers = mine.workers - (view.phase is Phase.WORKERS and not view.todo)
        self.later = _later_prices(rules.numbers) if self.incomes else (0.0,) * len(GOODS)
        soon = 0.7 * bool(self.workers)
        self.unit = {g: max(k, soon * p) for g, k, p in zip(GOODS, self.later, view.prices, strict=True)}
        self.coin = _COIN * bool(self.incomes) * (2 if BOAT_3 in mine.boats else 1)
        self.tile = _TILE if self.incomes else 0.5 * _TILE * bool(self.workers)
        self.unit[WOOD] += _WOOD * (self.incomes > 1)
        self.short = self._shortfall() if saving else (0, 0)

    def _shortfall(self) -> tuple[int, int]:
        """The wood and coins still needed for a special boat on the cheapest free space. Below 0 is spare."""
        free = [where for where, boat in enumerate(self.mine.boats, 1) if not boat]
        cost = self.rules.cost(free[0] if free else 1, "coin")
        return cost.wood - land.worth(land.cubes(self.mine, WOOD)), cost.coins - self.mine.coins

    def best(self, actions: Sequence[Action]) -> Action:
        # Spaces of one level are all alike to this bot, so it looks at the first for each tile.
        mine, unlike = self.mine.land, dict[object, Action]()
        for action in actions:
            alike = (action.what, mine[action.where - 1].level) if action.kind == "place" else action
            unlike.setdefault(alike, action)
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
        return self.unit[good] * worth + (3 * min(worth, max(0, self.short[0])) if good == WOOD else 0)

    def gain(self, gain: Gain) -> float:
        room = self.rules.storage - len(self.mine.storage)
        value = gain.helm + gain.coins * self.coin + gain.tiles * self.tile + gain.copy
        value += 4 * min(gain.coins, max(0, self.short[1]))
        for good, number in zip(GOODS, gain, strict=False) if room else ():
            if number:
                value += self.cubes(good, min(number, room))
                room -= min(number, room)
        return value + min(gain.stone_or_cloth, room) * self.unit["stone"]

    def deliver(self, good: str) -> float:
        cargo, helm = self.rules.delivery(self.view, good)
        if good == WOOD and self.saving:
            return -_URGENT
        kept = self.later[GOODS.index(good)] + _WOOD * (good == WOOD and self.incomes > 1)
        cleared = sum([where > 0 for _, where in cargo]) * bool(self.incomes)
        return helm - kept * land.worth(cargo) + _CLEARED * cleared

    def build(self, action: Action) -> float:
        if (boat := action.what) in SPECIAL and boat not in self.specials:
            return -_URGENT
        cost = self.rules.cost(action.where, action.surcharge)
        value = cost.helm - cost.wood * self.later[0] - cost.coins * self.coin
        if boat not in SPECIAL:
            # Cubes from a boat must find room, and a worker to deliver them.
            gain = self.rules.numbers.boats[boat]
            income = (
                gain.helm
                + gain.tiles * _TILE
                + gain.coins * self.coin
                + 0.6 * (sum(gain[:5]) + gain.stone_or_cloth)
            )
            short = self.saving and (cost.wood > -self.short[0] or cost.coins > -self.short[1])
            return -_URGENT if short else value + self.gain(gain) + self.incomes * income
        return value + self.special(boat) + _URGENT * self.saving

    def special(self, boat: str) -> float:
        """What the boat brings at once and in the incomes to come."""
        mine, uses = self.mine, self.incomes + bool(self.workers)
        if boat == BOAT_1:
            return 1.3 * _TILE * uses
        if boat == BOAT_2:
            return (len(mine.milestones) + 0.3 * self.incomes) * uses
        if boat == BOAT_4:
            return self.gain(self.rules.numbers.islets.get(mine.islet, Gain())) + 1.2 * self.incomes
        return 3 * min(self.incomes + 1, mine.coins / max(1, self.rules.fee))
