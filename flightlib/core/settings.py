"""Rule fields that carry their own label, range and source.

Validation, sliders, saves and the tables in the docs are all made from these.
"""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar, cast

from .files import read_bytes
from .words import listing, quote, switch, whole

T = TypeVar("T")
Source = Literal["rulebook", "assumed", ""]


@dataclass(frozen=True)
class FileKind:
    """How a value that lives in a file, such as a map, is read and stored."""

    type: type
    limit: int
    parse: Callable[[bytes, str], Any]
    to_data: Callable[[Any], Any]
    from_data: Callable[[Any], Any]


@dataclass(frozen=True)
class Setting:
    """One field: a whole number in a span, one of some choices, a file, or else a switch."""

    default: Any
    label: str
    source: Source = ""
    note: str = ""
    span: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()
    file: FileKind | None = None
    minor: bool = False
    """Whether the table keeps its slider under "More rules"."""
    by_players: tuple[tuple[int, Any], ...] = ()
    """Numbers of players for which the standard value is not `default`. The field then defaults to None."""

    def standard(self, rules: Any) -> Any:
        """The standard value under these rules."""
        return dict(self.by_players).get(rules.players, self.default) if self.by_players else self.default

    def checked(self, name: str, value: Any) -> Any:
        """The value in its plain form, or a ValueError that names the field and what it accepts."""
        if self.span:
            return whole(name, value, *self.span)
        if self.choices:
            if value not in self.choices:
                raise ValueError(
                    f"{name} must be {listing(map(repr, self.choices), 'or')}, not {quote(value)}."
                )
            return value
        if not self.file:
            return switch(name, value)
        if isinstance(value, str | PathLike):
            return self.file.parse(read_bytes(value, self.file.limit), Path(value).name)
        if not isinstance(value, self.file.type):
            kind = self.file.type.__name__
            raise ValueError(f"{name} must be a {kind} or the path of a TOML file, not {quote(value)}.")
        return value


def setting(default: T, label: str, source: Source = "", note: str = "", **accepts: Any) -> T:
    """A dataclass field that is a `Setting`."""
    about = Setting(default, label, source, note, **accepts)
    return dataclasses.field(
        default=cast(T, None) if about.by_players else default, metadata={"setting": about}
    )


def settings(rules: Any) -> dict[str, Setting]:
    """The settings of any game, by field name."""
    fields = dataclasses.fields(rules) if dataclasses.is_dataclass(rules) else ()
    return {field.name: field.metadata["setting"] for field in fields if "setting" in field.metadata}


def changes(rules: Any) -> str:
    """The values that differ from their defaults, in words."""
    return ", ".join(
        f"{about.label.lower()} {shown(getattr(rules, name))}"
        for name, about in settings(rules).items()
        if getattr(rules, name) != about.standard(rules)
    )


def revised(rules: T, **values: Any) -> T:
    """The rules with these values. One that was standard for the number of players stays standard."""
    following = [
        n
        for n, about in settings(rules).items()
        if about.by_players and getattr(rules, n) == about.standard(rules)
    ]
    return cast(T, dataclasses.replace(cast(Any, rules), **dict.fromkeys(following) | values))


def shown(value: object) -> str:
    """A setting's value in words."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class Settings:
    """Base of a frozen dataclass whose `setting` fields check themselves."""

    def __post_init__(self) -> None:
        for name, about in settings(self).items():
            value = getattr(self, name)
            value = about.standard(self) if value is None and about.by_players else value
            object.__setattr__(self, name, about.checked(name, value))


class Rulebook(Settings):
    """Base of the package's own games, which a saved game can name."""

    shipped: ClassVar[dict[str, type["Rulebook"]]] = {}
    rules_version: ClassVar[int] = 1

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            Rulebook.shipped[name] = cls
