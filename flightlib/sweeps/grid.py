"""The points of a sweep, checked before any game is played."""

import itertools
import math
from collections.abc import Iterable, Mapping
from typing import Any

from ..core.game import Game, require_game
from ..core.settings import revised, settings, shown
from ..core.text import quote, suggestion

MOST_POINTS = 1000
Point = tuple[Any, ...]
Over = dict[str, list[Any]]


def checked(rules: Game, over: Mapping[str, Iterable[Any]]) -> Over:
    """Each field with its values in their plain form."""
    require_game(rules)
    if not isinstance(over, Mapping) or not over:
        raise ValueError('over must name a rule and its values, such as {"players": [2, 3, 4]}.')
    known = {name: about for name, about in settings(rules).items() if not about.file}
    found = {}
    for name, values in over.items():
        if name not in known:
            raise ValueError(f"There is no rule {quote(name)} to sweep. {suggestion(name, known)}")
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(f"The values of {name} must be a list or a range, not {quote(values)}.")
        found[name] = list(itertools.islice(values, MOST_POINTS + 1))
        if not found[name]:
            raise ValueError(f"The range of {name} is empty. Give it at least one value.")
    if math.prod(map(len, found.values())) > MOST_POINTS:
        raise ValueError(f"This sweep has more than the limit of {MOST_POINTS:,} points.")
    for name, values in found.items():
        # A range that was made up for a slider does not bind a game of one's own: the game checks itself.
        plain = [value.item() if hasattr(value, "item") else value for value in values]
        found[name] = [known[name].checked(name, value) for value in plain] if known[name].source else plain
        if len(set(map(repr, plain))) < len(plain):
            raise ValueError(f"The values of {name} have a repeat: {quote(plain)}.")
    return found


def points(over: Over) -> list[Point]:
    return list(itertools.product(*over.values()))


def in_words(over: Over, point: Point) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} {shown(value)}" for name, value in zip(over, point, strict=True)
    )


def rules_at(rules: Game, over: Over, point: Point) -> Game:
    try:
        return revised(rules, **dict(zip(over, point, strict=True)))
    except ValueError as error:
        raise ValueError(f"At {in_words(over, point)}: {error}") from None
