"""Small pieces of wording."""

import difflib
from collections.abc import Iterable
from fractions import Fraction
from typing import SupportsFloat


def quote(value: object, limit: int = 40) -> str:
    """A value as it should appear in a message: quoted if text, and never long."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listing(items: Iterable[object], last: str = "and", limit: int = 12) -> str:
    """'a, b and c'."""
    words = [str(item) for item in items]
    if len(words) > limit:
        words[limit:] = [f"{len(words) - limit} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def count(number: int, noun: str) -> str:
    """'1 rod', '2 rods'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: SupportsFloat, decimals: int = 1) -> str:
    """A chance that is neither impossible nor certain never rounds to 0% or 100%."""
    # A float may be a hair from 0 or 1 by rounding alone.
    value = chance if isinstance(chance, Fraction) else round(float(chance), 12)
    step = 10.0 ** -(decimals + 2)
    if 0 < value < step / 2:
        return f"<{step:.{decimals}%}"
    if 1 - step / 2 <= value < 1:
        return f">{1 - step:.{decimals}%}"
    return f"{float(value):.{decimals}%}"


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    names = list(known)
    if near := difflib.get_close_matches(str(word).lower(), names, n=1):
        return f"Did you mean {near[0]!r}?"
    return f"Choose from {listing(map(repr, names), 'or')}." if names else "There are none."


def printable(text: str) -> str:
    """Someone else's text, made safe for a terminal."""
    return text if is_printable(text) else "".join(letter if is_printable(letter) else "?" for letter in text)


def is_printable(text: str) -> bool:
    # The joiners and the no-break space belong to ordinary names in several scripts, and to emoji.
    return all(letter.isprintable() or letter in "\u00a0\u200c\u200d" for letter in text)
