"""What the widgets of one lesson share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...ui import Table, owner
from ..marking.questions import Unit
from ..students.answers import Answers
from ..students.store import default_folder
from ..students.working import working_in


class LessonContext:
    """The table, the questions, the student, and the teacher's switch."""

    def __init__(self, table: Table | None, key: str, unit: Unit | None, show_all: bool) -> None:
        self.table = table
        self.key = key
        """The lesson's name in answer files."""
        self.unit = unit
        self.show_all = show_all
        self.predictions_placed: set[str] = set()
        self.explanations_placed: set[str] = set()
        """The keys for which a cell of the notebook has asked so far."""
        self._revealed: set[str] = set()
        self.working = working_in(default_folder())
        self._drawings: list[Callable[[], None]] = []
        self._announce()

    def game_table(self) -> Table:
        """For what is offered only in a lesson that has a table."""
        if self.table is None:
            raise ValueError("This lesson has no game.")
        return self.table

    def reveal(self, predictions: set[str]) -> None:
        """Show what follows just these predictions, with no guess in this notebook, as in a room."""
        if predictions != self._revealed:
            self._revealed = predictions
            self.redraw()

    def shows(self, prediction: str) -> bool:
        """Whether the teacher has lifted this prediction's covers."""
        return self.show_all or prediction in self._revealed

    def on_change(self, draw: Callable[[], None]) -> None:
        self._drawings.append(draw)

    def forget(self, draw: Callable[[], None]) -> None:
        if draw in self._drawings:
            self._drawings.remove(draw)

    def owner(self) -> str:
        """The id of the working student, if they have a name."""
        student = self.working.read()
        return student.id if student.name else ""

    def redraw(self) -> None:
        self._announce()
        for draw in self._drawings:
            draw()

    @contextmanager
    def changing(self) -> Iterator[Answers]:
        """Change the working student's answers, save them, and show the change in every widget."""
        with self.working.changing() as answers:
            self.require_student(self._shown_to)
            yield answers
        self.redraw()

    def require_student(self, meant_for: str) -> None:
        """Refuse what was meant for a student who has since been replaced, perhaps in another tab."""
        if self.owner() != meant_for:
            self.redraw()
            name = self.working.read().name or "Somebody else"
            raise ValueError(f"{name} is working here now, so that was not recorded. Look again first.")

    def _announce(self) -> None:
        student = self.working.read()
        ids = tuple(student.ids) if student.name else ()
        self._shown_to = student.id if student.name else ""
        owner.announce(owner.Owner(ids, student.lesson(self.key).invented, self._keep_invented))

    def _keep_invented(self, text: str) -> None:
        with self.changing() as student:
            student.lesson(self.key).invented = text
