"""What a lesson asks, and how an answer is judged. Checker, gradebook and solutions share these."""

import hashlib
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..students.answers import Numbers as Numbers
from ..students.names import name_key
from .code import CodeExercise
from .misconceptions import Misconception as Misconception
from .notation import ASKS_FOR_A_PERCENTAGE
from .parsing import Kind, Number, Reading, is_whole, readings, rounded, same

if TYPE_CHECKING:
    from ...ui.charts.view import Graph


class Verdict(NamedTuple):
    right: bool
    misconception: Misconception | None = None


@dataclass(frozen=True)
class Problem:
    """An exercise with its numbers. `too_high` and `too_low` explain any other error on that side."""

    question: str
    answer: Number
    hint: str
    working: str
    mistakes: Mapping[Misconception, Number] = field(default_factory=dict)
    kind: Kind = "chance"
    too_high: Misconception | None = None
    too_low: Misconception | None = None
    rough: Sequence[Number] = ()
    """What another sound way of working gives, where that strays beyond the margin. These are right too."""
    tolerance: float | None = None
    """It takes the place of the usual margin."""

    @property
    def solution(self) -> str:
        answer = f"The answer is {self.shown(self.answer)}."
        return self.working + " " + answer if self.working else answer

    def shown(self, value: Number) -> str:
        """To three digits. Nothing short of certain is 100%."""
        if self.kind != "chance" and (is_whole(value) or abs(float(value)) >= 100):
            return str(math.floor(Fraction(value) + Fraction(1, 2)))
        if self.kind != "chance":
            return f"{rounded(value, 3):f}"
        digits = 1 - rounded(1 - value, 3).adjusted() if 0.99 < value < 1 else 3
        return f"{rounded(value, digits):%}"

    def judge(self, text: str) -> Verdict:
        """Raises ValueError, which costs no try, if the text is no number or its meaning is unclear."""
        most_exact, *other_sides = self._readings(text)
        is_listed = any(same(most_exact.exact, value) for value in self._mistakes.values())
        if not (is_listed or most_exact.is_another_whole_number(self.answer)):
            for side in other_sides:
                with suppress(ValueError):
                    if self._judge(side).right:
                        return Verdict(True)
        return self._judge(most_exact)

    def _readings(self, text: str) -> list[Reading]:
        if self.answer > 1 and ASKS_FOR_A_PERCENTAGE.search(self.question):
            text = text.rstrip("%％ ")  # it is a unit, where the answer to "What percentage?" is 25
        if self.kind == "whole":
            with suppress(ValueError):  # no point marks thousands in a calculator's 720.000, or in 7.604 → 8
                sides = readings(text, "number", self.question)
                counts = {round(side.exact) for side in sides if is_whole(side.exact)}
                if len(counts) == 1 and (len(sides) > 1 or counts <= {self.answer, *self.mistakes.values()}):
                    return sides
        return readings(text, self.kind, self.question)

    @property
    def _mistakes(self) -> dict[Misconception, Number]:
        """With some numbers a mistake gives the right answer, and then it is not one."""
        return {name: value for name, value in self.mistakes.items() if not same(value, self.answer)}

    def _judge(self, given: Reading) -> Verdict:
        gap = given.gap(self.answer)
        near = {name: given.gap(value) for name, value in self._mistakes.items() if self._fits(given, value)}
        mistake = min(near, key=near.__getitem__, default=None)
        if not self._is_ruled_out(given):
            if any(self._fits(given, value) for value in (self.answer, *self.rough)):
                if mistake is None or gap == 0 or near[mistake] > max(gap, given.unit / 2):
                    return Verdict(True)
                if gap < given.unit:
                    raise ValueError("Give one more digit: rounded like that, it could be right or wrong.")
            elif self.kind != "whole" and given.digits == 1 and gap <= given.unit / 2:
                raise ValueError("That is rounded too far to tell. Give two or three digits.")
        if mistake is None and self.kind == "chance" and given.exact > 1 and given.unit and not given.percent:
            raise ValueError(f"A chance is at most 1. For a percentage, write {given.value:g}%.")
        return Verdict(False, mistake or (self.too_high if given.exact > self.answer else self.too_low))

    def _is_ruled_out(self, given: Reading) -> bool:
        """What is wrong however close it comes, unless a tolerance lets it in."""
        if self.kind == "whole" and not is_whole(given.exact):
            return True
        if given.is_within(self.tolerance or 0, self.answer):
            return False
        return given.is_another_whole_number(self.answer) or (self.kind == "chance" and given.exact >= 1)

    def _fits(self, given: Reading, value: Number) -> bool:
        """The rule of docs/answers.md: it is within the margin, or it is a rounding."""
        is_rounding = self.kind != "whole" and given.is_rounding_of(value)
        return is_rounding or given.is_within(self.margin(float(value)), value)

    def margin(self, value: float) -> float:
        """Room for working from parts that were rounded to three digits."""
        if self.tolerance is not None:
            return self.tolerance
        if self.kind == "chance":
            return min(0.005 * abs(value), 0.002, 0.02 * abs(1 - value))
        return 0 if self.kind == "whole" else 0.005 * abs(value)


@dataclass(frozen=True)
class Exercise:
    """Answer files name an exercise and its numbers, so neither its meaning nor its variants may change.

    `problem` is called whenever a student's page is redrawn, so it must be quick.
    """

    key: str
    level: Literal["easy", "medium", "hard", "from your teacher"]
    problem: Callable[..., Problem]
    variants: Sequence[Numbers]

    def numbers_for(self, student: str) -> Numbers:
        digest = hashlib.sha256(f"{self.key}:{name_key(student)}".encode()).digest()
        return self.variants[int.from_bytes(digest[:8]) % len(self.variants)]


def exercise(
    level: Literal["easy", "medium", "hard"], **choices: Sequence[int]
) -> Callable[[Callable[..., Problem]], Exercise]:
    """Each student gets one combination of the choices."""
    variants = [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]
    return lambda problem: Exercise(problem.__name__, level, problem, variants)


@dataclass(frozen=True)
class Prediction:
    """A guess to make: one of the choices, or else a number.

    `outcome` is the answer under the standard rules. Unless it is `told` after the guess, the lesson
    leads up to it, and only the solutions give it.
    """

    question: str
    choices: tuple[str, ...] = ()
    outcome: Callable[[], str] = str
    told: bool = True
    answer: Callable[[], float | Fraction | str] | None = None
    """The right choice or number, with a chance from 0 to 1. The room marks it among the class's guesses."""
    proviso: str = "(Under the standard rules.)"
    """What follows the outcome on the screen, where sliders may have changed the rules."""
    cover: str = ""
    """What the worksheet prints in place of a question that would give away an earlier one."""

    def shown(self, guess: str) -> str:
        """A guess is stored as plain text, but the choice may hold a formula."""
        return next((choice for choice in self.choices if choice == guess), guess)


@dataclass(frozen=True)
class Explain:
    """A question to answer in words, and a model answer to compare with."""

    question: str
    model: str


@dataclass(frozen=True)
class Trial:
    """Something for a class to try with real dice or cards, with its exact chance and a simulation of it."""

    task: str
    success: str
    exact: Fraction
    simulated: Callable[[Random], bool]


class FaceCounts(NamedTuple):
    """How often one student's die showed each face."""

    name: str
    counts: tuple[int, ...]


class Finding(NamedTuple):
    """What a test makes of some counts."""

    statistic: float
    p_value: float
    sentence: str


@dataclass(frozen=True)
class FaceTrial:
    """A trial in which each student counts how often a real die shows each face."""

    task: str
    test: Callable[[Sequence[int]], Finding]
    """Tests one count for each face. They are never all 0."""
    chart: Callable[[Sequence[FaceCounts]], "Graph"]
    """Draws the class's counts. There is at least one student, and each has thrown."""
    solution: str
    """What to expect, for the teacher's solutions."""
    throws: int = 60
    """How many throws each student is asked for."""
    faces: tuple[str, ...] = ("1", "2", "3", "4", "5", "6")


@dataclass(frozen=True)
class Unit:
    """All that one lesson asks."""

    title: str
    predictions: Mapping[str, Prediction]
    exercises: Sequence[Exercise] = ()
    trial: Trial | FaceTrial | None = None
    explanations: Mapping[str, Explain] = field(default_factory=dict)
    board: float = 1
    """The share of the game's picture, from the top, that is printed. Below it lies a hand of cards."""
    code: Sequence[CodeExercise] = ()


def dice(rng: Random, number: int) -> list[int]:
    return [rng.choice(range(1, 7)) for _ in range(number)]
