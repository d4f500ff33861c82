"""What a lesson asks, and how an answer is judged. Checker, gradebook and solutions share these."""

import hashlib
import itertools
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple

from .parsing import Reading, readings

Numbers = dict[str, int]
_THREE_DIGIT_ERROR = 2.5e-3
"""The relative error that a few factors, each rounded to three digits, can bring to a chance."""


class Misconception(Enum):
    """Each has its name, and what to tell a student."""

    ADDING = "adding overlapping chances", "Chances add only for events that cannot happen together."
    DUE = "a six being due", "The die has no memory, so earlier throws change nothing."
    SWAPPED = "swapping a conditional", "The chance of A given B is not the chance of B given A."
    ADDING_SPREADS = "adding standard deviations", "For independent parts, it is the variances that add."
    OPPOSITE = "answering the opposite question", "That is the chance that it does not happen."
    UNEQUAL = "treating unequal outcomes as equal", "Some of the outcomes are likelier than others."
    ONE_AHEAD = "looking only one throw ahead", "The next island is worth more if flying on from it pays."
    BY_FOR_ON = "mixing up “by” and “on”", "That counts the earlier throws too."
    AVERAGE = "planning for the average", "What happens on average is not what happens every time."
    REPLACED = "putting the cards back", "Each card that is taken changes the deck for the next."
    DEPENDENT = "multiplying dependent chances", "Plain chances multiply only for independent events."
    EVIDENCE = "ignoring the evidence", "What you saw is likelier under one explanation than under the other."
    UNSCALED = (
        "forgetting to rescale",
        "Take your share of the cases that fit what you saw, not of all cases.",
    )
    VARIANCE = "giving the variance", "The standard deviation is its square root."
    SHIFT = (
        "a shift changing the spread",
        "Moving every total by the same amount leaves their distances alone.",
    )
    BLIND = "averaging before deciding", "You see the card first, so you never pay for a bad one."
    ALL_GAIN = "crediting information with the whole gain", "Some of that gain could be had without looking."
    ROOT = "forgetting the square root", "An interval narrows with the square root of the number of games."
    CONTINUITY = (
        "leaving out the continuity correction",
        "Each whole number’s bar reaches half a unit past it.",
    )
    ONE_ORDER = "counting only one order", "The two cards can also come the other way round."
    NO_GAIN = "expecting no gain from a look", "You can pay for the good cards, and turn down all the others."

    @property
    def title(self) -> str:
        return self.value[0]

    @property
    def advice(self) -> str:
        return self.value[1]


class Verdict(NamedTuple):
    right: bool
    misconception: Misconception | None = None


@dataclass(frozen=True)
class Problem:
    """An exercise with its numbers. `too_high` and `too_low` explain any other error on that side."""

    question: str
    answer: float | Fraction
    hint: str
    working: str
    mistakes: Mapping[Misconception, float | Fraction] = field(default_factory=dict)
    kind: Literal["chance", "number", "whole"] = "chance"
    too_high: Misconception | None = None
    too_low: Misconception | None = None
    rough: Sequence[float] = ()
    """What working with three digits gives, where that strays unusually far. These are right too."""

    @property
    def solution(self) -> str:
        return f"{self.working} The answer is {self.shown(self.answer)}."

    def shown(self, value: float | Fraction) -> str:
        """To three digits, with a half rounded up as in school."""
        number = float(value) * (1 + 1e-12)
        if self.kind == "chance":
            return f"{100 * number:.3g}%"
        return f"{number:.0f}" if self.kind == "whole" or abs(number) >= 100 else f"{number:.3g}"

    def judge(self, text: str) -> Verdict:
        """Raises ValueError, which costs no try, if the text is no number or its meaning is unclear."""
        most_exact, *other_sides = readings(text)
        for side in other_sides:
            if self._fits(side, self.answer) and not self._mistake(side, self._fits):
                return Verdict(True)
        return self._judge(most_exact)

    def _judge(self, given: Reading) -> Verdict:
        answer = float(self.answer)
        mistake = self._mistake(given, self._fits)
        if self._fits(given, answer):
            if not mistake or abs(given.value - answer) <= 1e-3 * abs(answer):
                return Verdict(True)
            raise ValueError("Give one more digit: rounded like that, it could be right or wrong.")
        certainty = self.kind == "chance" and given.value == 1
        if self._rounded_too_far(given) and not (mistake and certainty):
            raise ValueError("That is rounded too far to tell. Give two or three digits.")
        if mistake:
            return Verdict(False, mistake)
        if self._fits_roughly(given, answer) or any(self._fits(given, value) for value in self.rough):
            return Verdict(True)
        if self.kind == "chance" and given.value > 1 and given.unit and not given.percent:
            raise ValueError(f"A chance is at most 1. For a percentage, write {given.value:g}%.")
        mistake = self._mistake(given, self._fits_roughly)
        return Verdict(False, mistake or (self.too_high if given.value > answer else self.too_low))

    def _mistake(self, given: Reading, fits: Callable[[Reading, float], bool]) -> Misconception | None:
        for misconception, value in self.mistakes.items():
            if value != self.answer and fits(given, float(value)):
                return misconception
        return None

    def _rounded_too_far(self, given: Reading) -> bool:
        return self.kind != "whole" and given.digits == 1 and abs(given.value - self.answer) <= given.unit / 2

    def _fits(self, given: Reading, value: float | Fraction) -> bool:
        """Equal, or properly rounded to two digits or more, or cut off after three or more."""
        value = float(value)
        error = abs(given.value - value)
        if self.kind == "whole":
            return error < 1e-9
        rounded = error <= given.unit / 2 + 1e-12 and (given.digits > 1 or error <= 0.01 * abs(value))
        cut = given.digits > 2 and 0 <= abs(value) - abs(given.value) < given.unit and error < given.unit
        if self.kind == "number":
            slack = 5e-3  # three digits are a much coarser rounding for 1.35 than for a chance such as 0.684
        elif given.unit:
            slack = 1e-3
        else:
            slack = _THREE_DIGIT_ERROR
        return rounded or cut or error <= slack * abs(value)

    def _fits_roughly(self, given: Reading, value: float) -> bool:
        """Worked from parts with three digits, as 0.833^4 is for (5/6)^4, and then rounded."""
        if self.kind == "whole" or given.digits < 3:
            return False
        return abs(given.value - value) <= _THREE_DIGIT_ERROR * abs(value) + given.unit / 2


def name_key(name: str) -> str:
    """The same for a name however it is capitalised or spaced."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


@dataclass(frozen=True)
class Exercise:
    """Answer files name an exercise and its numbers, so neither its meaning nor its variants may change."""

    level: Literal["easy", "medium", "hard"]
    problem: Callable[..., Problem]
    variants: Sequence[Numbers]

    @property
    def key(self) -> str:
        return self.problem.__name__

    def numbers_for(self, student: str) -> Numbers:
        digest = hashlib.sha256(f"{self.key}:{name_key(student)}".encode()).digest()
        return self.variants[int.from_bytes(digest[:8]) % len(self.variants)]


def exercise(
    level: Literal["easy", "medium", "hard"], **choices: Sequence[int]
) -> Callable[[Callable[..., Problem]], Exercise]:
    """Each student gets one combination of the choices."""
    variants = [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]
    return lambda problem: Exercise(level, problem, variants)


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


@dataclass(frozen=True)
class Trial:
    """Something for a class to try with real dice or cards, with its exact chance and a simulation of it."""

    task: str
    success: str
    exact: Fraction
    simulated: Callable[[Random], bool]


@dataclass(frozen=True)
class Unit:
    """All that one lesson asks."""

    title: str
    predictions: Mapping[str, Prediction]
    exercises: Sequence[Exercise]
    trial: Trial
    explanations: Sequence[str]
    """An answer to each of the notebook's *Explain* questions, in order."""
    board: float = 1
    """The share of the game's picture, from the top, that is printed. Below it lies a hand of cards."""


def dice(rng: Random, number: int) -> list[int]:
    return [rng.choice(range(1, 7)) for _ in range(number)]
