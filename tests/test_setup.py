"""run.py and `flightlib lab`."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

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
    monkeypatch.setattr(notebooks, "contents", Path.read_bytes)
    monkeypatch.setattr(notebooks, "TEMPLATE", [])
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


@pytest.mark.parametrize("has_record", [True, False])
def test_a_changed_copy_follows_its_lesson_to_the_new_number(tmp_path, has_record):
    released = json.loads((ROOT / "tests/samples/notebooks-v1.json").read_bytes())
    names = {*released, *(f"{old}.ipynb" for old in notebooks.RENUMBERED)}
    for name in names:
        (tmp_path / name).write_text(name)
    if has_record:
        checksums = {name: hashlib.sha256(name.encode()).hexdigest() for name in names}
        (tmp_path / ".flightlib-copies.json").write_text(json.dumps({"version": 1, "sha256": checksums}))
    (tmp_path / "08_yellows.ipynb").write_bytes("My sums, après [lesson 7](07_counting_hands.ipynb)".encode())
    (tmp_path / "00_start.ipynb").write_text("[Boats](./05_new_boats.ipynb), and [it](mine.ipynb)")
    news = notebooks.copy_into(tmp_path)
    assert any(line.startswith("Renamed your 08_yellows.ipynb to 05_yellows.ipynb") for line in news)
    assert (tmp_path / "05_yellows.ipynb").read_text(
        "utf-8"
    ) == "My sums, après [lesson 7](02_counting_hands.ipynb)"
    assert (tmp_path / "00_start.ipynb").read_text() == "[Boats](./08_new_boats.ipynb), and [it](mine.ipynb)"
    assert not any((tmp_path / f"{old}.ipynb").exists() for old in notebooks.RENUMBERED)
    boats = (tmp_path / "08_new_boats.ipynb").read_text("utf-8")
    assert "# New Boats" in boats if has_record else boats == "05_new_boats.ipynb"
    assert not any("Renamed" in line for line in notebooks.copy_into(tmp_path))


def test_a_copy_under_the_old_number_never_replaces_one_under_the_new(tmp_path):
    for name in "08_yellows.ipynb", "05_yellows.ipynb":
        (tmp_path / name).write_text(name)
    notebooks.copy_into(tmp_path)
    assert [path.read_text() for path in sorted(tmp_path.glob("*yellows*"))] == [
        "05_yellows.ipynb",
        "08_yellows.ipynb",
    ]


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
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(serving, "launch_lab", lambda options: launched.append((Path.cwd(), options)))
    assert command.main(["lab", *arguments]) == 0
    [(where, given)] = launched
    assert (where, given[2:]) == (tmp_path.resolve() / folder, options)
    assert (tmp_path / folder / "00_start.ipynb").is_file()


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="1"):
        command.main(["lab", str(tmp_path / "file")])
    assert "is a file" in capsys.readouterr().err


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """run.py with its slow steps recorded, not run. A KeyboardInterrupt in the list stops the install."""
    done = []

    def step(title, command):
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


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        (
            "NewConnectionError: no route; No matching distribution found for hatchling",
            "Check your connection",
        ),
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("ERROR: No matching distribution found for scipy", "not to be had for this Python"),
        ("HINT: this system does not have Windows Long Path support", "A path is too long"),
        ("ensurepip is not available", "python3-venv"),
        ("something new", "The lines above say why"),
    ],
)
def test_a_failed_step_shows_its_output_and_the_advice_that_fits(monkeypatch, output, advice):
    failing = [sys.executable, "-S", "-c", f"raise SystemExit({output!r})"]
    monkeypatch.setattr(run, "prepare", lambda tests: run.step("Trying", failing))
    with pytest.raises(SystemExit) as stop:
        run.main([])
    shown, _, advised = str(stop.value).partition("That step failed.")
    assert output in shown and advice in advised
    assert ("connection" in advised) == ("Connection" in output)


def test_without_a_ready_made_numba_the_rest_is_installed(tmp_path, monkeypatch):
    commands = []

    def step(title, command):
        commands.append(command)
        if len(commands) == 1:
            raise run.StepFailed("ERROR: No matching distribution found for numba<1,>=0.61")

    monkeypatch.setattr(run, "step", step)
    monkeypatch.setattr(run, "HOME", tmp_path)
    monkeypatch.setattr(run, "INSTALLING", tmp_path / "installing")
    run.install(tests=False)
    first, others, package = commands
    assert "--prefer-binary" in first and package[-3:] == ["--no-deps", "--editable", "."]
    assert any(word.startswith("voila") for word in others) and not any(w.startswith("numba") for w in others)


def test_a_long_path_on_windows_puts_the_environment_elsewhere():
    deep, deeper = Path("/" + "d" * 97), Path("/" + "d" * 120)
    assert run.home_for(deep, None) == deep / ".venv"
    assert run.home_for(Path("/short"), "/local") == Path("/short/.venv")
    assert run.home_for(deep, "/local").parent == Path("/local/flightlib")
    assert run.home_for(deep, "/local") != run.home_for(deeper, "/local")


def test_a_path_with_accents_is_found_in_any_locale(tmp_path):
    root, packages = tmp_path / "Ágnes’s", tmp_path / "Lib/site-packages"
    packages.mkdir(parents=True)
    link = packages / "_editable_impl_flightlib.pth"
    link.write_text(str(root), "utf-8")
    run.spell_path_in_ascii(tmp_path, root)
    code = "import json, site, sys; site.addsitedir(sys.argv[1]); print(json.dumps(sys.path))"
    found = subprocess.check_output([sys.executable, "-S", "-c", code, packages])
    assert link.read_bytes().isascii() and str(root) in json.loads(found)


@pytest.mark.skipif(os.name == "nt", reason="it uses a shell script")
def test_the_package_is_found_without_its_pth_file(tmp_path):
    """-S stands for a Python that skips the file."""
    inner = "import importlib.util as u; print(u.find_spec('flightlib').origin)"
    (tmp_path / "where.py").write_text(inner)
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
    python.chmod(0o755)
    code = f"import run; run.PYTHON = run.Path({str(python)!r}); run.hand_over(['where'], {str(tmp_path)!r})"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    found = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment, text=True)
    assert Path(found.strip()) == ROOT / "flightlib/__init__.py"


def test_run_py_needs_only_the_standard_library():
    result = subprocess.run(
        [sys.executable, "-I", "-S", ROOT / "run.py", "--help"], capture_output=True, text=True
    )
    assert "python run.py test" in result.stdout


def test_a_subcommand_loads_only_what_it_needs(tmp_path):
    (tmp_path / "a.csv").write_text("name,trials,successes\nAda,20,14\n")
    code = "import sys; from flightlib.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    said = subprocess.check_output(
        [sys.executable, "-c", code, "pool", tmp_path / "a.csv"], cwd=ROOT, text=True
    )
    assert "14 successes" in said
    assert not {"python_calamine", "jupyterlab", "voila", "plotly", "ipywidgets"} & set(said.split())
