"""Simulations that compare: bots with each other, and one set of rules with others."""

import copy
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Self

from ..bots import BotChoice, bot_name, find_bot, seat_bots
from ..chance import Luck, checked_seed
from ..game import Game, measures, require_game
from ..match import MAX_STEPS
from ..stats.estimate import Estimate
from ..text import count, quote, suggestion
from ..validate import whole
from . import kernels
from .results import Result, play_out, tallied
from .simulate import RUSH, Run, Simulation


class Standings:
    """What `tournament` saw. `bots` are the entrants' names, in the order given."""

    def __init__(self, seed: int, bots: Sequence[str]) -> None:
        self.seed = seed
        self.bots = tuple(
            f"{name} {bots[: i + 1].count(name)}" if bots.count(name) > 1 else name
            for i, name in enumerate(bots)
        )
        self.games = 0
        self.unfinished = 0
        self._played: Counter[int] = Counter()
        self._won: Counter[int] = Counter()

    def win(self, bot: int | str) -> Estimate:
        """The share of its games that an entrant won, by its name or its place in the list."""
        if isinstance(bot, str):
            if (name := bot.replace("_", " ")) not in self.bots:
                raise ValueError(f"There is no entrant {quote(bot)}. {suggestion(name, self.bots)}")
            bot = self.bots.index(name)
        index = whole("bot", bot, 0, len(self.bots) - 1)
        return Estimate.proportion(self._won[index], self._played[index])

    def __repr__(self) -> str:
        ranked = sorted(range(len(self.bots)), key=lambda index: -self.win(index).value)
        lines = [f"{count(self.games, 'simulated game')} with seats rotated, seed {self.seed}"]
        lines += [f"{self.bots[index]} wins {self.win(index):.1%}" for index in ranked]
        return "\n  ".join(lines + [f"{self.unfinished:,} unfinished"] * bool(self.unfinished))


class Tournament(Run[Standings]):
    """Rounds in which the bots take a fresh order, and each sits once in every seat."""

    def __init__(
        self, rules: Game, bots: Sequence[BotChoice], seed: int | None, max_steps: int = MAX_STEPS
    ) -> None:
        require_game(rules)
        if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) < rules.players:
            raise ValueError(
                f"bots must be a list of {rules.players} or more, to fill the seats. A bot may enter twice."
            )
        self._rules, self._max_steps = rules, whole("max_steps", max_steps, 1)
        self._entrants = [find_bot(rules, bot) for bot in bots]
        self._result = Standings(checked_seed(seed), [bot_name(bot) for bot in self._entrants])

    def play(self) -> None:
        rules, standings, shift = self._rules, self._result, self.games % len(self._entrants)
        # There is no step -1, so no bot ever sees this part of the stream.
        rng = Luck(standings.seed, self.games - shift).for_bot(-1)
        order = sorted(range(len(self._entrants)), key=lambda _: rng.random())
        seated = (order[shift:] + order[:shift])[: rules.players]
        bots = [self._entrants[index] for index in seated]
        state, _ = play_out(rules, bots, Luck(standings.seed, self.games), self._max_steps)
        standings.games += 1
        standings._played.update(seated)
        if rules.actor(state) is None:
            standings._won.update(seated[seat] for seat in rules.winners(state))
        else:
            standings.unfinished += 1


def tournament(
    rules: Game,
    bots: Sequence[BotChoice],
    games: int = 1000,
    seed: int | None = None,
    *,
    max_steps: int = MAX_STEPS,
) -> Standings:
    """Play bots against each other, with at least one for each seat.

    The games come in rounds, in which the bots take a fresh order and each sits once in every seat. `games`
    is rounded up to whole rounds.
    """
    run = Tournament(rules, bots, seed, max_steps)
    for _ in range(math.ceil(whole("games", games, 1) / len(bots)) * len(bots)):
        run.play()
    return run.result()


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
        return Estimate._paired(tally[1], tally[-1], self.games)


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
