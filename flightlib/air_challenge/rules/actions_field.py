"""One name with two meanings: `rules.actions` is the number of actions in a turn, and `rules.actions(state)`
lists the legal ones, as it does in every game.

The class has an ordinary method `actions`, which a subclass overrides in the ordinary way. Each instance
hides that method behind its number, and the number passes a call on to the method.
"""

from collections.abc import Callable
from operator import attrgetter
from types import MethodType
from typing import Any

from .airport import State


class _CallableNumber(int):
    method: Callable[[State], Any]

    __call__ = property(attrgetter("method"))  # quicker than a method that only calls another

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        """A copy or a pickle is a plain number, so it never answers for the rules that it came from."""
        return int, (int(self),)


def join_number_and_method(rules: object) -> None:
    """Make the field `actions` of these rules call the method of that name."""
    number = _CallableNumber(vars(rules)["actions"])
    # A subclass that only changes the field's default holds a number where the method would be.
    members = [vars(kind).get("actions") for kind in type(rules).__mro__]
    number.method = MethodType(next(member for member in members if callable(member)), rules)
    vars(rules)["actions"] = number
