"""Exact odds for Chinese Flight, as floats from linear algebra.

All but `capture_risk` are about one plane for each player, always taking its farthest landing.
"""

from fractions import Fraction

import numpy as np

from ...core.stats.distribution import Distribution
from ...core.validate import switch, whole
from ..rules import Rules
from ..rules.play import State
from ..rules.track import AIRPORT, DIE, HOME, on_ring, seen_by
from .risk import risks
from .solo import PLACES, Matrix, chain_of, until_left

_TAIL = 1e-15


def launch_chance(rules: Rules, throws: int = 1) -> Fraction:
    """The chance of a launch within this many throws."""
    return 1 - Fraction(rules.launch_from - 1, len(DIE)) ** whole("throws", throws, 0, 10_000)


def launch_wait(rules: Rules) -> Distribution:
    """The number of throws up to and including the launch. A tail of under 1e-15 is left off."""
    launch, waiting = float(launch_chance(rules)), 1.0
    chances: dict[int, float] = {}
    while waiting > _TAIL:
        chances[len(chances) + 1] = waiting * launch
        waiting *= 1 - launch
    return Distribution(chances)


def transition_matrix(rules: Rules) -> Matrix:
    """The chance that one throw takes a plane from row to column. Index `progress + 1`; home stays home."""
    return np.vstack([chain_of(rules).throw, _at(HOME)])


def position_after(rules: Rules, throws: int, progress: int = AIRPORT) -> Distribution:
    """The plane's progress after this many throws."""
    steps = np.linalg.matrix_power(transition_matrix(rules), whole("throws", throws, 0, 10**6))
    return Distribution(dict(zip(PLACES, (_at(progress) @ steps).tolist(), strict=True)))


def expected_throws(rules: Rules, progress: int = AIRPORT) -> float:
    """The expected number of throws until the plane is home."""
    return float(_visits(chain_of(rules).throw, progress).sum())


def expected_turns(rules: Rules, progress: int = AIRPORT) -> float:
    """The expected number of turns until the plane is home."""
    return float(_visits(chain_of(rules).turn, progress).sum())


def turns_to_home(rules: Rules, progress: int = AIRPORT) -> Distribution:
    """The number of turns until the plane is home. A tail of under 1e-15 is left off."""
    turn, where = chain_of(rules).turn, _at(progress)
    chances = [float(where[-1])]
    while where[:-1].sum() > _TAIL:
        where = where[:-1] @ turn
        # Rounding in the matrix inverse can leave an impossible result a hair either side of zero.
        chances.append(float(where[-1]) if where[-1] > _TAIL**2 else 0.0)
    return Distribution(dict(enumerate(chances)))


def landings(rules: Rules, stopovers: bool = True) -> dict[int, float]:
    """How often one trip lands on each progress, on average.

    With `stopovers=False`, a square from which the plane at once jumps or takes the shortcut does not count.
    """
    chain, counted = chain_of(rules), slice(None) if switch("stopovers", stopovers) else slice(-1, None)
    throws_from = _visits(chain.throw, AIRPORT).tolist()
    counts = dict.fromkeys(PLACES[1:], 0.0)
    for hop in chain.hops:
        for stop in hop.stops[counted]:
            counts[stop] += max(0.0, throws_from[hop.start + 1]) / len(DIE)
    return counts


def duel(rules: Rules) -> float:
    """The chance that the first of two players wins, with one plane each and captures included."""
    from scipy.sparse import coo_array, eye_array
    from scipy.sparse.linalg import spsolve

    # One unknown for each pair of places: the chance of the player who is about to throw.
    size = len(PLACES) - 1
    theirs, wins = np.arange(size), np.zeros((size, size))
    met = np.array([seen_by(0, 2, p) if on_ring(p) and rules.captures else AIRPORT for p in PLACES[:-1]])
    rows, columns, signs = [], [], []
    for hop in chain_of(rules).hops:
        start, end = hop.start + 1, hop.end + 1
        if hop.ends_turn:
            wins[start] += 1 / len(DIE)
        if hop.end != HOME:
            left = theirs
            for stop in filter(on_ring, hop.stops):
                left = np.where(met == stop, AIRPORT + 1, left)
            # When the turn passes, the chance is 1 minus the rival's from the mirrored pair.
            rows.append(start * size + theirs)
            columns.append(left * size + end if hop.ends_turn else end * size + left)
            signs.append(-1 if hop.ends_turn else 1)
    entries = np.repeat(signs, size) / len(DIE), (np.concatenate(rows), np.concatenate(columns))
    system = eye_array(size**2) - coo_array(entries, shape=(size**2, size**2))
    return float(spsolve(system.tocsc(), wins.ravel())[0])


def capture_risk(rules: Rules, state: State, seat: int) -> dict[int, float]:
    """The chance that each of a seat's planes on the ring is captured before its next turn, by progress.

    Every opponent is assumed to hunt this seat's planes, as docs/chinese-flight.md sets out. Extra throws
    count, and so do opponents who capture or block each other.
    For the seat whose turn it is, the planes are taken to stay where they stand.
    """
    return dict(risks(rules, state, whole("seat", seat, 0, rules.players - 1)))


def _at(progress: int) -> Matrix:
    """Certainly at this progress."""
    return np.asarray(np.eye(len(PLACES))[whole("progress", progress, AIRPORT, HOME) + 1])


def _visits(steps: Matrix, progress: int) -> Matrix:
    return _at(progress)[:-1] @ until_left(steps)
