"""What a game is: seven members that it must have, and some hooks that it may have."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Final, Protocol

from typing_extensions import TypeVar

from .text import quote, suggestion
from .validate import whole

CHANCE: Final = -1
"""The actor of a throw or a deal."""

RulesT = TypeVar("RulesT", default=Any)
StateT = TypeVar("StateT", default=Any)
ViewT = TypeVar("ViewT", default=Any)
ActionT = TypeVar("ActionT", default=Any)
ActionT_co = TypeVar("ActionT_co", default=Any, covariant=True)

# For code that holds the states and steps of whichever game it is given, and never looks inside them.
State = Any
Step = Any
"""An action, or an outcome of chance."""

_MEMBERS = ("players", "start", "actor", "actions", "chances", "apply", "winners")


class Game(Protocol[StateT, ActionT_co]):
    """Any object with these seven members is a game. docs/own-game.md lists the optional hooks."""

    @property
    def players(self) -> int:
        """The number of seats."""

    def start(self) -> StateT:
        """The state before any deal or throw."""

    def actor(self, state: StateT) -> int | None:
        """A seat, `CHANCE`, or None once the game is over."""

    def actions(self, state: StateT) -> Sequence[ActionT_co]:
        """The acting seat's legal actions, in a stable order."""

    def chances(self, state: StateT) -> Iterable[Step]:
        """A dict of each outcome with its weight or its chance; or a list of equally likely outcomes."""

    def apply(self, state: StateT, step: Step) -> StateT:
        """The state after an action or an outcome."""

    def winners(self, state: StateT) -> Sequence[int]:
        """The winning seats; empty for a draw."""


def hook(game: Game, name: str) -> Callable[..., Any] | None:
    """An optional method, if the game has it. A field that happens to share the name is not a hook.

    The functions below call the hook of their own name, and give the default where it is missing.
    """
    method = getattr(game, name, None)
    return method if callable(method) else None


def require_game(game: object) -> None:
    """Refuse anything that is not a game, saying what it lacks."""
    if isinstance(game, type):
        raise ValueError(f"{game.__name__} is a class. Make a game from it: {game.__name__}().")
    if missing := [name for name in _MEMBERS if not hasattr(game, name)]:
        raise ValueError(f"{type(game).__name__} is not a game: it has no {', '.join(missing)}.")
    for name in _MEMBERS[1:]:
        if not callable(member := getattr(game, name)):
            raise ValueError(f"{type(game).__name__}.{name} must be a method, not {quote(member)}.")
    for kind in type(game).__mro__:
        for name, value in vars(kind).items():
            if isinstance(value, dataclasses.Field):
                raise ValueError(
                    f"{kind.__name__} has the slider {name}, but is no dataclass. "
                    "Put @dataclass(frozen=True) above the class."
                )
    whole("players", getattr(game, "players", None), 1)


def hides(game: Game) -> bool:
    """Whether the seats know different things."""
    return hook(game, "view") is not None


def view(game: Game, state: State, seat: int | None) -> State:
    """What a seat may know, which by default is the whole state. Seat None is an onlooker."""
    own = hook(game, "view")
    return own(state, seat) if own else state


def imagine(game: Game, view: State, rng: Random) -> State:
    """A whole state that fits a view, with what is hidden drawn from `rng`. A game that hides must say."""
    if not hides(game):
        return view
    own = hook(game, "imagine")
    if own is None:
        raise ValueError(
            f"{type(game).__name__} hides information (it has a view), so the coach has to guess the rest. "
            "Give it a method imagine(self, view, rng) that returns a whole state to fit the view."
        )
    return own(view, rng)


def describe(game: Game[StateT], state: StateT, step: Step, seat: int | None) -> str:
    """A step in words that the seat may read. By default, its text."""
    own = hook(game, "describe")
    return str(own(state, step, seat) if own else step)


def measures(game: Game[StateT], state: StateT) -> Mapping[str, float]:
    """The named numbers of a finished game. By default there are none."""
    own = hook(game, "measures")
    return own(state) if own else {}


def measure_bounds(game: Game) -> Mapping[str, tuple[float, float]]:
    """The least and the most that each measure can be, if known. The interval of its mean stops there."""
    own = hook(game, "measure_bounds")
    return own() if own else {}


def turn(game: Game[StateT], state: StateT) -> int | None:
    """The seat that acts next, or is the `thrower`. None where chance is nobody's, or the game is over."""
    actor = game.actor(state)
    if actor != CHANCE:
        return actor
    thrower = hook(game, "thrower")
    return thrower(state) if thrower else None


def dealt(game: Game[StateT], state: StateT) -> bool:
    """Whether a chance step is a deal, for which nobody presses a button. By default none is."""
    own = hook(game, "dealt")
    return own is not None and game.actor(state) == CHANCE and bool(own(state))


def passing(game: Game, state: State) -> Step:
    """At an out-of-turn chance, the action that lets it go by; else None."""
    own = hook(game, "passing")
    return own(state) if own else None


def source(game: Game[StateT], state: StateT) -> str:
    """A name that gives this kind of chance step a run of luck of its own. By default all share one."""
    own = hook(game, "source")
    return str(own(state)) if own else ""


def private(game: Game[StateT], state: StateT) -> bool:
    """Whether the decision at hand needs secrets. By default each does, in a game that hides anything."""
    own = hook(game, "private")
    return bool(own(state)) if own else hides(game)


def refusal(game: Game[StateT], state: StateT, text: str) -> str:
    """Why the action with this text is not allowed. By default no reason is given."""
    own = hook(game, "refusal")
    return str(own(state, text) or "") if own else ""


def read_throw(game: Game, state: State, typed: object) -> Step:
    """An outcome from what a person typed, which by default is its own text."""
    own = hook(game, "read_throw")
    return own(state, typed) if own else typed


def positions(game: Game) -> Mapping[str, Callable[[Game], State]]:
    """Named starting points, each a function from the game to a state. By default there are none."""
    own = hook(game, "positions")
    return own() if own else {}


def opening(game: Game[StateT], position: str) -> StateT:
    """The start, or one of the game's prepared positions."""
    if position == "":
        return game.start()
    known = positions(game)
    if not isinstance(position, str) or position not in known:
        raise ValueError(f"There is no position {quote(position)}. {suggestion(position, known)}")
    state: StateT = known[position](game)
    return state


def find(step: object, offered: Iterable[ActionT]) -> list[ActionT]:
    """The offered step that has the same text as `step` or equals it, in a list that is empty if none."""
    options = list(offered)
    text = str(step)
    for option in options:
        if str(option) == text:
            return [option]
    for option in options:
        if option == step:
            return [option]
    return []
