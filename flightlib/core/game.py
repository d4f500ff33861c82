"""The game protocol, and the defaults for its optional members."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, Protocol

from .words import quote, suggestion

CHANCE: Final = -1
"""The actor of a throw or a deal."""

State = Any
Step = Any

_MEMBERS = ("players", "start", "actor", "actions", "chances", "apply", "winners")


class Game(Protocol):
    """Any object with these seven members is a game. docs/own-game.md lists the optional ones."""

    @property
    def players(self) -> int:
        """The number of seats."""

    def start(self) -> State:
        """The state before any deal or throw."""

    def actor(self, state: State) -> int | None:
        """A seat, `CHANCE`, or None once the game is over."""

    def actions(self, state: State) -> Sequence[Step]:
        """The acting seat's legal actions, in a stable order."""

    def chances(self, state: State) -> Mapping[Step, int]:
        """Each outcome with its positive integer weight, in a stable order."""

    def apply(self, state: State, step: Step) -> State:
        """The state after an action or an outcome."""

    def winners(self, state: State) -> Sequence[int]:
        """The winning seats; empty for a draw."""


def require_game(game: Any) -> None:
    """Refuse anything that is not a game, saying what it lacks."""
    if isinstance(game, type):
        raise ValueError(f"{game.__name__} is a class. Make a game from it: {game.__name__}().")
    if missing := [name for name in _MEMBERS if not hasattr(game, name)]:
        raise ValueError(f"{type(game).__name__} is not a game: it has no {', '.join(missing)}.")


def hides(game: Game) -> bool:
    """Whether the seats know different things."""
    return hasattr(game, "view")


def view(game: Any, state: State, seat: int | None) -> State:
    """What a seat may know. Seat None is an onlooker."""
    return game.view(state, seat) if hasattr(game, "view") else state


def describe(game: Any, state: State, step: Step, seat: int | None) -> str:
    """A step in words that the seat may read."""
    return str(game.describe(state, step, seat) if hasattr(game, "describe") else step)


def measures(game: Any, state: State) -> Mapping[str, float]:
    """The named numbers of a finished game."""
    return game.measures(state) if hasattr(game, "measures") else {}


def turn(game: Any, state: State) -> int | None:
    """The seat that acts or throws next; None where chance belongs to nobody or the game is over."""
    actor: int | None = game.actor(state)
    if actor != CHANCE:
        return actor
    return game.thrower(state) if hasattr(game, "thrower") else None


def dealt(game: Any, state: State) -> bool:
    """Whether the next step is a deal, for which nobody presses a button."""
    return game.actor(state) == CHANCE and hasattr(game, "dealt") and bool(game.dealt(state))


def passing(game: Any, state: State) -> Step:
    """The action that lets an out-of-turn chance go by, if this is one; else None."""
    return game.passing(state) if hasattr(game, "passing") else None


def private(game: Any, state: State) -> bool:
    """Whether the decision at hand needs secrets, which others at the same screen must not see."""
    return bool(game.private(state)) if hasattr(game, "private") else hides(game)


def opening(game: Any, position: str) -> State:
    """The start, or one of the game's prepared positions."""
    if position == "":
        return game.start()
    known = game.positions() if hasattr(game, "positions") else {}
    if not isinstance(position, str) or position not in known:
        raise ValueError(f"There is no position {quote(position)}. {suggestion(position, known)}")
    return known[position](game)


def find(step: Step, offered: Iterable[Step]) -> list[Step]:
    """The offered step that has the same text as `step` or equals it, in a list that is empty if none."""
    options, text = list(offered), str(step)
    return ([o for o in options if str(o) == text] or [o for o in options if o == step])[:1]
