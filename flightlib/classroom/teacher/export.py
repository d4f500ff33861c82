"""`flightlib export`: each lesson as a page that opens offline, with its sheets to print."""

import argparse
import itertools
import os
import re
import shutil
import tempfile
import urllib.parse
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path

import nbformat
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from ...analysis.simulation.workers import cores, processes
from ...core.formats.written import Written
from ...core.validate import whole
from ...ui.svg import tag
from .. import syllabus
from ..course import BACKGROUND, own_questions
from ..lesson import Lesson
from ..marking.questions import Unit
from ..notebooks import RENUMBERED, Cell
from ..students.answers import FOLDER_VARIABLE
from . import printing, still

_PARTS = ("lesson", "worksheet", "board", "solutions")


def run(options: argparse.Namespace) -> int:
    written = Written(Path(options.folder).expanduser(), "export")
    written.check([still.LIBRARY])
    games = whole("--games", options.games, 1, 100_000)
    if options.notebook:
        if options.paper is not None:
            raise ValueError("--paper takes your own exercises from their file. Give it as --questions FILE.")
        if options.questions:
            raise ValueError("--questions is for the course. A notebook names its own file, in Lesson(...).")
        for name in options.notebook:
            path = Path(name).expanduser().resolve()
            for part, page in _own_pages(path, games).items():
                print(f"Wrote {_write(written, path.stem, part, page)}")
        written.write({still.LIBRARY: get_plotlyjs().encode()})
        return 0
    lessons = [lesson for lesson in syllabus.lessons() if lesson.key != syllabus.REVISION]
    files = own_questions.by_lesson(options.questions, [lesson.key for lesson in lessons])
    if options.paper is not None:
        for path in _write_test(written, options.paper, files).values():
            print(f"Wrote {path}")
        return 0
    written.remove_all_but([name for name in written.checksums if not name.startswith(tuple(RENUMBERED))])
    written.write({still.LIBRARY: get_plotlyjs().encode()})
    pages_of = partial(_pages, {key: file.path for key, file in files.named.items()}, games)
    rows = []
    with processes(min(cores(), len(lessons))) as workers:
        made = workers.map(pages_of, [lesson.key for lesson in lessons])
        for lesson in lessons:
            print(f"Writing {lesson.title}", flush=True)
            rows.append(_row(written, lesson.title, lesson.notebook.stem, next(made)))
        workers.shutdown()  # so that they tidy up
    for file in files.unnamed:
        print(f"Writing {file.path.name} on sheets of its own", flush=True)
        rows.append(_row(written, file.unit.title, file.unit.title, dict(_sheets(file.unit))))
    if any(lesson.unit and lesson.unit.exercises for lesson in lessons):
        links = (tag("td", _link(part, path)) for part, path in _write_test(written, [], files).items())
        rows.append(tag("tr", tag("th", "Test"), *links))
    index = _write(
        written, "index", "lesson", printing.page("flightlib", tag("h1", "flightlib"), tag("table", *rows))
    )
    print(f"Open {index}")
    return 0


def _write_test(written: Written, names: list[str], files: own_questions.Files) -> dict[str, Path]:
    """On these lessons, or else on all. A file of questions that belongs to no lesson is always in it."""
    own = [file.unit for file in files.unnamed]
    titles = [unit.title for unit in own]
    chosen = {syllabus.named(name).key for name in names if name not in titles}
    units = {}
    for lesson in syllabus.lessons():
        if lesson.key in chosen or not names:
            unit = lesson.unit or Unit(lesson.title, {})
            if lesson.key in files.named:
                unit = own_questions.added_to(unit, files.named[lesson.key].unit)
            if names and not unit.exercises:
                raise ValueError(f"{lesson.title} has no exercises to put in a test.")
            units[str(lesson.number)] = unit, BACKGROUND.get(lesson.key, "")
    units |= {unit.title: (unit, "") for unit in own}
    sections = printing.paper_sections(list(units.values()))
    stem = "_".join(["test", *units]) if names else "test"
    return {
        "paper": _write(written, stem, "paper", printing.paper(sections)),
        "mark scheme": _write(written, stem, "mark_scheme", printing.mark_scheme(sections)),
    }


def _link(words: str, path: Path) -> Markup:
    return tag("a", words, href=urllib.parse.quote(path.name))


def _row(written: Written, title: str, stem: str, pages: dict[str, str]) -> Markup:
    """Write the pages, and give their line of the index."""
    links = {part: _link(part, _write(written, stem, part, page)) for part, page in pages.items()}
    return tag("tr", tag("th", title), *(tag("td", links.get(part)) for part in _PARTS))


def _pages(own_files: Mapping[str, Path], games: int, key: str) -> dict[str, str]:
    """A lesson has a worksheet only if it has questions, and a board only if it is a game's own."""
    lesson = syllabus.named(key)
    unit = lesson.unit
    with _empty_classroom(), still.python() as shell:
        if key in own_files:
            shutil.copy(own_files[key], own_questions.file_name(key))
            unit = own_questions.added_to(unit or Unit(lesson.title, {}), own_questions.load(own_files[key]))
        page = still.lesson(_cells(lesson.notebook), lesson.title, shell, games)
    pages = {"lesson": re.sub(r'(href="\d\d_\w+)\.ipynb', r"\1.html", page)}
    if unit:
        pages.update(_sheets(unit))
    if lesson.game and lesson.topic is None and (picture := lesson.game.look().picture):
        pages["board"] = printing.board(lesson.title, picture(lesson.game.rules()), unit.board if unit else 1)
    return pages


def _own_pages(notebook: Path, games: int) -> dict[str, str]:
    """It runs in its own folder, among the files that it reads. Its `Lesson` gives its sheets."""
    cells = _cells(notebook)
    with _empty_classroom(), chdir(notebook.parent), still.python() as shell:
        try:
            pages = {"lesson": still.lesson(cells, notebook.stem, shell, games)}
        except ValueError as error:
            raise ValueError(f"{notebook.name}: {error}") from None
        for value in shell.user_ns.values():
            if isinstance(value, Lesson) and value.unit:
                pages.update(_sheets(value.unit))
    return pages


def _cells(notebook: Path) -> list[Cell]:
    try:
        cells: list[Cell] = nbformat.reads(notebook.read_text("utf-8-sig"), as_version=4).cells
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{notebook.name} is not a notebook. Save it from Jupyter, as .ipynb.") from None
    return cells


def _sheets(unit: Unit) -> Iterator[tuple[str, str]]:
    yield "worksheet", printing.worksheet(unit)
    yield "solutions", printing.solutions(unit)


@contextmanager
def _empty_classroom() -> Iterator[None]:
    """Work in a temporary folder, where a notebook meets nobody's answers and leaves no file behind."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        answer_folder = os.environ.get(FOLDER_VARIABLE)
        os.environ[FOLDER_VARIABLE] = scratch
        try:
            yield
        finally:
            del os.environ[FOLDER_VARIABLE]
            if answer_folder is not None:
                os.environ[FOLDER_VARIABLE] = answer_folder


def _write(written: Written, name: str, part: str, page: str) -> Path:
    """Where someone's own file has the name, or they have changed ours, the page goes beside it."""
    stem = name if part == "lesson" else f"{name}_{part}"
    wanted = f"{stem}.html"
    spares = (f"{stem}-{number}.html" for number in itertools.count(2))
    name = next(name for name in itertools.chain([wanted], spares) if not written.in_the_way(name))
    written.write({name: page.encode()})
    if name != wanted:
        print(f"  Kept your {wanted}, and wrote {name}")
    return written.folder / name
