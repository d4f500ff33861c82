"""The widgets that ask: a prediction in front of its chart, the exercises, code, and reasoning."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from ...core.text import count, listing, quote
from ...ui.charts.view import ChartView
from ..marking import scoring
from ..marking.code import CodeExercise, Judgement
from ..marking.parsing import HOW_TO_TYPE
from ..marking.questions import Exercise, Explain, Prediction, Unit
from ..marking.running import Function, has_caret, is_stub
from ..students.answers import Answers, Attempt, LessonAnswers, Program
from . import form
from .context import LessonContext
from .form import Part, group, words
from .student import StudentForm

INSTRUCTIONS = f"{HOW_TO_TYPE} Three digits are enough, but a count must be exact."
_NUMBER_OR_PERCENTAGE = "number or percentage"


class PredictionView(StudentForm):
    """Keeps its charts covered until there is a guess. The first guess stands."""

    def __init__(
        self, context: LessonContext, key: str, prediction: Prediction, charts: Sequence[ChartView]
    ) -> None:
        super().__init__(context)
        self.prediction = prediction
        self.prediction_key = key
        self._charts = charts
        self._show_charts(False)

    def on_guess(self, key: str, value: str = "") -> None:
        with self.context.changing() as student:
            scoring.record_guess(
                student.lesson(self.context.key), self.prediction_key, self.prediction, key or value
            )

    def parts(self) -> Sequence[Part | None]:
        guess = self.context.working.read().lesson(self.context.key).predictions.get(self.prediction_key)
        self._show_charts(self.context.shows(self.prediction_key) or guess is not None)
        asking = self.confirming()
        if guess is None:
            asking = asking or self._controls()
        return [
            words("Predict", "heading"),
            words(self.prediction.question, "question"),
            asking,
            group("feedback", *self._feedback(guess)),
        ]

    def _controls(self) -> Part:
        if choices := self.prediction.choices:
            return group("row", *(form.button(choice, "guess", choice, primary=True) for choice in choices))
        return form.entry("Your guess", "Lock it in", "guess", hint=_NUMBER_OR_PERCENTAGE)

    def _feedback(self, guess: str | None) -> list[Part | None]:
        if guess is None:
            return [] if self.context.show_all else [words("A wrong guess costs nothing.", "quiet")]
        feedback = [words("You guessed: " + self.prediction.shown(guess), "quiet")]
        if self.prediction.told and self._outcome:
            feedback.append(words(self._outcome + f" {self.prediction.proviso}".rstrip(), "note"))
        return feedback

    @cached_property
    def _outcome(self) -> str:
        """Some take a solver, and every saved click redraws every prediction."""
        return self.prediction.outcome()

    def _show_charts(self, revealed: bool) -> None:
        for chart in self._charts:
            chart.locked = chart.covered = not revealed


class ExercisesView(StudentForm):
    """A wrong answer gets its misconception and a hint, and only after a hint is the solution on offer."""

    def __init__(self, context: LessonContext, unit: Unit) -> None:
        super().__init__(context)
        self.unit = unit
        self.exercises = {exercise.key: exercise for exercise in unit.exercises}

    def on_answer(self, key: str, value: str) -> None:
        with self._changing(key) as attempt:
            scoring.record_try(self.exercises[key], attempt, value)

    def on_hint(self, key: str) -> None:
        with self._changing(key) as attempt:
            attempt.hint = True

    def on_solution(self, key: str) -> None:
        with self._changing(key) as attempt:
            scoring.show_solution(attempt)

    @contextmanager
    def _changing(self, key: str) -> Iterator[Attempt]:
        with self.context.changing() as student:
            yield scoring.attempt_at(student, self.context.key, self.exercises[key])

    def parts(self) -> Sequence[Part | None]:
        if signing_in := self.signing_in():
            return [
                words("Exercises", "heading"),
                words("The numbers differ from one student to the next, so say who you are first."),
                signing_in,
            ]
        student = self.context.working.read()
        cards = [
            exercise_card(number, exercise, scoring.attempt_at(student, self.context.key, exercise))
            for number, exercise in enumerate(self.unit.exercises, 1)
        ]
        return [self.signed_in(), words(INSTRUCTIONS, "quiet"), *cards, group("row", *self.handing_in())]


def exercise_card(number: int, exercise: Exercise, attempt: Attempt, is_marked: bool = True) -> Part:
    problem = exercise.problem(**attempt.numbers)
    verdicts = scoring.verdicts(exercise, attempt)
    result = scoring.result(exercise, attempt)
    scored = result in (scoring.FIRST_TRY, scoring.LATER)
    solved = any(verdict.right for verdict in verdicts)

    feedback = []
    if solved:
        right = [text for text, verdict in zip(attempt.tries, verdicts, strict=True) if verdict.right]
        feedback.append(words(f"✓ {right[0]} is right.", "right-answer"))
    elif verdicts:
        why = verdicts[-1].misconception.feedback if verdicts[-1].misconception else ""
        feedback.append(words(f"✗ {attempt.tries[-1]} is not right." + (why and " " + why), "wrong-answer"))
    if solved or attempt.solution_after is not None:
        feedback.append(words("Solution: " + problem.solution, "note"))
        if is_marked and not scored:
            feedback.append(words("The solution was shown first, so a right answer does not score.", "quiet"))
    elif attempt.hint:
        feedback.append(words("Hint: " + problem.hint, "note") if problem.hint else None)
        cost = words("That gives up this exercise’s mark. More tries cost nothing.", "quiet")
        give_up = form.button("Show the solution", "solution", exercise.key)
        feedback.append(group("row", give_up, cost if is_marked else None))

    shape = _NUMBER_OR_PERCENTAGE if problem.kind == "chance" else ""
    answering = group(
        "row",
        form.entry(f"Answer {number}", "Check", "answer", exercise.key, hint=shape),
        # It stays in its place once pressed, so that a second tap meets nothing else there.
        form.button("Hint" if problem.hint else "I am stuck", "hint", exercise.key, enabled=not attempt.hint),
    )
    return group(
        "exercise",
        words(f"Exercise {number}: {exercise.level}", "heading"),
        words(problem.question, "question"),
        None if solved else answering,
        group("feedback", *feedback),
    )


class CodeView(StudentForm):
    """The verdict on a function, which counts for nobody until its button is pressed."""

    def __init__(self, context: LessonContext, exercise: CodeExercise, function: Function) -> None:
        self._program: Program | None = None
        if not inspect.isfunction(inspect.unwrap(function)):
            self._judgement = Judgement(
                f"{quote(function)} is not a function. Give its name with no brackets after it, "
                f'as in lesson.check("{exercise.key}", {exercise.key}).'
            )
        elif is_stub(function):
            self._judgement = Judgement()
        else:
            self._program, self._judgement = exercise.run(function)
            if not self._judgement.right and has_caret(function):
                self._judgement = Judgement(
                    f"{self._judgement.failure} (In Python, a power is ** and not ^.)"
                )
        self.exercise = exercise
        self._checked_for = ""
        self._hint_shown_to: str | None = None
        super().__init__(context)  # from here on, any change of student redraws it

    def on_hint(self, key: str) -> None:
        self._hint_shown_to = self.owner()
        self.draw()

    def on_record(self, key: str) -> None:
        with self.context.changing() as student:
            if self._program is None or self._is_anothers(student):
                raise ValueError("Write your own function, and run its cell first.")
            scoring.record_program(self.exercise, student.lesson(self.context.key), self._program)

    def parts(self) -> Sequence[Part | None]:
        self._checked_for = self._checked_for or self.owner()
        student = self.context.working.read()
        work = student.lesson(self.context.key)
        best = scoring.best_program(self.exercise, work)
        has_passed = best is not None and self.exercise.judge(best).right
        is_recorded = self._program in work.code.get(self.exercise.key, [])
        if self._is_anothers(student):
            feedback = [words("This cell was run for somebody else. Write your own code, and run it again.")]
            recording = None
        else:
            feedback = self._feedback()
            recording = None if is_recorded or self._program is None else self._recording(student)
        if has_passed:
            feedback.append(words(f"A right answer is recorded for {student.name}, and it stands.", "quiet"))
        elif is_recorded:
            feedback.append(words(f"This try is recorded for {student.name}. More cost nothing.", "quiet"))
        return [
            words("Write the code", "heading"),
            words(self.exercise.question, "question"),
            group("feedback", *feedback),
            recording,
        ]

    def _is_anothers(self, student: Answers) -> bool:
        return bool(self._checked_for) and self._checked_for not in student.ids

    def _feedback(self) -> list[Part | None]:
        failure, misconception = self._judgement
        if self._program and not failure:
            return [words(f"✓ {self._how_right(self._program)}", "right-answer")]
        feedback = [
            words(f"✗ {failure}", "wrong-answer")
            if failure
            else words("Write your code in place of the three dots, and run the cell again."),
            words(misconception.feedback) if misconception else None,
        ]
        if self.exercise.hint and (failure or self._hint_shown_to == self.owner()):
            feedback.append(words("Hint: " + self.exercise.hint, "note"))
        elif self.exercise.hint:
            feedback.append(group("row", form.button("Hint", "hint")))
        return feedback

    def _how_right(self, program: Program) -> str:
        cases = len(program.results)
        right = f"{self.exercise.key} is right" + (f" in all {cases} cases" if cases > 1 else "")
        if trials := self.exercise.trials(program):
            return f"{right}, as far as {count(trials, 'simulated trial')} can tell."
        return f"{right}."

    def _recording(self, student: Answers) -> Part:
        """A notebook on a shared computer still holds the last student's code."""
        if signing_in := self.signing_in():
            return group("parts", words("To record it, say who you are."), signing_in)
        authors = [
            other.name
            for other in self._others()
            if self._program
            in other.lessons.get(self.context.key, LessonAnswers()).code.get(self.exercise.key, [])
        ]
        if authors:
            return group(
                "dialog",
                words(
                    f"This very code is already recorded for {listing(authors)}. Put your own in its place."
                ),
                group("row", form.button(f"I wrote this too: record it for {student.name}", "record")),
            )
        label = f"Record {'this answer' if self._judgement.right else 'this try'} for {student.name}"
        return group("row", form.button(label, "record", primary=self._judgement.right))


class ExplainView(StudentForm):
    """A box that is saved as it is typed. The model answer is on offer once there is something in it."""

    def __init__(self, context: LessonContext, key: str, explain: Explain) -> None:
        super().__init__(context)
        self.explain = explain
        self._key = key
        self._model_shown_to: str | None = None

    def on_write(self, key: str, value: str) -> None:
        with self.context.changing() as student:
            scoring.record_explanation(student.lesson(self.context.key), self._key, value)

    def on_model(self, key: str) -> None:
        if not self._text() and not self.context.show_all:
            raise ValueError("Write your own answer first. One sentence is enough.")
        self._model_shown_to = self.owner()
        self.draw()

    def parts(self) -> Sequence[Part | None]:
        if question := self.confirming():
            return [words("Explain", "heading"), words(self.explain.question, "question"), question]
        return explain_card(self._key, self.explain, self._text(), self._model_shown_to == self.owner())

    def _text(self) -> str:
        return self.context.working.read().lesson(self.context.key).explanations.get(self._key, "")


def explain_card(key: str, explain: Explain, text: str, with_model: bool) -> list[Part | None]:
    """Its box sends "write", and its button "model"."""
    button = form.button("Compare with a model answer", "model", key, enabled=not with_model)
    return [
        words("Explain", "heading"),
        words(explain.question, "question"),
        form.essay("Your answer, in your own words", "write", key, text, explain.question),
        group("row", button),
        group("feedback", words("A model answer: " + explain.model, "note") if with_model else None),
    ]
