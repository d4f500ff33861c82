"""What every code exercise of the course must do."""

import math
from fractions import Fraction

import numpy as np
import pytest

from flightlib.classroom.course import UNITS

from ..marking import examples

EXERCISES = [examples.some_six, examples.careful, *(one for unit in UNITS.values() for one in unit.code)]
pytestmark = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.key)


def test_the_printed_solution_stands_alone_and_passes(exercise):
    names = {**vars(math), "math": math, "np": np, "Fraction": Fraction, "__name__": "__main__"}
    exec(exercise.solution, names)
    assert exercise.run(names[exercise.key])[1].failure == ""
    assert exercise.hint and exercise.key in exercise.question


def test_each_mistake_is_told_from_the_others(exercise):
    assert exercise.mistakes
    for misconception, mistake in exercise.mistakes.items():
        assert exercise.run(mistake)[1].misconception == misconception
