"""`sweep`, which plays the same seeded games at every point, and its table of estimates."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, Self

from markupsafe import Markup

from ..analysis.simulation.results import Result, merge
from ..analysis.simulation.workers import MOST_GAMES, Case, Schedule, checked_executor
from ..core.bots import BotChoice, bot_name, seat_bots
from ..core.catalogue import game_name
from ..core.chance import checked_seed
from ..core.formats import saves
from ..core.formats.files import FilePath, write_atomically
from ..core.game import Game
from ..core.match import MAX_STEPS
from ..core.rows import data_frame
from ..core.settings import shown
from ..core.text import count, listing, quote, suggestion
from ..core.validate import whole
from ..probability.estimate import Estimate, with_intervals
from . import grid, storage
from .grid import Over, Point, Row, columns_of, in_order

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

_ROWS_SHOWN = 40


class Sweep:
    """What `sweep` saw: estimates at each combination of the values in `over`.

    Get one from `sweep` or `Sweep.load`. A notebook shows it as a table, and `figure` draws it.

    >>> from flightlib import plucky_pilots, sweep
    >>> table = sweep(plucky_pilots.Rules(gold_to_win=5), {"rods": [2, 4]}, games=20, seed=1)
    >>> table.columns[:3]
    ['win 0', 'win 1', 'draws']
    >>> table.estimate("win 0", rods=4).n
    20
    """

    def __init__(self, setup: Mapping[str, Any], rows: Mapping[Point, Row]) -> None:
        self._setup = dict(setup)
        self._rows = in_order(self.over, rows)

    @property
    def over(self) -> Over:
        """Each swept rule with its values."""
        return {name: list(values) for name, values in self._setup["over"].items()}

    @property
    def seed(self) -> int:
        """The seed, which every point shares."""
        return int(self._setup["seed"])

    @property
    def columns(self) -> list[str]:
        """What was estimated: 'win 0' and so on, 'draws', 'throws' and the game's measures."""
        return columns_of(self._rows)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """For each point: its rule values, `games`, `unfinished`, and an `Estimate` for each column.

        Where names clash, a rule is also under 'name (rule)', and a measure under 'name (measure)'.
        """
        headings = storage.Headings(self.over, self.columns)
        rows = []
        for point, row in self._rows.items():
            values = dict(zip(self.over, point, strict=True))
            cells = row.estimates | values | {"games": row.games, "unfinished": row.unfinished}
            cells |= {headings.rules[name]: value for name, value in values.items()}
            cells |= {headings.columns[name]: estimate for name, estimate in row.estimates.items()}
            rows.append(cells)
        return rows

    def estimate(self, column: str, /, **point: object) -> Estimate:
        """The figure in one `column`, at the point with these rule values: `estimate("win 0", planes=2)`."""
        if point.keys() != self.over.keys():
            raise ValueError(f"Give a value for {listing(self.over)}, and for nothing else.")
        values = tuple(point[name] for name in self.over)
        if values not in self._rows:
            raise ValueError(f"The sweep has no row for {grid.in_words(self.over, values)}.")
        if column not in (estimates := self._rows[values].estimates):
            raise ValueError(f"That row has no column {quote(column)}. {suggestion(column, estimates)}")
        return estimates[column]

    def figure(self, column: str = "win 0", /, **fixed: object) -> "Figure":
        """A curve of `column` for one rule, or a heat map for two. Hold others still, as in `planes=2`."""
        from ..ui.charts.figures import plain
        from . import chart

        if column not in self.columns:
            raise ValueError(f"There is no column {quote(column)}. {suggestion(column, self.columns)}")
        over = self._axes(fixed)
        seen = {}
        unfinished = 0
        for point, row in self._rows.items():
            values = dict(zip(self.over, point, strict=True))
            if column in row.estimates and all(values[name] == fixed[name] for name in fixed):
                seen[tuple(values[name] for name in over)] = row.estimates[column]
                unfinished += row.unfinished
        bots = listing(dict.fromkeys(self._setup["bots"]))
        name = f"Simulated: {count(self._setup['games'], 'game')} a point ({bots}){_unfinished(unfinished)}"
        return chart.estimates(over, column, seen, plain(name)).figure()

    def _axes(self, fixed: Mapping[str, object]) -> Over:
        for name, value in fixed.items():
            if value not in self.over.get(name, ()):
                raise ValueError(f"The sweep has no {name} {quote(value)}.")
        free = {name: values for name, values in self.over.items() if name not in fixed}
        axes = {name: values for name, values in free.items() if len(values) > 1} or free
        if not 1 <= len(axes) <= 2:
            raise ValueError(
                f"A chart shows one rule or two. Of {listing(self.over)}, hold the others still."
            )
        return axes

    def to_frame(self) -> "DataFrame":
        """A pandas table of the `rows`. Each interval is two more columns, such as "win 0 low"."""
        return data_frame(map(with_intervals, self.rows))

    def to_csv(self, path: FilePath) -> None:
        """Write one row for each point to `path`, atomically."""
        write_atomically(path, storage.to_bytes(storage.Stored(self._setup, self._rows)))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read what `to_csv` or `flightlib sweep` wrote, even after a spreadsheet has saved it again."""
        stored = storage.load(path)
        return cls(stored.setup, stored.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sweep) and vars(self) == vars(other)

    def _title(self) -> str:
        return f"{count(self._setup['games'], 'simulated game')} at each point, seed {self.seed}"

    def __repr__(self) -> str:
        lines = [self._title()]
        for point, row in self._rows.items():
            wins = f"seat 0 wins {row.estimates['win 0']:.1%}"
            lines.append(f"{grid.in_words(self.over, point)}: {wins}{_unfinished(row.unfinished)}")
        return "\n  ".join(lines)

    def _repr_html_(self) -> str:
        from ..ui.display import html

        columns = self.columns
        lines = []
        for point, row in list(self._rows.items())[:_ROWS_SHOWN]:
            figures = [_cell(column, row.estimates.get(column)) for column in columns]
            lines.append([*map(shown, point), *figures, f"{row.unfinished:,}"])
        note = "Each figure has its 95% interval below it."
        if len(self._rows) > _ROWS_SHOWN:
            note += f" These are the first {_ROWS_SHOWN} of {len(self._rows):,} rows."
        table = html.table([*self.over, *columns, "unfinished"], lines)
        return str(html.block(self._title(), table, html.note(note)))


def _unfinished(games: int) -> str:
    return f", {games:,} unfinished" if games else ""


def _cell(column: str, estimate: Estimate | None) -> str:
    if estimate is None:
        return ""
    spec = ".1%" if column == "draws" or column.startswith("win ") else ".2f"
    interval = f"{estimate.low:{spec}} to {estimate.high:{spec}}"
    return Markup("{}<br><small>{}</small>").format(format(estimate.value, spec), interval)


Bots = BotChoice | Sequence[BotChoice]


class Plan:
    """A sweep that has been checked, and not yet played."""

    def __init__(
        self,
        rules: Game,
        over: Mapping[str, Iterable[object]],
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
        self.cases: dict[Point, Case] = {}
        for point in self.points:
            there = grid.rules_at(rules, self.over, point)
            self.cases[point] = Case(there, tuple(seat_bots(there, bots)), range(self.games))
        most_bots = max((case.bots for case in self.cases.values()), key=len)
        self.setup: dict[str, Any] = {
            "game": game_name(rules),
            "rules_version": getattr(rules, "rules_version", 1),
            "rules": {
                name: value for name, value in saves.rule_values(rules).items() if name not in self.over
            },
            "over": self.over,
            "games": self.games,
            "seed": checked_seed(seed),
            "bots": [bot_name(bot) for bot in most_bots],
            "max_steps": whole("max_steps", max_steps, 1),
        }

    def play(
        self,
        points: Sequence[Point],
        executor: object,
        workers: int | None,
        played: Callable[[int], object] | None = None,
    ) -> Iterator[tuple[Point, Row]]:
        """Give each of these points with its row, as it finishes. `played` is told of each batch of games."""
        cases = [self.cases[point] for point in points]
        seed = self.setup["seed"]
        schedule = Schedule(
            cases, seed, self.setup["max_steps"], workers, executor=checked_executor(executor)
        )
        results: dict[int, Result] = {}
        with closing(iter(schedule)) as batches:
            for place, batch in batches:
                result = results.setdefault(place, Result(seed, batch.bots))
                merge(result, batch)
                if played:
                    played(batch.games)
                if result.games == self.games:
                    yield points[place], Row.of(results.pop(place))


def sweep(
    rules: Game,
    over: Mapping[str, Iterable[object]],
    games: int = 1000,
    seed: int | None = None,
    executor: object = None,
    *,
    bots: Bots = None,
    workers: int | None = None,
    max_steps: int = MAX_STEPS,
) -> Sweep:
    """Simulate `games` games at every combination of the rule values in `over`.

    Each row is what `simulate` gives for those rules and this seed.

    Args:
        rules: The game, with the values of the rules that are not swept.
        over: One rule or more, each with its values, such as `{"players": [2, 3, 4]}`.
        games: How many games to play at each point.
        seed: The same seed gives the same games. Without one, a fresh seed is taken.
        executor: Any `concurrent.futures` executor, or a Dask client, to do the work.
        bots: One bot or name for all seats, or one for each. The default is the game's sensible bot.
        workers: How many cores to use. Without it, a long sweep uses them all.
        max_steps: A game that is longer than this counts as unfinished.

    >>> from flightlib import plucky_pilots
    >>> table = sweep(plucky_pilots.Rules(gold_to_win=5), {"players": [2, 3]}, games=20, seed=1)
    >>> [(row["players"], row["games"]) for row in table.rows]
    [(2, 20), (3, 20)]
    """
    plan = Plan(rules, over, games, seed, bots, max_steps)
    return Sweep(plan.setup, dict(plan.play(plan.points, executor, workers)))
