import os
import signal
import subprocess
import sys
import time

import pytest

from flightlib import Sweep
from flightlib.cli import main
from flightlib.core.simulation.batches import Batch

from .test_sweep import COMMAND, SAMPLE


def test_the_command_writes_the_table_and_shows_progress(tmp_path, capsys):
    assert main([*COMMAND.split(), "-o", str(tmp_path / "out.csv")]) == 0
    assert Sweep.load(tmp_path / "out.csv").rows == Sweep.load(SAMPLE).rows
    printed = capsys.readouterr()
    assert "100%" in printed.err and "players 3, charm off: seat 0 wins" in printed.out


def test_a_second_run_plays_only_the_missing_rows(tmp_path, monkeypatch):
    path, played, call = tmp_path / "out.csv", set(), Batch.__call__
    path.write_text("".join(SAMPLE.read_text("utf-8").splitlines(keepends=True)[:3]), "utf-8")
    monkeypatch.setattr(Batch, "__call__", lambda batch: played.add(batch.case.rules.players) or call(batch))
    assert main([*COMMAND.split()[:-2], "-o", str(path)]) == 0
    assert played == {3} and Sweep.load(path).rows == Sweep.load(SAMPLE).rows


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
