"""This lesson's answers, against calculations that do not use the library."""

import itertools
import math
from fractions import Fraction

from icepool import Die, d6
from scipy import stats

from flightlib import (
    new_boats,
    sweep,
)
from flightlib.classroom.course import UNITS
from flightlib.new_boats.odds import experiments

from .checks import check_answers, check_trial

UNIT = UNITS["new_boats"]


def least(good):
    return next(n for n in itertools.count(1) if good(n))


def spread(*dice):
    return math.sqrt(sum(dice).variance())


def either_side(size):
    return Die([-size, size])


def gain(top, fee):
    return Die(range(top + 1)) - fee


ORACLES = {
    "pay_unseen": lambda top, fee: gain(top, fee).mean(),
    "peek": lambda top, fee: gain(top, fee).clip(0, None).mean(),
    "information": lambda top, fee: -gain(top, fee).clip(None, 0).mean(),
    "narrower": lambda games, times: least(lambda n: Fraction(1, n) <= Fraction(1, games) / times / times),
    "unpaired": lambda first, second: spread(either_side(first), -either_side(second)),
    "some_miss": lambda intervals: stats.binom.sf(0, intervals, 0.05),
    "pairs_needed": lambda spread, difference: least(
        lambda n: difference * math.sqrt(n) >= 2.8 * spread - 1e-9
    ),
}


def test_every_exercise_is_right_in_every_variant():
    check_answers(UNIT, ORACLES)


def test_the_trial_with_real_dice():
    check_trial(UNIT.trial, (d6 + 1 > d6).probability(True))


def test_what_the_solutions_say_of_simulations():
    fees = sweep(new_boats.Rules(), {"fee": [0, 6], "rounds": [3, 7]}, 40, 1, bots="aims for Boat 3")
    short, long, dear_short, dear_long = (row["lead"] for row in fees.rows)
    assert long.low - dear_long.high > short.high - dear_short.low
    pairs = experiments.two_boats(new_boats.Rules(), 2, 3, 4, 1)
    while pairs.games < 100:
        pairs.play()
    assert 70 < experiments.games_needed(pairs.result().gaps("first", "paired"), 2) < 140
