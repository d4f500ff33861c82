"""The widgets that ask: a prediction in front of its chart, and the exercises."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ...ui.charts.view import ChartView
from ..answers import MOST_TRIES, Attempt, Work
from ..parsing import parse_answer
from ..questions import Exercise, Verdict
from ..teacher.grading import verdicts
from . import form
from .form import Form, Part, group, words

if TYPE_CHECKING:
    from ..lesson import Lesson

_EXAMPLE = "0.25, 25% or 1/4"


class PredictionView(Form):
    """Keeps its charts covered until there is a guess. The first guess stands."""

    def __init__(self, lesson: "Lesson", key: str, charts: Sequence[ChartView]) -> None:
        super().__init__()
        self._lesson, self._key, self._charts = lesson, key, charts
        self.prediction = lesson._unit.predictions[key]
        self._show_charts(False)

    def on_guess(self, key: str, value: str = "") -> None:
        guess = key or value.strip()
        if guess not in self.prediction.choices:
            parse_answer(guess)
        with self._lesson._changing() as work:
            work.predictions.setdefault(self._key, guess)

    def parts(self) -> Sequence[Part | None]:
        self._show_charts(self._lesson._show_all or self._revealed)  # even if the answer file is damaged
        guess, choices = self._lesson._work().predictions.get(self._key), self.prediction.choices
        self._show_charts(self._lesson._show_all or guess is not None)
        if choices:
            asking = group("row", *(form.button(choice, "guess", choice, primary=True) for choice in choices))
        else:
            asking = form.entry("Your guess", "Lock it in", "guess", hint="a number or a percentage")
        outcome = self._outcome if guess is not None and self.prediction.told else ""
        waiting = "A wrong guess costs nothing."
        return [
            words("Predict", "heading"),
            words(self.prediction.question, "question"),
            asking if guess is None else None,
            group(
                "feedback",
                words(f"You guessed: {guess}" if guess else waiting * (not self._revealed), "quiet"),
                words(outcome and f"{outcome} (Under the standard rules.)", "note"),
            ),
        ]

    @cached_property
    def _outcome(self) -> str:
        """Some take a solver, and every saved click redraws every prediction."""
        return self.prediction.outcome()

    def _show_charts(self, revealed: bool) -> None:
        self._revealed = revealed
        for chart in self._charts:
            chart.locked = chart.covered = not revealed


class ExercisesView(Form):
    """A wrong answer gets its misconception and a hint, and only after a hint is the solution on offer."""

    def __init__(self, lesson: "Lesson") -> None:
        super().__init__()
        self._lesson = lesson
        self.exercises = {exercise.key: exercise for exercise in lesson._unit.exercises}

    def on_answer(self, key: str, value: str) -> None:
        with self._lesson._changing() as work:
            attempt = self._attempt(work, key)
            if len(attempt.tries) >= MOST_TRIES:
                raise ValueError(f"That is the limit of {MOST_TRIES} tries. Have a look at the solution.")
            attempt.hint |= not self.exercises[key].problem(**attempt.numbers).judge(value).right
            attempt.tries += [value.strip()] * (attempt.tries[-1:] != [value.strip()])

    def on_hint(self, key: str) -> None:
        with self._lesson._changing() as work:
            self._attempt(work, key).hint = True

    def on_solution(self, key: str) -> None:
        with self._lesson._changing() as work:
            attempt = self._attempt(work, key)
            if attempt.hint and attempt.solution_after is None:
                attempt.solution_after = len(attempt.tries)

    def on_sign(self, key: str, value: str) -> None:
        self._lesson._sign(value)

    def parts(self) -> Sequence[Part | None]:
        if not self._lesson._name():
            return [
                words("Exercises", "heading"),
                words(
                    "The numbers differ from one student to the next, so give your name first.", "question"
                ),
                form.entry("Your name", "Start", "sign"),
            ]
        work = self._lesson._work()
        cards = [
            self._card(n, e, self._attempt(work, e.key)) for n, e in enumerate(self.exercises.values(), 1)
        ]
        about = (
            f"For {self._lesson._name()}. Type a number or a sum, such as 1-(3/4)^4 or sqrt(2). "
            "Three digits are enough."
        )
        return [words(about, "quiet"), *cards, group("row", *self._lesson._hand_in())]

    def on_download(self, key: str) -> None:
        self._lesson._download(self, key)

    def _attempt(self, work: Work, key: str) -> Attempt:
        exercise = self.exercises[key]
        if key not in work.exercises or work.exercises[key].numbers not in exercise.variants:
            work.exercises[key] = Attempt(exercise.numbers_for(self._lesson._name()))
        return work.exercises[key]

    def _card(self, number: int, exercise: Exercise, attempt: Attempt) -> Part:
        problem, judged, key = exercise.problem(**attempt.numbers), verdicts(exercise, attempt), exercise.key
        solved = bool(judged) and judged[-1].right
        shown = solved or attempt.solution_after is not None
        helper = form.button(*(("Show the solution", "solution") if attempt.hint else ("Hint", "hint")), key)
        entry = form.entry(
            f"Answer {number}", "Check", "answer", key, hint=_EXAMPLE * (problem.kind == "chance")
        )
        return group(
            "exercise",
            words(f"Exercise {number}: {exercise.level}", "heading"),
            words(problem.question, "question"),
            None if solved else group("row", entry, None if shown else helper),
            group(
                "feedback",
                _verdict(attempt.tries[-1], judged[-1]) if judged else None,
                words(f"Hint: {problem.hint}" * (attempt.hint and not shown), "note"),
                words(f"Solution: {problem.solution}" * shown, "note"),
            ),
        )


def _verdict(text: str, verdict: Verdict) -> Part | None:
    if verdict.right:
        return words(f"✓ {text} is right.", "right-answer")
    why = " It looks like {}. {}".format(*verdict.misconception.value) if verdict.misconception else ""
    return words(f"✗ {text} is not right.{why}", "wrong-answer")
