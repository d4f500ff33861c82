"""Many throws or turns as one game, so that their totals can be simulated. They play the real rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ...core.bots import Bot, bot_name
from ...core.game import CHANCE
from ..rules import Rules
from ..rules.play import State
from ..rules.rods import Throw
from .experiments import OneTurn

YELLOW = "yellow"


def count_yellows(throw: Throw) -> int:
    return throw.count(YELLOW)


def is_all_yellow(throw: Throw) -> bool:
    return count_yellows(throw) == len(throw)


class Tally(NamedTuple):
    """The throws so far."""

    thrown: int = 0
    total: int = 0
    last: int = 0
    streak: int = 0
    longest: int = 0


class ManyThrows:
    """A game's first throw, again and again. It measures the total score and the longest streak."""

    players = 1

    def __init__(self, rules: Rules, throws: int, score: Callable[[Throw], int] = count_yellows) -> None:
        self._weights = rules.chances(rules.start())
        self._throws = throws
        self._score = score

    def start(self) -> Tally:
        return Tally()

    def actor(self, tally: Tally) -> int | None:
        return CHANCE if tally.thrown < self._throws else None

    def actions(self, tally: Tally) -> Sequence[str]:
        return ()

    def chances(self, tally: Tally) -> Mapping[Throw, int]:
        return self._weights

    def apply(self, tally: Tally, throw: Throw) -> Tally:
        score = self._score(throw)
        streak = tally.streak + 1 if score == tally.last else 1
        return Tally(tally.thrown + 1, tally.total + score, score, streak, max(tally.longest, streak))

    def winners(self, tally: Tally) -> Sequence[int]:
        return ()

    def measures(self, tally: Tally) -> dict[str, int]:
        return {"total": tally.total, "longest": tally.longest}


def one_rod(rules: Rules) -> Rules:
    return replace(rules, rods=1)


class Flights(NamedTuple):
    """The turns so far, and the one in progress."""

    flown: int
    gold: int
    turn: State


class ManyTurns:
    """Turns that each begin without the charm, and so are independent. It measures their total gold."""

    players = 1

    def __init__(self, rules: Rules, turns: int, bot: Bot) -> None:
        self._turn = OneTurn(rules, bot=bot)
        self._turns = turns

    def start(self) -> Flights:
        return Flights(0, 0, self._turn.start())

    def actor(self, flights: Flights) -> int | None:
        return self._turn.actor(flights.turn) if flights.flown < self._turns else None

    def actions(self, flights: Flights) -> Sequence[str]:
        return self._turn.actions(flights.turn)

    def chances(self, flights: Flights) -> Mapping[Throw, int]:
        return self._turn.chances(flights.turn)

    def apply(self, flights: Flights, step: str | Throw) -> Flights:
        turn = self._turn.apply(flights.turn, step)
        if self._turn.actor(turn) is not None:
            return flights._replace(turn=turn)
        gold = flights.gold + self._turn.measures(turn)["gold"]
        return Flights(flights.flown + 1, gold, self._turn.start())

    def winners(self, flights: Flights) -> Sequence[int]:
        return ()

    def measures(self, flights: Flights) -> dict[str, int]:
        return {"total": flights.gold}

    def bots(self) -> list[Bot]:
        (bot,) = self._turn.bots()

        def pilot(game: ManyTurns, view: Flights, actions: Sequence[str], rng: Random) -> object:
            return bot(self._turn, view.turn, actions, rng)

        pilot.__name__ = bot_name(bot)
        return [pilot]
