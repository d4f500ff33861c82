"""Practice at the exercises of several lessons, mixed. It reads a student's answers, and never writes any."""

import copy
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...ui import background
from ...ui.widget import Box
from .. import syllabus
from ..course import BACKGROUND, own_questions
from ..marking import scoring
from ..marking.questions import Exercise
from ..students.answers import Attempt
from . import form
from .asking import INSTRUCTIONS, exercise_card
from .context import LessonContext
from .form import Part, group, words
from .student import StudentForm


class Revision(Box):
    """Mixed practice at the lessons' exercises, with fresh numbers. Nothing is saved or marked.

    A file beside the notebook with a name such as questions-plucky_pilots.toml adds a teacher's own.

    >>> practice = Revision()
    """

    def __init__(self) -> None:
        view = RevisionView()
        with background.interrupting():
            view.draw()
        super().__init__("fl-stack", view)


class Question(NamedTuple):
    lesson: str
    exercise: Exercise
    attempt: Attempt


class RevisionView(StudentForm):
    def __init__(self) -> None:
        self._titles: dict[str, str] = {}
        self._exercises: dict[str, Sequence[Exercise]] = {}
        self._faults: list[str] = []
        for lesson in syllabus.lessons():
            if (unit := lesson.unit) and unit.exercises:
                try:
                    if path := own_questions.beside_notebook(lesson.key):
                        unit = own_questions.added_to(unit, own_questions.load(path))
                except ValueError as error:
                    self._faults.append(str(error))
                self._titles[lesson.key] = f"{lesson.number}. {lesson.title}"
                self._exercises[lesson.key] = unit.exercises
        self._student = ""
        self._chosen: set[str] = set()
        self.asked: list[Question] = []
        super().__init__(LessonContext(None, "", None, show_all=False))

    def on_lesson(self, key: str, value: bool) -> None:
        self._chosen = self._chosen | {key} if value else self._chosen - {key}
        self.draw()

    def on_next(self, key: str) -> None:
        """From another lesson than the last, and then the exercise and numbers that were met least."""
        questions = list(self._allowed())
        if not questions:
            raise ValueError("Switch on at least one lesson.")
        random.shuffle(questions)
        last = self.asked[-1].lesson if self.asked else ""

        def staleness(one: Question) -> tuple[bool, int, int]:
            same = [old for old in self.asked if old.exercise is one.exercise]
            repeats = sum(old.attempt.numbers == one.attempt.numbers for old in same)
            return one.lesson == last, len(same), repeats

        self.asked.append(min(questions, key=staleness))
        self.draw()

    def on_answer(self, key: str, value: str) -> None:
        scoring.record_try(self.asked[-1].exercise, self.asked[-1].attempt, value)
        self.draw()

    def on_hint(self, key: str) -> None:
        self.asked[-1].attempt.hint = True
        self.draw()

    def on_solution(self, key: str) -> None:
        scoring.show_solution(self.asked[-1].attempt)
        self.draw()

    def _allowed(self) -> Iterator[Question]:
        """No question has the answer of one for which this student can still earn a mark."""
        student = copy.deepcopy(self.context.working.read())
        for lesson in self._chosen:
            for exercise in self._exercises[lesson]:
                own = scoring.attempt_at(student, lesson, exercise)
                is_open = scoring.result(exercise, own) in ("", scoring.WRONG)
                marked = exercise.problem(**own.numbers)
                others = [numbers for numbers in exercise.variants if numbers != own.numbers]
                for numbers in others or exercise.variants:
                    answer = exercise.problem(**numbers).answer
                    if not is_open or marked.shown(answer) != marked.shown(marked.answer):
                        yield Question(lesson, exercise, Attempt(numbers))

    def parts(self) -> Sequence[Part | None]:
        if signing_in := self.signing_in():
            return [words("Say who you are, so that your practice has numbers of its own."), signing_in]
        student = self.context.working.read()
        if student.id != self._student:
            self._student = student.id
            self._chosen = {key for key in self._titles if key in student.lessons}
            self.asked = []
        switches = (
            form.switch(title, "lesson", key in self._chosen) | {"key": key}
            for key, title in self._titles.items()
        )
        switch_student = form.button("Switch student", "dialog", "switch")
        return [
            group("row", words(f"Practising as {student.name}", "name"), switch_student),
            *(words(fault, "wrong-answer") for fault in self._faults),
            group("row", *switches),
            *(self._question() if self.asked else [words(INSTRUCTIONS, "quiet")]),
            group("row", form.button("Next question" if self.asked else "Begin", "next", primary=True)),
            words(self._progress(), "quiet"),
        ]

    def _question(self) -> list[Part | None]:
        lesson, exercise, attempt = self.asked[-1]
        card = exercise_card(len(self.asked), exercise, attempt, is_marked=False)
        card["parts"][1:1] = filter(None, [words(BACKGROUND.get(lesson, ""), "quiet")])
        source = f"This is taught in lesson {self._titles[lesson]}."
        return [card, words(source) if attempt.hint or attempt.tries else None]

    def _progress(self) -> str:
        results = [(one.lesson, scoring.result(one.exercise, one.attempt)) for one in self.asked]
        tried = [lesson for lesson, result in results if result]
        missed = [lesson for lesson, result in results if result not in ("", scoring.FIRST_TRY)]
        if not tried:
            return ""
        again = "; ".join(title for key, title in self._titles.items() if key in missed)
        right = f"Right first time: {len(tried) - len(missed)} of {len(tried)}."
        return f"{right} Worth another look: {again}." if again else right
