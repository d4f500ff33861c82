"""Bots for Chinese Flight, and what the coach needs to know."""

import itertools
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ..analysis.coach.coaching import RaceCoaching
from ..core.bots import Bot, random
from ..core.exactness import NotExact, recast
from .odds.chain import ON_THE_WAY, chain_of, until_left
from .odds.risk import Reach, reach, target
from .odds.solo import PLACES
from .rules import Move, Rules, State
from .rules.track import AIRPORT

__all__ = ["careful", "farthest", "random"]
__dir__ = __all__.copy  # Tab lists only these

TIE = 1e-9
"""Merits this close are equal, so that rounding, which differs between machines, decides no move."""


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
    (worth, threat), hunts = _guide(rules)
    fleet = view.planes[view.pilot]
    places = [dict.fromkeys(planes) for planes in view.planes]

    def safety(progress: int, gone: Sequence[tuple[int, int]] = ()) -> float:
        """The chance that no rival hits this square, once the planes in `gone` are back at the airport."""
        safe = 1.0
        for seat, square in hunts[view.pilot][progress + 1]:
            for place in places[seat]:
                start = AIRPORT if gone and (seat, place) in gone else place
                safe *= 1 - threat[start + 1][square]
        return safe

    def held(progress: int, planes: int, safe: float) -> float:
        """What these planes on one square are worth, less what is likely to be lost there."""
        if planes == 0 or safe == 1 or rules.is_pair([progress] * planes, progress):
            return planes * worth[progress + 1]
        return planes * worth[progress + 1] * safe

    def merit(move: Move) -> float:
        start, end = move.start, move.end
        if end == start:
            return 0
        leaving, joining = fleet.count(start), fleet.count(end)
        here, there = safety(start), safety(end)
        before = held(start, leaving, here) + held(end, joining, there)
        harm = 0.0
        if caught := rules.victims(view, move):
            harm = sum(worth[progress + 1] for _, progress in caught) / (rules.players - 1)
            here, there = safety(start, caught), safety(end, caught)
        after = held(start, leaving - move.planes, here) + held(end, joining + move.planes, there)
        return after - before + harm

    merits = [merit(move) for move in moves]
    good_enough = max(merits) - TIE
    return next(move for move, value in zip(moves, merits, strict=True) if value >= good_enough)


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


Hunts = list[list[list[tuple[int, int]]]]
"""By a plane's owner and progress + 1: each rival that can capture it, with the target that it must hit."""


def hunts_of(rules: Rules) -> Hunts:
    hunts: Hunts = [[[] for _ in PLACES] for _ in range(rules.players)]
    if rules.captures:
        for owner, hunter in itertools.permutations(range(rules.players), 2):
            for progress in PLACES:
                square = target(rules, hunter, owner, progress)
                if square is not None:
                    hunts[owner][progress + 1].append((hunter, square))
    return hunts


@lru_cache(maxsize=64)
def _guide(rules: Rules) -> tuple[Tables, Hunts]:
    try:
        return tables(rules), hunts_of(rules)
    except NotExact:
        return tables(recast(rules, Rules)), hunts_of(rules)


class ChineseFlightCoaching(RaceCoaching[Rules, State, Move]):
    """A seat's score is the squares that its planes have covered between them."""

    unit = "squares"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        rivals = rules.players - 1  # a game takes about this many times as long as one for two
        self.bot_games = 600 // rivals
        self.compiled_bot_games = 200_000 // rivals

    def scores(self, state: State) -> list[int]:
        return [sum(fleet) for fleet in state.planes]
