"""Exact odds for Chinese Flight, as floats from linear algebra.

All but `capture_risk` are about one plane for each player, always taking its farthest landing.
Each follows a subclass that changes what a throw does, and raises `NotExact` for any other changed rule.
"""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...core.exactness import require_standard
from ...core.validate import switch, whole
from ...probability.distribution import Distribution
from ..rules import Rules, State
from ..rules.track import AIRPORT, HOME
from .chain import ON_THE_WAY, ONE_THROW, Chain, Matrix, chain_of, die_of, first_wins, stage, until_left
from .risk import risks
from .solo import PLACES

__all__ = [
    "capture_risk",
    "duel",
    "expected_throws",
    "expected_turns",
    "landings",
    "launch_chance",
    "launch_wait",
    "position_after",
    "transition_matrix",
    "turns_to_home",
]
__dir__ = __all__.copy  # Tab lists only these


_TAIL = 1e-15


def launch_chance(rules: Rules, throws: int = 1) -> Fraction:
    """The chance of a launch.

    Args:
        rules: The rules, which give the die and the faces that launch.
        throws: How many throws the launch may take.

    >>> launch_chance(Rules(), throws=2)
    Fraction(11, 36)
    """
    faces = die_of(rules, "a launch")
    miss = Fraction(sum(chance for die, chance in faces.items() if not rules.flights(AIRPORT, die)))
    return 1 - miss ** whole("throws", throws, 0, 10_000)


def launch_wait(rules: Rules) -> Distribution:
    """The number of throws up to and including the launch. A tail of under 1e-15 is left off.

    Args:
        rules: The rules, which give the die and the faces that launch.
    """
    launch = float(launch_chance(rules))
    if launch == 0:
        raise ValueError("No throw launches a plane, so the wait never ends.")
    waiting = 1.0
    chances: dict[int, float] = {}
    while waiting > _TAIL:
        chances[len(chances) + 1] = waiting * launch
        waiting *= 1 - launch
    return Distribution(chances)


def transition_matrix(rules: Rules) -> Matrix:
    """The chance that one throw takes a plane from row to column. Index `progress + 1`; home stays home.

    Args:
        rules: The rules, without `three_sixes`.
    """
    if rules.three_sixes:
        raise ValueError(
            "With three sixes on, a plane’s square alone is no Markov state: what a six does depends on the "
            "throws before it. So there is no matrix from square to square."
        )
    return _with_home(chain_of(rules))


def position_after(rules: Rules, throws: int, progress: int = AIRPORT) -> Distribution:
    """The plane's progress after some throws.

    Args:
        rules: The rules.
        throws: How many throws it makes. Once home, it stays there.
        progress: Where it begins, from -1 (the airport) to 56 (home).
    """
    chain = chain_of(rules)
    steps = np.linalg.matrix_power(_with_home(chain), whole("throws", throws, 0, 10**6))
    stages = _at(chain, progress) @ steps
    on_the_way = stages[:-1].reshape(-1, ON_THE_WAY).sum(axis=0)
    return Distribution(dict(zip(PLACES, [*on_the_way.tolist(), float(stages[-1])], strict=True)))


def expected_throws(rules: Rules, progress: int = AIRPORT) -> float:
    """The expected number of throws until the plane is home.

    Args:
        rules: The rules.
        progress: Where it begins, from -1 (the airport) to 56 (home).

    >>> round(expected_throws(Rules(three_sixes=True)), 2)
    19.13
    """
    chain = chain_of(rules)
    return float(_visits(chain, chain.throw, progress).sum())


def expected_turns(rules: Rules, progress: int = AIRPORT) -> float:
    """The expected number of turns until the plane is home.

    Args:
        rules: The rules.
        progress: Where it begins, from -1 (the airport) to 56 (home).
    """
    chain = chain_of(rules)
    return float(_visits(chain, chain.turn, progress).sum())


def turns_to_home(rules: Rules, progress: int = AIRPORT) -> Distribution:
    """The number of turns until the plane is home. A tail of under 1e-15 is left off.

    Args:
        rules: The rules.
        progress: Where it begins, from -1 (the airport) to 56 (home).
    """
    chain = chain_of(rules)
    turn = chain.turn
    where = _at(chain, progress)
    chances = [float(where[-1])]
    while where[:-1].sum() > _TAIL:
        where = where[:-1] @ turn
        # Rounding in the matrix inverse can leave an impossible result a hair either side of zero.
        chances.append(float(where[-1]) if where[-1] > _TAIL**2 else 0.0)
    return Distribution(dict(enumerate(chances)))


def landings(rules: Rules, stopovers: bool = True) -> dict[int, float]:
    """How often one trip lands on each progress, on average.

    Args:
        rules: The rules.
        stopovers: Whether to count a square from which the plane at once jumps or takes the shortcut.
    """
    stopovers = switch("stopovers", stopovers)
    chain = chain_of(rules)
    throws_from = _visits(chain, chain.throw, AIRPORT).tolist()
    counts = dict.fromkeys(PLACES[1:], 0.0)
    for hop in chain.hops:
        counted = hop.stops if stopovers else hop.stops[-1:]
        for stop in counted:
            if stop != AIRPORT:
                counts[stop] += max(0.0, throws_from[hop.start]) * hop.chance
    return counts


def duel(rules: Rules) -> float:
    """The chance that the first of two players wins, with one plane each and captures included.

    Args:
        rules: The rules, whose own numbers of players and planes are set aside.

    >>> round(duel(Rules()), 4)
    0.5244
    """
    require_standard(rules, "a duel", follows=ONE_THROW)
    return first_wins(replace(rules, players=2, planes=1))


def capture_risk(rules: Rules, state: State, seat: int) -> dict[int, float]:
    """The chance that each of a seat's planes is captured before its next turn, by progress.

    It covers the planes on the ring, and under `shortcut_captures` those that the shortcut crosses.
    Every opponent is assumed to hunt this seat's planes, as docs/chinese-flight.md sets out. Extra throws
    count, and so do opponents who capture or block each other.

    Args:
        rules: The rules.
        state: Any position, such as one from `rules.position`.
        seat: Whose planes. If it is that seat's turn, they are taken to stay where they stand.
    """
    return dict(risks(rules, state, whole("seat", seat, 0, rules.players - 1)))


def _at(chain: Chain, progress: int) -> Matrix:
    """Certainly at this progress, at the beginning of a turn."""
    where = np.zeros(len(chain.last) + 1)
    where[stage(whole("progress", progress, AIRPORT, HOME))] = 1
    return where


def _with_home(chain: Chain) -> Matrix:
    return np.vstack([chain.throw, _at(chain, HOME)])


def _visits(chain: Chain, steps: Matrix, progress: int) -> Matrix:
    return _at(chain, progress)[:-1] @ until_left(steps)
