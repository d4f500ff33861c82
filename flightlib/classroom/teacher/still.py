"""A lesson as a still page. Its notebook is run, and each widget is drawn without any student's answers."""

import base64
import contextlib
import itertools
import json
import mimetypes
import os
import re
import sys
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets import widget_serialization
from markupsafe import Markup
from traitlets.config import Config

from ...core.match import Match
from ...sweeps.chart import SweepPanel
from ...ui import Table
from ...ui.charts.explorer import Explorer
from ...ui.charts.view import ChartView
from ...ui.svg import join, tag
from ...ui.table.view import board_markup
from ...ui.widget import WIDGET_OUTPUT, views
from ...ui.widget import source as script_of
from ..markdown import PICTURE, notebook_cell
from ..marking.questions import Prediction
from ..notebooks import Cell, predictions_before
from ..widgets.asking import CodeView, ExercisesView, ExplainView, PredictionView
from ..widgets.collecting import ClassDataView
from ..widgets.form import Form
from . import printing

_NOTE = (
    "This is a still copy of the lesson, under the standard rules. To play and move the sliders, "
    "open it in flightlib."
)
LIBRARY = "flightlib-plotly.js"
"""It lies beside the pages, which would be 5 MB each with a copy inside."""
_NO_LIBRARY = f"To see this chart, keep the page in the same folder as {LIBRARY}."
_PLOTLY = "application/vnd.plotly.v1+json"


class _Part(NamedTuple):
    """A piece of the page, and the predictions that it would give away."""

    after: frozenset[str]
    markup: Markup


class _LastValue(DisplayHook):
    """A cell's last value goes among its other outputs, and not to the terminal."""

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, object], md_dict: object = None) -> None:
        display(format_dict, raw=True)


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib` calls this, and no window is wanted."""


def _no_input(prompt: object = "") -> str:
    raise EOFError("nobody is there to answer input().")


@contextlib.contextmanager
def python() -> Iterator[InteractiveShell]:
    """Jupyter's own way of running cells, but in this process, where the widgets can be read."""
    no_history = Config({"HistoryManager": {"enabled": False}})
    shell: InteractiveShell = _Shell.instance(config=no_history, displayhook_class=_LastValue)
    shell.user_ns["input"] = _no_input
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"  # as a kernel has it
    sys.path.insert(0, "")  # as in a notebook, a module beside it can be imported
    try:
        yield shell
    finally:
        sys.path.remove("")
        shell.cleanup()
        _Shell.clear_instance()


def lesson(cells: list[Cell], title: str, shell: InteractiveShell, games: int) -> str:
    """Run the cells, and give their page. A sweep plays `games` at each point."""
    parts = []
    for cell in cells:
        source = "".join(cell["source"])
        after = predictions_before(cell)
        if cell["cell_type"] == "code" and source.strip():
            parts += [_Part(after | part.after, part.markup) for part in shown_by(cell, shell, games)]
        elif cell["cell_type"] == "markdown":
            prose = notebook_cell(_NOTE if source.startswith("Click the cell below") else source)
            parts.append(_Part(after, _with_pictures(prose, cell.get("attachments", {}))))
    return printing.page(title, *_folded(parts), tag("script", "", src=LIBRARY), chart_script())


def chart_script() -> Markup:
    """It draws the charts as a notebook does."""
    script = script_of("chart", "js") + (printing.STATIC / "export.js").read_text("utf-8")
    return tag("script", Markup(script), type="module")


def _with_pictures(prose: Markup, attachments: Mapping[str, Mapping[str, str]]) -> Markup:
    """A picture that is pasted into the notebook, or lies beside it, goes inside the page."""

    def inside(found: re.Match[str]) -> str:
        name = unquote(Markup(found[0]).unescape())
        for kind, data in attachments.get(name.removeprefix("attachment:"), {}).items():
            return f"data:{kind};base64,{''.join(data)}"
        kind = mimetypes.guess_type(name)[0] or ""
        if kind.startswith("image/") and Path(name).is_file():
            return f"data:{kind};base64,{base64.b64encode(Path(name).read_bytes()).decode()}"
        return found[0]

    return Markup(PICTURE.sub(inside, prose))


def _folded(parts: list[_Part]) -> Iterator[Markup]:
    """Neighbours that wait for the same guesses share a fold, so that opening it shows no other answer."""
    for after, together in itertools.groupby(parts, key=lambda part: part.after):
        markup = join(part.markup for part in together)
        if after:
            yield tag(
                "details", tag("summary", "Make your prediction, and then open this"), markup, class_="after"
            )
        else:
            yield markup


def shown_by(cell: Cell, shell: InteractiveShell, games: int) -> Iterator[_Part]:
    """A cell is shown with its code, unless all that it does is to summon a widget."""
    source = "".join(cell["source"])
    with capture_output() as captured:
        result = shell.run_cell(source, store_history=True, cell_id=uuid.uuid4().hex)
    error = result.error_before_exec or result.error_in_exec
    if error and "raises-exception" not in cell["metadata"].get("tags", []):
        first_line = source.strip().partition("\n")[0]
        raise ValueError(f"the cell that begins “{first_line}” failed. {type(error).__name__}: {error}")
    printed = f"{type(error).__name__}: {error}" if error else captured.stdout
    outputs = [output.data for output in captured.outputs]
    has_widget = any(WIDGET_OUTPUT in output for output in outputs)
    if not has_widget or printed or re.search(r"(?m)^(def|class) ", source):
        yield _Part(frozenset(), tag("pre", source, class_="source"))
    if printed:
        yield _Part(frozenset(), tag("pre", printed, class_="printed"))
    for output in outputs:
        if WIDGET_OUTPUT in output:
            name = f"IPY_MODEL_{output[WIDGET_OUTPUT]['model_id']}"
            yield from _widget(widget_serialization["from_json"](name, None), games)
        else:
            yield _Part(frozenset(), _output(output))


def _output(forms: Mapping[str, Any]) -> Markup:
    """The richest of the forms in which something shows itself."""
    if _PLOTLY in forms:
        return tag("figure", _plot({"figure": forms[_PLOTLY]}))
    for kind in "text/html", "image/svg+xml":
        if kind in forms:
            return tag("div", Markup(forms[kind]), class_="shown")
    for kind in "image/png", "image/jpeg":
        if kind in forms:
            data = base64.b64encode(forms[kind]).decode() if isinstance(forms[kind], bytes) else forms[kind]
            return tag("img", src=f"data:{kind};base64,{data}", alt=forms.get("text/plain", ""))
    for kind in "text/markdown", "text/latex":
        if kind in forms:
            return notebook_cell(forms[kind])
    return tag("pre", forms.get("text/plain", ""), class_="printed")


def _widget(box: object, games: int) -> Iterator[_Part]:
    """A prediction's outcome and charts wait for its guess."""
    if errors := [view.error for view in views(box) if view.error]:
        raise ValueError(errors[0])
    children = getattr(box, "children", ())
    if not any(isinstance(view, PredictionView) for view in children):
        yield _Part(frozenset(), join(_still(box, games)))
        return
    after: frozenset[str] = frozenset()
    for view in children:
        if isinstance(view, PredictionView):
            after = frozenset([view.prediction_key])
            yield _Part(frozenset(), _question(view.prediction))
            if view.prediction.told:
                yield _Part(after, printing.outcome(view.prediction))
        else:
            yield _Part(frozenset() if isinstance(view, Form) else after, join(_still(view, games)))


def _question(prediction: Prediction) -> Markup:
    choices = Markup(" ({})").format(Markup(" / ").join(prediction.choices)) if prediction.choices else ""
    return tag("aside", tag("p", tag("b", "Predict. "), prediction.question, choices))


def _fold(summary: str, *body: object) -> Markup:
    return tag("details", tag("summary", summary), *body)


def _still(widget: object, games: int) -> Iterator[Markup]:
    if isinstance(widget, Table):
        yield _position(widget)
    elif isinstance(widget, Explorer):
        if isinstance(widget, SweepPanel):
            widget.play_for_print(games)
        widget.settle()
        if widget.view.content is None:
            raise ValueError(f"A chart could not be drawn: {widget.view.error}")
        yield _chart(widget.view)
    elif isinstance(widget, ExplainView):
        question = tag("p", tag("b", "Explain. "), widget.explain.question)
        yield tag("aside", question, _fold("A model answer", widget.explain.model))
    elif isinstance(widget, CodeView):
        question = tag("p", tag("b", "Write the code. "), widget.exercise.question)
        yield tag("aside", question, _fold("Hint", widget.exercise.hint) if widget.exercise.hint else None)
    elif isinstance(widget, ExercisesView):
        yield printing.questions(
            (tag("p", problem.question), _fold("Hint", problem.hint) if problem.hint else None)
            for problem in printing.problems(widget.unit, printing.VERSIONS[0])
        )
    elif isinstance(widget, ClassDataView):
        yield tag("aside", tag("p", printing.task(widget.trial)))
    elif isinstance(widget, ChartView) and widget.content is not None:
        yield _chart(widget)
    else:
        for child in getattr(widget, "children", ()):
            yield from _still(child, games)


def _position(table: Table) -> Markup:
    """A seeded game, nearly halfway through."""
    match = Match(table.rules, 1)
    while not match.over:
        match.play_bot()
    length = len(match.steps)
    with contextlib.suppress(ValueError):  # the first decision may come later than that, or never
        while len(match.steps) > 0.45 * length:
            match.undo()
    table.match = match
    return tag("figure", Markup(board_markup(table)))


def _chart(view: ChartView) -> Markup:
    frame = view.frame
    drawing = Markup(frame["picture"]) if "picture" in frame else _plot(frame | {"table": []})
    header, *rows = frame["table"] or [[]]
    shown = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    numbers = _fold("Numbers", tag("table", tag("tr", *(tag("th", cell) for cell in header)), *shown))
    shown_chart = tag(
        "figure",
        tag("figcaption", frame["title"]),
        drawing,
        tag("p", frame["reading"], class_="reading") if frame["reading"] else None,
        numbers if rows else None,
    )
    # A locked chart is in its prediction's fold already.
    return _fold("Reveal the chart", shown_chart) if view.covered and not view.locked else shown_chart


def _plot(frame: object) -> Markup:
    # In JSON, < has another spelling, which cannot end the script.
    data = Markup(json.dumps(frame).replace("<", "\\u003c"))
    return tag("div", _NO_LIBRARY) + tag("script", data, type="application/json", class_="figure")
