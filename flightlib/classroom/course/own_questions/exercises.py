"""One of a teacher's exercises, worked out for every combination of its numbers as it is loaded."""

import itertools
import math
import re

from ....core.formats import toml
from ....core.text import listing, quote
from ...markdown import PIECE, rich
from ...marking.misconceptions import Misconception, TeachersMistake
from ...marking.notation import ASKS_FOR_A_CHANCE
from ...marking.parsing import HOW_TO_TYPE, Kind, Number, is_whole, readings, same
from ...marking.questions import Exercise, Numbers, Problem
from .typed_toml import Markdown, as_typed, naming, number_text

MOST_VARIANTS = 200
MOST_MISTAKES = 10
_KEYS = ("question", "answer", "vary", "hint", "working", "mistakes", "kind", "tolerance")
_PARSERS_WORDS = ("C", "P", "sqrt", "e", "exp")
_MEASURES = re.compile(r"\b(mean|average|expect|variance|deviation)", re.IGNORECASE)
_NAME = r"[^\W\d]\w*"
_PLACE = re.compile(rf"\{{\{{(?P<literal>.*?)\}}\}}|\{{\s*(?P<name>{_NAME})\s*\}}")
_IN_FORMULA = re.compile(rf"(?<!\\)\{{(?P<name>{_NAME})\}}")
_TAKES_A_LETTER = re.compile(r"\\(hat|widehat|bar|overline|tilde|vec|math[a-z]+)\s*$")
_WORD = re.compile(rf"\{{\s*(?P<braced>{_NAME})\s*\}}|(?P<number>[\d.]+e[-+]?\d+)|(?P<name>{_NAME})")


def exercise(key: str, entry: object) -> Exercise:
    entry = toml.table("it", entry, _KEYS, needed=("question", "answer"))
    with naming("vary"):
        variants = _variants(entry.get("vary", {}))
    texts = {}
    for part in "question", "hint", "working":
        with naming(part):
            texts[part] = _checked(entry[part], variants) if part in entry else ""
    if unsaid := _unsaid(texts["question"], variants[0]):
        missing = listing(f"{{{name}}}" for name in unsaid)
        raise ValueError(f"the question never says {missing}, so a student could not know their numbers.")
    with naming("answer"):
        answers = [_value(number_text(entry["answer"]), numbers) for numbers in variants]
    with naming("kind"):
        kind = _kind(entry, _filled(texts["question"], variants[0]), answers)
    with naming("tolerance"):
        margins = [_tolerance(entry.get("tolerance"), answer) for answer in answers]
    with naming("mistakes"):
        mistakes = _mistakes(key, entry.get("mistakes", {}), variants, answers)

    def problem(**numbers: int | float | str) -> Problem:
        at = variants.index(numbers)
        question, hint, working = (_filled(text, numbers) for text in texts.values())
        slips: dict[Misconception, Number] = {
            TeachersMistake(title, _filled(advice, numbers)): values[at]
            for title, advice, values in mistakes
            if not same(values[at], answers[at])  # with these numbers, it is no mistake
        }
        return Problem(question, answers[at], hint, working, slips, kind, tolerance=margins[at])

    return Exercise(key, "from your teacher", problem, variants)


def _variants(vary: object) -> list[Numbers]:
    if not isinstance(vary, dict):
        raise ValueError(f"it must be like {{ n = [2, 3, 4] }}, not {quote(vary)}.")
    for name, values in vary.items():
        if not re.fullmatch(_NAME, name) or name in _PARSERS_WORDS:
            raise ValueError(f"{quote(name)} cannot name a number. Use a word such as n or rods.")
        if not isinstance(values, list) or not values:
            raise ValueError(f"{name} must be a list of numbers such as [2, 3, 4], not {quote(values)}.")
    if math.prod(map(len, vary.values())) > MOST_VARIANTS:
        raise ValueError(f"it makes more than the limit of {MOST_VARIANTS} combinations.")
    for name, values in vary.items():
        with naming(name):
            for number in values:
                _value(number_text(number), {})
    return [dict(zip(vary, values, strict=True)) for values in itertools.product(*vary.values())]


def _kind(entry: dict[str, object], question: str, answers: list[Number]) -> Kind:
    suits: dict[Kind, bool] = {
        "chance": all(0 <= round(float(answer), 9) <= 1 for answer in answers),
        "number": True,
        "whole": all(map(is_whole, answers)),
    }
    if "kind" not in entry:
        if suits["chance"] and ASKS_FOR_A_CHANCE.search(question):
            return "chance"
        may_be_inexact = "tolerance" in entry or _MEASURES.search(question)
        return "whole" if suits["whole"] and not may_be_inexact else "number"
    for kind in suits:
        if str(entry["kind"]).lower() == kind:
            if not suits[kind]:
                raise ValueError(f"not every answer is a {'chance' if kind == 'chance' else 'whole number'}.")
            return kind
    raise ValueError(f"it must be {listing(map(repr, suits), 'or')}, not {quote(entry['kind'])}.")


def _tolerance(given: object, answer: Number) -> float | None:
    """A distance, or a percentage of the answer."""
    if given is None:
        return None
    text = number_text(given).removeprefix("±").removeprefix("+/-")
    size = float(_value(text, {}))
    if size < 0:
        raise ValueError(f"it must be 0 or more, not {quote(given)}.")
    return size * abs(float(answer)) if re.search("[%％]|per ?cent", text) else size


def _mistakes(
    key: str, listed: object, variants: list[Numbers], answers: list[Number]
) -> list[tuple[str, str, list[Number]]]:
    """Each one's title, its advice, and what it gives in each variant."""
    if not isinstance(listed, dict):
        raise ValueError(
            f'it must be like {{ "1 - n/6" = "What to tell the student." }}, not {quote(listed)}.'
        )
    if len(listed) > MOST_MISTAKES:
        raise ValueError(f"there are more than the limit of {MOST_MISTAKES}.")
    found = []
    for formula, advice in listed.items():
        if isinstance(advice, dict):  # TOML reads a bare 0.5 as a table called 0
            raise ValueError(f"put quotation marks round the whole sum that starts with {quote(formula)}.")
        values = [_value(formula, numbers) for numbers in variants]
        if all(map(same, values, answers)):
            raise ValueError(f"{quote(formula)} is the right answer.")
        with naming(quote(formula)):
            found.append((f"{formula} in {key}", _checked(advice, variants), values))
    return found


def _checked(typed: object, variants: list[Numbers]) -> str:
    """Text that can be shown with any of the numbers. Only a number in quotation marks can spoil it."""
    text = as_typed(typed)
    for numbers in variants:
        if numbers is variants[0] or any(isinstance(number, str) for number in numbers.values()):
            _filled(text, numbers)
    return text


def _unsaid(question: str, numbers: Numbers) -> list[str]:
    """The names whose numbers make no difference to the question."""
    asked = _filled(question, numbers)
    changed = {name: {**numbers, name: f"{numbers[name]}0"} for name in sorted(numbers)}
    return [name for name in changed if _filled(question, changed[name]) == asked]


def _filled(text: str, numbers: Numbers) -> str:
    """The text as one student sees it."""
    if not isinstance(text, Markdown):
        return _filled_words(text, numbers)
    filled = ""
    end = 0
    for piece in PIECE.finditer(text):
        if piece["block"] or piece["inline"]:
            filled += _filled_words(text[end : piece.start()], numbers) + _filled_formula(piece[0], numbers)
            end = piece.end()
        elif piece["stray"]:
            return rich(text)  # which names that fault, and not the braces after it
    return rich(filled + _filled_words(text[end:], numbers))


def _filled_formula(latex: str, numbers: Numbers) -> str:
    r"""Other braces are LaTeX's own. So are those round a name in \frac{n}{6} or 2^{n}, and they stay."""

    def fill(place: re.Match[str]) -> str:
        before = latex[: place.start()]
        if place["name"] not in numbers or _TAKES_A_LETTER.search(before):
            return place[0]
        is_argument = re.search(r"(\\[A-Za-z]+|[]}^_])\s*$", before)
        number = numbers[place["name"]]
        return f"{{{number}}}" if is_argument else str(number)

    return _IN_FORMULA.sub(fill, latex)


def _filled_words(text: str, numbers: Numbers) -> str:
    """Each {name} becomes its number, and {{anything}} becomes {anything}."""

    def fill(place: re.Match[str]) -> str:
        name = place["name"]
        if name is None:
            return f"{{{place['literal']}}}"
        if name not in numbers:
            raise ValueError(
                f"it uses {{{name}}}, which is not in vary. To show the braces themselves, double them."
            )
        return str(numbers[name])

    return _PLACE.sub(fill, text)


def _value(formula: str, numbers: Numbers) -> Number:
    """What the answer parser makes of a sum, once each name in it has become its number."""

    def fill(word: re.Match[str]) -> str:
        name = word["braced"] or word["name"]
        if name not in numbers:
            return word[0]
        text = str(numbers[name])
        # 2n is a product, 1/6 stays whole under a power, and three digits must not pass for thousands.
        follows_digit = formula[: word.start()].rstrip()[-1:].isdigit()
        return text if text.isdecimal() and len(text) != 3 and not follows_digit else f"({text})"

    try:
        return readings(_WORD.sub(fill, formula))[0].exact
    except ValueError as error:
        cause = str(error).removesuffix(f" {HOW_TO_TYPE}")
        given = listing(f"{name} = {number}" for name, number in numbers.items())
        raise ValueError(f"{quote(formula)} fails{f' for {given}' if given else ''}. {cause}") from None
