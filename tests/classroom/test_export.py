"""Which files `export` writes. The pages themselves are tested in the browser."""

import dataclasses
import shutil

import pytest

from flightlib.classroom import syllabus
from flightlib.classroom.teacher import still
from flightlib.cli import main

from ..helpers import ROOT


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Exports one lesson, changed as asked, without running its notebook."""
    lesson = syllabus.named("plucky_pilots")
    monkeypatch.setattr(still, "lesson", lambda notebook, title, games: f"<h1>{title}</h1>")

    def run(**changes):
        monkeypatch.setattr(syllabus, "lessons", lambda: [dataclasses.replace(lesson, **changes)])
        assert main(["export", str(tmp_path)]) == 0
        return {
            path.stem.removeprefix("01_plucky_pilots"): path.read_text("utf-8") for path in tmp_path.iterdir()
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


@pytest.mark.parametrize("addition", [b"", b"<p>Homework</p>", b"<script>mine()</script>"])
def test_a_released_page_is_ours_unless_it_was_changed(export, tmp_path, addition):
    shutil.copy(ROOT / "tests/samples/export-index-v1.html", tmp_path / "index.html")
    with (tmp_path / "index.html").open("ab") as page:
        page.write(addition)
    assert ("index-2" in export()) == bool(addition)


def test_a_game_with_no_questions_has_its_lesson_and_board(export):
    pages = export(unit=None)
    assert pages.keys() == {"", "_board", "index"} and "<svg" in pages["_board"]
