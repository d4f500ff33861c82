"""`flightlib export`: each lesson as a page that opens offline, with its sheets to print."""

import argparse
import ast
import contextlib
import importlib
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

from ...core.formats.files import write_atomically
from ...core.match import Match
from ...ui import Table
from ...ui.charts.explorer import Explorer
from ...ui.charts.view import ChartView
from ...ui.svg import join, tag
from .. import notebooks
from ..course import GAMES, unit
from ..widgets.asking import ExercisesView, PredictionView
from ..widgets.collecting import ClassDataView
from . import printing

_MATH = re.compile(r"\$\$(.+?)\$\$|\$([^$\n]+)\$", re.DOTALL)
_PARTS = ("lesson", "worksheet", "board", "solutions")
_NOTE = (
    "This is a still copy of the lesson, under the standard rules. To play and move the sliders, "
    "open it in flightlib."
)


def run(options: argparse.Namespace) -> int:
    folder, rows = Path(options.folder).expanduser(), []
    if folder.is_file():
        raise ValueError(f"{folder} is a file, and not a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for game in GAMES:
        notebook, content = notebooks.original_of(game), unit(game)
        print(f"Writing {content.title}", flush=True)
        module = importlib.import_module(f"flightlib.{game}")
        empty = module.board.picture(module.Rules())
        pages = lesson(notebook, content.title), printing.worksheet(content), printing.board(content, empty)
        names = [f"{notebook.stem}{f'_{part}' * (part != 'lesson')}.html" for part in _PARTS]
        for name, text in zip(names, (*pages, printing.solutions(content, _prompts(notebook))), strict=True):
            write_atomically(folder / name, text.encode())
        links = (tag("td", tag("a", part, href=name)) for part, name in zip(_PARTS, names, strict=True))
        rows.append(tag("tr", tag("th", content.title), *links))
    last = notebooks.originals()[-1]
    write_atomically(folder / f"{last.stem}.html", lesson(last, "Invent a game").encode())
    rows.append(
        tag("tr", tag("th", "Invent a game"), tag("td", tag("a", "lesson", href=f"{last.stem}.html")))
    )
    write_atomically(
        folder / "index.html",
        printing.page("flightlib", tag("h1", "flightlib"), tag("table", *rows)).encode(),
    )
    print(f"Open {folder / 'index.html'}")
    return 0


def lesson(notebook: Path, title: str) -> str:
    """The package's own notebook is run here, and its widgets are drawn without any student's answers."""
    names: dict[str, Any] = {"__name__": "__main__"}
    body = []
    for cell in json.loads(notebook.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            body.append(_code(source, names))
        else:
            body.append(_markdown(_NOTE if source.startswith("Click the cell below") else source))
    scripts = (
        tag("script", Markup(text))
        for text in (get_plotlyjs(), (printing.STATIC / "export.js").read_text("utf-8"))
    )
    return printing.page(title, *body, *scripts)


def _prompts(notebook: Path) -> list[Markup]:
    text = "\n".join("".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"])
    return [_markdown(prompt) for prompt in re.findall(r"\*\*Explain\.\*\* (.+)", text)]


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
    statements, printed = ast.parse(source).body, io.StringIO()
    last = statements.pop().value if isinstance(statements[-1], ast.Expr) else ast.Constant(None)  # type: ignore[attr-defined]
    with contextlib.redirect_stdout(printed):
        exec(compile(ast.Module(statements, []), "<lesson>", "exec"), names)
        value = eval(compile(ast.fix_missing_locations(ast.Expression(last)), "<lesson>", "eval"), names)
    if hasattr(value, "children"):
        return join([tag("pre", source) if "class " in source else None, *_still(value)])
    output = printed.getvalue() + ("" if value is None else repr(value))
    return join([tag("pre", source), tag("pre", output, class_="printed") if output else None])


def _still(widget: Any) -> Iterator[Markup]:
    if isinstance(widget, Table):
        yield _position(widget)
    elif isinstance(widget, Explorer):
        if widget.figure is None:
            raise ValueError(f"A chart could not be drawn: {widget._view.error}")
        yield _chart(widget._view)
    elif isinstance(widget, PredictionView):
        choices = f" ({' / '.join(widget.prediction.choices)})" * bool(widget.prediction.choices)
        yield tag("aside", tag("p", tag("b", "Predict. "), widget.prediction.question + choices))
    elif isinstance(widget, ExercisesView):
        problems = printing.problems(widget._lesson._unit, printing.VERSIONS[0])
        yield printing.questions(
            (tag("p", p.question), tag("details", tag("summary", "Hint"), p.hint)) for p in problems
        )
    elif isinstance(widget, ClassDataView):
        yield tag(
            "aside",
            tag("p", f"{widget.trial.task} Repeat about 20 times, and count: “{widget.trial.success}”."),
        )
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
    picture = table._view.frame["board"]
    return tag("figure", Markup(picture)) if picture.startswith("<svg") else join([])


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
