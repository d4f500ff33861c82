"""The package's own games. Each registers one `Record`, and the rest of the package looks it up here."""

import dataclasses
import pkgutil
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from .bots import Bot, random
from .display import Displayable
from .game import Game, RulesT, StateT, Step
from .settings import Settings, help_on_fields
from .text import quote, suggestion

T = TypeVar("T")
Positions = Mapping[str, Callable[[RulesT], StateT]]
"""Prepared positions by name, each as a function from the rules to a state."""


@dataclass(frozen=True)
class Record(Generic[RulesT, StateT]):
    """All that a game gives to the rest of the package.

    `look` and `kernel` come `on_demand`, so that the drawing libraries and numba load only when wanted.
    """

    number: int
    """The game's place in the course and in class codes, from 1. It never changes."""
    name: str
    """The name of its folder, which saves and commands use too."""
    title: str
    rules: type[RulesT]
    bots: Callable[[RulesT], Sequence[Bot[RulesT]]]
    """The bots on offer under some rules, the sensible one first."""
    positions: Positions[RulesT, StateT]
    look: Callable[[], Any]
    """Gives the `ui.table.look.Look` that draws the game."""
    kernel: Callable[[RulesT, Sequence[Bot]], Any] | None = None
    """Gives the compiled `Kernel` for some rules and bots."""
    coaching: Callable[[RulesT], Any] | None = None
    """Gives the `coach.coaching.Coaching` for some rules."""
    apply_offered: Callable[[RulesT, StateT, Step], StateT] | None = None
    """`apply` without its check that the step is possible, for a simulation that has chosen among those."""
    renamed: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The rule fields that older files hold under another name, each with its name today."""


_records: dict[str, Record] = {}


def on_demand(place: str) -> Callable[..., Any]:
    """The function or class at "package.module:name". Its module is not imported until it is called."""
    return lambda *arguments: pkgutil.resolve_name(place)(*arguments)


def register(record: Record) -> None:
    """Enter a game, and add its fields to the help that a notebook shows for its rules."""
    for other in _records.values():
        if other.number == record.number and other.name != record.name:
            raise ValueError(f"{record.title} cannot be game {record.number}, which is {other.title}.")
    record.rules.__doc__ = help_on_fields(record.rules)
    _records[record.name] = record


def games() -> dict[str, Record]:
    """Every game by name, in the order of their numbers."""
    return {record.name: record for record in sorted(_records.values(), key=lambda record: record.number)}


def named(text: str) -> Record:
    """The game of this name, however its words were joined."""
    name = "_".join(text.lower().replace("-", " ").split())
    if name not in _records:
        raise ValueError(f"There is no game {quote(text)}. {suggestion(name, games())}")
    return _records[name]


def record_of(game: Game | type) -> Record | None:
    """The record of the game that these rules are, or are a subclass of."""
    kind = game if isinstance(game, type) else type(game)
    for record in _records.values():
        if issubclass(kind, record.rules):
            return record
    return None


def is_shipped(game: Game | type) -> bool:
    """Whether these are the package's own rules. A subclass is not, since it may have changed any rule."""
    kind = game if isinstance(game, type) else type(game)
    return any(kind is record.rules for record in _records.values())


def game_name(game: Game | type) -> str:
    """The name under which a game is saved. Any game but the package's own goes by the name of its class."""
    kind = game if isinstance(game, type) else type(game)
    record = record_of(kind)
    return record.name if record and record.rules is kind else kind.__name__


def title_of(game: object) -> str:
    """What to call a game on screen."""
    record = record_of(type(game))
    return record.title if record else type(game).__name__


def is_built_in(game: Game, bot: Bot) -> bool:
    """Whether the bot is `random` or one of the game's own, such as `stop_at` with any number of coins."""
    if bot is random:
        return True
    record = record_of(game)
    if record is None:
        return False
    for own in record.bots(game):
        same_family = dataclasses.is_dataclass(own) and type(bot) is type(own)
        if bot is own or same_family:
            return True
    return False


def with_current_names(kind: type, stored: Mapping[str, T]) -> dict[str, T]:
    """What a file holds for each rule field, under the names that the fields have today."""
    record = record_of(kind)
    renamed = record.renamed if record else {}
    if twice := [old for old, new in renamed.items() if old in stored and new in stored]:
        raise ValueError(f"it gives one rule twice, as {twice[0]!r} and as {renamed[twice[0]]!r}.")
    return {renamed.get(name, name): value for name, value in stored.items()}


def newer_fields(kind: type, stored: Collection[str]) -> list[str]:
    """The fields that were added after a file with these was written. They take their defaults.

    New fields go last, in a game and again in a subclass of it. A gap anywhere else is damage.
    """
    record = record_of(kind)
    shipped = [field.name for field in dataclasses.fields(record.rules)] if record else []
    own = [field.name for field in dataclasses.fields(kind) if field.name not in shipped]
    newer = []
    for names in (shipped, own):
        while names and names[-1] not in stored:
            newer.append(names.pop())
    return newer


class Rulebook(Settings, Displayable):
    """Base of the package's own rules. It takes their bots and positions from the game's record."""

    rules_version: ClassVar[int] = 1

    def bots(self) -> Sequence[Bot]:
        """The game's bots, the sensible one first."""
        record = record_of(type(self))
        return record.bots(self) if record else []

    def positions(self) -> Positions:
        """The prepared positions by name, each as a function from the rules to a state."""
        record = record_of(type(self))
        return dict(record.positions) if record else {}
