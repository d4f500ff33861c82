"""A lesson as a still page. Its notebook is run, and each widget is drawn without any student's answers."""

import ast
import contextlib
import io
import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup
from plotly.offline import get_plotlyjs

from ...core.match import Match
from ...sweeps.chart import SweepPanel
from ...ui import Table
from ...ui.charts.explorer import Explorer
from ...ui.charts.view import ChartView
from ...ui.svg import join, tag
from ...ui.table.view import board_markup
from ..markdown import notebook_cell
from ..marking.questions import Prediction
from ..notebooks import predictions_before
from ..widgets.asking import ExercisesView, ExplainView, PredictionView
from ..widgets.collecting import ClassDataView
from ..widgets.form import Form
from . import printing

_NOTE = (
    "This is a still copy of the lesson, under the standard rules. To play and move the sliders, "
    "open it in flightlib."
)


class _Part(NamedTuple):
    """A piece of the page, and the predictions that it would give away."""

    after: frozenset[str]
    markup: Markup


def lesson(notebook: Path, title: str, games: int) -> str:
    """The page for one of the package's own notebooks. A sweep plays `games` at each point."""
    names: dict[str, object] = {"__name__": "__main__"}
    parts = []
    for cell in json.loads(notebook.read_bytes())["cells"]:
        source = "".join(cell["source"])
        after = predictions_before(cell)
        if cell["cell_type"] == "code":
            parts += [_Part(after | part.after, part.markup) for part in _code(source, names, games)]
        else:
            parts.append(
                _Part(after, notebook_cell(_NOTE if source.startswith("Click the cell below") else source))
            )
    drawing = (printing.STATIC / "export.js").read_text("utf-8")
    scripts = tag("script", Markup(get_plotlyjs())), tag("script", Markup(drawing))
    return printing.page(title, *_folded(parts), *scripts)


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


def _code(source: str, names: dict[str, object], games: int) -> Iterator[_Part]:
    """A cell that prints is shown with its code. One that makes a widget is shown as that widget."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        value = value_of(source, names)
    if hasattr(value, "children"):
        if "class " in source:
            yield _Part(frozenset(), tag("pre", source))
        yield from _widget(value, games)
        return
    output = printed.getvalue() + ("" if value is None else repr(value))
    yield _Part(
        frozenset(), join([tag("pre", source), tag("pre", output, class_="printed") if output else None])
    )


def _widget(box: object, games: int) -> Iterator[_Part]:
    """A prediction's outcome and charts wait for its guess."""
    views = getattr(box, "children", ())
    if not any(isinstance(view, PredictionView) for view in views):
        yield _Part(frozenset(), join(_still(box, games)))
        return
    after: frozenset[str] = frozenset()
    for view in views:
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


def value_of(source: str, names: dict[str, object]) -> object:
    """Run a cell, and give what a notebook would show below it."""
    cell = ast.parse(source)
    last = cell.body[-1] if cell.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(cell, "<lesson>", "exec"), names)
        return None
    exec(compile(ast.Module(cell.body[:-1], []), "<lesson>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), names)


def _still(widget: object, games: int) -> Iterator[Markup]:
    if isinstance(widget, Table):
        yield _position(widget)
    elif isinstance(widget, Explorer):
        if isinstance(widget, SweepPanel):
            widget.play_for_print(games)
        if widget.figure is None:
            raise ValueError(f"A chart could not be drawn: {widget.view.error}")
        yield _chart(widget.view)
    elif isinstance(widget, ExplainView):
        question = tag("p", tag("b", "Explain. "), widget.explain.question)
        yield tag("aside", question, _fold("A model answer", widget.explain.model))
    elif isinstance(widget, ExercisesView):
        yield printing.questions(
            (tag("p", problem.question), _fold("Hint", problem.hint) if problem.hint else None)
            for problem in printing.problems(widget.unit, printing.VERSIONS[0])
        )
    elif isinstance(widget, ClassDataView):
        yield tag("aside", tag("p", printing.task(widget.trial)))
    elif isinstance(widget, ChartView) and widget.figure is not None:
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
    picture = board_markup(table)
    return tag("figure", Markup(picture)) if picture.startswith("<svg") else Markup()


def _chart(view: ChartView) -> Markup:
    frame = view.frame
    if "picture" in frame:
        drawing = Markup(frame["picture"])
    else:
        # In JSON, < has another spelling, which cannot end the script.
        data = Markup(json.dumps(frame["figure"]).replace("<", "\\u003c"))
        drawing = tag("div") + tag("script", data, type="application/json", class_="figure")
    header, *rows = frame["table"] or [[]]
    shown = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    numbers = _fold("Numbers", tag("table", tag("tr", *(tag("th", cell) for cell in header)), *shown))
    shown_chart = tag(
        "figure",
        tag("figcaption", frame["title"]),
        drawing,
        tag("p", frame["reading"], class_="reading"),
        numbers if rows else None,
    )
    # A locked chart is in its prediction's fold already.
    return _fold("Reveal the chart", shown_chart) if view.covered and not view.locked else shown_chart
