"""A lesson of a teacher's own, with no game: the template, in `play`, the room and the gradebook."""

import json
import math
import shutil
from pathlib import Path

import pytest

from flightlib.classroom import Lesson, notebooks
from flightlib.classroom.course import own_questions
from flightlib.cli import main, pages
from flightlib.ui import cells

from ..helpers import send, views
from .course.test_own_questions import MARKDOWN, grades
from .room.classmates import Teacher

pytestmark = pytest.mark.usefixtures("drawer")
NOTEBOOK, QUESTIONS = notebooks.TEMPLATE


def code_of(path):
    return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"] if "outputs" in cell]


def test_the_template_takes_under_30_lines_and_is_copied_beside_the_lessons(tmp_path):
    notebooks.copy_into(tmp_path)
    typed = "\n".join([*code_of(tmp_path / NOTEBOOK.name), (tmp_path / QUESTIONS.name).read_text("utf-8")])
    assert len([line for line in typed.splitlines() if line.strip()]) < 30
    assert all(part in typed for part in ("Experiment(", "ui.live(", "lesson.predict(", "lesson.exercises("))


def test_the_templates_numbers_are_right():
    def shared(people):
        return 1 - math.prod((365 - before) / 365 for before in range(people))

    unit = own_questions.load(QUESTIONS)
    pairs, sharing = unit.exercises
    assert shared(22) < 0.5 < shared(23) and unit.predictions["half"].answer() == 23
    assert all(f"{chance:.3f}" in NOTEBOOK.read_text("utf-8") for chance in (shared(23), 1 - shared(23)))
    assert all(pairs.problem(**numbers).answer == sum(range(numbers["n"])) for numbers in pairs.variants)
    for numbers in sharing.variants:
        problem = sharing.problem(**numbers)
        assert (problem.answer, problem.kind) == (pytest.approx(shared(numbers["n"])), "chance")


def test_the_room_offers_no_game_and_shows_the_maths():
    teacher = Teacher(Lesson(topic="dice", questions=MARKDOWN))
    try:
        assert [offer["tab"] for offer in teacher.frame["menu"]] == [
            "Join",
            "Predict",
            "Exercises",
            "Explain",
        ]
        [phone] = teacher.admit("<b>Ada</b>")
        teacher.do("start", key="predict double")
        phone.do("guess", key=r"\frac{1}{6}")
        teacher.press("Show the guesses")
        teacher.press("Show the answer")
        right = teacher.slide["chart"]["rows"][1]
        assert right["right"] and right["counts"] == [1] and "<mfrac>" in right["label"]["markup"]
        assert "<mfrac>" in teacher.slide["answer"]["markup"] and "<mfrac>" in json.dumps(phone.look())
        assert teacher.frame["students"][0]["name"] == "<b>Ada</b>"
    finally:
        teacher.leave()


def test_two_copies_of_the_template_are_marked_apart_or_not_at_all(drawer, tmp_path, capsys):
    files = {topic: shutil.copy(QUESTIONS, tmp_path / f"{topic}.toml") for topic in ("birthdays", "months")}
    for topic, file in files.items():
        exercises = views(Lesson(topic=topic, questions=file).exercises())[0]
        if topic == "birthdays":
            send(exercises, "sign", key="", value="Ada")
        send(exercises, "answer", key="pairs", value="3")
    rows = grades(drawer, *(f"--questions={file}" for file in files.values()))
    assert [(row["lesson"], row["out of"]) for row in rows] == [("birthdays", "2"), ("months", "2")]
    with pytest.raises(SystemExit):
        grades(drawer, *(f"--questions={shutil.copy(QUESTIONS, tmp_path / name)}" for name in "ab"))
    assert "both fit the lesson" in capsys.readouterr().err


def test_play_runs_a_notebook_among_its_files_and_serves_only_its_pictures(tmp_path, monkeypatch):
    home = tmp_path / "Year 12"
    (home / "art").mkdir(parents=True)
    (home / "art/a cake.png").write_bytes(b"cake")
    (tmp_path / "private.png").write_bytes(b"private")
    shutil.copy(QUESTIONS, home)
    text = NOTEBOOK.read_text("utf-8").replace("Assume", "![](<art/a cake.png>) ![](../private.png)")
    (home / "week 1.ipynb").write_text(text, "utf-8")
    served = []

    def launch(options):
        root = Path(options[0].partition("=")[2])
        served.extend(path.relative_to(root).as_posix() for path in root.rglob("*.*"))
        monkeypatch.chdir(root)
        names = {}
        exec("\n".join(code_of(root / "week 1.ipynb")), names)
        send(views(names["lesson"].desk())[0], "sign", key="", value="Ada")

    monkeypatch.setattr(pages.Pages, "launch_instance", launch)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    assert main(["play", str(home / "week 1.ipynb")]) == 0
    assert {name for name in served if not name[0].isdigit()} == {"week 1.ipynb", "art/a cake.png"}
    assert (home / "answers-ada.json").is_file()


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"cells": [1]}', None])
def test_play_names_a_file_that_is_no_notebook(tmp_path, capsys, text):
    if text is not None:
        (tmp_path / "mine.ipynb").write_text(text)
    with pytest.raises(SystemExit):
        main(["play", str(tmp_path / "mine.ipynb")])
    assert "mine.ipynb" in capsys.readouterr().err


def test_with_no_board_a_fault_in_the_file_is_shown_at_the_top_and_for_the_exercises(tmp_path, monkeypatch):
    shown = []
    run = cells.Run("first", None)
    monkeypatch.setattr(cells, "running", lambda: run)
    monkeypatch.setattr("flightlib.classroom.lesson.display", shown.append)
    lesson = Lesson(topic="birthdays", questions=tmp_path / "missing.toml")
    assert ["missing.toml" in view.error for view in [*shown, *views(lesson.exercises())]] == [True, True]
