"""Which files `export` writes. The pages themselves are tested in the browser."""

import dataclasses
import shutil
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest

from flightlib.analysis.simulation.workers import processes
from flightlib.classroom import syllabus
from flightlib.classroom.teacher import export as exporting
from flightlib.classroom.teacher import still
from flightlib.cli import main
from flightlib.core.formats.written import Written

from ..helpers import ROOT

QUESTIONS = ROOT / "tests/samples/questions-v1.toml"
ODD_VERSION = b'{"nbformat": 4.0, "nbformat_minor": 5.0, "metadata": {}, "cells": []}'
FIRST_CELL = """from flightlib import air_challenge, classroom, plucky_pilots, sweeps, ui
lesson = classroom.Lesson(plucky_pilots.table())"""


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(exporting, "processes", ThreadPoolExecutor)
    for variable in "FLIGHTLIB_ANSWERS", "MPLBACKEND":  # a worker sets these for good
        monkeypatch.setenv(variable, "")


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Exports one lesson, changed as asked, without running its notebook."""
    lesson = syllabus.named("plucky_pilots")
    monkeypatch.setattr(still, "lesson", lambda cells, title, shell, games: f"<h1>{title}</h1>")

    def run(**changes):
        monkeypatch.setattr(syllabus, "lessons", lambda: [dataclasses.replace(lesson, **changes)])
        assert main(["export", str(tmp_path)]) == 0
        return {
            path.stem.removeprefix("01_plucky_pilots"): path.read_text("utf-8")
            for path in tmp_path.glob("*.html")
        }

    return run


def test_our_pages_are_renewed_and_a_teachers_are_kept(export, tmp_path, capsys):
    (tmp_path / "index.html").write_text("My class page")
    first = export()
    changed = first["_worksheet"].replace("Predict", "Guess")
    (tmp_path / "01_plucky_pilots_worksheet.html").write_text(changed, "utf-8")
    second = export(title="Renamed")
    assert (second["index"], second["_worksheet"]) == ("My class page", changed)
    assert second.keys() - first.keys() == {"_worksheet-2"} and "Renamed" in second[""]
    assert "worksheet-2.html" in second["index-2"] and "Kept your index.html" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("version", "addition", "kept"), [(2, b"", False), (2, b"<p>Homework</p>", True), (1, b"", True)]
)
def test_a_released_page_is_ours_only_if_its_checksum_says_so(export, tmp_path, version, addition, kept):
    page = (ROOT / f"tests/samples/export-index-v{version}.html").read_text("utf-8").encode() + addition
    (tmp_path / "index.html").write_bytes(page)
    assert ("index-2" in export()) == kept == ((tmp_path / "index.html").read_bytes() == page)


def test_a_game_with_no_questions_has_its_lesson_and_board(export):
    pages = export(unit=None)
    assert pages.keys() == {"", "_board", "index"} and "<svg" in pages["_board"]


def test_a_teachers_questions_join_the_lesson_that_their_name_gives(tmp_path, monkeypatch):
    notebook = notebook_of(tmp_path, ("code", FIRST_CELL), ("code", "lesson.exercises()"))
    lesson = dataclasses.replace(syllabus.named("plucky_pilots"), notebook=notebook)
    monkeypatch.setattr(syllabus, "lessons", lambda: [lesson])
    named = shutil.copy(QUESTIONS, tmp_path / "questions-plucky_pilots.toml")
    unnamed = shutil.copy(QUESTIONS, tmp_path / "week 3.toml")
    assert main(["export", str(tmp_path / "out"), f"--questions={named}", f"--questions={unnamed}"]) == 0
    pages = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out").glob("*.html")}
    for name in "lesson", "lesson_worksheet", "lesson_solutions", "week 3_worksheet", "week 3_solutions":
        assert all(words in pages[name] for words in ("You throw 2 dice", "Is the charm", "each extra rod"))
    assert "You throw 4 dice" in pages["lesson_worksheet"] and "week%203_worksheet" in pages["index"]


def test_answers_are_folded_and_a_sweep_plays_what_was_asked(tmp_path):
    sweep = "sweeps.panel(ui.Sliders(air_challenge.Rules()), {'diversions': [1, 2]})"
    notebook = notebook_of(
        tmp_path,
        ("code", FIRST_CELL),
        ("code", f"lesson.predict('one yellow', {sweep})"),
        ("markdown", "A secret.", "after:one yellow"),
        ("markdown", "In the open."),
    )
    assert main(["export", str(tmp_path), "--games=70", "--notebook", str(notebook)]) == 0
    page = (tmp_path / "lesson.html").read_text("utf-8")
    before, _, rest = page.partition('<details class="after">')
    folded, _, after = rest.rpartition("</details>")
    assert "Predict." in before and "In the open." in after
    for secret in "175/256", "A secret.", "70 sets":
        assert secret in folded and secret not in before + after


def test_a_notebook_of_ones_own_runs_among_its_files_and_meets_nobodys_answers(tmp_path):
    shutil.copy(QUESTIONS, tmp_path / "mine.toml")
    (tmp_path / "my_dice.py").write_text("FACES = 12")
    (tmp_path / "a die.png").write_bytes(b"PNG")
    (tmp_path / "answers.json").write_text("not to be read")
    notebook = notebook_of(
        tmp_path,
        ("markdown", "![A die](a%20die.png) <img src='a die.png'> ![Lost](lost.png)"),
        ("markdown", "[Top](lesson.ipynb#top), [more](more.ipynb), [web](https://example.org/a.ipynb)"),
        ("code", "get_ipython().enable_gui('inline')  # as %matplotlib does"),
        ("code", "from flightlib.classroom import Lesson\nlesson = Lesson(None, 'dice', 'mine.toml')"),
        ("code", "%precision 2\nimport my_dice\nprint('<b>', my_dice.FACES)\n1 / 3"),
        ("code", "import plotly.graph_objects as go\ngo.Figure(go.Bar(y=[4321])).show()"),
        ("code", "display(lesson.exercises())"),
        ("code", "1 / 0", "raises-exception"),
    )
    before = set(tmp_path.iterdir())
    assert main(["export", str(tmp_path / "out"), "--notebook", str(notebook)]) == 0
    page = (tmp_path / "out/lesson.html").read_text("utf-8")
    for part in (
        "base64,UE5H",
        "src='data:image/png",
        '<a href="lesson.html#top">Top</a>, <a>more</a>, <a href="https://example.org/a.ipynb">',
        '"lost.png"',
        "&lt;b&gt; 12",
        ">0.33<",
        '"y": [4321]',
        "You throw 2",
        "ZeroDiv",
    ):
        assert part in page
    assert "You throw 2 dice" in (tmp_path / "out/lesson_solutions.html").read_text("utf-8")
    assert (tmp_path / "out" / still.LIBRARY).is_file()
    assert {path.name for path in set(tmp_path.iterdir()) - before} <= {"out", "__pycache__"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\nx / 0", "the cell that begins “x = 1” failed. ZeroDivisionError"),
        ("def f(:", "SyntaxError"),
        ("name = input('Name? ')", "nobody is there to answer input()"),
        ("from flightlib import classroom\nclassroom.Lesson(topic='a', questions='none.toml')", "none.toml"),
    ],
)
def test_a_notebook_that_fails_is_not_written(tmp_path, capsys, source, cause):
    with pytest.raises(SystemExit):
        main(["export", str(tmp_path / "out"), "--notebook", str(notebook_of(tmp_path, ("code", source)))])
    assert cause in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_two_notebooks_share_neither_a_page_nor_a_module(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(exporting, "processes", processes)
    paths = []
    for name in "first", "second":
        (tmp_path / name).mkdir()
        (tmp_path / name / "my_words.py").write_text(f"WORD = '{name.upper()}'")
        paths.append(notebook_of(tmp_path / name, ("code", "import my_words\nmy_words.WORD")))
    with pytest.raises(SystemExit):
        main(["export", str(tmp_path / "out"), "--notebook", *map(str, paths)])
    assert "the same name" in capsys.readouterr().err and not (tmp_path / "out").exists()
    paths[1] = paths[1].rename(paths[1].with_stem("other"))
    assert main(["export", str(tmp_path / "out"), "--notebook", *map(str, paths)]) == 0
    assert "SECOND" in (tmp_path / "out/other.html").read_text("utf-8")


def test_a_notebook_and_a_paper_are_not_written_together(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["export", str(tmp_path / "out"), "--paper", "--notebook", str(notebook_of(tmp_path))])
    assert "--questions FILE" in capsys.readouterr().err


@pytest.mark.parametrize("data", [b"", b"[]", b"{}", b"\xff\xfe", b"print(1)", ODD_VERSION])
def test_a_file_that_is_no_notebook_is_named(tmp_path, capsys, data):
    (tmp_path / "a.ipynb").write_bytes(data)
    with pytest.raises(SystemExit):
        main(["export", str(tmp_path / "out"), "--notebook", str(tmp_path / "a.ipynb")])
    assert "a.ipynb is not a notebook" in capsys.readouterr().err


def test_our_pages_under_the_old_numbers_go_and_a_changed_one_stays(export, tmp_path):
    Written(tmp_path, "export").write({"08_yellows.html": b"old", "08_yellows_worksheet.html": b"old"})
    (tmp_path / "08_yellows_worksheet.html").write_text("changed")
    released = (ROOT / "tests/samples/export-index-v2.html").read_text("utf-8").encode()
    (tmp_path / "08_yellows_solutions.html").write_bytes(released)  # it has a seal, and is on no record
    assert [name for name in export() if "yellows" in name] == ["08_yellows_worksheet"]


def notebook_of(folder, *cells):
    make = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    listed = [make[kind](text, metadata={"tags": tags}) for kind, text, *tags in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=listed), folder / "lesson.ipynb")
    return folder / "lesson.ipynb"
