"""This lesson's answers, against calculations that do not use the library."""

import icepool
import pytest
from icepool import d6
from scipy import stats

from flightlib import (
    Experiment,
    Match,
    chinese_flight,
    sweep,
)
from flightlib.classroom.course import UNITS

from ...helpers import ROOT
from .checks import check_answers, check_trial, check_worked_from_parts, rises

UNIT = UNITS["chinese_flight"]


ORACLES = {
    "no_six": lambda throws: stats.binom.pmf(0, throws, 1 / 6),
    "next_throw": lambda waited: stats.geom.pmf(waited + 1, 1 / 6) / stats.geom.sf(waited, 1 / 6),
    "still_to_wait": lambda waited: stats.geom(1 / 6).expect(lb=waited + 1, conditional=True) - waited,
    "first_six": lambda throw: stats.geom.pmf(throw, 1 / 6),
    "throws_needed": lambda target: stats.geom.ppf(target / 100, 1 / 6),
    "nearly_home": lambda squares: sum((n @ d6).probability("<", squares) for n in range(squares)),
    "exact_finish": lambda: icepool.mean_time_to_absorb(lambda at, die: at - die * (die <= at), 3, d6),
}


def test_every_exercise_is_right_in_every_variant():
    check_answers(UNIT, ORACLES)


def test_the_trial_with_real_dice():
    check_trial(UNIT.trial, (3 @ (d6 == 6) > 0).probability(True))


WORKED_FROM_PARTS = {
    "no_six": lambda throws: 0.833**throws,
    "first_six": lambda throw: 0.833 ** (throw - 1) * 0.167,
    "nearly_home": lambda squares: 1.17 ** (squares - 1),
}


def test_an_answer_worked_from_three_digit_parts_is_right_in_every_variant():
    check_worked_from_parts(UNIT, WORKED_FROM_PARTS)


def test_the_model_solutions():
    launched_by, squares_flown, hunter = (exercise.model for exercise in UNIT.code)
    for k, p in (1, 0.5), (3, 1 / 6), (10, 0.1):
        assert launched_by(k, p) == pytest.approx(stats.geom.cdf(k, p))
    exploded = d6.explode(depth=1)
    assert dict(Experiment(squares_flown).distribution()) == {n: exploded.probability(n) for n in exploded}
    rules = chinese_flight.Rules(players=2, planes=2)
    for green, move in (34, "5 to 8"), (35, "40 to 43"):  # Green's 34 is Red's 8
        view = rules.position([[5, 40], [green]], die=3)
        assert str(hunter(rules, view, rules.actions(view), None)) == move


def test_what_the_solutions_say_of_simulations():
    race = sweep(chinese_flight.Rules(), {"planes": [4, 1]}, 30_000, 1)
    assert rises(race, "win 0") and 240 < race.rows[0]["turns"].low < race.rows[0]["turns"].high < 280
    assert UNIT.predictions["length"].answer() == pytest.approx(race.rows[0]["turns"].value, abs=5)


def test_the_right_choices_are_right():
    odds, Rules = chinese_flight.odds, chinese_flight.Rules
    assert stats.geom.pmf(11, 1 / 6) / stats.geom.sf(10, 1 / 6) == pytest.approx(1 / 6)
    assert odds.position_after(Rules(), 10)[-1] > odds.position_after(Rules(), 10)[56]
    assert odds.expected_turns(Rules(launch_from=5)) < odds.expected_turns(Rules(launch_from=1, jumps=False))
    for guess in UNIT.predictions.values():
        if guess.choices:
            assert guess.answer() in guess.choices and guess.answer().lower() in guess.outcome().lower()


def test_what_the_guide_says_of_the_positions():
    guide, race = (ROOT / "docs/plans/03-chinese-flight.md").read_text("utf-8"), chinese_flight.Rules()
    for name in race.positions():
        match = Match(race, 1, position=name)
        for move in match.actions:
            risk = max(chinese_flight.odds.capture_risk(race, race.apply(match.state, move), 0).values())
            assert f" {risk:.0%}" in guide
