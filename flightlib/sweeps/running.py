"""`sweep`: the same seeded games at every point, wherever they are played."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any

from ..core.bots import BotChoice, bot_name, seat_bots
from ..core.catalogue import game_name
from ..core.chance import checked_seed
from ..core.formats import saves
from ..core.game import Game
from ..core.match import MAX_STEPS
from ..core.simulation.batches import MOST_GAMES, Case, Schedule, checked_executor
from ..core.simulation.results import Result, merge
from ..core.validate import whole
from . import grid
from .results import Row, Sweep

Bots = BotChoice | Sequence[BotChoice]


class Plan:
    """A sweep that has been checked, and not yet played."""

    def __init__(
        self,
        rules: Game,
        over: Mapping[str, Iterable[Any]],
        games: int,
        seed: int | None,
        bots: Bots,
        max_steps: int,
    ) -> None:
        self.over = grid.checked(rules, over)
        self.points = grid.points(self.over)
        self.games = whole("games", games, 1)
        if self.games * len(self.points) > MOST_GAMES:
            total = self.games * len(self.points)
            raise ValueError(f"This sweep has {total:,} games in all, and the limit is {MOST_GAMES:,}.")
        self.rules = [grid.rules_at(rules, self.over, point) for point in self.points]
        self.bots = [tuple(seat_bots(each, bots)) for each in self.rules]
        self.setup: dict[str, Any] = {
            "game": game_name(rules),
            "rules_version": getattr(rules, "rules_version", 1),
            "rules": {
                name: value for name, value in saves.rule_values(rules).items() if name not in self.over
            },
            "over": self.over,
            "games": self.games,
            "seed": checked_seed(seed),
            "bots": [bot_name(bot) for bot in max(self.bots, key=len)],
            "max_steps": whole("max_steps", max_steps, 1),
        }

    def fill(
        self, table: Sweep, executor: Any, workers: int | None, played: Callable[[int], object] = int
    ) -> Iterator[None]:
        """Play the points that the table lacks, pausing after each new row."""
        missing = [index for index, point in enumerate(self.points) if point not in table._rows]
        cases = [Case(self.rules[index], self.bots[index], range(self.games)) for index in missing]
        seed, max_steps = self.setup["seed"], self.setup["max_steps"]
        results: dict[int, Result] = {}
        with closing(
            iter(Schedule(cases, seed, max_steps, workers, executor=checked_executor(executor)))
        ) as batches:
            for place, batch in batches:
                result = results.setdefault(place, Result(seed, batch.bots))
                merge(result, batch)
                played(batch.games)
                if result.games == self.games:
                    table._rows[self.points[missing[place]]] = Row.of(results.pop(place))
                    yield


def sweep(
    rules: Game,
    over: Mapping[str, Iterable[Any]],
    games: int = 1000,
    seed: int | None = None,
    executor: Any = None,
    *,
    bots: Bots = None,
    workers: int | None = None,
    max_steps: int = MAX_STEPS,
) -> Sweep:
    """Simulate `games` games at every combination of the rule values in `over`.

    Each row is what `simulate` gives for those rules and this seed. `executor` is any `concurrent.futures`
    executor, or a Dask client; without one, a long sweep uses every core.
    """
    plan = Plan(rules, over, games, seed, bots, max_steps)
    table = Sweep(plan.setup, {})
    for _ in plan.fill(table, executor, workers):
        pass
    return table
