"""Keeping a notebook's answers out of sight until the reader has guessed.

A cell that would give a prediction away is tagged `after:<the prediction's key>`. Only the page knows the
tags, and only the kernel knows the guesses, so this widget tells the page which predictions are still open.
"""

from pathlib import Path

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from ...ui import cells
from ...ui.widget import WIDGET_OUTPUT
from .context import LessonContext
from .student import WhoView

_STATIC = Path(__file__).with_name("static")


class Veil(anywidget.AnyWidget):
    """It draws nothing itself. `waiting` has what to show in place of the cells that wait for each guess."""

    _esm = (_STATIC / "veil.js").read_text("utf-8")
    lesson = traitlets.Unicode().tag(sync=True)
    waiting = traitlets.Dict().tag(sync=True)

    def __init__(self, context: LessonContext) -> None:
        super().__init__(lesson=context.key)
        self._context = context
        self.draw()
        context.on_change(self.draw)
        if earlier := cells.replaced(self, f"veil of {context.key}"):
            earlier._context.forget(earlier.draw)

    def draw(self) -> None:
        context = self._context
        guessed = context.working.read().lesson(context.key).predictions
        predictions = context.unit.predictions if context.unit else {}
        self.waiting = {
            key: self._placeholder(key)
            for key in predictions
            if key not in guessed and not context.shows(key)
        }

    def _placeholder(self, key: str) -> str:
        if key in self._context.predictions_placed:
            return (
                "This part would give the answer away. It appears when you have made your prediction above."
            )
        return f'This part would give an answer away. Run the cell with lesson.predict("{key}"), and guess.'


def put_on_page(context: LessonContext) -> Veil | None:
    """Add to the running cell's output the question of who is working, and a veil if there is any need."""
    if not (cells.running() and hasattr(get_ipython(), "kernel")):
        return None
    who = WhoView(context)
    who.draw()
    _display(who)
    if not context.unit:
        return None
    veil = Veil(context)
    _display(veil)
    return veil


def _display(widget: anywidget.AnyWidget) -> None:
    view = {"version_major": 2, "version_minor": 1, "model_id": widget.model_id}
    display({WIDGET_OUTPUT: view}, raw=True)
