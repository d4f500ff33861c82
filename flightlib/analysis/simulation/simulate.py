"""`simulate`, and simulations that grow while they are watched."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import Generic, Self, TypeVar, cast

from ...core import returns
from ...core.bots import Bot, BotChoice, bot_name, decide, seat_bots
from ...core.chance import Luck, checked_seed, pick
from ...core.game import CHANCE, Game, require_game
from ...core.match import MAX_STEPS
from ...core.validate import switch, whole
from ...probability.trials import Tally, Unfinished
from . import kernels
from .results import Result, count_game, merge, play_out
from .workers import MOST_GAMES, Case, Schedule

RUSH = 20_000
"""The most games that a run plays between two chances to stop it."""

R = TypeVar("R")
T = TypeVar("T")
L = TypeVar("L")


class Run(ABC, Generic[R]):
    """A simulation that grows one game, or one trial, at a time."""

    _result: R

    @abstractmethod
    def play(self) -> None:
        """Play the next game."""

    def rush(self, games: int) -> None:
        """Play up to this many games at once if a compiled kernel is ready, or else the next one."""
        self.play()

    @property
    def games(self) -> int:
        return cast(Result, self._result).games

    def result(self) -> R:
        """The games so far."""
        return copy.deepcopy(self._result)

    def fork(self) -> Self:
        """A run that goes on from here by itself."""
        twin = copy.copy(self)
        twin._result = self.result()
        return twin


class Trials(Run[Tally[T]]):
    """A trial again and again. `luck(n)` is what trial number n is given, such as its generator."""

    def __init__(self, trial: Callable[[L], T | None], luck: Callable[[int], L]) -> None:
        self._count: Callable[[Tally[T]], object] = lambda tally: tally.count(trial, [luck(tally.trials)])
        self._result = Tally()

    @property
    def games(self) -> int:
        return self._result.trials

    def play(self) -> None:
        self._count(self._result)

    def result(self) -> Tally[T]:
        return replace(self._result, outcomes=self._result.outcomes.copy())


def play_on(rules: Game, state: T, rng: Random, until: Callable[[T], bool], *bots: Bot) -> T:
    """Play from this state `until` a trial is over, or the game is. Give one bot, or one for each seat."""
    for _ in range(MAX_STEPS):
        actor = returns.actor(rules, state)
        if actor is None or until(state):
            return state
        if actor == CHANCE:
            step = pick(returns.weights(rules, state), rng.getrandbits(64))
        else:
            step = decide(rules, state, actor, bots[actor % len(bots)], rng)
        state = returns.after(rules, state, step)
    raise Unfinished


class Simulation(Run[Result]):
    """A run whose first n games are those of `simulate` with the same seed."""

    def __init__(
        self,
        rules: Game,
        seed: int | None = None,
        bots: BotChoice | Sequence[BotChoice] = None,
        max_steps: int = MAX_STEPS,
    ) -> None:
        require_game(rules)
        self._rules = rules
        self._bots = seat_bots(rules, bots)
        self._max_steps = whole("max_steps", max_steps, 1)
        self._result = Result(checked_seed(seed), tuple(map(bot_name, self._bots)))

    def play(self) -> None:
        luck = Luck(self._result.seed, self.games)
        last, throws, _ = play_out(self._rules, self._bots, luck, self._max_steps)
        count_game(self._result, self._rules, last, throws)

    def rush(self, games: int) -> None:
        if kernels.ready_soon(self._rules, self._bots):
            self.play_many(min(games, RUSH))
        else:
            self.play()

    def play_many(self, games: int, workers: int | None = None, compiled: bool | None = None) -> None:
        case = Case(self._rules, tuple(self._bots), range(self.games, self.games + games))
        schedule = Schedule([case], self._result.seed, self._max_steps, workers, compiled)
        with closing(iter(schedule)) as batches:
            for _, batch in batches:
                merge(self._result, batch)


def simulate(
    rules: Game,
    games: int = 1000,
    seed: int | None = None,
    *,
    bots: BotChoice | Sequence[BotChoice] = None,
    max_steps: int = MAX_STEPS,
    workers: int | None = None,
    compiled: bool | None = None,
) -> Result:
    """Play many games between bots.

    A long run uses every core, and a compiled kernel where there is one. `workers` and `compiled` overrule
    that, and never change the result.

    Args:
        rules: The game.
        games: How many to play.
        seed: The number from which all the luck follows. By default it is a fresh one.
        bots: A name, a function `bot(rules, view, actions, rng)`, or a list with one of those for each seat.
            The default is the game's sensible bot, or random where it has none.
        max_steps: A game that reaches this many steps is unfinished.
        workers: How many threads or processes share the games.
        compiled: Whether to use the compiled kernel.

    >>> from flightlib import plucky_pilots
    >>> print(f"{simulate(plucky_pilots.Rules(), games=100, seed=1).win(0):.0%}")
    54% (95% interval 44% to 63%, n = 100)
    """
    simulation = Simulation(rules, seed, bots, max_steps)
    compiled = None if compiled is None else switch("compiled", compiled)
    simulation.play_many(whole("games", games, 1, MOST_GAMES), workers, compiled)
    return simulation.result()
