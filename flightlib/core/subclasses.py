"""What exact figures and bots need in order to work with a subclass of one of the package's games."""

import dataclasses
from typing import Any, NoReturn, TypeVar, cast

from .exactness import NotExact

T = TypeVar("T")


class Glimpse:
    """A state of which only some fields may be read.

    A figure that knows just those fields hands a glimpse to a subclass's rule. If the rule answers, it
    depends on nothing else, and the figure can follow it. If it looks further, the figure is refused.
    """

    def __init__(self, refusal: str, **fields: object) -> None:
        self._refusal = refusal
        vars(self).update(fields)

    def __getattr__(self, name: str) -> NoReturn:
        self._refuse("the whole state" if name.startswith("__") else f"state.{name}")

    def __eq__(self, other: object) -> NoReturn:
        self._refuse("the whole state")

    def __hash__(self) -> NoReturn:
        self._refuse("the whole state")

    def _refuse(self, what: str) -> NoReturn:
        raise NotExact(f"{self._refusal} depends on {what}. Estimate it with simulate().")


def recast(rules: Any, kind: type[T], **values: object) -> T:
    """Rules of another class with the same values, except for those given.

    The values are not checked again, since a subclass may allow more than its base does.
    """
    twin = object.__new__(kind)
    fields = {field.name: getattr(rules, field.name) for field in dataclasses.fields(rules)}
    vars(twin).update(fields | values)
    return twin


def keeping_extras(before: T, after: T) -> T:
    """The state `after`, with any fields that a subclass added to the state `before`."""
    if type(before) is type(after):
        return after
    values = {field.name: getattr(after, field.name) for field in dataclasses.fields(cast(Any, after))}
    return cast(T, dataclasses.replace(cast(Any, before), **values))
