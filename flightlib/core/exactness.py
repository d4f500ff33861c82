"""Keeping exact figures honest when a subclass has changed a rule: they follow the change, or refuse."""

import dataclasses
from collections.abc import Collection

from .catalogue import record_of
from .game import Game
from .text import listing

_NO_EFFECT_ON_PLAY = {
    "bots",
    "describe",
    "measure_bounds",
    "measures",
    "positions",
    "read_throw",
    "refusal",
    "rules_version",
}


class NotExact(ValueError):
    """An exact figure was worked out for rules that a subclass has changed."""


def changed_rules(rules: Game) -> list[str]:
    """The members that a subclass of one of the package's games has replaced, where that can change play.

    A new default for a field is no such change, because the figures read the field.
    """
    record = record_of(rules)
    if record is None:
        return []
    fields = {field.name for field in dataclasses.fields(record.rules)}
    changed = set()
    for kind in type(rules).__mro__:
        if kind in record.rules.__mro__:
            continue
        for name, value in vars(kind).items():
            if name.startswith("__") or name in _NO_EFFECT_ON_PLAY or not hasattr(record.rules, name):
                continue
            if name not in fields or callable(value):
                changed.add(name)
    return sorted(changed)


def require_standard(rules: Game, figure: str, follows: Collection[str] = ()) -> None:
    """Raise `NotExact` if the rules change anything but the members that this figure follows."""
    unknown = [name for name in changed_rules(rules) if name not in follows]
    if unknown:
        raise NotExact(
            f"There is no exact figure for {figure}, because {type(rules).__name__} changes "
            f"{listing(unknown)}. Estimate it with simulate()."
        )
