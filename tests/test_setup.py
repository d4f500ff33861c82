"""run.py and `flightlib lab`."""

import shutil
import subprocess
import sys

import pytest

import run
from flightlib.classroom import notebooks
from flightlib.cli import command, serving

from .helpers import ROOT


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    folder = tmp_path / "shipped"
    folder.mkdir()
    for name in "ab":
        (folder / f"{name}.ipynb").write_text("first edition")
    monkeypatch.setattr(notebooks, "originals", lambda: sorted(folder.iterdir()))
    return folder


def test_untouched_copies_are_updated_and_changed_ones_never_are(shipped, tmp_path):
    mine = tmp_path / "my" / "lessons"
    assert notebooks.copy_into(mine) == ["Copied a.ipynb", "Copied b.ipynb"]
    (mine / "a.ipynb").write_text("my work")
    assert notebooks.copy_into(mine) == []
    for original in shipped.iterdir():
        original.write_text("second edition")
    kept, updated = notebooks.copy_into(mine)
    assert kept.startswith("Kept your a.ipynb") and updated == "Updated b.ipynb"
    assert [(mine / name).read_text() for name in ("a.ipynb", "b.ipynb")] == ["my work", "second edition"]


@pytest.mark.parametrize(
    "record", [b"{broken", b"[]", (ROOT / "tests/samples/copies-v1.json").read_bytes()], ids=range(3)
)
def test_only_a_readable_record_lets_an_older_copy_be_replaced(shipped, tmp_path, record):
    (tmp_path / "a.ipynb").write_text("older edition")
    (tmp_path / notebooks.RECORD).write_bytes(record)
    notebooks.copy_into(tmp_path)
    assert (tmp_path / "a.ipynb").read_text() == ("first edition" if b"sha256" in record else "older edition")


@pytest.mark.parametrize(
    ("arguments", "folder", "options"),
    [
        ([], "flightlib-lessons", []),
        (["class", "--no-browser"], "class", ["--no-browser"]),
        (["--port", "9000"], "flightlib-lessons", ["--port", "9000"]),
    ],
)
def test_further_arguments_go_to_jupyterlab(tmp_path, monkeypatch, arguments, folder, options):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(serving, "_launch", lambda *call: launched.append(call))
    assert command.main(["lab", *arguments]) == 0
    [(_, _, where, given)] = launched
    assert (where, given[3:]) == (tmp_path.resolve() / folder, options)
    assert (tmp_path / folder / "00_start.ipynb").is_file()


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="1"):
        command.main(["lab", str(tmp_path / "file")])
    assert "it is a file" in capsys.readouterr().err


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """run.py with its slow steps recorded, not run. A KeyboardInterrupt in the list stops the install."""
    done = []

    def step(title, command, advice):
        if "venv" in command:
            shutil.rmtree(tmp_path / "env", ignore_errors=True)
            (tmp_path / "env").mkdir()
        elif KeyboardInterrupt in done:
            done.clear()
            raise KeyboardInterrupt
        done.append("venv" if "venv" in command else command[-1])

    for name in ("READY", "TESTS_READY", "INSTALLING"):
        monkeypatch.setattr(run, name, tmp_path / "env" / name)
    monkeypatch.setattr(run, "step", step)
    monkeypatch.setattr(run, "python_works", (tmp_path / "env").exists)
    monkeypatch.setattr(run, "hand_over", lambda module, folder: done.append(module[0]))
    return done


def test_set_up_happens_once_and_again_when_the_requirements_change(steps, monkeypatch):
    for arguments in [], [], ["test"], ["test"], []:
        run.main(arguments)
    assert steps == ["venv", ".", "flightlib", "flightlib", ".[test]", "pytest", "pytest", "flightlib"]
    monkeypatch.setattr(run, "fingerprint", lambda: "new")
    run.main([])
    assert steps[8:] == ["venv", ".", "flightlib"]


def test_run_py_hands_the_other_commands_on(steps, monkeypatch):
    monkeypatch.setattr(run, "hand_over", lambda module, folder: module)
    assert run.main(["grade", "class", "-o", "x.csv"]) == ["flightlib", "grade", "class", "-o", "x.csv"]
    assert set(run.COMMANDS) == set(command.make_parser()._subparsers._group_actions[0].choices)


def test_an_interrupted_install_starts_afresh(steps):
    run.main([])
    steps.append(KeyboardInterrupt)
    with pytest.raises(SystemExit, match="interrupted"):
        run.main(["test"])
    run.main([])
    assert steps == ["venv", ".", "flightlib"]


def test_a_failed_step_shows_its_output_and_advice():
    with pytest.raises(SystemExit, match="(?s)no route.*Check the cable"):
        run.step("Trying", [sys.executable, "-c", "raise SystemExit('no route')"], "Check the cable")


def test_run_py_needs_only_the_standard_library():
    result = subprocess.run(
        [sys.executable, "-I", "-S", ROOT / "run.py", "--help"], capture_output=True, text=True
    )
    assert "python run.py test" in result.stdout
