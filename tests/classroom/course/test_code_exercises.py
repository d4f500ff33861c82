"""What every code exercise of the course must do."""

import json
import math
from fractions import Fraction

import numpy as np
import pytest

from flightlib.classroom import syllabus
from flightlib.classroom.course import UNITS
from flightlib.classroom.marking.code import MOST_OUTCOMES

from ..marking import examples

EXERCISES = [examples.some_six, examples.careful, *(one for unit in UNITS.values() for one in unit.code)]
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.key)


@each_exercise
def test_the_printed_solution_stands_alone_and_passes(exercise):
    names = {**vars(math), "math": math, "np": np, "Fraction": Fraction, "__name__": "__main__"}
    exec(exercise.solution, names)
    program, judgement = exercise.run(names[exercise.key])
    assert judgement.failure == ""
    assert all(len(result.chances) < MOST_OUTCOMES for result in program.results.values())
    assert exercise.hint and exercise.key in exercise.question


@each_exercise
def test_each_mistake_is_told_from_the_others(exercise):
    assert exercise.mistakes
    for misconception, mistake in exercise.mistakes.items():
        assert exercise.run(mistake)[1].misconception == misconception


@pytest.mark.parametrize("key", [key for key in UNITS if UNITS[key].code])
def test_each_has_a_cell_whose_dots_are_on_a_line_of_their_own(key):
    """After `def f(n): ...`, a student's second line would be an IndentationError."""
    cells = json.loads(syllabus.named(key).notebook.read_bytes())["cells"]
    for exercise in UNITS[key].code:
        [cell] = [cell for cell in cells if f'lesson.check("{exercise.key}"' in "".join(cell["source"])]
        assert f"{exercise.first_line}\n" in cell["source"] and "    ...\n" in cell["source"]
        assert "needs-code" in cell["metadata"]["tags"]
