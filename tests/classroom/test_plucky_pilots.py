"""This lesson's answers, against calculations that do not use the library."""

import itertools

import numpy as np
from icepool import d

from flightlib import (
    Match,
    plucky_pilots,
    sweep,
)
from flightlib.classroom.course import UNITS

from ..helpers import ROOT
from .checks import check_answers, check_trial, check_worked_from_parts, rises

UNIT = UNITS["plucky_pilots"]


def hit(rods, routes=1, faces=4):
    return (rods @ (d(faces) <= routes) > 0).probability(True)


def least(good):
    return next(n for n in itertools.count(1) if good(n))


ORACLES = {
    "crash": lambda rods, routes: 1 - hit(rods, routes),
    "match": lambda rods, faces: hit(rods, 1, faces),
    "expected_gold": lambda coins, rods: (coins * (rods @ (d(4) == 1) > 0)).mean(),
    "rods_needed": lambda target: least(lambda n: 100 * hit(n) >= target),
    "charm": lambda: np.mean([len(set(t)) in (1, 4) for t in itertools.product("rbgy", repeat=4)]),
    "two_islands": lambda rods, near, far: max(hit(rods) * near, hit(rods) ** 2 * far),
}


def test_every_exercise_is_right_in_every_variant():
    check_answers(UNIT, ORACLES)


def test_the_trial_with_real_dice():
    check_trial(UNIT.trial, hit(4, 1, 6))


WORKED_FROM_PARTS = {
    "match": lambda rods, faces: 1 - round(1 - 1 / faces, 3) ** rods,
}


def test_an_answer_worked_from_three_digit_parts_is_right_in_every_variant():
    check_worked_from_parts(UNIT, WORKED_FROM_PARTS)


def test_what_the_solutions_say_of_simulations():
    assert rises(sweep(plucky_pilots.Rules(players=3), {"gold_to_win": [90, 10]}, 6000, 1), "win 0")


def test_what_the_guide_says_of_the_positions():
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    rules = plucky_pilots.Rules()
    for state in (Match(rules, position=name).state for name in ("far behind on Storm", "level on Storm")):
        stop, fly = (plucky_pilots.odds.win_chance(rules, rules.apply(state, a)) for a in ("stop", "fly"))
        assert f"from {stop:.1%} to {fly:.1%}" in guide
