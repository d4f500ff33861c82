"""Checks on a game that someone is writing, with each mistake put in a beginner's words."""

import copy
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import cast

from . import returns
from .game import CHANCE, Game, State, Step, hides, hook, require_game
from .match import MAX_STEPS, Match, from_bytes, take, to_bytes
from .text import count, quote
from .validate import whole

_TRIED_PER_STATE = 12


@dataclass(frozen=True)
class Report:
    """What `check` found. It is true if there is no `problem`."""

    games: int
    problem: str = ""

    def __bool__(self) -> bool:
        return not self.problem

    def __repr__(self) -> str:
        return self.problem or f"No mistake found in {count(self.games, 'random game')}."


def check(game: Game, games: int = 30, seed: int = 0) -> Report:
    """Play random games, and report the first way in which the game breaks the protocol.

    Args:
        game: The game to check.
        games: How many games to play.
        seed: Chooses the random moves.

    >>> from flightlib import plucky_pilots
    >>> check(plucky_pilots.Rules(), games=2)
    No mistake found in 2 random games.
    """
    games = whole("games", games, 1)
    rng = Random(whole("seed", seed, 0))
    played = 0
    try:
        require_game(game)
        checker = _Checker(game, rng)
        while played < games:
            steps = checker.play()
            played += 1
        checker.save(steps)
    except ValueError as mistake:
        return Report(played, str(mistake))
    return Report(games)


class _Watched:
    """A game whose methods must neither fail nor change the state that they are given."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.players = game.players
        self._latest: tuple[object, object] = (None, None)
        """The state last asked about, and a copy of it. Most questions are about the same one."""

    def __getattr__(self, name: str) -> Callable[..., object]:
        return lambda *arguments: self._call(name, *arguments)

    def _call(self, name: str, *arguments: object) -> object:
        if arguments and arguments[0] is not self._latest[0]:
            self._latest = arguments[0], _copy_of(arguments[0])
        before = (self._latest[1],) if arguments else ()

        def call() -> str:
            return f"{name}({', '.join(quote(argument, 100) for argument in (*before, *arguments[1:]))})"

        try:
            result = getattr(self._game, name)(*arguments)
        except Exception as error:
            message = f"{call()} stopped with {type(error).__name__}: {error}"
            line = traceback.extract_tb(error.__traceback__)[-1]
            if line.line and line.filename != __file__:
                message += f", on line {line.lineno}: {line.line}"
            if hint := returns.missing_decorator(error):
                message += f". {hint}"
            raise ValueError(message) from None
        if before != arguments[:1]:
            raise ValueError(
                f"{call()} changed the state that it was given. Undo needs the old state, "
                "so leave it as it is and build a new one."
            )
        return result


class _Checker:
    """Plays a game at random. Each mistake that it finds is a ValueError."""

    def __init__(self, game: Game, rng: Random) -> None:
        self._game = game
        self._watched = cast(Game, _Watched(game))
        self._rng = rng
        self._checked: set[State] = set()
        if hides(game) and not hook(game, "describe"):
            raise ValueError(
                "Your game has a view, so it hides something. Give it describe(state, step, seat) too, "
                "or the log will show every secret card."
            )

    def play(self) -> list[Step]:
        state = self._watched.start()
        _check_state("start", state, self._watched.start())
        steps: list[Step] = []
        while (actor := returns.actor(self._watched, state)) is not None:
            if len(steps) == MAX_STEPS:
                raise ValueError(
                    f"A game of random moves had not ended after {MAX_STEPS:,} steps, in the state "
                    f"{quote(state, 100)}. Check that actor() returns None at the end, "
                    "and that the end can be reached."
                )
            options = self._options(state, actor)
            total = sum(options.values())
            (step,) = self._rng.choices(list(options), [weight / total for weight in options.values()])
            if state not in self._checked:
                self._checked.add(state)
                self._try_some(state, list(options))
            steps.append(step)
            state = returns.after(self._watched, state, step)
        returns.winners(self._watched, state)
        return steps

    def save(self, steps: list[Step]) -> None:
        match = Match(self._game, 0, auto_chance=False)
        try:
            for step in steps:
                take(match, step)
            reopened = from_bytes(to_bytes(match), "it", self._game)
        except ValueError as error:
            raise ValueError(f"A saved game does not open again. {error}") from None
        if reopened.state != match.state:
            raise ValueError("A saved game opens in a different state. Keep all that changes in the state.")

    def _try_some(self, state: State, steps: list[Step]) -> None:
        for step in self._rng.sample(steps, min(len(steps), _TRIED_PER_STATE)):
            once = returns.after(self._watched, state, step)
            _check_state("apply", once, self._watched.apply(state, step))

    def _options(self, state: State, actor: int) -> Mapping[Step, int]:
        """The steps on offer, with the weights by which one is picked."""
        options = self._outcomes(state) if actor == CHANCE else dict.fromkeys(self._actions(state, actor), 1)
        texts = {str(step) for step in options}
        if len(texts) < len(options):
            raise ValueError(
                f"Two steps look the same as text, among {sorted(texts)}. Give each its own name."
            )
        return options

    def _actions(self, state: State, seat: int) -> Sequence[Step]:
        actions = self._watched.actions(state)
        if not actions:
            raise ValueError(
                f"Seat {seat} must act in the state {quote(state, 100)}, but actions() offers nothing. "
                'Offer "pass", or let actor() name someone else.'
            )
        if isinstance(actions, str) or not isinstance(actions, Sequence):
            raise ValueError(
                f'actions() returned {quote(actions)}. It must return a list, such as ["roll", "hold"].'
            )
        try:
            repeated = len(set(actions)) < len(actions)
        except TypeError:
            raise ValueError(
                f"An action in {quote(actions)} cannot be hashed. Use text, numbers or tuples."
            ) from None
        if repeated:
            raise ValueError(f"actions() offers the same action twice in {quote(actions, 100)}.")
        return actions

    def _outcomes(self, state: State) -> Mapping[Step, int]:
        possible = returns.weights(self._watched, state)
        listed = self._watched.chances(state)
        if isinstance(listed, Mapping):
            for outcome in listed:
                if outcome not in possible:
                    raise ValueError(
                        f"chances() gives {quote(outcome)} the weight 0, so it cannot happen. Leave it out."
                    )
        return possible


def _check_state(method: str, state: State, again: State) -> None:
    """`state` and `again` are what a method gave when it was asked the same thing twice."""
    try:
        hash(state)
    except TypeError:
        raise ValueError(
            f"{method}() returned the state {quote(state, 100)}, which cannot be hashed: it is or holds "
            "something that can change, such as a list or a dict. "
            "Use tuples, a NamedTuple or a frozen dataclass."
        ) from None
    if state != again:
        _copy_of(state)  # states that never compare equal have a message of their own
        raise ValueError(
            f"{method}() gave two different answers to the same question. Do not use random numbers or keep "
            "scores on self: let actor() return CHANCE, and list the outcomes in chances()."
        )


def _copy_of(state: State) -> State:
    copied = copy.deepcopy(state)
    if copied != state:
        raise ValueError(
            "A copy of your state is not equal to it, so positions cannot be compared. "
            "Make the state a tuple or a NamedTuple, or put @dataclass(frozen=True) above its class."
        )
    return copied
