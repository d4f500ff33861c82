"""`flightlib grade`: marking answer files afresh, into a gradebook."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...core.formats import sheets
from ...core.formats.files import read_bytes, write_atomically
from ...core.text import count, printable, quote
from .. import answers
from ..answers import Answers, Attempt, Work
from ..course import GAMES, unit
from ..questions import Exercise, Misconception, Verdict, name_key

FIRST_TRY, LATER = "right first time", "right"
_HEADER = ["name", "lesson", "score", "out of", FIRST_TRY, "predictions", "trials", "successes"]


@dataclass
class Marks:
    """One student's lesson."""

    results: list[str] = field(default_factory=list)
    misconceptions: dict[Misconception, None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def verdicts(exercise: Exercise, attempt: Attempt) -> list[Verdict]:
    """Text that cannot be judged, which the widget never stores, counts as wrong."""
    problem, found = exercise.problem(**attempt.numbers), []
    for text in attempt.tries:
        try:
            found.append(problem.judge(text))
        except ValueError:
            found.append(Verdict(False))
    return found


def mark(name: str, game: str, work: Work) -> Marks:
    """An exercise scores if a right answer came before its solution was shown."""
    marks, exercises = Marks(), unit(game).exercises
    for number, exercise in enumerate(exercises, 1):
        attempt = work.exercises.get(exercise.key) or Attempt(exercise.numbers_for(name))
        if attempt.numbers not in exercise.variants:
            marks.results.append("unknown numbers")
            continue
        if attempt.numbers != exercise.numbers_for(name):
            marks.notes.append(f"exercise {number} has another student's numbers")
        tries = verdicts(exercise, attempt)[: attempt.solution_after]
        marks.misconceptions |= dict.fromkeys(filter(None, (verdict.misconception for verdict in tries)))
        if any(verdict.right for verdict in tries):
            marks.results.append(FIRST_TRY if tries[0].right else LATER)
        else:
            marks.results.append(
                "saw the solution" if attempt.solution_after is not None else "wrong" * bool(tries)
            )
    unknown = sorted(work.exercises.keys() - {exercise.key for exercise in exercises})
    marks.notes += [f"exercise {quote(key)} is not in this flightlib" for key in unknown]
    return marks


def _hand_ins(folder: Path, output: Path, unreadable: list[str]) -> Iterator[tuple[str, Answers]]:
    for path in sorted(folder.rglob("*")):
        place = path.relative_to(folder)
        if (
            path.is_dir()
            or path.resolve() == output.resolve()
            or any(p.startswith((".", "__MACOSX")) for p in place.parts)
        ):
            continue
        try:
            if not path.is_file():
                raise ValueError("this is not an ordinary file.")
            if path.suffix.lower() in (".zip", ".ipynb"):
                raise ValueError(
                    "unpack it first."
                    if path.suffix.lower() == ".zip"
                    else "this is a notebook, not the answer file."
                )
            yield place.as_posix(), answers.parse(read_bytes(path, answers.SIZE_LIMIT))
        except (ValueError, OSError) as error:
            unreadable.append(f"{place.as_posix()}: {error}")


def run(options: argparse.Namespace) -> int:
    folder, output, unreadable = Path(options.folder), Path(options.output), list[str]()
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Put the students' answer files in one.")
    if output.is_file() and answers.is_answer_file(read_bytes(output, answers.OPENING)):
        raise ValueError(f"{output} is a student's answer file. Choose another file with -o.")
    found = sorted(_hand_ins(folder, output, unreadable), key=lambda pair: name_key(pair[1].name))
    names = Counter(name_key(student.name) for _, student in found)
    most = max(len(unit(game).exercises) for game in GAMES)
    rows: list[list[object]] = [
        [*_HEADER, *(f"exercise {n + 1}" for n in range(most)), "misconceptions", "notes", "file"]
    ]
    seen: defaultdict[str, list[Marks]] = defaultdict(list)
    warnings = []
    for file, student in found:
        notes = ["no name was given"] * (not student.name)
        notes += ["this name is in more than one file"] * (
            bool(student.name) and names[name_key(student.name)] > 1
        )
        notes += [
            f"lesson {quote(game)} is not in this flightlib" for game in student.lessons if game not in GAMES
        ]
        games = [game for game in GAMES if game in student.lessons]
        warnings += [f"{file}: {note}." for note in notes + ["nothing was answered"] * (not games)]
        if not games:
            rows.append(
                [student.name, *[""] * (len(rows[0]) - 3), "; ".join([*notes, "nothing was answered"]), file]
            )
        for game in games:
            work = student.lessons[game]
            seen[game].append(marks := mark(student.name, game, work))
            first, results = marks.results.count(FIRST_TRY), marks.results
            counts = [first + results.count(LATER), len(results), first, len(work.predictions)]
            tally = [len(work.tally), work.tally.count("1")]
            words = ["; ".join(m.title for m in marks.misconceptions), "; ".join(notes + marks.notes), file]
            rows.append(
                [
                    student.name,
                    unit(game).title,
                    *counts,
                    *tally,
                    *results,
                    *[""] * (most - len(results)),
                    *words,
                ]
            )
            warnings += [f"{file}: {note}." for note in marks.notes]
    if found:
        write_atomically(output, sheets.write(rows))
    lines = [
        f"Marked {count(len(found), 'file')} into {output}."
        if found
        else f"{folder} has no readable answer file."
    ]
    lines += [line for game in GAMES if game in seen for line in _summary(game, seen[game])]
    for heading, items in ("Check these", warnings), ("Could not be read", unreadable):
        lines += ["", f"{heading}:", *(f"  {printable(item)}" for item in items)] if items else []
    print(*lines, sep="\n")
    return 0 if found else 1


def _summary(game: str, everyone: list[Marks]) -> list[str]:
    right = [
        sum(result in (FIRST_TRY, LATER) for result in results)
        for results in zip(*(m.results for m in everyone), strict=True)
    ]
    common = Counter(misconception for marks in everyone for misconception in marks.misconceptions)
    return [
        "",
        f"{unit(game).title}: {count(len(everyone), 'student')}, "
        f"mean score {sum(right) / len(everyone):.1f} of {len(right)}",
        *(f"  Exercise {number}: {students} right" for number, students in enumerate(right, 1)),
        *(f"  {count(students, 'student')}: {name.title}" for name, students in common.most_common()),
    ]
