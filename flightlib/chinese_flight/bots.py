"""Bots for Chinese Flight."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ..core.bots import Bot, random
from ..core.exactness import NotExact
from ..core.subclasses import recast
from .odds.chain import ON_THE_WAY, chain_of, until_left
from .odds.risk import Reach, reach, target
from .rules import Move, Rules, State
from .rules.track import AIRPORT

__all__ = ["careful", "farthest", "random"]

TIE = 1e-9
"""Merits this close are equal, so that rounding, which differs between machines, decides no move."""


def __dir__() -> list[str]:
    return __all__


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    return [careful, farthest]


def farthest(rules: Rules, view: State, actions: Sequence[Move], rng: Random) -> Move:
    """The move that ends farthest along, with as many planes as it can.

    Args:
        rules: The rules in play.
        view: The position.
        actions: The legal moves, one of which is returned.
        rng: Not used: the choice is always the same.
    """
    return max(_moves(actions), key=lambda move: (move.end, move.planes), default=actions[0])


def careful(rules: Rules, view: State, actions: Sequence[Move], rng: Random) -> Move:
    """Weighs the throws that a move saves, those that it costs its rivals, and the risk of being captured.

    Under a subclass that has no exact odds, it takes those weights from the standard game.

    Args:
        rules: The rules in play.
        view: The position.
        actions: The legal moves, one of which is returned.
        rng: Not used: the choice is always the same.
    """
    moves = _moves(actions)
    if len(moves) < 2:
        return moves[0] if moves else actions[0]
    worth, threat = _guide(rules)
    fleet = view.planes[view.pilot]
    rivals = [seat for seat in range(rules.players) if seat != view.pilot]

    def held(progress: int, planes: int, gone: Sequence[tuple[int, int]] = ()) -> float:
        """What these planes on one square are worth, less what is likely to be lost there."""
        if planes == 0 or not rules.captures or rules.is_pair([progress] * planes, progress):
            return planes * worth[progress + 1]
        safe = 1.0
        for seat in rivals:
            square = target(rules, seat, view.pilot, progress)
            if square is None:
                continue
            for place in dict.fromkeys(view.planes[seat]):
                start = AIRPORT if (seat, place) in gone else place
                safe *= 1 - threat[start + 1][square]
        return planes * worth[progress + 1] * safe

    def merit(move: Move) -> float:
        if move.end == move.start:
            return 0
        caught = rules.victims(view, move)
        leaving = fleet.count(move.start)
        joining = fleet.count(move.end)
        before = held(move.start, leaving) + held(move.end, joining)
        after = held(move.start, leaving - move.planes, caught) + held(
            move.end, joining + move.planes, caught
        )
        return after - before + sum(worth[progress + 1] for _, progress in caught) / len(rivals)

    merits = [merit(move) for move in moves]
    return next(move for move, value in zip(moves, merits, strict=True) if value >= max(merits) - TIE)


def _moves(actions: Sequence[Move]) -> list[Move]:
    """A subclass may offer other actions as well, which these bots take only when there is no move."""
    return [action for action in actions if isinstance(action, Move)]


class Tables(NamedTuple):
    """What `careful` knows of a plane, by progress + 1."""

    worth: tuple[float, ...]
    """The throws that it has behind it."""
    threat: Reach
    """Its chance of hitting each target in one turn."""


@lru_cache(maxsize=64)
def tables(rules: Rules) -> Tables:
    to_go = until_left(chain_of(rules).throw).sum(axis=1)[:ON_THE_WAY].tolist()
    whole_trip = to_go[AIRPORT + 1]
    worth = [whole_trip - throws for throws in to_go]
    return Tables((*worth, whole_trip), reach(rules)[0])


@lru_cache(maxsize=64)
def _guide(rules: Rules) -> Tables:
    try:
        return tables(rules)
    except NotExact:
        return tables(recast(rules, Rules))
