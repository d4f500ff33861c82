"""One lesson's classroom widgets, which share a table and a student's answer file."""

from ..core import catalogue
from ..core.text import quote, suggestion
from ..core.validate import switch
from ..ui import Table, background, cells
from ..ui.charts.view import ChartView
from ..ui.widget import Box, views
from .course import UNITS
from .widgets.asking import ExercisesView, PredictionView
from .widgets.collecting import ClassDataView
from .widgets.context import LessonContext
from .widgets.desk import DeskView
from .widgets.form import Form, Notice


class Lesson:
    """The predictions, exercises and class data that go with a game.

    Answers are saved beside the notebook, or in the folder that FLIGHTLIB_ANSWERS names.

    Args:
        table: The table of one of flightlib's games, or of a subclass of its `Rules`.
        show_all: Whether to show every chart without waiting for a guess.

    >>> from flightlib import plucky_pilots
    >>> table = plucky_pilots.table()
    >>> lesson = Lesson(table)
    >>> question = lesson.predict("one yellow", plucky_pilots.panels.throws(table.sliders))
    """

    def __init__(self, table: Table, *, show_all: bool = False) -> None:
        game = catalogue.record_of(table.rules) if isinstance(table, Table) else None
        if game is None:
            raise ValueError(f"A lesson needs the table of one of flightlib's games, not {quote(table)}.")
        self._context = LessonContext(table, game, UNITS.get(game.name), switch("show_all", show_all))
        if earlier := cells.replaced(self, f"lesson of {game.name}"):
            # This cell has run before, so the widgets further down the page go on with the new table.
            self._context = earlier._context
            self._context.table = table
            self._context.show_all = show_all
            with background.interrupting():
                self._context.redraw()

    def desk(self) -> Box:
        """The student's name and answer file, class codes, and the switch that shows every chart."""
        return _shown(DeskView(self._context))

    def predict(self, key: str, *charts: Box) -> Box:
        """One of the lesson's predictions.

        Args:
            key: The prediction's name, such as "one yellow".
            charts: Panels or charts, which appear once a guess is recorded.
        """
        predictions = self._context.unit.predictions if self._context.unit else {}
        if key not in predictions:
            raise ValueError(f"There is no prediction {quote(key)}. {suggestion(key, predictions)}")
        covered = []
        for chart in charts:
            inside = [view for view in views(chart) if isinstance(view, ChartView)]
            if not inside:
                raise ValueError(f"predict takes a panel or a Chart, not {quote(chart)}.")
            covered += inside
        return _shown(PredictionView(self._context, key, predictions[key], covered), *charts)

    def exercises(self) -> Box:
        """The exercises, with this student's numbers."""
        if self._context.unit is None:
            return _shown(Notice("This lesson has no exercises."))
        return _shown(ExercisesView(self._context, self._context.unit))

    def class_data(self) -> Box:
        """A tally for real dice, and the class's results pooled in one chart."""
        if self._context.unit is None:
            return _shown(Notice("This lesson has nothing to try with real dice."))
        view = ClassDataView(self._context, self._context.unit.trial)
        return _shown(view, view.chart)


def _shown(view: Form, *below: Box | ChartView) -> Box:
    with background.interrupting():
        view.draw()
    return Box("fl-stack", view, *below)
