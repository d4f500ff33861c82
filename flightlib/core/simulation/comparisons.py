"""Simulations that compare one set of rules with others."""

import copy
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Self

from ..bots import BotChoice, bot_name, seat_bots
from ..chance import Luck
from ..game import Game, measures
from ..match import MAX_STEPS
from ..stats.estimate import Estimate, paired_difference
from . import kernels
from .results import Result, play_out, tallied
from .simulate import RUSH, Run, Simulation


class Results:
    """Several simulations of the same size."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.each = results
        self.games, self.bots = min(result.games for result in results), results[0].bots
        self.unfinished = sum(result.unfinished for result in results)


class SideBySide(Run[Results]):
    """Simulations of several sets of rules, which grow in step."""

    def __init__(self, games: Sequence[Game], seed: int, bot: BotChoice = None) -> None:
        self._runs = [Simulation(rules, seed, bot) for rules in games]

    @property
    def games(self) -> int:
        return min(run.games for run in self._runs)

    def play(self) -> None:
        min(self._runs, key=lambda run: run.games).play()

    def rush(self, games: int) -> None:
        lead, last = max(run.games for run in self._runs), min(self._runs, key=lambda run: run.games)
        last.rush(lead - last.games or games)

    def result(self) -> Results:
        return Results([run.result() for run in self._runs])

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin._runs = [run.fork() for run in self._runs]
        return twin


class Differences:
    """How each variant's games differed from those of the base rules on the same seeds."""

    def __init__(self, variants: Sequence[str], bot: str) -> None:
        self.variants, self.bots = tuple(variants), (bot,)
        self.games = 0
        self.unfinished = 0
        self.tallies: dict[tuple[str, object], Counter[float]] = {}

    def mean(self, variant: str, measure: str) -> Estimate | None:
        """The change in a measure, over the pairs in which both games finished, once there are two."""
        tally = self.tallies.get((variant, measure), Counter())
        return Estimate.mean(tally) if tally.total() > 1 else None

    def win(self, variant: str, seat: int) -> Estimate:
        """The change in a seat's chance of winning."""
        tally = self.tallies[variant, seat]
        return paired_difference(tally[1], tally[-1], self.games)


class Comparison(Run[Differences]):
    """Plays each game under the base rules, then under each variant with the same luck."""

    def __init__(self, base: Game, variants: Mapping[str, Game], seed: int, bot: BotChoice = None) -> None:
        self._base, self._variants, self._seed = base, variants, seed
        self._bots = seat_bots(base, bot)
        self._result = Differences(list(variants), bot_name(self._bots[0]))
        self._set: tuple[dict[Any, float], ...] = ()

    def play(self) -> None:
        """Play one game of the set, so that the run can be stopped promptly. Only whole sets count."""
        self._set += (self._numbers([self._base, *self._variants.values()][len(self._set)]),)
        if len(self._set) <= len(self._variants):
            return
        (base, *others), self._set = self._set, ()
        for name, numbers in zip(self._variants, others, strict=True):
            for key in numbers.keys() & base.keys():
                self._result.tallies.setdefault((name, key), Counter())[numbers[key] - base[key]] += 1
        self._result.games += 1

    def rush(self, games: int) -> None:
        if self._set or not kernels.ready_soon(self._base, self._bots):
            return self.play()
        games = min(games, RUSH // (len(self._variants) + 1))
        base, *others = (
            kernels.load(rules, self._bots)(self._seed, self.games, games, MAX_STEPS)
            for rules in (self._base, *self._variants.values())
        )
        for name, columns in zip(self._variants, others, strict=True):
            both = (base["winner"] >= 0) & (columns["winner"] >= 0)
            changes: dict[object, Any] = {
                m: (columns[m] - base[m])[both] for m in base.keys() - {"winner", "throws"}
            }
            for seat in range(self._base.players):
                changes[seat] = (columns["winner"] == seat).astype(int) - (base["winner"] == seat)
            for key, change in changes.items():
                self._result.tallies.setdefault((name, key), Counter()).update(tallied(change))
        self._result.unfinished += sum(int((columns["winner"] < 0).sum()) for columns in (base, *others))
        self._result.games += games

    def _numbers(self, rules: Game) -> dict[Any, float]:
        state, _ = play_out(rules, self._bots, Luck(self._seed, self.games), MAX_STEPS)
        finished = rules.actor(state) is None
        self._result.unfinished += not finished
        wins = {seat: int(finished and seat in rules.winners(state)) for seat in range(rules.players)}
        return {**wins, **measures(rules, state)} if finished else {**wins}
