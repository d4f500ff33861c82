"""This lesson's answers, against calculations that do not use the library."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from icepool import Die, d6
from scipy import stats

from flightlib import (
    new_boats,
    sweep,
)
from flightlib.classroom import syllabus
from flightlib.classroom.course import UNITS
from flightlib.new_boats.charts import rankings
from flightlib.new_boats.odds import trials
from flightlib.ui import Sliders

from ...helpers import ROOT, repeated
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
    pairs = trials.Scores(repeated(trials.two_boats(new_boats.Rules(), 2, 3, 4, 1), 100))
    assert 70 < trials.games_needed(pairs.gaps("first", "paired"), 2) < 140


def assert_says(*phrases):
    lesson = syllabus.named("new_boats").notebook.read_text("utf-8").replace("\\\\", "\\")
    assert [phrase for phrase in phrases if phrase not in lesson] == []


def shaded_area(trace):
    return np.trapezoid(trace.y, trace.x)


def test_the_predictions_exact_answers():
    assert UNIT.predictions["peek"].answer() == -gain(7, 2).clip(None, 0).mean()
    cards = Die(list(new_boats.odds.card_values(new_boats.Rules()).values()))
    assert (cards.min_outcome(), cards.max_outcome(), round(cards.mean())) == (0, 12, 5)
    worth = {fee: (cards - fee).clip(0, None).mean() - max(0, cards.mean() - fee) for fee in range(13)}
    assert UNIT.predictions["fee"].answer() == str(max(worth, key=worth.get)) == "5"
    assert "worth most at a fee of 5" in new_boats.charts.peek_value(new_boats.Rules()).layout.meta["reading"]


def test_the_lessons_numbers():
    assert_says(
        f"$s = {np.std([1, 1, 1, 5], ddof=1):.0f}$",
        f"{stats.norm.ppf(0.975):.2f} for a very large sample, and {stats.t.ppf(0.975, 24):.2f} for",
        f"\\approx {10 / math.sqrt(20):.1f}$ points",
        f"\\approx {spread(either_side(10), -either_side(10)):.0f}$",
        f"{stats.norm.sf(1.5):.1%} beyond 1.5 on each side",
        f"the p-value is about {2 * stats.norm.sf(1.5):.0%}",
        f"another {stats.norm.ppf(0.8):.2f} standard errors",
        f"up to {least(lambda n: stats.norm.sf(1.96 - 4 * math.sqrt(n) / 8) >= 0.8)} pairs",
    )


def test_twenty_games_give_three_rankings_and_scores_spread_by_ten():
    tallies = repeated(trials.groups(new_boats.Rules(), 4, 1), 20)
    sets = np.transpose([trials.Scores(tallies).of(plan) for plan in tallies])
    means = np.mean(sets, axis=0).reshape(3, 4)
    assert len({tuple(np.argsort(group)) for group in means}) == 3
    assert np.ptp(means.mean(axis=0)) < 4.5
    assert 9 < np.std(sets) < 11.5
    assert abs(np.corrcoef(np.transpose(sets))[np.triu_indices(12, 1)].mean()) < 0.1
    drawn = [trace.y for trace in rankings(new_boats.Rules(), [tallies]).data[:4]]
    assert np.transpose(drawn) == pytest.approx(means)


def test_boat_one_is_clearly_best_from_round_one():
    rules = new_boats.Rules()
    plans = {boat: trials.plan(rules, new_boats.bots.aims_for(boat, 1), 3) for boat in trials.BOATS}
    scores = trials.Scores(repeated(plans, 250))
    assert all(scores.gain(1, other).low > 0 for other in (2, 3, 4))


@pytest.mark.parametrize(("lead", "deviation", "pairs"), [(1.5, 8, 64), (-3, 7, 30), (0, 5, 10), (9, 2, 100)])
def test_the_shaded_tails_are_the_p_value(lead, deviation, pairs):
    figure = new_boats.charts.p_value(lead, deviation, pairs)
    expected = 2 * stats.norm.sf(abs(lead), 0, deviation / math.sqrt(pairs))
    assert shaded_area(figure.data[1]) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("given", "named"), [((1, 0, 9), "spread"), ((1, 2, 1), "pairs"), ((math.nan, 2, 9), "lead")]
)
def test_a_p_value_needs_a_real_sample(given, named):
    with pytest.raises(ValueError, match=named):
        new_boats.charts.p_value(*given)


@pytest.mark.parametrize(("difference", "pairs"), [(0, 64), (2, 64), (2, 126), (4, 32)])
def test_power_is_near_the_share_of_t_tests_that_reject(difference, pairs):
    samples = np.random.default_rng(1).normal(difference, 8, (4000, pairs))
    rejected = np.mean(stats.ttest_1samp(samples, 0, axis=1).pvalue < 0.05)
    assert trials.power(8, difference, pairs) == pytest.approx(rejected, abs=0.035)


def test_pairing_narrows_the_differences_and_the_shaded_bell_is_the_power():
    sliders = Sliders(new_boats.Rules())
    dots = new_boats.panels.same_luck(sliders).figure.data[1]
    deviation = np.std(np.subtract(dots.y, dots.x), ddof=1)
    assert deviation < 0.7 * math.hypot(np.std(dots.x), np.std(dots.y))
    statistic = stats.norm(2 * math.sqrt(20) / deviation)
    shaded = new_boats.panels.power(sliders).figure.data[2]
    assert shaded_area(shaded) == pytest.approx(statistic.sf(1.96) + statistic.cdf(-1.96), abs=1e-3)


def test_the_plans_numbers():
    plan = (ROOT / "docs/plans/08-new-boats.md").read_text("utf-8")
    assert f"{2 * stats.t.sf(1.5, 63):.1%} for {2 * stats.norm.sf(1.5):.1%}" in plan
    assert f"a p-value of about {2 * stats.norm.sf(2.5):.0%}" in plan
