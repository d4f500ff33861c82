"""Bots for Chinese Flight."""

from collections.abc import Sequence
from random import Random

from ..core.bots import Bot, random
from .odds.risk import reach
from .odds.solo import chain_of, for_a_lone_plane, until_left
from .rules import Move, Rules
from .rules.play import State
from .rules.track import AIRPORT, HOME, on_ring, seen_by

__all__ = ["careful", "farthest", "random"]

TIE = 1e-9
"""Merits this close are equal, so that rounding, which differs between machines, decides no move."""


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    return [careful, farthest]


def farthest(rules: Rules, view: State, actions: Sequence[Move], rng: Random) -> Move:
    """The move that ends farthest along, with as many planes as it can."""
    return max(actions, key=lambda move: (move.end, move.planes))


def careful(rules: Rules, view: State, actions: Sequence[Move], rng: Random) -> Move:
    """Weighs the throws that a move saves, those that it costs its rivals, and the risk of being captured."""
    if len(actions) == 1:
        return actions[0]
    worth, threat = tables(rules)
    fleet, mine = view.planes[view.pilot], rules.colour(view.pilot)
    hunters = [
        (seat, rules.colour(seat), dict.fromkeys(planes))
        for seat, planes in enumerate(view.planes)
        if seat != view.pilot
    ]

    def held(progress: int, planes: int, gone: Sequence[tuple[int, int]] = ()) -> float:
        """What these planes on one square are worth, less what is likely to be lost there."""
        safe = 1.0
        if rules.captures and on_ring(progress) and planes and not (rules.pairs and planes > 1):
            for seat, colour, places in hunters:
                target = seen_by(colour, mine, progress)
                for start in places:
                    safe *= 1 - threat[(AIRPORT if (seat, start) in gone else start) + 1][target]
        return planes * worth[progress + 1] * safe

    def merit(move: Move) -> float:
        if move.end == move.start:
            return 0
        caught = rules.victims(view, move)
        leaving, joining = fleet.count(move.start), fleet.count(move.end)
        before = held(move.start, leaving) + held(move.end, joining)
        after = held(move.start, leaving - move.planes, caught) + held(
            move.end, joining + move.planes, caught
        )
        return after - before + sum(worth[progress + 1] for _, progress in caught) / len(hunters)

    merits = [merit(move) for move in actions]
    return next(move for move, value in zip(actions, merits, strict=True) if value >= max(merits) - TIE)


@for_a_lone_plane
def tables(rules: Rules) -> tuple[list[float], list[list[float]]]:
    """By progress + 1: the throws that a plane has behind it, and the squares that it threatens."""
    to_go = [*until_left(chain_of(rules).throw).sum(axis=1).tolist(), 0.0]
    return [to_go[AIRPORT + 1] - to_go[progress + 1] for progress in range(AIRPORT, HOME + 1)], reach(rules)
