"""Small pieces of wording, and the argument checks that use them."""

import difflib
import operator
from collections.abc import Iterable
from typing import Any, SupportsFloat


def quote(value: object, limit: int = 40) -> str:
    """A value as it should appear in a message: quoted if text, and never long."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listing(items: Iterable[object], last: str = "and", limit: int = 12) -> str:
    """'a, b and c'."""
    words = [str(item) for item in items]
    if len(words) > limit:
        words[limit:] = [f"{len(words) - limit} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def count(number: int, noun: str) -> str:
    """'1 rod', '2 rods'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: SupportsFloat, decimals: int = 1) -> str:
    """A chance that is neither impossible nor certain never rounds to 0% or 100%."""
    value, step = round(float(chance), 12), 10.0 ** -(decimals + 2)
    if 0 < value < step / 2:
        return f"<{step:.{decimals}%}"
    return f">{1 - step:.{decimals}%}" if 1 - step / 2 <= value < 1 else f"{value:.{decimals}%}"


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    names = list(known)
    if near := difflib.get_close_matches(str(word).lower(), names, n=1):
        return f"Did you mean {near[0]!r}?"
    return f"Choose from {listing(map(repr, names), 'or')}." if names else "There are none."


def whole(name: str, value: Any, low: int, high: int | None = None) -> int:
    """`value` as a plain int, or a ValueError that names it and what it accepts."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number = operator.index(value)
        if low <= number and (high is None or number <= high):
            return number
    span = f"of {low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise ValueError(f"{name} must be a whole number {span}, not {quote(value)}.")


def switch(name: str, value: Any) -> bool:
    """`value` if it is True or False, or a ValueError that names it."""
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be true or false, not {quote(value)}.")
    return value


def label(name: str, value: Any, limit: int) -> str:
    """`value` if it is one short printable line, or a ValueError that names it."""
    if not isinstance(value, str) or not value.strip() or len(value) > limit or not _printable(value):
        raise ValueError(f"{name} must be 1 to {limit} printable characters, not {quote(value)}.")
    return value


def printable(text: str) -> str:
    """Someone else's text, made safe for a terminal."""
    return text if _printable(text) else "".join(letter if _printable(letter) else "?" for letter in text)


def _printable(text: str) -> bool:
    # The joiners and the no-break space belong to ordinary names in several scripts, and to emoji.
    return all(letter.isprintable() or letter in "\u00a0\u200c\u200d" for letter in text)
