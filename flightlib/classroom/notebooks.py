"""Copying the lesson notebooks into a folder where they can be changed freely."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NotRequired, TypedDict

from ..core.formats.files import write_atomically
from ..core.formats.written import Written
from . import syllabus

NEEDS_CODE = "needs-code"
AFTER = "after:"
TEMPLATE = [syllabus.FOLDER / "template" / f"birthdays.{ending}" for ending in ("ipynb", "toml")]
"""A lesson for a teacher to copy, with its questions."""
RENUMBERED = {
    "02_chinese_flight": "03_chinese_flight",
    "03_air_challenge": "04_air_challenge",
    "04_aeronautika": "06_aeronautika",
    "05_new_boats": "08_new_boats",
    "06_invent_a_game": "09_invent_a_game",
    "07_counting_hands": "02_counting_hands",
    "08_yellows": "05_yellows",
    "09_loaded_die": "07_loaded_die",
}
"""The names under which version 0.2 stored these lessons, and their names now."""
RENAMED_FILES = {f"{old}.ipynb": f"{new}.ipynb" for old, new in RENUMBERED.items()}
_LINKED_NAME = re.compile(rb"(?:(?<=\]\()|(?<=\]\(\./))\w+\.ipynb")
_READ_ONLY = (
    "*This lesson is about code. Here you can read it and see what it does. "
    "To change it, start the lessons with `flightlib lab`.*"
)
_TABLE_HEAD = "| Lesson | The question | The ideas |\n|:--|:--|:--|\n"


class Cell(TypedDict):
    id: str
    cell_type: str
    source: str | list[str]
    metadata: dict[str, list[str]]
    attachments: NotRequired[dict[str, dict[str, str]]]


def originals() -> list[Path]:
    """The start page, and then each lesson's notebook."""
    return [syllabus.START_PAGE] + [lesson.notebook for lesson in syllabus.lessons()]


def contents(original: Path) -> bytes:
    """A file as its reader gets it. A notebook has no outputs, which would give its predictions away."""
    if original.suffix != ".ipynb":
        return original.read_bytes()
    notebook = json.loads(original.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    if original == syllabus.START_PAGE:
        _list_lessons(notebook["cells"][0])
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _list_lessons(welcome: Cell) -> None:
    introduction = "".join(welcome["source"]).partition(_TABLE_HEAD)[0]
    rows = [
        f"| [{lesson.number}. {lesson.title}]({lesson.notebook.name}) | {lesson.question} | {lesson.ideas} |"
        for lesson in syllabus.lessons()
    ]
    welcome["source"] = (introduction + _TABLE_HEAD + "\n".join(rows)).splitlines(keepends=True)


def copy_into(folder: Path) -> list[str]:
    """Add missing notebooks and update untouched ones, and say what was done. A changed one is left alone."""
    written = Written(folder, "lab")
    copies = {}
    news = _renumber(written)
    for original in [*originals(), *TEMPLATE]:
        name = original.name
        latest = contents(original)
        present = written.present(name)
        if present == latest:
            copies[name] = latest
        elif not written.in_the_way(name):
            copies[name] = latest
            news.append(f"{'Updated' if present else 'Copied'} {name}")
        elif not written.wrote(name, latest):
            news.append(f"Kept your {name}. For the newest version, rename yours and run this again.")
    written.write(copies)
    return news


def _renumber(written: Written) -> list[str]:
    """A changed copy follows its lesson to the new name, with its links. An untouched one just goes."""
    if not any(map(written.present, RENAMED_FILES)):
        return []
    news = []
    written.remove_all_but(written.checksums.keys() - RENAMED_FILES.keys())
    for old, new in RENAMED_FILES.items():
        if written.present(old) and not (written.folder / new).exists():
            (written.folder / old).rename(written.folder / new)
            news.append(f"Renamed your {old} to {new}, since the lessons are now numbered in order.")
    moved = {old.encode(): new.encode() for old, new in RENAMED_FILES.items() if not written.present(old)}
    for original in originals():
        copy = written.present(original.name)
        if copy and not written.wrote(original.name, copy):
            linked = _LINKED_NAME.sub(lambda link: moved.get(link[0], link[0]), copy)
            if linked != copy:
                write_atomically(written.folder / original.name, linked)
    return news


def _tags(cell: Cell) -> list[str]:
    return cell["metadata"].get("tags", [])


def predictions_before(cell: Cell) -> frozenset[str]:
    """The keys of the predictions that a cell would give away."""
    return frozenset(tag.removeprefix(AFTER).strip() for tag in _tags(cell) if tag.startswith(AFTER))


def without_code(original: Path) -> bytes:
    """A notebook for a page that hides code cells, without the cells that need a reader who can edit them.

    A lesson that has no game of the package's is about its code, so there the code is quoted as prose.
    """
    notebook = json.loads(contents(original))
    if any(lesson.notebook.name == original.name and lesson.is_about_code for lesson in syllabus.lessons()):
        notebook["cells"] = list(_with_code_quoted(notebook["cells"]))
    else:
        notebook["cells"] = [cell for cell in notebook["cells"] if NEEDS_CODE not in _tags(cell)]
    return json.dumps(notebook).encode()


def _with_code_quoted(cells: list[Cell]) -> Iterator[Cell]:
    for place, cell in enumerate(cells):
        source = "".join(cell["source"])
        tags = [tag for tag in _tags(cell) if tag != NEEDS_CODE]
        if cell["cell_type"] == "code" and not source.startswith("lesson."):
            yield _prose(f"quoted-{place}", f"````python\n{source}\n````", tags)
        if not (NEEDS_CODE in _tags(cell) and "Shift + Enter" in source):
            yield {**cell, "metadata": {"tags": tags}}
        if place == 0:
            yield _prose("read-only", _READ_ONLY, [])


def _prose(name: str, source: str, tags: list[str]) -> Cell:
    return {"cell_type": "markdown", "id": name, "metadata": {"tags": tags}, "source": source}
