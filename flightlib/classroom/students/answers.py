"""A student's answer file, described in docs/class-files.md. It holds what was typed, and never a mark."""

import hashlib
import json
import re
import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...core.formats import documents
from ...core.text import count, listing, quote
from ...core.validate import label, whole

FORMAT = "flightlib-answers"
VERSION = 5
SIZE_LIMIT = 1_000_000
NAME_LIMIT = 60
MOST_TRIES = 50
MOST_TALLIED = 5000
EXPLANATION_LIMIT = 5000  # characters
OPENING = 200  # bytes, within which a file names its format
FOLDER_VARIABLE = "FLIGHTLIB_ANSWERS"
_ADDED_SINCE_VERSION_2 = {
    "yellows": ["in_symbols", "between", "misleading_poll"],
    "loaded_die": ["two_tailed_p_value", "actual_level"],
    "new_boats": ["standard_error", "mean_interval", "proportion_interval", "paired_t"],
}
T = TypeVar("T")
Numbers = Mapping[str, int | float | str]
"""Those of one variant of an exercise. A teacher's own may be decimals, or text such as "1/6"."""


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class Attempt:
    """One exercise. `solution_after` is the number of tries that came before the solution was shown."""

    numbers: Numbers
    tries: list[str] = field(default_factory=list)
    hint: bool = False
    solution_after: int | None = None

    @property
    def unaided(self) -> list[str]:
        """The tries that can score."""
        return self.tries[: self.solution_after]


@dataclass
class Result:
    """What a function gave in one case: each value, as text, with its chance."""

    chances: dict[str, float]
    trials: int = 0
    """How many there were, if it was simulated."""


@dataclass
class Program:
    """A function that was recorded for a code exercise. It has no results if it stopped with an error."""

    source: str
    results: dict[str, Result] = field(default_factory=dict)


@dataclass
class Batch:
    """Real trials that were entered at one sitting. `tally` has a 1 for a success and a 0 for a miss.

    A batch only ever grows, even when a trial is taken back. So of two copies, the fuller is the later.
    """

    tally: str = ""
    faces: dict[str, int] = field(default_factory=dict)
    tally_undone: list[int] = field(default_factory=list)
    """The places in `tally` that have been taken back."""
    faces_undone: dict[str, int] = field(default_factory=dict)

    @property
    def entered(self) -> int:
        return len(self.tally) + sum(self.faces.values())

    @property
    def edits(self) -> int:
        """How many trials were entered or taken back."""
        return self.entered + len(self.tally_undone) + sum(self.faces_undone.values())

    def places(self) -> list[int]:
        """Those in `tally` that count."""
        return sorted(set(range(len(self.tally))).difference(self.tally_undone))

    def counts(self) -> Counter[str]:
        undone = Counter(self.faces_undone)
        return Counter({face: max(0, seen - undone[face]) for face, seen in self.faces.items()})


_left_at: dict[str, int] = {}
"""How full each batch was when this program last added to it. No other batch is added to, because a copy of
it may be growing elsewhere."""


@dataclass
class LessonAnswers:
    """One student's lesson. Where two joined copies differed, the second one's work is among the `other`s."""

    predictions: dict[str, str] = field(default_factory=dict)
    exercises: dict[str, Attempt] = field(default_factory=dict)
    explanations: dict[str, str] = field(default_factory=dict)
    batches: dict[str, Batch] = field(default_factory=dict)
    invented: str = ""
    """Throws that the student has made up."""
    other_guesses: dict[str, list[str]] = field(default_factory=dict)
    other_attempts: dict[str, list[Attempt]] = field(default_factory=dict)
    code: dict[str, list[Program]] = field(default_factory=dict)
    excused: list[str] = field(default_factory=list)
    """Exercises that came after the version in which this work was done. Each counts once it is tried."""

    def attempts(self, exercise: str) -> list[Attempt]:
        if exercise not in self.exercises:
            return []
        return [self.exercises[exercise], *self.other_attempts.get(exercise, [])]

    def set_attempts(self, exercise: str, attempts: list[Attempt]) -> None:
        self.exercises[exercise], *others = attempts
        self.other_attempts.pop(exercise, None)
        if others:
            self.other_attempts[exercise] = others

    @property
    def tally(self) -> str:
        return "".join(batch.tally[place] for batch in self.batches.values() for place in batch.places())

    @property
    def faces(self) -> Counter[str]:
        """How often each face, or other result, was seen."""
        total: Counter[str] = Counter()
        for batch in self.batches.values():
            total.update(batch.counts())
        return total

    def add_trial(self, success: bool) -> None:
        if len(self.tally) >= MOST_TALLIED:
            raise ValueError(f"A tally holds at most {MOST_TALLIED:,} trials.")
        self._batch_for(1).tally += "1" if success else "0"

    def undo_trial(self) -> None:
        for batch in reversed(self.batches.values()):
            if places := batch.places():
                batch.tally_undone = sorted([*batch.tally_undone, places[-1]])
                return

    def add_face(self, face: str, times: int = 1) -> None:
        if self.faces.total() + whole("times", times, 1, MOST_TALLIED) > MOST_TALLIED:
            raise ValueError(f"A tally holds at most {MOST_TALLIED:,} throws.")
        faces = self._batch_for(times).faces
        faces[face] = faces.get(face, 0) + times

    def undo_face(self, face: str, times: int = 1) -> None:
        for batch in reversed(self.batches.values()):
            if undone := min(times, batch.counts()[face]):
                batch.faces_undone[face] = batch.faces_undone.get(face, 0) + undone
                times -= undone

    def set_faces(self, counts: Mapping[str, int]) -> None:
        """Make these the totals. Only the differences are entered, so a join still counts a throw once."""
        before = self.faces
        for face, times in (Counter({face: before[face] for face in counts}) - Counter(counts)).items():
            self.undo_face(face, times)
        for face, times in (Counter(counts) - before).items():
            self.add_face(face, times)

    def _batch_for(self, trials: int) -> Batch:
        key = next(reversed(self.batches), "")
        if not key or _left_at.get(key) != self.batches[key].entered:
            key = new_id()
            self.batches[key] = Batch()
        _left_at[key] = self.batches[key].entered + trials
        return self.batches[key]


@dataclass
class Answers:
    """All of one student's lessons, by the key of each.

    `id` tells students apart; it is empty in a file of version 1. `numbers_name` is the name that chose the
    numbers in the exercises, which stays when `name` is corrected. `joined` has the id and the `numbers_name`
    of each copy that somebody has said is this student's too.
    """

    name: str = ""
    lessons: dict[str, LessonAnswers] = field(default_factory=dict)
    id: str = ""
    numbers_name: str = ""
    joined: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.numbers_name = self.numbers_name or self.name

    @property
    def ids(self) -> list[str]:
        """All that this student has had, their own first. What is kept under any of them is theirs."""
        return [self.id, *self.joined] if self.id else []

    def summary(self) -> str:
        """Enough for a student to know their own work by, such as "2 predictions and 1 exercise"."""
        lessons = self.lessons.values()
        sizes = {
            "prediction": sum(len(lesson.predictions) for lesson in lessons),
            "exercise": sum(len(lesson.exercises) for lesson in lessons),
            "code exercise": sum(len(lesson.code) for lesson in lessons),
            "written answer": sum(len(lesson.explanations) for lesson in lessons),
            "real trial": sum(len(lesson.tally) + lesson.faces.total() for lesson in lessons),
            "invented throw": sum(letter.isalpha() for lesson in lessons for letter in lesson.invented),
        }
        parts = [count(size, noun) for noun, size in sizes.items() if size]
        return listing(parts) or "no answers yet"

    def rename(self, name: str) -> None:
        self.name = name
        self.numbers_name = self.numbers_name or name

    def lesson(self, key: str) -> LessonAnswers:
        """One lesson's answers, which are begun if there are none."""
        return self.lessons.setdefault(key, LessonAnswers())

    def to_bytes(self) -> bytes:
        """A lesson that was only looked at is left out, since it would be marked 0."""
        begun = {key: lesson for key, lesson in self.lessons.items() if lesson != LessonAnswers()}
        document = {
            "format": FORMAT,
            "version": VERSION,
            "id": self.id,
            "name": self.name,
            "numbers_name": self.numbers_name,
            "joined": self.joined,
            "lessons": begun,
        }
        return (json.dumps(document, indent=1, ensure_ascii=False, default=vars) + "\n").encode()


def is_answer_file(data: bytes) -> bool:
    """By its first lines alone, in UTF-8 or UTF-16."""
    return f'"{FORMAT}"'.encode() in data[:OPENING].replace(b"\0", b"")


def parse(data: bytes) -> Answers:
    """A file of any version, or a ValueError that says what is wrong with it."""
    document = documents.read(data, FORMAT, VERSION, "a flightlib answer file", SIZE_LIMIT)
    if document["version"] == 1:
        _from_version_1(document)
    if document["version"] <= 2:
        _from_version_2(document)
    if document["version"] <= 4:
        _from_version_3_or_4(document)
    student = _entry(document, "id", str, "the file")
    joined = _entry(document, "joined", dict, "the file", str)
    if not all(re.fullmatch("[0-9a-f]{16}|", id_) for id_ in [student, *joined]) or "" in joined:
        raise ValueError("'id' is damaged.")
    lessons = _entry(document, "lessons", dict, "the file")
    return Answers(
        name=_name(document, "name"),
        lessons={key: _lesson(lesson, f"lesson {quote(key)}") for key, lesson in lessons.items()},
        id=student,
        numbers_name=_name(document, "numbers_name"),
        joined=joined,
    )


def _from_version_1(document: dict[str, Any]) -> None:
    """A batch is named after its tally, so that every copy of a file names it alike."""
    document.update(id="", numbers_name=document.get("name"))
    for key, lesson in _entry(document, "lessons", dict, "the file").items():
        tally = _entry(lesson, "tally", str, f"lesson {quote(key)}")
        lesson.update(explanations={}, batches={})
        if tally:
            batch = hashlib.sha256(ascii(tally).encode()).hexdigest()[:16]
            lesson["batches"][batch] = {"tally": tally, "faces": {}}


def _from_version_2(document: dict[str, Any]) -> None:
    document.update(joined={})
    for key, lesson in _entry(document, "lessons", dict, "the file", dict).items():
        lesson.update(invented="", other_guesses={}, other_attempts={})
        lesson.update(excused=list(_ADDED_SINCE_VERSION_2.get(key, [])) if lesson.get("exercises") else [])
        for batch in _entry(lesson, "batches", dict, f"lesson {quote(key)}", dict).values():
            batch.update(tally_undone=[], faces_undone={})


def _from_version_3_or_4(document: dict[str, Any]) -> None:
    for lesson in _entry(document, "lessons", dict, "the file", dict).values():
        lesson.setdefault("code", {})
        lesson.setdefault("excused", [])


def _entry(table: Any, key: str, kind: type[T], where: str, *of: type) -> T:
    damaged = ValueError(f"{key!r} is missing from {where}, or is damaged.")
    value = table.get(key) if isinstance(table, dict) else None
    if not isinstance(value, kind):
        raise damaged
    items: Any = value.values() if isinstance(value, dict) else value
    if of and any(type(item) not in of for item in items):
        raise damaged
    return value


def _name(document: dict[str, Any], key: str) -> str:
    name = _entry(document, key, str, "the file")
    return label("the name", name, NAME_LIMIT) if name else ""


def _lesson(lesson: Any, where: str) -> LessonAnswers:
    exercises = _entry(lesson, "exercises", dict, where)
    batches = _entry(lesson, "batches", dict, where)
    guesses = _entry(lesson, "other_guesses", dict, where)
    others = _entry(lesson, "other_attempts", dict, where, list)
    code = _entry(lesson, "code", dict, where, list)
    return LessonAnswers(
        predictions=_entry(lesson, "predictions", dict, where, str),
        exercises={key: _attempt(attempt, f"exercise {quote(key)}") for key, attempt in exercises.items()},
        explanations=_entry(lesson, "explanations", dict, where, str),
        batches={key: _batch(batch, where) for key, batch in batches.items()},
        invented=_entry(lesson, "invented", str, where),
        other_guesses={key: _entry(guesses, key, list, where, str) for key in guesses},
        other_attempts={key: [_attempt(attempt, where) for attempt in others[key]] for key in others},
        code={key: [_program(program, f"code {quote(key)}") for program in code[key]] for key in code},
        excused=_entry(lesson, "excused", list, where, str),
    )


def _program(program: Any, where: str) -> Program:
    results = {}
    for case, result in _entry(program, "results", dict, where).items():
        chances = _entry(result, "chances", dict, where, int, float)
        are_chances = all(0 <= chance <= 1 for chance in chances.values())
        if not (are_chances and 0 < round(sum(chances.values()), 12) <= 1):
            raise ValueError(f"'chances' is damaged in {where}.")
        results[case] = Result(chances, whole(f"trials in {where}", result.get("trials"), 0, 10**9))
    return Program(_entry(program, "source", str, where), results)


def _attempt(attempt: Any, where: str) -> Attempt:
    numbers = _entry(attempt, "numbers", dict, where, int, float, str)
    tries = _entry(attempt, "tries", list, where, str)
    solution_after = attempt.get("solution_after")
    if solution_after is not None:
        whole(f"solution_after in {where}", solution_after, 0)
    return Attempt(numbers, tries, _entry(attempt, "hint", bool, where), solution_after)


def _batch(batch: Any, where: str) -> Batch:
    tally = _entry(batch, "tally", str, where)
    if tally.strip("01"):
        raise ValueError(f"the tally of {where} may hold only 0 and 1.")
    faces = _entry(batch, "faces", dict, where, int)
    faces_undone = _entry(batch, "faces_undone", dict, where, int)
    for face, times in [*faces.items(), *faces_undone.items()]:
        whole(f"the count of {quote(face)} in {where}", times, 0)
    return Batch(tally, faces, _entry(batch, "tally_undone", list, where, int), faces_undone)
