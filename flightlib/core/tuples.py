"""Making and copying NamedTuples quickly, which a card game does many times in every step."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat
from typing import Any, TypeVar

Kind = TypeVar("Kind", bound=type[tuple[Any, ...]])
Named = TypeVar("Named", bound=tuple[Any, ...])

_METHOD = """
def _replace(_self, /, {parameters}):
    {old}, = _self
    return _new(_type(_self), ({values},))
"""


def quick_replace(kind: Kind) -> Kind:
    """A decorator for a NamedTuple, whose `_replace` then does the same in less than half the time.

    The standard method loops over the fields. This one is written out for them, as a dataclass's `__init__`
    is. No field's name can begin with an underscore, so none can clash with the names used here.
    """
    fields: tuple[str, ...] = kind._fields  # type: ignore[attr-defined]
    text = _METHOD.format(
        parameters=", ".join(f"{name}=_SAME" for name in fields),
        old=", ".join(f"_old_{name}" for name in fields),
        values=", ".join(f"_old_{name} if {name} is _SAME else {name}" for name in fields),
    )
    names: dict[str, Any] = {"_SAME": object(), "_new": tuple.__new__, "_type": type}
    exec(text, names)
    kind._replace = names["_replace"]  # type: ignore[attr-defined]
    return kind


def maker(kind: type[Named]) -> Callable[[tuple[Any, ...]], Named]:
    """A function that makes a NamedTuple from a row of all its values, in half the usual time."""
    return partial(tuple.__new__, kind)


def make_all(kind: type[Named], rows: Iterable[tuple[Any, ...]]) -> list[Named]:
    """A NamedTuple from each row, which must have a value for every field."""
    return list(map(tuple.__new__, repeat(kind), rows))
