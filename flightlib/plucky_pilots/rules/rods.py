"""The die rods: their colours, every throw with its weight, and throws as people type them."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import cache

from ...core.chance import Dice
from ...core.text import count, quote

COLOURS = ("red", "blue", "green", "yellow")
BLANK = "blank"
MOST_RODS = 6
_FACES = (*COLOURS, BLANK)
_LETTERS = {colour[0]: colour for colour in COLOURS} | dict.fromkeys("x-", BLANK)


class Throw(tuple[str, ...]):
    """The faces that the rods show, in a fixed order: which rod shows which does not matter."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(self)


@cache
def throws(rods: int, faces: int) -> Mapping[Throw, int]:
    """Every throw, with the number of the `faces ** rods` equally likely ways that give it."""
    blanks = faces - len(COLOURS)
    weights = {}
    for shown in itertools.combinations_with_replacement(_FACES if blanks else COLOURS, rods):
        orders = math.factorial(rods) // math.prod(map(math.factorial, Counter(shown).values()))
        weights[Throw(shown)] = orders * blanks ** shown.count(BLANK)
    return Dice(weights)


@cache
def lucky(throw: Throw) -> bool:
    """Four or more of one colour, or four different colours. A blank is no colour."""
    seen = [throw.count(colour) for colour in COLOURS]
    return max(seen) >= 4 or min(seen) >= 1


def read_throw(typed: object, rods: int, faces: int) -> Throw:
    """A throw from colour names or their first letters, in any order and any case."""
    text = " ".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed)
    shown = []
    for word in re.findall(r"[^\s,;/]+", text.lower()):
        if word in _FACES:
            shown.append(word)
        elif set(word) <= set(_LETTERS):
            shown += [_LETTERS[letter] for letter in word]
        else:
            blank = ", and blank or x for a blank face" if faces > len(COLOURS) else ""
            raise ValueError(
                f"{quote(word)} is not on a rod. Use red, blue, green, yellow or r, b, g, y{blank}."
            )
    if len(shown) != rods:
        example = " ".join(itertools.islice(itertools.cycle(COLOURS), rods))
        raise ValueError(f"This throw has {count(rods, 'rod')}, not {len(shown)}. For example: {example}.")
    if BLANK in shown and faces == len(COLOURS):
        raise ValueError("These rods have no blank face.")
    return Throw(sorted(shown, key=_FACES.index))
