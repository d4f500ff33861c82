"""The test paper with its mark scheme, and mixed practice."""

import random
import re
import shutil

import pytest
from markupsafe import Markup

from flightlib import chinese_flight
from flightlib.classroom import Lesson, Revision, notebooks
from flightlib.classroom.course import BACKGROUND, LIKE_AN_EXAM, UNITS
from flightlib.classroom.marking.questions import Unit
from flightlib.classroom.teacher import printing
from flightlib.cli import main

from ..helpers import ROOT, refused, send, views
from .test_lesson import problem, said

pytestmark = pytest.mark.usefixtures("drawer")
EIGHT = {key: unit for key, unit in UNITS.items() if unit.exercises}


@pytest.fixture
def exported(tmp_path):
    """The questions of each version, in the paper and then in the mark scheme."""

    def run(*options):
        assert main(["export", str(tmp_path / "out"), "--paper", *map(str, options)]) == 0
        scheme, paper = (path.read_text("utf-8") for path in sorted((tmp_path / "out").glob("*.html")))
        sheets = re.findall("(?s)<section>.*?</section>", paper + scheme)
        return [[Markup(item).striptags() for item in sheet.split("<li>")] for sheet in sheets]

    return run


def test_the_usual_paper_covers_every_lesson_in_two_versions_whose_marks_add_up(exported):
    (rubric, *first), (_, *second), (_, *scheme), _ = exported()
    assert len(first) == 16 and all(a != b for a, b in zip(first, second, strict=True))
    marks = [int(re.search(r"\[(\d) marks\]", question)[1]) for question in first]
    assert f"There are {sum(marks)} marks" in rubric and set(marks) == {2, 3, 4}
    assert [int(re.search(r"Method, (\d)", marking)[1]) + 1 for marking in scheme] == marks
    assert BACKGROUND.keys() == EIGHT.keys()
    for key, unit in EIGHT.items():
        assert BACKGROUND[key] in " ".join([rubric, *first])
        assert sum(f"({unit.title})" in marking for marking in scheme) == 2
    for question, marking in zip(first, scheme, strict=True):
        assert marking.partition("Method, ")[0].rpartition(" (")[0] in question


@pytest.mark.parametrize("keys", [EIGHT, *([key] for key in EIGHT)], ids=["all", *EIGHT])
def test_a_paper_prefers_questions_like_an_exams_and_a_neighbours_answer_never_scores(keys):
    sections = printing.paper_sections({key: EIGHT[key] for key in keys})
    for key, section in sections.items():
        wanted = LIKE_AN_EXAM.get(key, [])[: len(section.exercises)]
        assert set(wanted) <= {exercise.key for exercise in section.exercises}
        for exercise in section.exercises:
            first, second = (printing.paper_problem(exercise, version) for version in "AB")
            assert not first.judge(str(second.answer)).right and not second.judge(str(first.answer)).right


def test_a_paper_on_chosen_lessons_has_a_teachers_own_exercises(exported, tmp_path):
    named = shutil.copy(ROOT / "tests/samples/questions-v1.toml", tmp_path / "questions-yellows.toml")
    first, second, scheme, _ = map(
        " ".join,
        exported("plucky-pilots", 5, "birthdays", "--questions", named, "--questions", notebooks.TEMPLATE[1]),
    )
    assert "You throw 3 dice" in first and "You throw 2 dice" in second and "15 people" in first
    assert "Answer, 1 mark: 105. It must be exact." in scheme and "210 suggests" in scheme
    assert "(Plucky Pilots)" in scheme and "(Chinese Flight)" not in scheme


@pytest.mark.parametrize(("lesson", "message"), [("yelows", "Did you mean"), ("10", "has no exercises")])
def test_a_paper_on_no_such_exercises_is_refused(tmp_path, capsys, lesson, message):
    with pytest.raises(SystemExit):
        main(["export", str(tmp_path / "out"), "--paper", lesson])
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("unit", EIGHT.values(), ids=EIGHT)
def test_the_mark_scheme_accepts_what_the_screen_accepts(unit):
    for exercise in unit.exercises:
        if len(exercise.variants) > 1:
            asked = printing.paper_problem(exercise, "A")
            scheme = printing.mark_scheme({"": Unit("", {}, [exercise])})
            ends = re.search(
                r"Accept (\S+) to ([-\d.]*\d%?)|It must be exact", scheme.partition("version B</h1>")[0]
            )
            assert f"Also accept {asked.shown(asked.answer)}." not in scheme.partition("version B</h1>")[0]
            for text in ends.groups() if ends[1] else [str(asked.answer)]:
                assert asked.judge(text).right, (exercise.key, text)


@pytest.fixture
def practice(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random.seed(1)

    def begin(*lessons):
        [view] = views(Revision())
        if "Practising as" not in said(view):
            send(view, "sign", key="", value="Ada")
        for key in lessons:
            send(view, "lesson", key=key, value=True)
        return view

    return begin


def ask(view, times):
    for _ in range(times):
        send(view, "next", key="")
    return [(lesson, one.key, one.problem(**attempt.numbers)) for lesson, one, attempt in view.asked]


def test_practice_mixes_the_lessons_and_saves_nothing(practice, drawer):
    assert "at least one lesson" in refused(practice(), "next", key="")
    view = practice("plucky_pilots", "air_challenge")
    before = (drawer / "answers-ada.json").read_bytes()
    asked = ask(view, 10)
    lessons = [lesson for lesson, _, _ in asked]
    assert lessons == lessons[:2] * 5 and len({(lesson, key) for lesson, key, _ in asked}) == 10
    assert "taught in" not in said(view)
    send(view, "answer", key="", value=str(asked[-1][2].answer))
    assert "is right" in said(view) and "Right first time: 1 of 1." in said(view)
    last = ask(view, 1)[-1]
    send(view, "hint", key="")
    send(view, "solution", key="")
    assert last[2].solution in said(view) and BACKGROUND[last[0]] in said(view) and "score" not in said(view)
    assert re.search(r"taught in lesson [14]\. .* 1 of 2\. Worth another look: [14]\. ", said(view))
    assert (drawer / "answers-ada.json").read_bytes() == before
    send(view, "start", key="Bo")
    assert "Begin" in said(view) and "first time" not in said(view)


def test_practice_gives_away_no_answer_that_can_still_earn_a_mark(practice):
    asked = ask(practice("chinese_flight"), 30)
    assert all(one.answer != problem("Ada", key, lesson).answer for lesson, key, one in asked)
    assert "next_throw" not in {key for _, key, _ in asked}  # its answer is always 1/6
    send(views(Lesson(chinese_flight.table()).exercises())[0], "answer", key="next_throw", value="1/6")
    assert "next_throw" in {key for _, key, _ in ask(practice(), 10)}


def test_practice_takes_a_teachers_file_and_outlives_a_fault_in_one(practice, tmp_path):
    shutil.copy(ROOT / "tests/samples/questions-v2.toml", "questions-plucky_pilots.toml")
    (tmp_path / "questions-yellows.toml").write_text("[exercises.a]")
    view = practice("plucky_pilots")
    assert "raffle" in {key for _, key, _ in ask(view, 12)} and "Cannot load questions-yellows" in said(view)
