"""What the widgets of one lesson share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...core.catalogue import Record
from ...ui import Table
from ..answers import Answers
from ..questions import Unit
from ..store import default_folder
from ..working import working_in


class LessonContext:
    """The table, the questions, the student, and the teacher's switch."""

    def __init__(self, table: Table, game: Record, unit: Unit | None, show_all: bool) -> None:
        self.table = table
        self.game = game
        self.key = game.name
        """The lesson's name in answer files."""
        self.unit = unit
        self.show_all = show_all
        self.working = working_in(default_folder())
        self._drawings: list[Callable[[], None]] = []

    def on_change(self, draw: Callable[[], None]) -> None:
        self._drawings.append(draw)

    def forget(self, draw: Callable[[], None]) -> None:
        if draw in self._drawings:
            self._drawings.remove(draw)

    def redraw(self) -> None:
        for draw in self._drawings:
            draw()

    @contextmanager
    def changing(self) -> Iterator[Answers]:
        """Change the working student's answers, save them, and show the change in every widget."""
        with self.working.changing() as answers:
            yield answers
        self.redraw()
