"""Answering and marking, with no widget. Each function that changes answers belongs in a `changing` block."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from ...core.text import quote
from ..students.answers import EXPLANATION_LIMIT, MOST_TRIES, Answers, Attempt, LessonAnswers, Program
from .code import CodeExercise
from .parsing import parse_answer
from .questions import Exercise, Misconception, Prediction, Problem, Unit, Verdict

FIRST_TRY = "right first time"
LATER = "right"
SAW_SOLUTION = "saw the solution"
WRONG = "wrong"
EXCUSED = "not in their version"
_BEST_FIRST = [FIRST_TRY, LATER, SAW_SOLUTION, WRONG, ""]
MOST_PROGRAMS = 4
PROGRAM_LIMIT = 50_000  # characters, with its results


def record_guess(lesson: LessonAnswers, key: str, prediction: Prediction, text: str) -> None:
    """The first guess stands. Text that is neither a choice nor a number raises ValueError."""
    guess = text.strip()
    if guess not in prediction.choices:
        parse_answer(guess)
    lesson.predictions.setdefault(key, guess)


def record_explanation(lesson: LessonAnswers, key: str, text: str) -> None:
    """The newest text replaces the last. Text that is too long raises ValueError."""
    if len(text) > max(EXPLANATION_LIMIT, len(lesson.explanations.get(key, ""))):  # a join can go past it
        raise ValueError(
            f"That has {len(text):,} characters, and is not saved. Shorten it to {EXPLANATION_LIMIT:,}."
        )
    if text.strip():
        lesson.explanations[key] = text
    else:
        lesson.explanations.pop(key, None)


def attempt_at(student: Answers, lesson: str, exercise: Exercise) -> Attempt:
    """The student's attempt, which is begun with their own numbers if there is none."""
    work = student.lesson(lesson)
    attempt = _best(exercise, work)
    if attempt is None:
        attempt = Attempt(exercise.numbers_for(student.numbers_name))
        work.set_attempts(exercise.key, [attempt, *work.attempts(exercise.key)])
    return attempt


def _best(exercise: Exercise, work: LessonAnswers) -> Attempt | None:
    """Each of two joined copies may have had an attempt, and a teacher may have changed the numbers."""
    attempts = [attempt for attempt in work.attempts(exercise.key) if attempt.numbers in exercise.variants]
    if len(attempts) > 1:
        attempts.sort(key=lambda attempt: _BEST_FIRST.index(result(exercise, attempt)))
    return attempts[0] if attempts else None


def record_try(exercise: Exercise, attempt: Attempt, text: str) -> Verdict:
    """A wrong answer brings the hint. Text that cannot be judged raises ValueError, and costs no try."""
    if len(attempt.tries) >= MOST_TRIES:
        raise ValueError(f"That is the limit of {MOST_TRIES} tries. Have a look at the solution.")
    verdict = exercise.problem(**attempt.numbers).judge(text)
    if not verdict.right:
        attempt.hint = True
    answer = text.strip()
    if not attempt.tries or attempt.tries[-1] != answer:
        attempt.tries.append(answer)
    return verdict


def show_solution(attempt: Attempt) -> None:
    """It is on offer only after the hint, and no later try scores."""
    if attempt.hint and attempt.solution_after is None:
        attempt.solution_after = len(attempt.tries)


def verdicts(exercise: Exercise, attempt: Attempt) -> list[Verdict]:
    """One for each try. Text that cannot be judged, which `record_try` never stores, counts as wrong."""
    return [_verdict(exercise.problem, tuple(attempt.numbers.items()), text) for text in attempt.tries]


@lru_cache(maxsize=4096)
def _verdict(problem: Callable[..., Problem], numbers: tuple[tuple[str, object], ...], text: str) -> Verdict:
    """Every click redraws every try."""
    try:
        return problem(**dict(numbers)).judge(text)
    except ValueError:
        return Verdict(False)


def result(exercise: Exercise, attempt: Attempt) -> str:
    """An exercise scores if a right answer came before its solution was shown. Untried, it gives ""."""
    tries = verdicts(exercise, attempt)[: attempt.solution_after]
    if any(verdict.right for verdict in tries):
        return FIRST_TRY if tries[0].right else LATER
    if attempt.solution_after is not None:
        return SAW_SOLUTION
    return WRONG if tries else ""


def best_program(exercise: CodeExercise, work: LessonAnswers) -> Program | None:
    """The latest that is right, or else the latest."""
    programs = work.code.get(exercise.key, [])[::-1]
    return max(programs, key=lambda program: exercise.judge(program).right, default=None)


def record_program(exercise: CodeExercise, work: LessonAnswers, program: Program) -> None:
    """The last few are kept, and always the best."""
    if len(repr(program)) > PROGRAM_LIMIT:
        raise ValueError(f"With all that it gave, that is longer than {PROGRAM_LIMIT:,} characters.")
    programs = [*(other for other in work.code.get(exercise.key, []) if other != program), program]
    work.code[exercise.key] = programs
    best = best_program(exercise, work)
    work.code[exercise.key] = [one for one in programs if one is best or one in programs[-MOST_PROGRAMS:]]


@dataclass
class Marks:
    """One student's lesson: a result for each exercise, and each misconception once."""

    results: list[str] = field(default_factory=list)
    misconceptions: list[Misconception] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    code: dict[str, str] = field(default_factory=dict)
    """The result of each code exercise that was recorded. These are no part of the score."""

    @property
    def score(self) -> int:
        return self.results.count(FIRST_TRY) + self.results.count(LATER)

    @property
    def out_of(self) -> int:
        return len(self.results) - self.results.count(EXCUSED)


def mark(student: Answers, lesson: str, unit: Unit) -> Marks:
    """Mark one lesson afresh, from what was typed."""
    marks = Marks()
    work = student.lessons.get(lesson, LessonAnswers())
    own_names = [student.numbers_name, *student.joined.values()]
    for number, exercise in enumerate(unit.exercises, 1):
        attempt = _best(exercise, work)
        untried = EXCUSED if exercise.key in work.excused else ""
        if attempt is None:
            marks.results.append("unknown numbers" if exercise.key in work.exercises else untried)
            continue
        if attempt.numbers not in map(exercise.numbers_for, own_names):
            marks.notes.append(f"exercise {number} has another student's numbers")
        marks.results.append(result(exercise, attempt) or untried)
        for verdict in verdicts(exercise, attempt)[: attempt.solution_after]:
            if verdict.misconception and verdict.misconception not in marks.misconceptions:
                marks.misconceptions.append(verdict.misconception)
    for code in unit.code:
        _mark_code(code, work, marks)
    unknown = sorted(work.exercises.keys() - {exercise.key for exercise in unit.exercises})
    unknown += sorted(work.code.keys() - {code.key for code in unit.code})
    marks.notes += [f"exercise {quote(key)} is not in this flightlib" for key in unknown]
    return marks


def _mark_code(exercise: CodeExercise, work: LessonAnswers, marks: Marks) -> None:
    best = best_program(exercise, work)
    if best is None:
        return
    marks.code[exercise.key] = LATER if exercise.judge(best).right else WRONG
    if best.results and exercise.cases.keys() - best.results.keys():
        marks.code[exercise.key] = "unknown cases"
        marks.notes.append(
            f"the cases of {exercise.key} have changed since it was recorded, so read its code"
        )
    for program in work.code[exercise.key]:
        misconception = exercise.judge(program).misconception
        if misconception and misconception not in marks.misconceptions:
            marks.misconceptions.append(misconception)
