"""A lesson as a still page. Its notebook is run, and each widget is drawn without any student's answers."""

import ast
import contextlib
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mistune
from latex2mathml.converter import convert
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from ...core.match import Match
from ...ui import Table
from ...ui.charts.explorer import Explorer
from ...ui.charts.view import ChartView
from ...ui.svg import join, tag
from ...ui.table.view import board_markup
from ..widgets.asking import ExercisesView, PredictionView
from ..widgets.collecting import ClassDataView
from . import printing

_MATH = re.compile(r"\$\$(.+?)\$\$|\$([^$\n]+)\$", re.DOTALL)
_NOTE = (
    "This is a still copy of the lesson, under the standard rules. To play and move the sliders, "
    "open it in flightlib."
)


def lesson(notebook: Path, title: str) -> str:
    """The page for one of the package's own notebooks."""
    names: dict[str, Any] = {"__name__": "__main__"}
    body = []
    for kind, source in _cells(notebook):
        if kind == "code":
            body.append(_code(source, names))
        else:
            body.append(_markdown(_NOTE if source.startswith("Click the cell below") else source))
    drawing = (printing.STATIC / "export.js").read_text("utf-8")
    return printing.page(title, *body, tag("script", Markup(get_plotlyjs())), tag("script", Markup(drawing)))


def prompts(notebook: Path) -> list[Markup]:
    """The notebook's *Explain* questions."""
    text = "\n".join(source for _, source in _cells(notebook))
    return [_markdown(prompt) for prompt in re.findall(r"\*\*Explain\.\*\* (.+)", text)]


def _cells(notebook: Path) -> list[tuple[str, str]]:
    return [
        (cell["cell_type"], "".join(cell["source"])) for cell in json.loads(notebook.read_bytes())["cells"]
    ]


def _markdown(source: str) -> Markup:
    """Formulas become MathML, which a browser shows with no script or font of ours."""
    formulas = [convert(m[1] or m[2], display="block" if m[1] else "inline") for m in _MATH.finditer(source)]
    # Without a font for mathematics, a root's bar touches the letter below it.
    formulas = [
        formula.replace("<msqrt>", '<msqrt><mspace height="0.75em"></mspace>') for formula in formulas
    ]
    text = str(mistune.html(_MATH.sub("\ue000", source)))
    return Markup(re.sub("\ue000", lambda _: formulas.pop(0), text))


def _code(source: str, names: dict[str, Any]) -> Markup:
    """A cell that prints is shown with its code. One that makes a widget is shown as that widget."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        value = _value_of(source, names)
    if hasattr(value, "children"):
        return join([tag("pre", source) if "class " in source else None, *_still(value)])
    output = printed.getvalue() + ("" if value is None else repr(value))
    return join([tag("pre", source), tag("pre", output, class_="printed") if output else None])


def _value_of(source: str, names: dict[str, Any]) -> object:
    """Run a cell, and give what a notebook would show below it."""
    cell = ast.parse(source)
    last = cell.body[-1] if cell.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(cell, "<lesson>", "exec"), names)
        return None
    exec(compile(ast.Module(cell.body[:-1], []), "<lesson>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), names)


def _still(widget: object) -> Iterator[Markup]:
    if isinstance(widget, Table):
        yield _position(widget)
    elif isinstance(widget, Explorer):
        if widget.figure is None:
            raise ValueError(f"A chart could not be drawn: {widget.view.error}")
        yield _chart(widget.view)
    elif isinstance(widget, PredictionView):
        question = widget.prediction.question
        if widget.prediction.choices:
            question += f" ({' / '.join(widget.prediction.choices)})"
        yield tag("aside", tag("p", tag("b", "Predict. "), question))
    elif isinstance(widget, ExercisesView):
        yield printing.questions(
            (tag("p", problem.question), tag("details", tag("summary", "Hint"), problem.hint))
            for problem in printing.problems(widget.unit, printing.VERSIONS[0])
        )
    elif isinstance(widget, ClassDataView):
        task = f"{widget.trial.task} Repeat about 20 times, and count: “{widget.trial.success}”."
        yield tag("aside", tag("p", task))
    elif isinstance(widget, ChartView) and widget.figure is not None:
        yield _chart(widget)
    else:
        for child in getattr(widget, "children", ()):
            yield from _still(child)


def _position(table: Table) -> Markup:
    """A seeded game, nearly halfway through."""
    match = Match(table.rules, 1)
    while not match.over:
        match.play_bot()
    length = len(match.steps)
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
    numbers = tag(
        "details", tag("summary", "Numbers"), tag("table", tag("tr", *(tag("th", c) for c in header)), *shown)
    )
    return tag(
        "figure",
        tag("figcaption", frame["title"]),
        drawing,
        tag("p", frame["reading"], class_="reading"),
        numbers if rows else None,
    )
