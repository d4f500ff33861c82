"""Simulations that compare: bots with each other, and one set of rules with others."""

import math
from collections import Counter
from collections.abc import Sequence

from ..bots import BotChoice, bot_name, find_bot
from ..chance import Luck, checked_seed
from ..game import Game, require_game
from ..match import MAX_STEPS
from ..stats.estimate import Estimate
from ..text import count, quote, suggestion
from ..validate import whole
from .results import play_out
from .simulate import Run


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
