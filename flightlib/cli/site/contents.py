"""What goes on the site: the course's lessons, and the teacher's own notebooks and files."""

import codecs
import hashlib
import io
import json
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...classroom import notebooks, syllabus
from ...classroom.course import UNITS, own_questions
from ...classroom.students.answers import is_answer_file
from ...core import catalogue
from ...core.formats import sheets
from ...core.formats.files import decode, read_bytes
from ...core.formats.written import Written
from ...core.settings import settings
from ...core.text import suggestion
from .archives import Files

SIZE_LIMIT = 20_000_000
MOST_FILES = 500
_LIST = "include.txt"
_KINDS = ("code", "markdown", "raw")
_PICTURES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
_IN_A_ROSTER = {"sis user id", "sis login id", "email address", "maximum grade", "id number"}
_ASK_WHO = "from flightlib.classroom.widgets.desk import StudentBar\n\nStudentBar()"

Cell = dict[str, Any]


@dataclass(frozen=True)
class Lesson:
    file: str
    cells: list[Cell]
    title: str
    question: str = ""
    ideas: str = ""
    number: int | None = None
    """None for a teacher's own."""
    game: catalogue.Record | None = None
    is_about_code: bool = False

    @property
    def page(self) -> str:
        return f"{self.file.removesuffix('.ipynb')}.html"

    @property
    def first_file(self) -> str:
        """The name that it was first published under. Students' changes are kept by it, and links use it."""
        return next((old for old, new in notebooks.RENAMED_FILES.items() if new == self.file), self.file)


@dataclass(frozen=True)
class Course:
    lessons: list[Lesson]
    files: Files
    """The teacher's other files, which each notebook finds in its own folder."""


def gather(included: Sequence[Path], site: Path) -> Course:
    """The course with these files and folders. A notebook with a lesson's file name takes its place."""
    lessons = {listing.notebook.name: _built_in(listing) for listing in syllabus.lessons()}
    files = {}
    questions = []
    for name, path, data in _read(included, site):
        if "/" in name or not name.endswith(".ipynb"):
            files[name] = data
            if _holds_questions(name, data):
                own_questions.load(path)
                questions.append(name)
        elif name in lessons:
            lessons[name] = replace(lessons[name], cells=_own(name, data).cells)
        else:
            lessons[name] = _own(name, data)
    _check_use(questions, "\n".join(_code(lesson.cells) for lesson in lessons.values()))
    return Course(list(lessons.values()), files)


# Which files go in


def _read(included: Sequence[Path], site: Path) -> Iterator[tuple[str, Path, bytes]]:
    files: Files = {}
    room = SIZE_LIMIT
    for name, path in _chosen(included, site):
        name = unicodedata.normalize("NFC", name)  # a Mac may spell é otherwise than a notebook does
        name = notebooks.RENAMED_FILES.get(name, name)
        data = read_bytes(path, room)
        if name == syllabus.START_PAGE.name or files.get(name) == data:
            continue
        if name in files:
            raise ValueError(f"{path} and a different file would both be included as {name}. Rename one.")
        if len(data) > room or len(files) == MOST_FILES:
            raise ValueError(
                f"with {name}, the included files pass the limit of {SIZE_LIMIT // 1_000_000} MB "
                f"or {MOST_FILES} files. Every student downloads them all."
            )
        if ".xls" in name.lower() and data.startswith(b"\xd0\xcf\x11\xe0"):
            raise ValueError(f"cannot see whether {name} holds marks. Save it as xlsx, with no password.")
        try:
            is_private = _is_private(data)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            raise ValueError(f"cannot see what {name} holds, as it is damaged or has a password.") from None
        if is_private:
            print(f"Leaving out {name}, which holds students' answers or marks. Those never go on the site.")
        else:
            print(f"Including {name}")
            files[name] = data
            room -= len(data)
            yield name, path, data


def _chosen(included: Sequence[Path], site: Path) -> Iterator[tuple[str, Path]]:
    named = {given.resolve() for given in included}
    for given in included:
        if given.resolve() == site:
            raise ValueError(f"cannot include {given}, which is the site's own folder.")
        if not given.is_dir():
            yield given.name, given
            continue
        paths = {path.relative_to(given).as_posix(): path for path in _visible_files(given, site)}
        listed = _listed(paths.pop(_LIST)) if _LIST in paths else []
        for name in listed:
            if name not in paths:
                raise ValueError(
                    f"{given / _LIST} names {name}, which is not there. {suggestion(name, paths)}"
                )
        template = {original.name: notebooks.contents(original) for original in notebooks.TEMPLATE}
        is_untouched = all(name in paths and paths[name].read_bytes() == template[name] for name in template)
        for name, path in paths.items():
            is_wanted = not (is_untouched and name in template) and _is_for_a_lesson(name, path)
            if name in listed or path.resolve() in named or is_wanted:
                yield name, path
            else:
                print(f"Leaving out {name}, which is not named in {given / _LIST}.")


def _visible_files(folder: Path, site: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__pycache__")) or path.resolve() == site:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not Written(path, "site").checksums:
            yield from _visible_files(path, site)


def _listed(path: Path) -> list[str]:
    """The names in an include.txt: one on each line, but for comments."""
    data = read_bytes(path, SIZE_LIMIT)
    try:
        text = decode(data, SIZE_LIMIT) if data.strip(codecs.BOM_UTF8 + b" \r\n") else ""
    except ValueError as error:
        raise ValueError(f"cannot read {path}: {error}") from None
    lines = [line.strip().strip('"').replace("\\", "/").removeprefix("./") for line in text.splitlines()]
    return [line for line in lines if line and line.split()[0] != "#"]


def _is_for_a_lesson(name: str, path: Path) -> bool:
    """Whether this is a notebook that gets a page, a picture, a file of questions, a map or a deck."""
    if path.suffix.lower() in _PICTURES or (name.endswith(".ipynb") and "/" not in name):
        return True
    if ".toml" not in name.lower():
        return False
    for game in catalogue.games().values():
        for setting in settings(game.rules()).values():
            with suppress(ValueError):
                if setting.file and setting.file.load(path):
                    return True
    return _holds_questions(name, read_bytes(path, SIZE_LIMIT))


def _is_private(data: bytes) -> bool:
    """Whether this is an answer file, a gradebook or a school's roster, or a zip that holds one."""
    for content in {data, data.replace(b"\0", b"")}:  # one stray byte must not hide a sheet
        with suppress(ValueError):
            if is_answer_file(content) or any(
                one.fit for one in sheets.find(content, _heads_marks, SIZE_LIMIT)
            ):
                return True
    if not data.startswith(b"PK\x03\x04"):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(_is_private(archive.open(member).read(SIZE_LIMIT)) for member in archive.infolist())


def _heads_marks(row: list[str]) -> float:
    headings = {re.sub(r" \(\d+\)$", "", sheets.plain(cell)) for cell in row}
    has_names = any(re.search("na+m|nom|student|pupil", heading) for heading in headings)
    has_scores = any(sheets.plain(unit.title) in headings for unit in UNITS.values())
    is_a_roster = not headings.isdisjoint(_IN_A_ROSTER)
    return float(has_names and (has_scores or is_a_roster or {"lesson", "score"} <= headings))


# Files of questions


def _holds_questions(name: str, data: bytes) -> bool:
    heading = rb"(?im)^\W*\[ *(predictions|exercises|explain)\b"
    is_named_so = Path(name).name.lower().startswith("questions")
    return ".toml" in name.lower() and (is_named_so or bool(re.search(heading, data.replace(b"\0", b""))))


def _check_use(questions: list[str], code: str) -> None:
    """Each file must be one that a lesson opens, and each that a lesson opens must be there."""
    names = [name.removesuffix(".txt") for name in questions]
    own_keys = re.findall(r"(?m)^class (\w+)", code) + re.findall(r"""topic *= *["']([^"']+)""", code)
    found_unasked = [own_questions.file_name(key) for key in [*UNITS, *own_keys]]
    for name in names:
        if name not in found_unasked and not re.search(rf"""["'/]{re.escape(Path(name).name)}""", code):
            raise ValueError(
                f"no lesson would use {name}. Give it to a Lesson as questions={name!r}, or keep it beside "
                f"the notebooks under a lesson's name. {suggestion(name, found_unasked[: len(UNITS)])}"
            )
    for name in re.findall(r"""(?m)^[^#\n]*\bquestions *= *["'](?:\./)?([^"']+\.toml)["']""", code):
        if name not in names and code.count(name) == 1:  # a notebook may also write its own
            raise ValueError(f"a notebook asks for the questions in {name}, which is not included.")


# Notebooks


def _built_in(listing: syllabus.Listing) -> Lesson:
    cells = _cells(notebooks.contents(listing.notebook))
    labels = listing.title, listing.question, listing.ideas
    return Lesson(listing.notebook.name, cells, *labels, listing.number, listing.game, listing.is_about_code)


def _own(name: str, data: bytes) -> Lesson:
    if name.lower() in ("index.ipynb", "guide.ipynb"):
        raise ValueError(f"cannot include {name}, as its page would be the front page or guide. Rename it.")
    try:
        cells = _cells(data)
    except ValueError as error:
        raise ValueError(f"cannot include {name}: {error}") from None
    prose = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    heading = next((line[2:].strip() for line in prose.splitlines() if line.startswith("# ")), "")
    title, _, question = heading.partition(": ")
    return Lesson(name, cells, title or Path(name).stem, question[:1].upper() + question[1:])


def _code(cells: list[Cell]) -> str:
    return "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")


def _cells(data: bytes) -> list[Cell]:
    """A notebook's cells, without their outputs. If no lesson asks who is working, one more cell does."""
    text = decode(data, SIZE_LIMIT)
    seen: Counter[str] = Counter()
    try:
        cells = [_bare(cell) for cell in json.loads(text)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is damaged, or is not a Jupyter notebook.") from None
    for cell in cells:
        # Its id comes from its text, so a student's change stays with it while that is unchanged.
        digest = hashlib.sha256(ascii(cell["source"]).encode()).hexdigest()[:12]
        seen[digest] += 1
        cell["id"] = f"lesson-{digest}-{seen[digest]}"
    if _code(cells) and not re.search(r"(?m)^[^#\n]*\b(Lesson|Revision)\(", _code(cells)):
        first = [cell["cell_type"] for cell in cells].index("code")
        cells.insert(first, _bare({"cell_type": "code", "source": _ASK_WHO}) | {"id": "site-who"})
    return cells


def _bare(cell: Cell) -> Cell:
    kind = _KINDS[_KINDS.index(cell["cell_type"])]
    source = "".join(cell["source"])
    tags = list(cell.get("metadata", {}).get("tags", []))
    if source.startswith("lesson.room("):  # a web page cannot hold a room
        tags.append(notebooks.NEEDS_CODE)
    bare: Cell = {"cell_type": kind, "source": source, "metadata": {"tags": tags}}
    if kind == "code":
        bare |= {"outputs": [], "execution_count": None}
    elif "attachments" in cell:
        bare["attachments"] = cell["attachments"]
    return bare
