"""A game of one's own may call its rules and measures anything."""

from dataclasses import dataclass

import pytest
from IPython.core.formatters import DisplayFormatter

from flightlib import Sweep, simulate, sweep

from ..helpers import ROOT
from ..toys import Piglet


@dataclass(frozen=True)
class Named(Piglet):
    games: int = 1
    names: tuple = ("games", "goal")

    def measures(self, state):
        return dict(zip(self.names, state[0], strict=False))


@pytest.mark.parametrize(
    "name", ["games", "Games", "setup", "unfinished", "goal", "throws n", "win 0 low", "Score", "=1+1", "a,b"]
)
def test_a_file_loads_whatever_a_measure_is_called(tmp_path, name):
    table = sweep(Named(names=(name, "score")), {"goal": [1, 2], "games": [7]}, 10, 1)
    table.to_csv(tmp_path / "own.csv")
    loaded = Sweep.load(tmp_path / "own.csv")
    expected = simulate(Named(2, 7, (name, "score")), 10, 1).mean(name)
    assert loaded == table and loaded.estimate(name, goal=2, games=7) == expected
    row = loaded.rows[1]
    assert (row["games"], row["games (rule)"], row["goal"]) == (10, 7, 2)
    assert row.get(f"{name} (measure)", row.get(name)) == expected


def test_a_measure_called_throws_is_kept_beside_the_count_of_throws():
    [row] = sweep(Named(names=("throws",)), {"goal": [2]}, 1e1, 1).rows
    assert row["throws (measure)"].value < row["throws"].value and row["games"] == 10


def test_a_released_file_with_the_same_heading_twice_loads():
    old = Sweep.load(ROOT / "tests/samples/sweep-clashing-v1.csv")
    result = simulate(Named(2), 10, 1)
    assert old.rows[1]["games"] == 10
    assert [old.estimate(name, goal=2).value for name in ("games", "goal")] == [
        result.mean(name).value for name in ("games", "goal")
    ]


def test_a_notebook_shows_a_table_beside_the_text():
    table = sweep(Named(names=("<b>",)), {"goal": [1, 2]}, 10, 1)
    shown, _ = DisplayFormatter().format(table)
    wins = table.estimate("win 0", goal=2)
    assert shown["text/plain"] == repr(table) and shown["text/html"].count("<tr>") == 3
    assert f"{wins.value:.1%}<br><small>{wins.low:.1%} to {wins.high:.1%}" in shown["text/html"]
    assert "&lt;b&gt;" in shown["text/html"]
