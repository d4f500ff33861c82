"""What every lesson must do. Each lesson's own file checks its answers."""

import json
import re
from decimal import ROUND_HALF_UP, Context, Decimal

import pytest
from scipy import stats

from flightlib.classroom import notebooks, parse_answer, syllabus
from flightlib.classroom.course import UNITS
from flightlib.classroom.marking import misconceptions as common
from flightlib.classroom.marking.questions import Problem
from flightlib.classroom.students.answers import Attempt
from flightlib.classroom.widgets import asking

from .checks import asked

EXERCISES = [exercise for game in UNITS for exercise in UNITS[game].exercises]
every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.key)


@every_exercise
def test_the_solution_passes_the_checker(exercise):
    for numbers in exercise.variants:
        problem = exercise.problem(**numbers)
        assert problem.judge(problem.solution.rpartition(" is ")[2].removesuffix(".")).right
        assert all(str(number) in problem.question for number in numbers.values())


@every_exercise
def test_each_known_mistake_is_told_apart_from_the_answer(exercise):
    for numbers in exercise.variants:
        problem = exercise.problem(**numbers)
        for value in set(problem.mistakes.values()) - {problem.answer}:
            verdict = problem.judge(f"{float(value):.6f}")
            assert not verdict.right and float(problem.mistakes[verdict.misconception]) == pytest.approx(
                float(value), rel=2e-3
            )


@pytest.mark.parametrize("game", [lesson.key for lesson in syllabus.lessons() if lesson.game])
def test_a_lesson_asks_every_question_from_easy_to_hard(game):
    content, source = UNITS[game], syllabus.named(game).notebook.read_text("utf-8")
    levels = [["easy", "medium", "hard"].index(exercise.level) for exercise in content.exercises]
    # An exercise keeps its number, so a newer one comes last, whatever its level.
    assert len(levels) >= 6 and levels[:6] == sorted(levels[:6]) and set(levels) == {0, 1, 2}
    assert (
        len({str([e.numbers_for(name) for e in content.exercises]) for name in ("Ada", "Ben", "Cai", "Dee")})
        == 4
    )
    assert [key for key in content.predictions if f'predict(\\"{key}\\"' not in source] == []
    assert [key for key in content.explanations if f'explain(\\"{key}\\"' not in source] == []
    assert all(guess.outcome().endswith(".") for guess in content.predictions.values())
    assert all(part in source for part in ("lesson.desk()", "lesson.exercises()", "lesson.class_data()"))
    assert syllabus.named(game).topic or "sweeps.panel(" in source


def is_right(problem, text):
    try:
        return problem.judge(text).right
    except ValueError:
        return False


def rounded(value, digits):
    return f"{Context(digits, ROUND_HALF_UP).create_decimal(f'{float(value):.12g}'):f}"


@every_exercise
def test_proper_roundings_pass_and_mistakes_and_neighbours_fail(exercise):
    for numbers in exercise.variants:
        problem = exercise.problem(**numbers)
        answer = float(problem.answer)
        mistakes = [float(value) for value in problem.mistakes.values() if value != problem.answer]
        is_whole = abs(answer - round(answer)) < 1e-9
        for digits in (9,) if is_whole else (2, 3, 4, 9):
            typed = rounded(answer, digits)
            typed_mistakes = {Decimal(rounded(value, digits)) for value in mistakes}
            if digits == 2 and Decimal(typed) in typed_mistakes:
                with pytest.raises(ValueError, match="digit"):
                    problem.judge(typed)
            else:
                assert problem.judge(typed).right, (numbers, typed)
                assert answer > 1 or problem.judge(f"{Decimal(typed):%}".replace(".", ",")).right
        wrong = [rounded(value, digits) for value in mistakes for digits in (3, 4, 9)]
        wrong += [str(round(answer) + step) for step in (-1, 1) if is_whole]
        assert [text for text in wrong if is_right(problem, text)] == [], numbers


@pytest.mark.parametrize("places", [3, 4, 5])
def test_any_printed_normal_table_gives_a_right_answer(places):
    for tank in range(30, 35):
        below = stats.norm.cdf(round((tank + 0.5 - 27) / 5, 2))
        for typed in f"{1 - below:.{places}f}", f"1 - {below:.{places}f}", f"0.5 - {below - 0.5:.{places}f}":
            assert asked("tail", tank=tank).judge(typed).right, typed
    assert asked("top_of_the_bell", rods=768).judge("192 + 1.96 x 12").right


@pytest.mark.parametrize(
    "key", ["rods_needed", "throws_needed", "safe_tank", "narrower", "pairs_needed", "where_to_accuse"]
)
def test_a_smallest_number_may_be_given_as_a_bound(key):
    exercise = next(exercise for exercise in EXERCISES if exercise.key == key)
    problem = exercise.problem(**exercise.variants[0])
    for form in "X ≥ {}", "n>={}", "at least {}", "{} or more":
        assert problem.judge(form.format(problem.answer)).right
        assert not problem.judge(form.format(problem.answer + 1)).right
    for form in "X ≤ {}", "X > {}":
        with pytest.raises(ValueError, match="a range"):
            problem.judge(form.format(problem.answer))


def test_no_example_or_message_is_an_answer_in_the_course():
    with pytest.raises(ValueError) as refusal:
        parse_answer("lots")
    shown = [str(refusal.value), asking.INSTRUCTIONS]
    for exercise in EXERCISES:
        card = asking.exercise_card(1, exercise, Attempt(exercise.variants[0]))
        shown += re.findall(r'"hint": "(.*?)"', json.dumps(card))
    examples = {word.strip(",.") for word in " ".join(shown).split() if re.search(r"\d", word)}
    assert len(examples) > 3
    problems = [exercise.problem(**numbers) for exercise in EXERCISES for numbers in exercise.variants]
    guesses = [guess for unit in UNITS.values() for guess in unit.predictions.values() if not guess.choices]
    problems += [Problem("", guess.answer(), "", "", kind="number") for guess in guesses]
    assert [example for example in examples for problem in problems if is_right(problem, example)] == []


def test_three_slips_are_diagnosed():
    uncorrected = f"{stats.norm.sf(32, 27, 5):.3f}"
    assert asked("tail", tank=32).judge(uncorrected).misconception is common.CONTINUITY
    assert asked("one_of_each", threes=8).judge("18/72 x 8/71").misconception is common.ONE_ORDER
    assert asked("peek", top=5, fee=4).judge("0").misconception is common.NO_GAIN
    assert asked("peek", top=5, fee=4).judge("-1.5").misconception is common.BLIND


@pytest.mark.parametrize("lesson", syllabus.lessons(), ids=lambda lesson: lesson.key)
def test_a_hidden_cell_follows_the_prediction_that_it_waits_for(lesson):
    asked_so_far = set()
    for cell in json.loads(lesson.notebook.read_bytes())["cells"]:
        source = "".join(cell["source"])
        assert notebooks.predictions_before(cell) <= asked_so_far and "<br><br>" not in source, source
        asked_so_far.update(re.findall(r'lesson\.predict\(\s*"([^"]+)"', source))
