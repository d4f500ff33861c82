"""A sweep's table of estimates, and its CSV format, described in docs/files.md."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..core.formats import documents, sheets
from ..core.formats.files import FilePath, read_bytes, write_atomically
from ..core.settings import shown
from ..core.simulation.results import Result
from ..core.stats.estimate import Estimate
from ..core.text import count, listing, quote, suggestion
from ..core.validate import whole
from . import grid
from .grid import Over, Point

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

FORMAT, VERSION = "flightlib-sweep", 1
SIZE_LIMIT = 5_000_000
_PARTS = ("", " low", " high", " n")
_SWITCH = {"true": "on", "false": "off"}


@dataclass(frozen=True)
class Row:
    """The estimates at one point, by column."""

    games: int
    unfinished: int
    estimates: dict[str, Estimate]

    @classmethod
    def of(cls, result: Result) -> Self:
        estimates = {f"win {seat}": result.win(seat) for seat in range(len(result.bots))}
        estimates |= {"draws": result.draws, "throws": result.throws}
        estimates |= {name: result.mean(name) for name in sorted(result._measures) if name not in estimates}
        return cls(result.games, result.unfinished, estimates)


class Sweep:
    """What `sweep` saw: estimates at each combination of the values in `over`."""

    def __init__(self, setup: Mapping[str, Any], rows: Mapping[Point, Row]) -> None:
        self._setup, self._rows = dict(setup), dict(rows)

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
        names = dict.fromkeys(name for _, row in self._ordered() for name in row.estimates)
        return sorted(names, key=lambda name: not name.startswith("win "))

    @property
    def rows(self) -> list[dict[str, Any]]:
        """For each point: its rule values, `games`, `unfinished`, and an `Estimate` for each column."""
        return [
            row.estimates
            | dict(zip(self.over, point, strict=True), games=row.games, unfinished=row.unfinished)
            for point, row in self._ordered()
        ]

    def estimate(self, column: str, /, **point: Any) -> Estimate:
        """One figure, such as `estimate("win 0", planes=2)`."""
        if point.keys() != self.over.keys():
            raise ValueError(f"Give a value for {listing(self.over)}, and for nothing else.")
        values = tuple(point[name] for name in self.over)
        if values not in self._rows:
            raise ValueError(f"The sweep has no row for {grid.in_words(self.over, values)}.")
        if column not in (estimates := self._rows[values].estimates):
            raise ValueError(f"That row has no column {quote(column)}. {suggestion(column, estimates)}")
        return estimates[column]

    def figure(self, column: str = "win 0", /, **fixed: Any) -> "Figure":
        """A curve for one rule, or a heat map for two. Hold any others still, such as `planes=2`."""
        from .chart import draw

        if column not in self.columns:
            raise ValueError(f"There is no column {quote(column)}. {suggestion(column, self.columns)}")
        return draw(self, column, fixed)

    def to_csv(self, path: FilePath) -> None:
        """Write one row for each point, atomically."""
        columns = self.columns
        lines: list[list[object]] = [
            [*self.over, "games", "unfinished", *(c + p for c in columns for p in _PARTS), "setup"]
        ]
        setup = {"format": FORMAT, "version": VERSION, **self._setup, "columns": columns}
        for point, row in self._ordered():
            cells = [
                v
                for c in columns
                for v in (vars(row.estimates[c]).values() if c in row.estimates else [""] * 4)
            ]
            values = [shown(value) if isinstance(value, bool) else value for value in point]
            lines.append([*values, row.games, row.unfinished, *cells, json.dumps(setup) * (len(lines) == 1)])
        write_atomically(path, sheets.write(lines))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read what `to_csv` or `flightlib sweep` wrote, even after a spreadsheet has saved it again."""
        try:
            sheet, *_ = sheets.read(
                read_bytes(path, SIZE_LIMIT), ["games", "unfinished", "setup"], SIZE_LIMIT
            )
            cells = [(n, dict(zip(sheet.header, map(str.strip, row), strict=False))) for n, row in sheet.rows]
            setup = _setup(next((row["setup"] for _, row in cells if row.get("setup")), ""))
            columns, rows = setup.pop("columns"), dict[Point, Row]()
            for number, row in cells:
                point, found = _row(number, row, setup["over"], columns)
                if rows.setdefault(point, found) != found:
                    raise ValueError(
                        f"row {number} is a second one for {grid.in_words(setup['over'], point)}."
                    )
        except ValueError as error:
            raise ValueError(f"Cannot load {Path(path).name}: {error}") from None
        return cls(setup, rows)

    def _ordered(self) -> list[tuple[Point, Row]]:
        return [(point, self._rows[point]) for point in grid.points(self.over) if point in self._rows]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sweep) and vars(self) == vars(other)

    def __repr__(self) -> str:
        lines = [f"{count(self._setup['games'], 'simulated game')} at each point, seed {self.seed}"]
        for point, row in self._ordered():
            unfinished = f", {row.unfinished:,} unfinished" * bool(row.unfinished)
            lines.append(
                f"{grid.in_words(self.over, point)}: seat 0 wins {row.estimates['win 0']:.1%}{unfinished}"
            )
        return "\n  ".join(lines)


def _setup(text: str) -> dict[str, Any]:
    try:
        setup = dict(json.loads(text))
        name, version = setup.pop("format"), whole("version", setup.pop("version"), 1)
    except (ValueError, TypeError, KeyError, RecursionError):
        name, version = "", 0
    if name != FORMAT:
        raise ValueError("its setup cell, which says what was swept, is missing or damaged.")
    documents.check_version("version", version, VERSION, "sweep")
    kinds = {
        "over": dict,
        "columns": list,
        "game": str,
        "rules": dict,
        "seed": int,
        "games": int,
        "bots": list,
    }
    if damaged := [key for key, kind in kinds.items() if not isinstance(setup.get(key), kind)]:
        raise ValueError(f"its setup cell has no sound {listing(map(repr, damaged))}.")
    if not all(isinstance(values, list) for values in setup["over"].values()):
        raise ValueError("its setup cell has no sound 'over'.")
    return setup


def _row(number: int, row: Mapping[str, str], over: Over, columns: list[str]) -> tuple[Point, Row]:
    def cell(column: str) -> str:
        if (name := column.lower().strip("'")) not in row:
            raise ValueError(f"row {number} has no column {column!r}.")
        return row[name].lower()

    def figure(column: str, endless: bool = False) -> float:
        """The interval from a single game is endless."""
        text = cell(column).replace(",", ".").replace("−", "-")
        with suppress(ValueError):
            found = float(text[:-1]) / 100 if text.endswith("%") else float(text)
            if math.isfinite(found) or (endless and math.isinf(found)):
                return found
        raise ValueError(f"{column} in row {number} must be a number, not {quote(cell(column))}.")

    def integer(column: str) -> int:
        if not (digits := re.fullmatch(r"(\d{1,3}(?:[ ,.']\d{3})*|\d+)(?:[.,]0{1,2})?", cell(column))):
            raise ValueError(f"{column} in row {number} must be a whole number, not {quote(cell(column))}.")
        return int(re.sub(r"\D", "", digits[1]))

    def value(name: str) -> Any:
        text = _SWITCH.get(cell(name), re.sub(r"[.,]0+$", "", cell(name)))
        if not (found := [known for known in over[name] if shown(known).lower() == text]):
            raise ValueError(f"{name} in row {number} is {quote(cell(name))}, which was not swept.")
        return found[0]

    point = tuple(map(value, over))
    estimates = {
        c: Estimate(figure(c), figure(f"{c} low", True), figure(f"{c} high", True), integer(f"{c} n"))
        for c in map(str, columns)
        if cell(c) or c in ("win 0", "draws", "throws")
    }
    return point, Row(integer("games"), integer("unfinished"), estimates)
