"""A student's answer file, described in docs/files.md. It holds what was typed, and never a mark."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ..core.formats import documents
from ..core.formats.files import decode, read_bytes, write_atomically
from ..core.text import quote
from ..core.validate import label, whole
from .questions import Numbers, name_key

FORMAT, VERSION = "flightlib-answers", 1
SIZE_LIMIT, NAME_LIMIT, MOST_TRIES = 1_000_000, 60, 50
OPENING = 200  # bytes, within which a file names its format
FOLDER_VARIABLE = "FLIGHTLIB_ANSWERS"
T = TypeVar("T")


@dataclass
class Attempt:
    """One exercise. `solution_after` is the number of tries that came before the solution was shown."""

    numbers: Numbers
    tries: list[str] = field(default_factory=list)
    hint: bool = False
    solution_after: int | None = None


@dataclass
class Work:
    """One lesson. `tally` has a 1 for each success with real dice, and a 0 for each miss."""

    predictions: dict[str, str] = field(default_factory=dict)
    exercises: dict[str, Attempt] = field(default_factory=dict)
    tally: str = ""


@dataclass
class Answers:
    name: str = ""
    lessons: dict[str, Work] = field(default_factory=dict)

    def to_bytes(self) -> bytes:
        document = {"format": FORMAT, "version": VERSION, **asdict(self)}
        return (json.dumps(document, indent=1, ensure_ascii=False) + "\n").encode()


def is_answer_file(data: bytes) -> bool:
    """By its first lines alone."""
    return f'"{FORMAT}"'.encode() in data[:OPENING]


def parse(data: bytes) -> Answers:
    document = documents.read(decode(data, SIZE_LIMIT), FORMAT, VERSION, "a flightlib answer file")
    name = _entry(document, "name", str, "the file")
    lessons = {
        game: _work(game, work) for game, work in _entry(document, "lessons", dict, "the file").items()
    }
    return Answers(name and label("the name", name, NAME_LIMIT), lessons)


def _entry(table: Any, key: str, kind: type[T], where: str, of: type | None = None) -> T:
    value = table.get(key) if isinstance(table, dict) else None
    items = value.values() if isinstance(value, dict) else value
    if not isinstance(value, kind) or (of and not all(type(item) is of for item in items or ())):
        raise ValueError(f"{key!r} is missing from {where}, or is damaged.")
    return value


def _work(game: str, work: Any) -> Work:
    where, exercises = f"lesson {quote(game)}", {}
    for key, attempt in _entry(work, "exercises", dict, where).items():
        place = f"exercise {quote(key)}"
        numbers, tries = (
            _entry(attempt, "numbers", dict, place, int),
            _entry(attempt, "tries", list, place, str),
        )
        seen = attempt.get("solution_after")
        seen = seen if seen is None else whole(f"solution_after in {place}", seen, 0)
        exercises[key] = Attempt(numbers, tries, _entry(attempt, "hint", bool, place), seen)
    if (tally := _entry(work, "tally", str, where)).strip("01"):
        raise ValueError(f"the tally of {where} may hold only 0 and 1.")
    return Work(_entry(work, "predictions", dict, where, str), exercises, tally)


class Drawer:
    """The answer files in one folder, one for each student. It opens at the one that was last written."""

    def __init__(self) -> None:
        self.folder = Path(os.environ.get(FOLDER_VARIABLE, "")).expanduser().resolve()
        files = [*self.folder.glob("answers-*.json"), *self.folder.glob("answers.json")]
        self.path = max(files, key=lambda path: path.stat().st_mtime_ns, default=self._path_for(""))

    def read(self) -> Answers:
        """Always from the disk, since another lesson may have written to it."""
        return self._read(self.path)

    @contextmanager
    def changing(self, game: str) -> Iterator[Work]:
        answers = self.read()
        yield answers.lessons.setdefault(game, Work())
        self._write(self.path, answers)

    def sign(self, name: str) -> None:
        """Open this student's file. A new student keeps whatever was done before any name was given."""
        name = label("Your name", " ".join(name.split()), NAME_LIMIT)
        path, unnamed = self._path_for(name), self._path_for("")
        if path.exists() and name_key(self._read(path).name) != name_key(name):
            digest = hashlib.sha256(name_key(name).encode()).hexdigest()[:6]
            path = path.with_stem(f"{path.stem}-{digest}")
        moving = self.path == unnamed and not path.exists()
        self._write(path, Answers(name, self._read(unnamed if moving else path).lessons))
        if moving:
            unnamed.unlink(missing_ok=True)
        self.path = path

    def _path_for(self, name: str) -> Path:
        words = "-".join(re.findall(r"\w+", name_key(name)))[:40] or "student"
        return self.folder / (f"answers-{words}.json" if name else "answers.json")

    def _read(self, path: Path) -> Answers:
        try:
            return parse(read_bytes(path, SIZE_LIMIT)) if path.exists() else Answers()
        except ValueError as error:
            raise ValueError(
                f"Cannot read {path.name}: {error} Move it out of this folder to start afresh."
            ) from None

    def _write(self, path: Path, answers: Answers) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, answers.to_bytes())
