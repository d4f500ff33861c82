"""Playing many games and counting what happened."""

import copy
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Generic, Protocol, Self, TypeVar

from .bots import Bot, BotChoice, bot_name, decide, seat_bots
from .chance import Luck, checked_seed, source
from .estimate import Estimate
from .game import CHANCE, Game, State, measures, require_game
from .match import MAX_STEPS
from .words import count, quote, suggestion, whole


class Result:
    """What `simulate` saw.

    Wins, draws and throws are out of all games, so an unfinished game is never dropped. Measures exist for
    finished games alone, and their `n` says how many those were.
    """

    def __init__(self, seed: int, bots: tuple[str, ...]) -> None:
        self.seed = seed
        self.bots = bots
        self.games = 0
        self.unfinished = 0
        self._draws = 0
        self._wins: Counter[int] = Counter()
        self._throws: Counter[float] = Counter()
        self._measures: defaultdict[str, Counter[float]] = defaultdict(Counter)

    def win(self, seat: int) -> Estimate:
        """The chance that this seat wins, alone or jointly."""
        return Estimate.proportion(self._wins[whole("seat", seat, 0, len(self.bots) - 1)], self.games)

    @property
    def draws(self) -> Estimate:
        """The chance that a game ends with no winner."""
        return Estimate.proportion(self._draws, self.games)

    @property
    def throws(self) -> Estimate:
        """The mean number of chance steps in a game."""
        return Estimate.mean(self._throws)

    def mean(self, measure: str) -> Estimate:
        """The mean of one of the game's measures."""
        return Estimate.mean(self.tally(measure))

    def share(self, measure: str, value: float) -> Estimate:
        """The chance that a measure has exactly this value."""
        tally = self.tally(measure)
        return Estimate.proportion(tally[value], tally.total())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and vars(self) == vars(other)

    def __repr__(self) -> str:
        lines = [f"{count(self.games, 'simulated game')}, seed {self.seed}"]
        lines += [f"seat {seat} ({bot}) wins {self.win(seat):.1%}" for seat, bot in enumerate(self.bots)]
        lines += [f"draws {self.draws:.1%}"] * bool(self._draws)
        lines += [f"{self.unfinished:,} unfinished"] * bool(self.unfinished)
        return "\n  ".join(lines)

    def tally(self, measure: str) -> Counter[float]:
        """How many games ended with each value of a measure."""
        if self.unfinished == self.games:
            raise ValueError(f"No game finished, so {quote(measure)} was never measured. Raise max_steps.")
        if measure not in self._measures:
            raise ValueError(f"There is no measure {quote(measure)}. {suggestion(measure, self._measures)}")
        return self._measures[measure].copy()


def play_out(rules: Game, bots: Sequence[Bot], luck: Luck, max_steps: int) -> tuple[State, int]:
    """One game's last state, and its number of chance steps."""
    state = rules.start()
    draws: defaultdict[str, int] = defaultdict(int)
    for index in range(max_steps):
        actor = rules.actor(state)
        if actor is None:
            break
        if actor == CHANCE:
            name = source(rules, state)
            step = luck.outcome(rules.chances(state), name, draws[name])
            draws[name] += 1
        else:
            step = decide(rules, state, actor, bots[actor], luck.for_bot(index))
        state = rules.apply(state, step)
    return state, sum(draws.values())


class Counted(Protocol):
    """The results of some games."""

    games: int
    unfinished: int

    @property
    def bots(self) -> tuple[str, ...]: ...


R = TypeVar("R", bound=Counted)


class Run(ABC, Generic[R]):
    """A simulation that grows one game at a time."""

    _result: R

    @abstractmethod
    def play(self) -> None:
        """Play the next game."""

    @property
    def games(self) -> int:
        return self._result.games

    def result(self) -> R:
        """The games so far."""
        return copy.deepcopy(self._result)

    def fork(self) -> Self:
        """A run that goes on from here by itself."""
        twin = copy.copy(self)
        twin._result = self.result()
        return twin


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
        rules, result = self._rules, self._result
        state, throws = play_out(rules, self._bots, Luck(result.seed, result.games), self._max_steps)
        result.games += 1
        result._throws[throws] += 1
        if rules.actor(state) is not None:
            result.unfinished += 1
            return
        winners = rules.winners(state)
        result._wins.update(winners)
        result._draws += not winners
        for name, value in measures(rules, state).items():
            result._measures[name][value] += 1


def simulate(
    rules: Game,
    games: int = 1000,
    seed: int | None = None,
    *,
    bots: BotChoice | Sequence[BotChoice] = None,
    max_steps: int = MAX_STEPS,
) -> Result:
    """Play many games between bots.

    `bots` is a name, a function `bot(rules, view, actions, rng)`, or one of those for each seat. The default
    is the game's sensible bot, or random where it has none.
    """
    simulation = Simulation(rules, seed, bots, max_steps)
    for _ in range(whole("games", games, 1)):
        simulation.play()
    return simulation.result()
