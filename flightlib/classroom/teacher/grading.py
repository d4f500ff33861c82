"""`flightlib grade`: marking answer files afresh, into a gradebook."""

import argparse
from collections import Counter
from pathlib import Path

from ...core.formats import sheets
from ...core.formats.written import Written
from ...core.text import count, listing, printable, quote, suggestion
from .. import syllabus
from ..course import own_questions
from ..marking.questions import Unit
from ..marking.scoring import EXCUSED, FIRST_TRY, LATER, Marks, best_program, mark
from ..students.names import name_key
from .hand_ins import Collector, HandIn, once_each
from .roster import Roster

_BEFORE = ["name", "lesson", "score", "out of", FIRST_TRY, "predictions", "trials", "successes"]
_AFTER = ["misconceptions", "notes", "file"]
_FACES = "counts by face"
_CODE = ["code score", "code out of"]


def run(options: argparse.Namespace) -> int:
    source = Path(options.folder).expanduser()
    output = Path(options.output).expanduser().resolve()
    roster_file = Path(options.roster).expanduser().resolve() if options.roster else None
    _check_output(output, roster_file)
    if (options.column or options.out_of) and not roster_file:
        raise ValueError("--column and --out-of are for filling a --roster.")
    roster = Roster(roster_file) if roster_file else None
    collector = Collector()
    collector.add(source, passing_over=[output, roster_file])
    everyone = once_each(collector.found)
    units, warnings = _units(options.questions, everyone)
    wanted = _only(options.lesson, units) if options.lesson else units
    _mark(everyone, wanted, units)
    if everyone:
        filled = roster.fill(everyone, wanted, options.column, options.out_of) if roster else []
        data = roster.to_bytes() if roster else _gradebook(everyone, wanted)
        Written(output.parent, "grade").write({output.name: data})
        files = count(len(collector.found), "file")
        print(f"Marked {files} into {options.output}, from {count(len(everyone), 'student')}.")
        _print_list("In the roster", filled)
    else:
        print(f"{source} has no readable answer file.")
    for key, unit in wanted.items():
        if marks := [hand_in.marks[key] for hand_in in everyone if key in hand_in.marks]:
            _print_summary(unit.title, marks)
    _print_list("Check these", warnings + _warnings(everyone) + (roster.notes if roster else []))
    _print_list("Not entered, so decide these yourself", roster.unmatched if roster else [])
    _print_list("Could not be read", collector.unreadable)
    return 0 if everyone else 1


def _check_output(output: Path, roster_file: Path | None) -> None:
    if output == roster_file:
        raise ValueError(f"{output} is the roster itself. Choose another file for the copy with -o.")
    if output.is_dir():
        raise ValueError(f"{output} is a folder. Give -o the name of a file, such as grades.csv.")
    if output.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise ValueError(f"the gradebook is CSV, which any spreadsheet opens. Use -o {output.stem}.csv")


def _units(paths: list[str], hand_ins: list[HandIn]) -> tuple[dict[str, Unit], list[str]]:
    """Each lesson's questions with the teacher's own, and a warning for each file that fits no lesson.

    A file whose name gives no lesson belongs to those in which somebody has answered a question from it.
    """
    units = {lesson.key: lesson.unit for lesson in syllabus.lessons() if lesson.unit}
    work = [(key, lesson) for hand_in in hand_ins for key, lesson in hand_in.student.lessons.items()]
    begun = list(dict.fromkeys(key for key, _ in work))
    files = own_questions.by_lesson(paths, [*units, *begun])
    placed = list(files.named.items())
    warnings = []
    for file in files.unnamed:
        answered = {
            key
            for key, lesson in work
            if own_questions.answered_in(lesson, units.get(key, Unit(key, {})), file.unit)
        }
        if not answered and len(begun) == 1:
            answered = set(begun)
        if not answered:
            example = own_questions.file_name("plucky_pilots")
            warnings.append(
                f"Nobody has answered a question of {file.path.name}, so it counts in no lesson. "
                f"To choose its lesson, give it a name such as {example}."
            )
        placed += [(key, file) for key in sorted(answered) if key in units or key not in files.named]
    topics = {key for key, _ in placed} - units.keys()
    for key, file in placed:
        asked = {exercise.key for exercise in units[key].exercises} if key in topics & units.keys() else set()
        if any(exercise.key in asked for exercise in file.unit.exercises):
            raise ValueError(
                f"{file.path.name} and another file both fit the lesson {quote(key)}. "
                f"Give the right one the name {key}.toml."
            )
        units[key] = own_questions.added_to(units.get(key, Unit(key, {})), file.unit)
    return units, warnings


def _only(lesson: str, units: dict[str, Unit]) -> dict[str, Unit]:
    key = lesson if lesson in units else "_".join(lesson.lower().replace("-", " ").split())
    if key not in units:
        raise ValueError(f"there is no lesson {quote(lesson)} to mark. {suggestion(key, units)}")
    return {key: units[key]}


def _mark(everyone: list[HandIn], wanted: dict[str, Unit], known: dict[str, Unit]) -> None:
    """Give each hand-in its marks, and the notes on the whole of it."""
    namesakes = Counter(name_key(hand_in.student.name) for hand_in in everyone)
    for hand_in in everyone:
        student = hand_in.student
        notes = hand_in.notes
        hand_in.marks = {key: mark(student, key, wanted[key]) for key in wanted if key in student.lessons}
        if hand_in.in_doubt:
            notes.append(hand_in.in_doubt)
        elif not student.lessons:
            notes.append("nothing was answered")
        if len(hand_in.files) > 1:
            notes.append(f"handed in {len(hand_in.files)} times, and counted once")
        if len(names := sorted(filter(None, hand_in.names))) > 1:
            notes.append(f"the same answers came under the names {listing(map(quote, names))}")
        if not student.name:
            notes.append("no name was given")
        elif namesakes[name_key(student.name)] > 1:
            notes.append("this name is in more than one file, and they are counted as different students")
        notes += [
            f"lesson {quote(key)} is not in this flightlib" for key in student.lessons if key not in known
        ]


def _gradebook(everyone: list[HandIn], units: dict[str, Unit]) -> bytes:
    """A row for each student and lesson."""
    exercises = max(len(unit.exercises) for unit in units.values())
    header = [*_BEFORE, *(f"exercise {number}" for number in range(1, exercises + 1)), *_AFTER]
    if any(marks.code for hand_in in everyone for marks in hand_in.marks.values()):
        header += _CODE
    rows = [row for hand_in in everyone for row in _rows(hand_in, units)]
    # Counts by face, written answers and code get a column only if somebody has them, in the lessons' order.
    wanted = [_FACES, *(_explain_column(unit, key) for unit in units.values() for key in unit.explanations)]
    wanted += [f"code: {code.key}" for unit in units.values() for code in unit.code]
    found = dict.fromkeys(column for row in rows for column in row if column not in header + _CODE)
    header += [column for column in dict.fromkeys([*wanted, *found]) if column in found]
    return sheets.write([header, *([row.get(column, "") for column in header] for row in rows)])


def _rows(hand_in: HandIn, units: dict[str, Unit]) -> list[dict[str, object]]:
    student = hand_in.student
    shared: dict[str, object] = {
        "name": student.name,
        "notes": "; ".join(hand_in.notes),
        "file": "; ".join(hand_in.files),
    }
    rows = []
    for key, marks in hand_in.marks.items():
        lesson = student.lessons[key]
        row = shared | {
            "lesson": units[key].title,
            "score": marks.score,
            "out of": marks.out_of,
            FIRST_TRY: marks.results.count(FIRST_TRY),
            "predictions": len(lesson.predictions),
            "trials": len(lesson.tally),
            "successes": lesson.tally.count("1"),
            "misconceptions": "; ".join(misconception.title for misconception in marks.misconceptions),
            "notes": "; ".join(hand_in.notes + marks.notes),
        }
        if throws := lesson.faces.total():
            counts = (f"{face}: {times}" for face, times in sorted(lesson.faces.items()))
            row |= {"trials": throws, "successes": "", _FACES: "; ".join(counts)}
        row |= {_explain_column(units[key], asked): text for asked, text in lesson.explanations.items()}
        if units[key].code:
            row |= zip(_CODE, [list(marks.code.values()).count(LATER), len(units[key].code)], strict=True)
        for code in units[key].code:
            if program := best_program(code, lesson):
                row[f"code: {code.key}"] = f"# {marks.code[code.key]}\n{program.source}"
        rows.append(row | {f"exercise {number}": result for number, result in enumerate(marks.results, 1)})
    return rows or [shared]


def _explain_column(unit: Unit, key: str) -> str:
    return f"explain: {unit.explanations[key].question if key in unit.explanations else key}"


def _warnings(everyone: list[HandIn]) -> list[str]:
    warnings = []
    for hand_in in everyone:
        notes = hand_in.notes + [note for marks in hand_in.marks.values() for note in marks.notes]
        warnings += [f"{listing(hand_in.files)}: {note}." for note in notes]
    if any("is not in this flightlib" in warning for warning in warnings):
        warnings.append("To mark questions of your own, add --questions FILE.")
    return warnings


def _print_summary(title: str, everyone: list[Marks]) -> None:
    mean = sum(marks.score for marks in everyone) / len(everyone)
    exercises = max(marks.out_of for marks in everyone)
    score = f", mean score {mean:.1f} of {exercises}" if exercises else ""
    print(f"\n{printable(title)}: {count(len(everyone), 'student')}{score}")
    for number, results in enumerate(zip(*(marks.results for marks in everyone), strict=True), 1):
        if set(results) != {EXCUSED}:
            print(f"  Exercise {number}: {results.count(FIRST_TRY) + results.count(LATER)} right")
    for key in dict.fromkeys(key for marks in everyone for key in marks.code):
        print(f"  Code, {key}: {sum(marks.code.get(key) == LATER for marks in everyone)} right")
    common = Counter(misconception for marks in everyone for misconception in marks.misconceptions)
    for misconception, students in common.most_common():
        print(f"  {count(students, 'student')}: {misconception.title}")


def _print_list(heading: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{heading}:")
    for line in lines:
        print(f"  {printable(line)}")
