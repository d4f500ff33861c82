"""`flightlib export`: each lesson as a page that opens offline, with its sheets to print."""

import argparse
import itertools
import os
import re
import shutil
import tempfile
import urllib.parse
from collections.abc import Collection, Iterable, Iterator, Mapping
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
from ..course import own_questions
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
        paths = list(dict.fromkeys(Path(name).expanduser().resolve() for name in options.notebook))
        stems = [path.stem for path in paths]
        if len(set(map(str.lower, stems))) < len(stems):
            raise ValueError("two notebooks have the same name, and so would their pages. Rename one.")
        for path in paths:
            with processes(1) as worker:  # so that no notebook meets the modules of the one before
                pages = worker.submit(_own_pages, path, games).result()
                worker.shutdown()
            pages["lesson"] = _linked(pages["lesson"], stems)
            for page in _write(written, path.stem, pages).values():
                print(f"Wrote {page}")
        written.write({still.LIBRARY: get_plotlyjs().encode()})
        return 0
    lessons = [lesson for lesson in syllabus.lessons() if lesson.key != syllabus.REVISION]
    files = own_questions.by_lesson(options.questions, [lesson.key for lesson in lessons])
    if options.paper is not None:
        for path in _write_test(written, options.paper, files).values():
            print(f"Wrote {path}")
        return 0
    for page_name in (path.name for old in RENUMBERED for path in written.folder.glob(f"{old}*.html")):
        if written.wrote(page_name, written.present(page_name)):
            (written.folder / page_name).unlink()
    written.write({still.LIBRARY: get_plotlyjs().encode()})
    pages_of = partial(_pages, {key: file.path for key, file in files.named.items()}, games)
    rows = []
    with processes(min(cores(), len(lessons))) as workers:
        made = workers.map(pages_of, [lesson.key for lesson in lessons])
        for lesson in lessons:
            print(f"Writing {lesson.title}", flush=True)
            rows.append(_row(lesson.title, _write(written, lesson.notebook.stem, next(made))))
        workers.shutdown()  # so that they tidy up
    for file in files.unnamed:
        print(f"Writing {file.path.name} on sheets of its own", flush=True)
        rows.append(_row(file.unit.title, _write(written, file.unit.title, _sheets(file.unit))))
    if any(lesson.unit and lesson.unit.exercises for lesson in lessons):
        test = _write_test(written, [], files)
        rows.append(_row("Test", test, parts=test))
    index = printing.page("flightlib", tag("h1", "flightlib"), tag("table", *rows))
    print(f"Open {_write_page(written, 'index', index)}")
    return 0


def _write_test(written: Written, names: list[str], files: own_questions.Files) -> dict[str, Path]:
    """On these lessons, or else on all. A file of questions that belongs to no lesson is always in it."""
    titles = [file.unit.title for file in files.unnamed]
    chosen = {syllabus.named(name).key for name in names if name not in titles}
    units = {}
    numbers = []
    for lesson in syllabus.lessons():
        if lesson.key in chosen or not names:
            unit = lesson.unit or Unit(lesson.title, {})
            if lesson.key in files.named:
                unit = own_questions.added_to(unit, files.named[lesson.key].unit)
            if names and not unit.exercises:
                raise ValueError(f"{lesson.title} has no exercises to put in a test.")
            units[lesson.key] = unit
            numbers.append(str(lesson.number))
    sections = printing.paper_sections(units | {file.path.name: file.unit for file in files.unnamed})
    stem = "_".join(["test", *numbers, *titles]) if names else "test"
    pages = {"paper": printing.paper(sections), "mark scheme": printing.mark_scheme(sections)}
    return _write(written, stem, pages)


def _row(title: str, paths: Mapping[str, Path], parts: Iterable[str] = _PARTS) -> Markup:
    """A line of the index."""
    links = {part: tag("a", part, href=urllib.parse.quote(path.name)) for part, path in paths.items()}
    return tag("tr", tag("th", title), *(tag("td", links.get(part)) for part in parts))


def _pages(own_files: Mapping[str, Path], games: int, key: str) -> dict[str, str]:
    """A lesson has a worksheet only if it has questions, and a board only if it is a game's own."""
    lesson = syllabus.named(key)
    unit = lesson.unit
    with _empty_classroom(), still.python() as shell:
        if key in own_files:
            shutil.copy(own_files[key], own_questions.file_name(key))
            unit = own_questions.added_to(unit or Unit(lesson.title, {}), own_questions.load(own_files[key]))
        page = still.lesson(_cells(lesson.notebook), lesson.title, shell, games)
    stems = [other.notebook.stem for other in syllabus.lessons() if other.key != syllabus.REVISION]
    pages = {"lesson": _linked(page, stems)}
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


def _linked(page: str, stems: Collection[str]) -> str:
    """A link to one of these notebooks leads to its page. One to any other would lead nowhere."""

    def changed(link: re.Match[str]) -> str:
        return f'<a href="{link[1]}.html{link[2]}"' if urllib.parse.unquote(link[1]) in stems else "<a"

    return re.sub(r'<a href="(?:\./)?([^":]+)\.ipynb([^"]*)"', changed, page)


def _cells(notebook: Path) -> list[Cell]:
    try:
        cells: list[Cell] = nbformat.reads(notebook.read_text("utf-8-sig"), as_version=4).cells
    except (ValueError, AttributeError, AssertionError, nbformat.ValidationError):
        raise ValueError(f"{notebook.name} is not a notebook. Save it from Jupyter, as .ipynb.") from None
    return cells


def _sheets(unit: Unit) -> dict[str, str]:
    return {"worksheet": printing.worksheet(unit), "solutions": printing.solutions(unit)}


@contextmanager
def _empty_classroom() -> Iterator[None]:
    """A worker goes to a temporary folder, where a notebook meets nobody's answers and leaves no file."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        os.environ[FOLDER_VARIABLE] = scratch
        yield


def _write(written: Written, stem: str, pages: Mapping[str, str]) -> dict[str, Path]:
    endings = {part: "" if part == "lesson" else f"_{part.replace(' ', '_')}" for part in pages}
    return {part: _write_page(written, stem + endings[part], page) for part, page in pages.items()}


def _write_page(written: Written, stem: str, page: str) -> Path:
    """Where someone's own file has the name, or they have changed ours, the page goes beside it."""
    wanted = f"{stem}.html"
    spares = (f"{stem}-{number}.html" for number in itertools.count(2))
    name = next(name for name in itertools.chain([wanted], spares) if not written.in_the_way(name))
    written.write({name: page.encode()})
    if name != wanted:
        print(f"  Kept your {wanted}, and wrote {name}")
    return written.folder / name
