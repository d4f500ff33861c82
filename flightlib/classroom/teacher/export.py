"""`flightlib export`: each lesson as a page that opens offline, with its sheets to print."""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path

from ...core.formats.files import write_atomically
from ...ui.svg import tag
from .. import syllabus
from ..syllabus import Listing
from . import ownership, printing, still

_PARTS = ("lesson", "worksheet", "board", "solutions")


def run(options: argparse.Namespace) -> int:
    folder = Path(options.folder).expanduser()
    if folder.is_file():
        raise ValueError(f"{folder} is a file, and not a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for lesson in syllabus.lessons():
        print(f"Writing {lesson.title}", flush=True)
        links = {}
        for part, page in _pages(lesson):
            name = lesson.notebook.stem if part == "lesson" else f"{lesson.notebook.stem}_{part}"
            links[part] = tag("a", part, href=_write(folder, name, page).name)
        rows.append(tag("tr", tag("th", lesson.title), *(tag("td", links.get(part)) for part in _PARTS)))
    index = _write(folder, "index", printing.page("flightlib", tag("h1", "flightlib"), tag("table", *rows)))
    print(f"Open {index}")
    return 0


def _pages(lesson: Listing) -> Iterator[tuple[str, str]]:
    """A lesson has a worksheet only if it has questions, and a board only if it is a game's own."""
    yield "lesson", still.lesson(lesson.notebook, lesson.title)
    if lesson.unit:
        yield "worksheet", printing.worksheet(lesson.unit)
        yield "solutions", printing.solutions(lesson.unit, still.prompts(lesson.notebook))
    if lesson.game and lesson.topic is None and (picture := lesson.game.look().picture):
        share = lesson.unit.board if lesson.unit else 1
        yield "board", printing.board(lesson.title, picture(lesson.game.rules()), share)


def _write(folder: Path, name: str, page: str) -> Path:
    """Where someone's own file has the name, or they have changed ours, the page goes beside it."""
    wanted = folder / f"{name}.html"
    spares = (folder / f"{name}-{number}.html" for number in itertools.count(2))
    path = next(path for path in itertools.chain([wanted], spares) if _is_free(path))
    write_atomically(path, ownership.sealed(page.encode()))
    if path != wanted:
        print(f"  Kept your {wanted.name}, and wrote {path.name}")
    return path


def _is_free(path: Path) -> bool:
    return not path.exists() or ownership.is_our_page(path)
