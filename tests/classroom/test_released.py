"""Users' copies of the released notebooks still run, and their answer files lose no point."""

import json

import pytest

from flightlib.classroom.course import UNITS
from flightlib.classroom.marking import scoring
from flightlib.classroom.students import answers
from flightlib.classroom.teacher import still
from flightlib.ui.charts.explorer import Explorer

from ..helpers import ROOT, views

NOTEBOOKS = json.loads((ROOT / "tests/samples/notebooks-v1.json").read_bytes())
COURSE = json.loads((ROOT / "tests/samples/course-v1.json").read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_released_notebook_runs(name, drawer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with still.python() as shell:
        for source in NOTEBOOKS[name]:
            result = shell.run_cell(source)
            result.raise_error()
            shown = result.result
            for chart in [shown, *getattr(shown, "children", ())]:
                assert not isinstance(chart, Explorer) or chart.figure is not None, source
            assert [view.error for view in views(shown) if view.error] == [], source


@pytest.mark.parametrize("key", COURSE)
def test_a_released_lesson_keeps_its_choices_and_its_numbers(key):
    unit = UNITS[key]
    for asked, choices in COURSE[key]["predictions"].items():
        assert list(unit.predictions[asked].choices) == choices
    variants = {
        exercise: [numbers for numbers, _ in rows] for exercise, rows in COURSE[key]["exercises"].items()
    }
    released = unit.exercises[: len(variants)]
    assert [(exercise.key, list(exercise.variants)) for exercise in released] == list(variants.items())


@pytest.mark.parametrize("key", COURSE)
def test_a_version_1_file_of_right_answers_gets_full_marks_in_every_variant(key):
    released = COURSE[key]["exercises"]
    for turn in range(max(map(len, released.values()))):
        attempts = {}
        for exercise, rows in released.items():
            numbers, answer = rows[turn % len(rows)]
            attempts[exercise] = {"numbers": numbers, "tries": [str(answer)], "hint": False}
        lesson = {"predictions": {}, "exercises": attempts, "tally": ""}
        file = {"format": answers.FORMAT, "version": 1, "name": "Ada", "lessons": {key: lesson}}
        marks = scoring.mark(answers.parse(json.dumps(file).encode()), key, UNITS[key])
        assert marks.results[: len(released)] == [scoring.FIRST_TRY] * len(released)
        assert marks.score == marks.out_of == len(released)


def test_the_version_5_sample_opens_whole_and_a_later_exercise_counts_once_it_is_tried():
    data = (ROOT / "tests/samples/answers-v5.json").read_bytes()
    student = answers.parse(data)
    marks = scoring.mark(student, "yellows", UNITS["yellows"])
    assert student.to_bytes() == data and (marks.score, marks.out_of) == (1, 9)
    assert marks.results[8:] == [scoring.WRONG, scoring.EXCUSED, scoring.EXCUSED]
