"""One lesson's classroom widgets, which share a table and a student's answer file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..core.catalogue import game_name
from ..core.text import quote, suggestion
from ..core.validate import switch
from ..ui import Table, background
from ..ui.charts.view import ChartView
from ..ui.widget import Box, views
from .answers import Drawer, Work
from .course import GAMES, unit
from .widgets import form
from .widgets.asking import ExercisesView, PredictionView
from .widgets.collecting import ClassDataView
from .widgets.desk import DeskView
from .widgets.form import Form, Part


class Lesson:
    """The questions that go with the game on `table`. With `show_all`, no chart waits for a guess."""

    def __init__(self, table: Table, *, show_all: bool = False) -> None:
        if not isinstance(table, Table) or game_name(table.rules) not in GAMES:
            raise ValueError(f"A lesson needs the table of one of flightlib's games, not {quote(table)}.")
        self._table, self._game, self._show_all = table, game_name(table.rules), switch("show_all", show_all)
        self._unit, self._drawer = unit(self._game), Drawer()
        self._views: list[Form] = []

    def desk(self) -> Box:
        """The student's name and answer file, class codes, and the switch that shows every chart."""
        return self._shown(DeskView(self))

    def predict(self, key: str, *charts: Any) -> Box:
        """One of the lesson's predictions. The charts appear once a guess is recorded."""
        if key not in self._unit.predictions:
            raise ValueError(
                f"There is no prediction {quote(key)}. {suggestion(key, self._unit.predictions)}"
            )
        covered = [[view for view in views(chart) if isinstance(view, ChartView)] for chart in charts]
        if not all(covered):
            raise ValueError(f"predict takes a panel or a Chart, not {quote(charts[covered.index([])])}.")
        return self._shown(PredictionView(self, key, [view for some in covered for view in some]), *charts)

    def exercises(self) -> Box:
        """The exercises, with this student's numbers."""
        return self._shown(ExercisesView(self))

    def class_data(self) -> Box:
        """A tally for real dice, and the class's results pooled in one chart."""
        view = ClassDataView(self)
        return self._shown(view, view.chart)

    def _shown(self, view: Form, *below: Any) -> Box:
        with background.interrupting():
            self._views.append(view)
            view.draw()
        return Box("fl-stack", view, *below)

    def _name(self) -> str:
        return self._drawer.read().name

    def _work(self) -> Work:
        return self._drawer.read().lessons.get(self._game, Work())

    @contextmanager
    def _changing(self) -> Iterator[Work]:
        with self._drawer.changing(self._game) as work:
            yield work
        self._redraw()

    def _sign(self, name: str) -> None:
        self._drawer.sign(name)
        self._redraw()

    def _redraw(self) -> None:
        for view in self._views:
            view.error = ""
            view.draw()

    def _hand_in(self) -> list[Part | None]:
        if not self._name():
            return [form.words("Your guesses and answers are saved under it.", "quiet")]
        saved = form.words(f"Saved in {self._drawer.path.name}", "quiet")
        return [form.button("Download to hand in", "download"), saved]

    def _download(self, view: Form, page: str) -> None:
        view.send({"download": self._drawer.path.name, "view": page}, [self._drawer.read().to_bytes()])
