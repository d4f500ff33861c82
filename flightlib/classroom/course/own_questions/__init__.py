"""A teacher's file of questions, as in docs/questions.md: finding it, checking it, adding it to a lesson."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

from ....core.formats import toml
from ....core.formats.files import FilePath, decode, read_bytes
from ....core.text import listing, quote
from ....core.validate import label
from ...marking.parsing import parse_answer
from ...marking.questions import Explain, Prediction, Unit
from ...students.answers import LessonAnswers
from ...students.store import default_folder
from .. import UNITS
from . import typed_toml
from .code import code_exercise
from .exercises import exercise
from .typed_toml import naming, sentence, sentence_or_number

FORMAT = 2
MOST_ENTRIES = 30
MOST_CHOICES = 10
KEY_LIMIT = 60
_SECTIONS = ("format", "predictions", "exercises", "explain", "code")
T = TypeVar("T")


def file_name(lesson: str) -> str:
    """A file of this name belongs to the lesson without a word of code."""
    return f"questions-{lesson}.toml"


def beside_notebook(lesson: str) -> Path | None:
    """The lesson's file in the notebook's folder, or else in the answer folder, if there is one."""
    paths = (_as_saved(folder / file_name(lesson)) for folder in (Path(), default_folder()))
    return next((path for path in paths if path.is_file()), None)


class QuestionFile(NamedTuple):
    path: Path
    unit: Unit


class Files(NamedTuple):
    named: dict[str, QuestionFile]
    """By the lesson that each one's name gives."""
    unnamed: list[QuestionFile]


def by_lesson(paths: Iterable[FilePath], lessons: Iterable[str]) -> Files:
    """Load the files that were given to a command."""
    known = {file_name(lesson).lower(): lesson for lesson in lessons}
    known |= {f"{topic}.toml".lower(): topic for topic in known.values() if topic not in UNITS}
    files = Files({}, [])
    for path in dict.fromkeys(_as_saved(Path(path).expanduser().resolve()) for path in paths):
        file = QuestionFile(path, load(path))
        lesson = known.get(path.name.lower().removesuffix(".txt"))
        if lesson is None:
            files.unnamed.append(file)
        elif lesson in files.named:
            raise ValueError(
                f"two files of questions, one of them {path.name}, are for {lesson}. Give only one."
            )
        else:
            files.named[lesson] = file
    return files


def added_to(unit: Unit, own: Unit) -> Unit:
    """The lesson's questions, and then the teacher's.

    A prediction or an Explain question with the key of one of the lesson's takes its place. An exercise never
    does, since marks have been given for the lesson's, so it gets another key.
    """
    if taken := {one.key for one in own.code} & {one.key for one in unit.code}:
        raise ValueError(
            f"{own.title}: [code.{min(taken)}]: the lesson has one of that name. Choose another."
        )
    exercises = list(unit.exercises)
    for added in own.exercises:
        key = added.key
        while any(other.key == key for other in exercises):
            key = f"own:{key}"
        exercises.append(replace(added, key=key))
    return replace(
        unit,
        predictions={**unit.predictions, **own.predictions},
        exercises=exercises,
        explanations={**unit.explanations, **own.explanations},
        code=[*unit.code, *own.code],
    )


def answered_in(answers: LessonAnswers, unit: Unit, own: Unit) -> bool:
    """Whether a student's lesson holds an answer to a question that only the teacher's file asks."""
    added = added_to(replace(unit, code=()), own).exercises[len(unit.exercises) :]
    exercises = {exercise.key for exercise in added}
    return bool(
        exercises & answers.exercises.keys()
        or (own.predictions.keys() - unit.predictions.keys()) & answers.predictions.keys()
        or (own.explanations.keys() - unit.explanations.keys()) & answers.explanations.keys()
        or ({one.key for one in own.code} - {one.key for one in unit.code}) & answers.code.keys()
    )


def load(path: FilePath) -> Unit:
    """The file's questions, under its name. A ValueError names each entry that is at fault."""
    if not isinstance(path, str | PathLike):
        raise ValueError(f"questions must be the name of a TOML file, not {quote(path)}.")
    file = _as_saved(Path(path).expanduser())
    try:
        return _unit(file.name.partition(".")[0] or "questions", _contents(read_bytes(file, toml.SIZE_LIMIT)))
    except RecursionError:
        raise ValueError(f"Cannot load {file.name}: its brackets are nested too deeply.") from None
    except ValueError as error:
        raise ValueError(f"Cannot load {file.name}: {error}") from None


def _as_saved(path: Path) -> Path:
    """Notepad and Word add .txt to a name, and Windows then hides it."""
    with_ending = Path(f"{path}.txt")
    return with_ending if with_ending.is_file() and not path.exists() else path


def _contents(data: bytes) -> dict[str, object]:
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise ValueError("this is a word processor's own kind of file. Save it as plain text.")
    contents = typed_toml.loads(decode(data, toml.SIZE_LIMIT))
    toml.check_format(contents, "questions", FORMAT)
    return toml.table("the file", contents, _SECTIONS, "section")


def _unit(title: str, contents: dict[str, object]) -> Unit:
    faults: list[str] = []
    predictions = _section(contents, "predictions", _prediction, faults)
    exercises = _section(contents, "exercises", exercise, faults)
    explanations = _section(contents, "explain", _explain, faults)
    code = list(_section(contents, "code", code_exercise, faults).values())
    if faults:
        raise ValueError("\n".join(faults))
    if not (predictions or exercises or explanations or code):
        raise ValueError("it has no questions. Begin one with a line such as [exercises.no_six].")
    return Unit(title, predictions, list(exercises.values()), explanations=explanations, code=code)


def _section(
    contents: dict[str, object], name: str, build: Callable[[str, object], T], faults: list[str]
) -> dict[str, T]:
    """The sound entries by their keys. What is wrong with the others is added to `faults`."""
    entries = contents.get(name, {})
    if not isinstance(entries, dict) or not all(isinstance(entry, dict) for entry in entries.values()):
        raise ValueError(f"each entry of [{name}] needs a heading with its own name, such as [{name}.first].")
    if len(entries) > MOST_ENTRIES:
        raise ValueError(f"[{name}] has more than the limit of {MOST_ENTRIES} entries.")
    built = {}
    for key, entry in entries.items():
        try:
            with naming(f"[{name}.{key[:KEY_LIMIT]}]"):
                built[key] = build(label("its name", key, KEY_LIMIT), entry)
        except ValueError as error:
            faults.append(str(error))
    return built


def _prediction(key: str, entry: object) -> Prediction:
    entry = toml.table("it", entry, ("question", "choices", "outcome", "answer"), needed=("question",))
    with naming("question"):
        question = sentence(entry["question"])
    with naming("choices"):
        choices = _choices(entry["choices"]) if "choices" in entry else ()
    with naming("outcome"):
        outcome = sentence_or_number(entry["outcome"]) if "outcome" in entry else ""
    if "answer" not in entry:
        return Prediction(question, choices, lambda: outcome, proviso="")
    with naming("answer"):
        answer = _right_guess(sentence_or_number(entry["answer"]), choices)
    return Prediction(question, choices, lambda: outcome, answer=lambda: answer, proviso="")


def _choices(listed: object) -> tuple[str, ...]:
    if not isinstance(listed, list) or not 2 <= len(listed) <= MOST_CHOICES:
        raise ValueError(
            f'it must list from 2 to {MOST_CHOICES}, such as ["Yes", "No"], not {quote(listed)}.'
        )
    choices = tuple(map(sentence_or_number, listed))
    for choice in choices:
        if choices.count(choice) > 1:
            raise ValueError(f"{quote(choice)} is there twice.")
    return choices


def _right_guess(text: str, choices: tuple[str, ...]) -> str | float:
    if not choices:
        return parse_answer(text)
    if text not in choices:
        raise ValueError(f"it must be {listing(map(quote, choices), 'or')}, not {quote(text)}.")
    return text


def _explain(key: str, entry: object) -> Explain:
    entry = toml.table("it", entry, ("question", "model"), needed=("question", "model"))
    with naming("question"):
        question = sentence(entry["question"])
    with naming("model"):
        return Explain(question, sentence(entry["model"]))
