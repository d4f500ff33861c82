"""One lesson's classroom widgets, which share a table and a student's answer file."""

import re
from collections.abc import Collection

from IPython.display import display

from ..core import catalogue
from ..core.formats.files import FilePath
from ..core.text import quote, suggestion
from ..core.validate import switch
from ..ui import Table, background, cells
from ..ui.charts.view import ChartView
from ..ui.widget import Box, views
from .course import GAME_OF_TOPIC, UNITS, own_questions
from .marking.questions import Unit
from .marking.running import Function
from .widgets import veil
from .widgets.asking import CodeView, ExercisesView, ExplainView, PredictionView
from .widgets.collecting import ClassDataView
from .widgets.context import LessonContext
from .widgets.desk import DeskView
from .widgets.form import Form, Notice


class Lesson:
    """The predictions, exercises and class data that go with a game, or with a topic of your own.

    Answers are saved beside the notebook, or in the folder that FLIGHTLIB_ANSWERS names.

    Args:
        table: The table of any game. An invented game's lesson goes by the name of its class.
        topic: A further lesson on the game, such as "yellows". Without it, the lesson is the game's own.
            With a file of questions it can be a name of your own, and then the table may be left out.
        questions: A TOML file with questions of your own, as described in docs/questions.md. Without it,
            a file beside the notebook with a name such as questions-plucky_pilots.toml is used.
            In a notebook, a fault in the file is shown at the top of the lesson. Elsewhere it is raised.
        show_all: Whether to show every chart, and every cell tagged `after:<key>`, before any guess.

    >>> from flightlib import plucky_pilots
    >>> table = plucky_pilots.table()
    >>> lesson = Lesson(table)
    >>> question = lesson.predict("one yellow", plucky_pilots.panels.throws(table.sliders))
    """

    def __init__(
        self,
        table: Table | None = None,
        topic: str | None = None,
        questions: FilePath | None = None,
        *,
        show_all: bool = False,
    ) -> None:
        key = _key(table, topic, questions)
        unit = UNITS.get(key)
        self._own = Unit(key, {})
        self._fault = ""
        if questions is None:
            questions = own_questions.beside_notebook(key)
        if questions is not None:
            try:
                self._own = own_questions.load(questions)
                unit = own_questions.added_to(unit or Unit(key, {}), self._own)
            except (ValueError, OSError) as error:
                if not cells.running():
                    raise
                self._fault = f"{error}\nThe file’s questions are left out until this is put right."
        if table is not None:
            board, *below = (part for part in table.children if not isinstance(part, _Fault))
            table.children = [board, _Fault(self._fault), *below] if self._fault else [board, *below]
        elif self._fault:
            display(_Fault(self._fault))
        self._context = LessonContext(table, key, unit, switch("show_all", show_all))
        if earlier := cells.replaced(self, f"lesson of {key}"):
            # This cell has run before, so the widgets further down the page go on with the new table.
            self._context = earlier._context
            self._context.table = table
            self._context.unit = unit
            self._context.show_all = show_all
            with background.interrupting():
                self._context.redraw()
        self._veil = veil.put_on_page(self._context)

    @property
    def unit(self) -> Unit | None:
        """All that the lesson asks, your own questions included."""
        return self._context.unit

    def desk(self) -> Box:
        """The student's name and answer file, class codes, and the switch that shows every chart."""
        return _shown(DeskView(self._context))

    def predict(self, key: str, *charts: Box) -> Box:
        """One of the lesson's predictions.

        Args:
            key: The prediction's name, such as "one yellow".
            charts: Panels or charts, which appear once a guess is recorded.
        """
        predictions = self.unit.predictions if self.unit else {}
        if key not in predictions:
            return self._missing("prediction", key, predictions)
        covered = []
        for chart in charts:
            inside = [view for view in views(chart) if isinstance(view, ChartView)]
            if not inside:
                raise ValueError(f"predict takes a panel or a Chart, not {quote(chart)}.")
            covered += inside
        self._context.predictions_placed.add(key)
        if self._veil:
            self._veil.draw()
        return _shown(PredictionView(self._context, key, predictions[key], covered), *charts)

    def explain(self, key: str) -> Box:
        """A box for a written answer, which is saved as it is typed, and then a model answer.

        Args:
            key: The question's name.
        """
        explanations = self.unit.explanations if self.unit else {}
        if key not in explanations:
            return self._missing("Explain question", key, explanations)
        self._context.explanations_placed.add(key)
        return _shown(ExplainView(self._context, key, explanations[key]))

    def exercises(self) -> Box:
        """The exercises, with this student's numbers, and then your own questions that no cell has asked."""
        context = self._context
        forms: list[Form] = []
        if context.unit and context.unit.exercises:
            forms.append(ExercisesView(context, context.unit))
        for key, prediction in self._own.predictions.items():
            if key not in context.predictions_placed:
                forms.append(PredictionView(context, key, prediction, []))
        for key, explain in self._own.explanations.items():
            if key not in context.explanations_placed:
                forms.append(ExplainView(context, key, explain))
        if not forms:
            forms.append(_Fault(self._fault) if self._fault else Notice("This lesson has no exercises."))
        return _shown(*forms)

    def check(self, key: str, function: Function) -> Box:
        """Try a function on the cases of a code exercise. A button records it for the student who is working.

        Args:
            key: The exercise's name, such as "no_six".
            function: The student's function, with no brackets after its name.
        """
        exercises = {one.key: one for one in self.unit.code} if self.unit else {}
        if key not in exercises:
            return self._missing("code exercise", key, exercises)
        return _shown(CodeView(self._context, exercises[key], function))

    def class_data(self) -> Box:
        """A tally for real dice, and the class's results pooled in one chart."""
        trial = self._context.unit.trial if self._context.unit else None
        if trial is None:
            return _shown(Notice("This lesson has nothing to try with real dice."))
        view = ClassDataView(self._context, trial)
        return _shown(view, view.chart)

    def room(self, host: str = "127.0.0.1", port: int = 0) -> Box:
        """The live room, which a class joins from their phones. Nothing listens until it is opened.

        It has `open()`, `close()`, `url`, `students` and `folder`. Asking again gives the same room.

        Args:
            host: The address on which `open()` listens. The button offers this machine's others.
            port: Its port. With 0 it is the one that the class had last time, or else a free one.
        """
        if not background.HAS_THREADS:
            return _shown(Notice("A live room needs the installed version of flightlib."))
        from .room.view import room_for  # the browser site has neither tornado nor segno

        return room_for(self._context, host, port)

    def _missing(self, kind: str, key: str, known: Collection[str]) -> Box:
        """If the teacher's file could not be loaded, the question may be in it."""
        if not self._fault:
            raise ValueError(f"There is no {kind} {quote(key)}. {suggestion(key, known)}")
        return _shown(_Fault(self._fault))


class _Fault(Notice):
    """What is wrong with a teacher's file of questions."""

    def __init__(self, message: str) -> None:
        super().__init__("")
        self.error = message
        self.draw()


def _key(table: Table | None, topic: str | None, questions: FilePath | None) -> str:
    """The lesson's name in answer files."""
    if table is None and topic is not None:
        return topic if topic in UNITS else _own_topic(topic, questions)
    if not isinstance(table, Table):
        raise ValueError(f"A lesson needs a game's table, not {quote(table)}. With no game, give topic=.")
    game = catalogue.record_of(table.rules)
    own = game.name if game else type(table.rules).__name__
    if topic is None or topic == own:
        return own
    if topic not in UNITS or topic in catalogue.games():
        return _own_topic(topic, questions)
    if game and GAME_OF_TOPIC.get(topic, own) != own:
        wanted = catalogue.named(GAME_OF_TOPIC[topic]).title
        raise ValueError(f"The topic {quote(topic)} needs a table of {wanted}, and not of {game.title}.")
    return topic


def _own_topic(topic: str, questions: FilePath | None) -> str:
    """It names a folder in the room. Without any questions, it is taken for a slip."""
    if not isinstance(topic, str) or not re.fullmatch(r"\w([\w -]{0,58}\w)?", topic):
        raise ValueError(f"A topic is up to 60 letters, digits, spaces and hyphens, not {quote(topic)}.")
    if topic in catalogue.games() or (questions is None and not own_questions.beside_notebook(topic)):
        topics = [key for key in UNITS if key not in catalogue.games()]
        raise ValueError(
            f"There is no topic {quote(topic)}. {suggestion(topic, topics)} "
            "A topic of your own needs a new name, and its file as questions=."
        )
    return topic


def _shown(*parts: Form | Box | ChartView) -> Box:
    with background.interrupting():
        for part in parts:
            if isinstance(part, Form):
                part.draw()
    return Box("fl-stack", *parts)
