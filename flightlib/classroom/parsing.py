"""Reading a typed number or sum. It is parsed here, and never run as code."""

import math
import re
import unicodedata
from typing import NamedTuple

from ..core.text import quote

LIMIT = 100
_EXAMPLE = "Write a number such as 0.684, 68.4%, 175/256 or 1-(3/4)^4."
_NUMBER = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_SYMBOLS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "[": "(", "]": ")"})
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"


class Reading(NamedTuple):
    """A plain number also has the size of its last digit, and its count of significant digits."""

    value: float
    unit: float = 0
    digits: int = 0


def parse_answer(text: str) -> float:
    """The value of a number, fraction, percentage or sum with + - * / ^, sqrt and brackets."""
    return read(text).value


def read(text: str) -> Reading:
    if not isinstance(text, str):
        raise ValueError(f"An answer must be text, not {quote(text)}. {_EXAMPLE}")
    try:
        if len(text) > LIMIT:
            raise ValueError(f"it is longer than {LIMIT} characters")
        # Raised digits become a power and ¾ a bracket, before they would be flattened into their neighbours.
        tidy = re.sub(f"[{_RAISED}]+", r"^\g<0>", text)
        tidy = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", tidy))
        tidy = tidy.translate(_SYMBOLS).replace("**", "^").replace("√", "sqrt").strip().lower()
        parser = _Parser(re.findall(rf"{_NUMBER}|sqrt|[a-z]+|\S", tidy.removeprefix("=")))
        value = parser.sum()
        parser.expect("")
        if not math.isfinite(value):
            raise OverflowError
    except (ValueError, ZeroDivisionError, OverflowError) as error:
        causes: dict[type, str] = {ZeroDivisionError: "it divides by zero", OverflowError: "it is too large"}
        raise ValueError(f"Cannot read {quote(text)}: {causes.get(type(error), error)}. {_EXAMPLE}") from None
    if not (plain := re.fullmatch(rf"[-+]?\s*({_NUMBER})\s*(%?)", tidy)):
        return Reading(value)
    before, _, decimals = plain[1].replace(",", ".").partition(".")
    return Reading(value, 10.0 ** -(len(decimals) + 2 * bool(plain[2])), len((before + decimals).lstrip("0")))


class _Parser:
    """One method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = ["", *reversed(tokens)]

    def take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in wanted else ""

    def expect(self, wanted: str) -> None:
        if (found := self._tokens.pop()) != wanted:
            raise ValueError(f"{found!r} is out of place" if found else "a bracket is left open")

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self) -> float:
        value = self.power()
        while operator := self.take("*", "/"):
            value = value * self.power() if operator == "*" else value / self.power()
        return value

    def power(self) -> float:
        if sign := self.take("+", "-"):
            return self.power() * (1 if sign == "+" else -1)
        base = self.atom()
        return _real(base ** self.power()) if self.take("^") else base

    def atom(self) -> float:
        if self.take("sqrt"):
            return _real(self.atom() ** 0.5)
        if self.take("("):
            value = self.sum()
            self.expect(")")
            return value / 100 if self.take("%") else value
        token = self._tokens.pop()
        if not re.fullmatch(_NUMBER, token):
            raise ValueError(f"{token!r} is no number" if token else "a number is missing")
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", token):
            raise ValueError(f"{token} could mean {token.replace(',', '.')} or {token.replace(',', '')}")
        return float(token.replace(",", ".") + "e-2" * bool(self.take("%")))


def _real(value: complex) -> float:
    if isinstance(value, complex):
        raise ValueError("it takes a root of a negative number")
    return value
