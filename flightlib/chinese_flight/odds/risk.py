"""The chance that a plane is captured before its owner's next turn."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ..rules import Move, Rules
from ..rules.play import State
from ..rules.track import AIRPORT, DIE, HOME, on_ring, seen_by
from .solo import PLACES, for_a_lone_plane

ASSUMPTION = "rivals capture whenever they can, and use sixes to line up a capture."
_NEGLIGIBLE = 1e-12


def hunt(rules: Rules, state: State, owner: int) -> Move:
    """The move of a pilot who is after the owner's planes.

    It captures the most advanced one that it can. Failing that, if it throws again, it leaves one of its
    planes best placed to capture. Failing that, it lands farthest.
    """
    moves = rules.actions(state)
    if len(moves) == 1:
        return moves[0]
    fleet, theirs, threat = state.planes[state.pilot], state.planes[owner], reach(rules)
    prey = {
        seen_by(rules.colour(state.pilot), rules.colour(owner), progress): progress
        for progress in theirs
        if on_ring(progress) and not rules.is_pair(theirs, progress)
    }

    def merit(move: Move) -> tuple[float, ...]:
        caught = max([prey.get(stop, 0) for stop in move.stops if on_ring(stop)], default=0)
        aim = 0.0
        if rules.throws_again(state.die, move.start):
            places = {move.end, *(p for p in fleet if p != move.start or fleet.count(p) > move.planes)}
            aim = max([threat[start + 1][target] for start in places for target in prey], default=0)
        return caught, round(aim, 12), move.end, move.planes, move.start

    return max(moves, key=merit)


@lru_cache(maxsize=64)
def risks(rules: Rules, state: State, owner: int) -> Mapping[int, float]:
    """The risk to each of the owner's planes on the ring, by following every run of the opponents' throws."""
    exposed = {progress: 0.0 for progress in state.planes[owner] if on_ring(progress)}
    if not rules.captures or all(rules.is_pair(state.planes[owner], progress) for progress in exposed):
        return exposed
    if state.pilot == owner and rules.actor(state) is not None:
        state = State(state.planes, (owner + 1) % rules.players)
    boards = {state: 1.0}
    for _ in range((owner - state.pilot) % rules.players):
        boards = _after_turn(rules, boards, owner)
    for board, chance in boards.items():
        for progress in exposed:
            exposed[progress] += chance * (progress not in board.planes[owner])
    return exposed


def _after_turn(rules: Rules, boards: dict[State, float], owner: int) -> dict[State, float]:
    """Each board that can follow once the pilot's turn is over, with its chance."""
    done: defaultdict[State, float] = defaultdict(float)
    while boards:
        going: defaultdict[State, float] = defaultdict(float)
        for board, chance in boards.items():
            if rules.actor(board) is None:
                done[board] += chance
                continue
            throws = [board] if board.die else (rules.apply(board, die) for die in DIE)
            share = chance if board.die else chance / len(DIE)
            for after in throws:
                after = rules.apply(after, hunt(rules, after, owner)) if after.die else after
                if after.pilot != board.pilot:
                    done[_without_lone_planes(rules, after, board.pilot)] += share
                elif share > _NEGLIGIBLE:
                    going[after] += share
        boards = going
    return done


def _without_lone_planes(rules: Rules, state: State, seat: int) -> State:
    """A seat that has had its turn matters only through its pairs. Forgetting the rest merges most boards."""
    fleet = state.planes[seat]
    pairs = [progress for progress in fleet if rules.is_pair(fleet, progress)]
    kept = (AIRPORT,) * (len(fleet) - len(pairs)) + tuple(pairs)
    return State((*state.planes[:seat], kept, *state.planes[seat + 1 :]), state.pilot)


@for_a_lone_plane
def reach(rules: Rules) -> list[list[float]]:
    """At [progress + 1][square], the chance that a lone plane can land on that square within one turn."""
    table = np.zeros((len(PLACES), HOME + 1))
    for start in reversed(PLACES[:-1]):
        for die in DIE:
            best = np.zeros(HOME + 1)
            for stops in rules.flights(start, die):
                if rules.throws_again(die, start):
                    best = np.maximum(best, table[stops[-1] + 1])
                best[[stop for stop in stops if on_ring(stop)]] = 1
            table[start + 1] += best / len(DIE)
    return list(table.tolist())
