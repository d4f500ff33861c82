"""One of a teacher's code exercises. Its answer is a sum, so nothing in the file is ever run."""

import keyword
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from ....core.formats import toml
from ....core.text import quote
from ...marking.code import Formula
from ...marking.misconceptions import Misconception
from ...marking.parsing import Number, is_whole, readings
from ...marking.questions import Problem
from .exercises import exercise
from .typed_toml import naming, number_text, sentence

_KEYS = ("question", "cases", "answer", "hint", "mistakes", "tolerance")


@dataclass(frozen=True, eq=False, kw_only=True)
class _TeachersFormula(Formula):
    names: list[str]
    answer: str
    margins: Mapping[float, float] = field(repr=False)
    """By the right answer."""

    @property
    def parameters(self) -> list[str]:
        return self.names

    @property
    def solution(self) -> str:
        return f"{self.first_line}\n    # It returns {self.answer}"

    def margin(self, right: float) -> float:
        return self.margins[min(self.margins, key=lambda answer: abs(answer - right))]


def code_exercise(key: str, entry: object) -> Formula:
    entry = toml.table("it", entry, _KEYS, needed=("question", "cases", "answer"))
    with naming("question"):
        question = sentence(entry.pop("question"))
    with naming("hint"):
        hint = sentence(entry.pop("hint")) if "hint" in entry else ""
    listed = entry.pop("cases")
    if not isinstance(listed, dict) or not listed:
        raise ValueError(f"cases must be like {{ n = [1, 2, 5] }}, not {quote(listed)}.")
    for name in [key, *listed]:
        if not name.isidentifier() or keyword.iskeyword(name):
            raise ValueError(f"{quote(name)} cannot be a name in Python. Use a word such as no_six or n.")
    try:  # the cases are worked out as the variants of an ordinary exercise are
        ordinary = exercise(key, entry | {"vary": listed, "question": " ".join(f"{{{n}}}" for n in listed)})
    except ValueError as error:
        raise ValueError(str(error).replace("vary", "cases")) from None
    cases = {
        ", ".join(f"{name}={number}" for name, number in numbers.items()): numbers
        for numbers in ordinary.variants
    }
    arguments = {case: tuple(map(_argument, numbers.values())) for case, numbers in cases.items()}
    problems = {arguments[case]: ordinary.problem(**numbers) for case, numbers in cases.items()}

    def gives(mistake: Misconception | None, *case: float) -> Number:
        problem: Problem = problems[case]
        return problem.mistakes.get(mistake, problem.answer) if mistake else problem.answer

    mistakes = {name: partial(gives, name) for problem in problems.values() for name in problem.mistakes}
    return _TeachersFormula(
        key,
        question,
        hint,
        partial(gives, None),
        lambda: arguments,
        mistakes,
        names=list(listed),
        answer=number_text(entry["answer"]),
        margins={float(problem.answer): problem.tolerance or 0 for problem in problems.values()},
    )


def _argument(typed: int | float | str) -> float:
    """A student's function gets "1/6" as a float, and a whole number as an int."""
    if not isinstance(typed, str):
        return typed
    number = readings(typed)[0].exact
    return round(number) if is_whole(number) else float(number)
