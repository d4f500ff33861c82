"""Checks on a game that someone is writing, with each mistake put in a beginner's words."""

import copy
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from .game import CHANCE, State, Step, hides, hook, require_game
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


class _MistakeError(Exception):
    pass


def check(game: Any, games: int = 30, seed: int = 0) -> Report:
    """Play random games, and report the first way in which the game breaks the protocol."""
    games, rng, played = whole("games", games, 1), Random(whole("seed", seed, 0)), 0
    try:
        require_game(game)
        whole("players", game.players, 1)
    except ValueError as error:
        return Report(0, str(error))
    try:
        checker = _Checker(game, rng)
        for played in range(games):  # noqa: B007
            steps = checker.play()
        checker.save(steps)
    except _MistakeError as mistake:
        return Report(played, str(mistake))
    return Report(games)


class _Checker:
    def __init__(self, game: Any, rng: Random) -> None:
        self._game, self._rng = game, rng
        self._checked: set[State] = set()
        if hides(game) and not hook(game, "describe"):
            raise _MistakeError(
                "Your game has a view, so it hides something. Give it describe(state, step, seat) too, "
                "or the log will show every secret card."
            )

    def play(self) -> list[Step]:
        state = self._state_from("start")
        steps: list[Step] = []
        while (actor := self._actor(state)) is not None:
            if len(steps) == MAX_STEPS:
                raise _MistakeError(
                    f"A game of random moves had not ended after {MAX_STEPS:,} steps, in the state "
                    f"{quote(state, 100)}. Check that actor() returns None "
                    "at the end, and that the end can be reached."
                )
            options = (
                self._outcomes(state) if actor == CHANCE else dict.fromkeys(self._actions(state, actor), 1)
            )
            if len(texts := {str(step) for step in options}) < len(options):
                raise _MistakeError(
                    f"Two steps look the same as text, among {sorted(texts)}. Give each its own name."
                )
            steps += self._rng.choices(list(options), list(options.values()))
            if state not in self._checked:
                self._checked.add(state)
                for step in self._rng.sample(list(options), min(len(options), _TRIED_PER_STATE)):
                    self._state_from("apply", state, step)
            state = self._call("apply", state, steps[-1])
        winners = self._call("winners", state)
        if not isinstance(winners, Sequence | set | frozenset) or any(
            seat not in self._seats for seat in winners
        ):
            raise _MistakeError(
                f"winners() returned {quote(winners)}. It must return a list of seats, which count from 0: "
                "[0] if the first player has won, or [] for a draw."
            )
        return steps

    def save(self, steps: list[Step]) -> None:
        match = Match(self._game, 0, auto_chance=False)
        try:
            for step in steps:
                take(match, step)
            same = from_bytes(to_bytes(match), "it", self._game).state == match.state
        except ValueError as error:
            raise _MistakeError(f"A saved game does not open again. {error}") from None
        if not same:
            raise _MistakeError(
                "A saved game opens in a different state. Keep all that changes in the state."
            )

    @property
    def _seats(self) -> range:
        return range(self._game.players)

    def _call(self, name: str, *arguments: Any) -> Any:
        """One of the game's methods, which must neither fail nor change the state."""
        before = copy.deepcopy(arguments[:1])
        call = f"{name}({', '.join(quote(argument, 100) for argument in (*before, *arguments[1:]))})"
        try:
            result = getattr(self._game, name)(*arguments)
        except Exception as error:
            line = traceback.extract_tb(error.__traceback__)[-1]
            where = f", on line {line.lineno}: {line.line}" if line.line and line.filename != __file__ else ""
            raise _MistakeError(f"{call} stopped with {type(error).__name__}: {error}{where}") from None
        if before != arguments[:1]:
            raise _MistakeError(
                f"{call} changed the state that it was given. Undo needs the old state, "
                "so leave it as it is and build a new one."
            )
        return result

    def _state_from(self, name: str, *arguments: Any) -> State:
        state, again = (self._call(name, *arguments) for _ in range(2))
        if state is None and name == "apply":
            raise _MistakeError(
                f"apply() returned nothing for the step {quote(arguments[1])}. Is a return missing?"
            )
        try:
            hash(state)
        except TypeError:
            raise _MistakeError(
                f"{name}() returned the state {quote(state, 100)}, "
                "which cannot be hashed: it is or holds something "
                "that can change, such as a list or a dict. Use tuples, a NamedTuple or a frozen dataclass."
            ) from None
        if state != copy.deepcopy(state):
            raise _MistakeError(
                "A copy of your state is not equal to it, so positions cannot be compared. "
                "Make the state a tuple, a NamedTuple or a frozen dataclass."
            )
        if state != again:
            raise _MistakeError(
                f"{name}() gave two different answers to the same question. "
                "Do not use random numbers or keep "
                "scores on self: let actor() return CHANCE, and list the outcomes in chances()."
            )
        return state

    def _actor(self, state: State) -> int | None:
        actor = self._call("actor", state)
        if actor is not None and (not hasattr(actor, "__index__") or actor not in (CHANCE, *self._seats)):
            raise _MistakeError(
                f"actor() returned {quote(actor)} in the state {quote(state, 100)}. "
                "It must return a seat from 0 to "
                f"{self._seats[-1]}, CHANCE, or None once the game is over."
            )
        return actor if actor is None else int(actor)

    def _actions(self, state: State, seat: int) -> Sequence[Step]:
        actions = self._call("actions", state)
        if not actions:
            raise _MistakeError(
                f"Seat {seat} must act in the state {quote(state, 100)}, but actions() offers nothing. "
                'Offer "pass", or let actor() name someone else.'
            )
        if isinstance(actions, str) or not isinstance(actions, Sequence):
            raise _MistakeError(
                f'actions() returned {quote(actions)}. It must return a list, such as ["roll", "hold"].'
            )
        try:
            repeated = len(set(actions)) < len(actions)
        except TypeError:
            raise _MistakeError(
                f"An action in {quote(actions)} cannot be hashed. Use text, numbers or tuples."
            ) from None
        if repeated:
            raise _MistakeError(f"actions() offers the same action twice in {quote(actions, 100)}.")
        return actions

    def _outcomes(self, state: State) -> Mapping[Step, int]:
        outcomes = self._call("chances", state)
        if not isinstance(outcomes, Mapping) or not outcomes:
            raise _MistakeError(
                f"chances() returned {quote(outcomes)}. It must return a dict of outcomes and their weights, "
                'such as {"heads": 1, "tails": 1}.'
            )
        for outcome, weight in outcomes.items():
            if not hasattr(weight, "__index__") or weight < 1:
                raise _MistakeError(
                    f"chances() gives {quote(outcome)} the weight {quote(weight)}, "
                    "which is no positive integer. Count "
                    "the ways instead: 1 and 5 for chances of 1/6 and 5/6. Leave out what cannot happen."
                )
        return outcomes
