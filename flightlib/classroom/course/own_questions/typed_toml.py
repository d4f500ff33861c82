"""TOML as a teacher types it and a word processor leaves it, with each fault placed in its entry."""

import inspect
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager

from ....core.text import quote
from ...markdown import rich

TEXT_LIMIT = 2000  # characters
_TOKEN = re.compile(
    r"""
      \#.*                                                   # a comment
    | '{3} [\s\S]*? '{3}                                     # text over several lines, taken as typed
    | ["“”]{3} (?P<long>[\s\S]*?) ["“”]{3}                   # text over several lines
    | " (?:[^"\\\n]|\\.)* " (?=\s*(?:[],}=.\#]|$))           # plain text, whatever is inside it
    | ["“”„«] (?P<double>(?:[^"“”\n]|“[^"“”\n]*”)*) ["“”»]   # curly marks, perhaps with a quotation inside
    | ['‘’] (?P<single>.*?) ['‘’] (?=\s*(?:[],}=\#]|$))      # single marks, perhaps with an apostrophe inside
    """,
    re.VERBOSE | re.MULTILINE,
)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
"""The lines round an example that was copied from a page of Markdown."""
_SAYS_FORMAT_2 = re.compile(r"^\s*format\s*=\W*2\b", re.MULTILINE | re.IGNORECASE)
_BACKSLASH = re.compile(r'\\(?:[\\"\r\n]|n(?![a-z])|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})|(?P<latex>\\)')
"""Where it is not plainly one of TOML's escapes, it is LaTeX's."""


class Markdown(str):
    """A piece of text in a file of format 2, as it was typed."""


def loads(text: str) -> dict[str, object]:
    """The file's contents, or a ValueError that says where it goes wrong."""
    text = text.replace("\u00a0", " ")
    is_markdown = bool(_SAYS_FORMAT_2.search(text))
    text = _TOKEN.sub(_with_latex_kept if is_markdown else _without_latex, text)
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        text = _TOKEN.sub(_with_straight_marks, _FENCE.sub("", text))
    _check_commas(text)
    try:
        contents = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_fault(text, str(error))) from None
    return {key: _as_markdown(value) for key, value in contents.items()} if is_markdown else contents


def _with_latex_kept(token: re.Match[str]) -> str:
    r"""In double quotation marks, TOML would read \times as a tab and "imes"."""
    text = token[0]
    if text[0] in "#'‘’" or not any(found["latex"] for found in _BACKSLASH.finditer(text)):
        return text
    text = re.sub(r"(?<!\\)\\\\(?=\s)", r"\g<0>\g<0>", text)  # a new row in a formula
    return _BACKSLASH.sub(lambda found: r"\\" if found["latex"] else found[0], text)


def _without_latex(token: re.Match[str]) -> str:
    if token[0][0] not in "#'‘’" and re.search(r"\$[^$]*(?<!\\)\\(?!n|u\d)[a-z]{2}[^$]*\$", token[0]):
        raise ValueError(f"{quote(token[0])} has a formula, so the file must begin with format = 2.")
    return token[0]


def _as_markdown(value: object) -> object:
    if isinstance(value, dict):
        return {key: _as_markdown(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_markdown(item) for item in value]
    return Markdown(value) if isinstance(value, str) else value


def _with_straight_marks(token: re.Match[str]) -> str:
    if token["long"] is not None:
        return f'"""{token["long"]}"""'
    if token["double"] is not None:
        return f'"{token["double"]}"'
    if token["single"] is not None:
        return f"'{token['single']}'"
    return token[0]


def _fault(text: str, message: str) -> str:
    """A message that names no line is about the end of the file."""
    number = re.search(r"\(at line (\d+)", message)
    lines = text.rstrip().split("\n")[: int(number[1]) if number else None]
    entry = _last_heading("\n".join(lines))
    fault = f"{entry} is not valid TOML. {message}: {quote(lines[-1].strip(), 80)}."
    if message.startswith(("Invalid value", "Expected newline", "Unclosed")):
        return f"{fault} Put words and sums in quotation marks, and write decimals with a point."
    return fault


def _check_commas(text: str) -> None:
    """To TOML, [0,25, 0,5] is four numbers. Lists such as [2,3,4] and [2, 3, 4] are clear."""
    without_words = _TOKEN.sub("", text)
    for found in re.finditer(r"\[(\s*[-+]?\d[-+\d,.\s]*)\]", without_words):
        items = re.split(r",\s+", found[1].strip().strip(","))
        numbers = items[0].split(",")
        if len(items) > 1:
            has_decimal_comma = any(re.fullmatch(r"[-+]?\d+,\d+", item) for item in items)
            is_unclear = has_decimal_comma and max(item.count(",") for item in items) == 1
        else:
            repeats = len(set(numbers)) < len(numbers) and "." not in items[0]
            is_unclear = repeats or bool(re.fullmatch(r"0,(5|\d\d+)", items[0]))
        if is_unclear:
            raise ValueError(
                f"{_last_heading(without_words[: found.start()])}: in {quote(found[0])}, a comma could be a "
                "decimal mark. Write each decimal with a point, or else put a space after every comma."
            )


def _last_heading(text: str) -> str:
    headings = re.findall(r"^[ \t]*(\[[^\W\d][^]\n]{0,80}\])", text, re.MULTILINE)
    return headings[-1] if headings else "it"


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Put the place in front of any ValueError's message."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def sentence(value: object) -> str:
    """The text as it is shown."""
    text = as_typed(value)
    return rich(text) if isinstance(text, Markdown) else text


def as_typed(value: object) -> str:
    """Plain text becomes one paragraph, and Markdown keeps its lines."""
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"it must be some text in quotation marks, not {quote(value)}.")
    if len(value) > TEXT_LIMIT:
        raise ValueError(f"it is longer than the limit of {TEXT_LIMIT:,} characters.")
    if isinstance(value, Markdown):
        return Markdown(inspect.cleandoc(value).strip())
    return " ".join(value.split())


def number_text(value: object) -> str:
    """Text, or a number that was typed without quotation marks."""
    return str(value) if type(value) in (int, float) else " ".join(as_typed(value).split())


def sentence_or_number(value: object) -> str:
    return sentence(value) if isinstance(value, str) else number_text(value)
