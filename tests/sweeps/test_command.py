import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from flightlib import Sweep, air_challenge, chinese_flight, new_boats, sweep
from flightlib.analysis.simulation.workers import Batch
from flightlib.cli import main
from flightlib.core import catalogue
from flightlib.sweeps import storage
from flightlib.sweeps.results import Plan

from .test_sweep import COMMAND, SAMPLE, figures


def test_the_command_writes_the_table_and_shows_progress(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("flightlib.analysis.simulation.workers._PATIENCE", 0)
    assert main([*COMMAND.split(), "-o", str(tmp_path / "out.csv")]) == 0
    assert figures(tmp_path / "out.csv") == pytest.approx(figures(SAMPLE), rel=1e-12)
    printed = capsys.readouterr()
    assert "/160 [" in printed.err and "players 3, charm off: seat 0 wins" in printed.out


def test_a_second_run_plays_only_the_missing_rows(tmp_path, monkeypatch):
    path, played, call = tmp_path / "out.csv", set(), Batch.__call__
    path.write_text("".join(SAMPLE.read_text("utf-8").splitlines(keepends=True)[:3]), "utf-8")
    monkeypatch.setattr(Batch, "__call__", lambda batch: played.add(batch.case.rules.players) or call(batch))
    assert main([*COMMAND.split()[:-2], "-o", str(path)]) == 0
    assert played == {3} and figures(path) == pytest.approx(figures(SAMPLE), rel=1e-12)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process group on Windows")
def test_after_ctrl_c_the_same_command_finishes_with_the_same_file(tmp_path):
    def command(name):
        options = "sweep air_challenge --over stars_to_win=1..8 --games 160 --seed 5 --workers 2 -o"
        return [*options.split(), str(tmp_path / name)]

    path = tmp_path / "broken.csv"
    process = subprocess.Popen(
        [sys.executable, "-m", "flightlib", *command(path.name)],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell that runs the tests in the background has Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and not (path.exists() and path.stat().st_size):
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)
    said = process.communicate()[1]
    assert process.returncode == 130 and "Run the same command again" in said and "Traceback" not in said
    assert 0 < len(Sweep.load(path).rows) < 8
    assert main(command(path.name)) == main(command("whole.csv")) == 0
    assert path.read_bytes() == (tmp_path / "whole.csv").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("plucky-pilots", "plucky", "no game 'plucky'"),
        ("players=2,3", "player=2,3", "Did you mean 'players'"),
        ("players=2,3", "players=4..2", "range of players is empty"),
        ("players=2,3", "players=1..99999999999999999999", "limit of 1,000 points"),
        ("players=2,3", "players", "needs a rule, = and its values"),
        ("on,off", "on,maybe", "charm must be true or false"),
        ("gold_to_win=10", "players=2", "both --set and --over"),
        ("--games 40", "--games 41", "holds a sweep with other games"),
        ("gold_to_win=10", "gold_to_win=11", "holds a sweep with other rules"),
        ("2026", "7", "holds a sweep with other seed"),
    ],
)
def test_a_bad_command_is_explained_and_the_file_is_left_alone(tmp_path, capsys, old, new, cause):
    path = tmp_path / "out.csv"
    path.write_bytes(SAMPLE.read_bytes())
    with pytest.raises(SystemExit, match="1"):
        main([*COMMAND.replace(old, new).split(), "-o", str(path)])
    assert cause in capsys.readouterr().err and path.read_bytes() == SAMPLE.read_bytes()


def test_some_other_file_is_never_overwritten(tmp_path, capsys):
    (tmp_path / "grades.csv").write_text("name,mark\nAda,6\n")
    with pytest.raises(SystemExit, match="1"):
        main([*COMMAND.split(), "-o", str(tmp_path / "grades.csv")])
    assert "left as it is" in capsys.readouterr().err and "Ada" in (tmp_path / "grades.csv").read_text()


def half_done(path):
    """The sample's first two rows, sorted the other way, with a column of someone's own in front."""
    header, first, second = SAMPLE.read_text("utf-8-sig").splitlines()[:3]
    path.write_text(f'My Notes,{header}\n"odd, this",{second}\n-0.5,{first}\n', "utf-8")


def notes(path):
    return [row["My Notes"] for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())]


def test_resuming_keeps_a_column_that_was_added(tmp_path):
    half_done(path := tmp_path / "out.csv")
    assert main([*COMMAND.split(), "-o", str(path)]) == 0
    assert notes(path) == ["-0.5", "odd, this", "", ""] and len(Sweep.load(path).rows) == 4


def test_a_column_that_is_added_during_the_run_is_kept_too(tmp_path, monkeypatch):
    path, call = tmp_path / "out.csv", Batch.__call__

    def edit_and_play(batch):
        if (batch.case.rules.players, batch.case.rules.charm) == (3, True):
            half_done(path)
        return call(batch)

    monkeypatch.setattr(Batch, "__call__", edit_and_play)
    assert main([*COMMAND.split(), "-o", str(path), "--workers", "1"]) == 0
    assert notes(path) == ["-0.5", "odd, this", "", ""]


def test_a_file_with_a_title_is_not_written_again(tmp_path, capsys):
    half_done(path := tmp_path / "out.csv")
    path.write_bytes(titled := b"For Monday\n" + path.read_bytes())
    with pytest.raises(SystemExit, match="1"):
        main([*COMMAND.split(), "-o", str(path)])
    assert "lines above the header" in capsys.readouterr().err and path.read_bytes() == titled


def test_a_file_that_stays_locked_costs_no_row(tmp_path, monkeypatch, capsys):
    replace = Path.replace

    def locked(draft, target):
        if target.name == "out.csv":
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    assert main([*COMMAND.split(), "-o", str(tmp_path / "out.csv")]) == 0
    printed = capsys.readouterr()
    assert "Close it in Excel" in printed.err and "out-2.csv" in printed.out
    assert len(Sweep.load(tmp_path / "out-2.csv").rows) == 4


@pytest.mark.parametrize(
    ("name", "rules", "over", "games", "options"),
    [
        (
            "chinese_flight",
            chinese_flight.Rules(players=2),
            {"planes": [1, 2]},
            10,
            "--over planes=1,2 --set players=2 --games 1e1",
        ),
        ("new_boats", new_boats.Rules(), {"rounds": [3, 4]}, 2, "--over rounds=3,4 --games 2"),
        (
            "air_challenge",
            air_challenge.Rules(stars_to_win=3),
            {"actions_per_turn": [2, 4]},
            10,
            "--over actions_per_turn=2,4 --set stars_to_win=3 --games 10",
        ),
        (
            "air_challenge-fixed",
            air_challenge.Rules(stars_to_win=3, actions_per_turn=4),
            {"players": [2, 3]},
            10,
            "--over players=2,3 --set stars_to_win=3 actions_per_turn=4 --games 10",
        ),
    ],
)
def test_a_released_file_takes_newer_and_renamed_rules_and_resumes(
    tmp_path, name, rules, over, games, options
):
    game, path = catalogue.game_name(rules), tmp_path / "out.csv"
    sample = SAMPLE.with_name(f"sweep-{name}-v1.csv")
    fresh = sweep(rules, over, games, 1)
    assert storage.load(sample).setup["rules"] == Plan(rules, over, games, 1, None, 9).setup["rules"]
    path.write_bytes(b"".join(sample.read_bytes().splitlines(keepends=True)[:2]))
    assert main(["sweep", game, *options.split(), "-o", str(path)]) == 0
    first, second = Sweep.load(path).rows
    assert (first, second) == (Sweep.load(sample).rows[0], fresh.rows[1])


def test_a_file_without_the_last_rule_resumes_only_at_its_default(tmp_path, capsys):
    path = tmp_path / "out.csv"
    path.write_bytes(SAMPLE.with_name("sweep-chinese_flight-v1.csv").read_bytes())
    stored = storage.load(path)
    names = list(stored.setup["rules"])
    older = names[: names.index("pairs_fly_together")]
    default = stored.setup["rules"]["pairs_fly_together"]
    stored.setup["rules"] = {name: stored.setup["rules"][name] for name in older}
    path.write_bytes(storage.to_bytes(stored))
    command = [
        "sweep",
        "chinese_flight",
        "-o",
        str(path),
        "--over",
        "planes=1,2",
        "--games=10",
        "--set",
        "players=2",
    ]
    assert main(command) == 0
    with pytest.raises(SystemExit, match="1"):
        main([*command, f"pairs_fly_together={not default}"])
    assert "other rules" in capsys.readouterr().err
