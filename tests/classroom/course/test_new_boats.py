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
from flightlib.core.text import percent
from flightlib.new_boats.charts import rankings
from flightlib.new_boats.odds import trials
from flightlib.ui import Sliders

from ...helpers import ROOT, cell_names, repeated
from .checks import asked, check_answers, check_trial, check_worked_from_parts

UNIT = UNITS["new_boats"]
NOTEBOOK = "08_new_boats.ipynb"


def least(good):
    return next(n for n in itertools.count(1) if good(n))


def spread(*dice):
    return math.sqrt(sum(dice).variance())


def either_side(size):
    return Die([-size, size])


def gain(top, fee):
    return Die(range(top + 1)) - fee


def sample(size, mean, deviation):
    """Values with just this mean and sample standard deviation."""
    return mean + deviation * stats.zscore(np.arange(size), ddof=1)


def upper_end(values):
    return stats.ttest_1samp(values, 0).confidence_interval().high


def exam_interval(wins, games):
    return stats.norm.interval(
        2 * stats.norm.cdf(1.96) - 1, wins / games, stats.sem(np.arange(games) < wins, ddof=0)
    )


def paired_test(pairs, lead, deviation):
    second = sample(pairs, 60, 10)[::-1]
    return stats.ttest_rel(second + sample(pairs, lead, deviation), second)


def t_power(deviation, difference, pairs):
    statistic = stats.nct(pairs - 1, difference * math.sqrt(pairs) / deviation)
    critical = stats.t.ppf(0.975, pairs - 1)
    return statistic.sf(critical) + statistic.cdf(-critical)


ORACLES = {
    "standard_error": lambda games, spread: stats.sem(sample(games, 58, spread)),
    "mean_interval": lambda pairs, lead, spread: upper_end(sample(pairs, lead, spread)),
    "proportion_interval": lambda wins, games: exam_interval(wins, games)[0],
    "paired_t": lambda pairs, score, spread: paired_test(pairs, score - 60, spread).statistic,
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


def three_digits(value):
    return float(f"{value:.3g}")


def lower_end_from_parts(wins, games):
    share = three_digits(wins / games)
    return share - 1.96 * three_digits(math.sqrt(share * (1 - share) / games))


WORKED_FROM_PARTS = {
    "mean_interval": lambda pairs, lead, spread: (
        lead + three_digits(stats.t.ppf(0.975, pairs - 1)) * three_digits(spread / math.sqrt(pairs))
    ),
    "proportion_interval": lower_end_from_parts,
    "paired_t": lambda pairs, score, spread: (score - 60) / three_digits(spread / math.sqrt(pairs)),
}


def test_an_answer_worked_from_three_digit_parts_is_right_in_every_variant():
    check_worked_from_parts(UNIT, WORKED_FROM_PARTS)


def test_the_exam_questions_meet_their_conditions_and_conclude_as_scipy_does():
    exercises = {exercise.key: exercise for exercise in UNIT.exercises}
    for numbers in exercises["proportion_interval"].variants:
        assert 10 <= numbers["wins"] <= numbers["games"] - 10
    for numbers in exercises["mean_interval"].variants:
        freedom = numbers["pairs"] - 1
        assert (
            f"{stats.t.ppf(0.975, freedom):.3f} for {freedom}" in asked("mean_interval", **numbers).question
        )
    for numbers in exercises["paired_t"].variants:
        test = paired_test(numbers["pairs"], numbers["score"] - 60, numbers["spread"])
        assert ("is convincing" in asked("paired_t", **numbers).working) == (test.pvalue < 0.05)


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
    five = [48, 58, 62, 62, 70]
    freedoms = [3, 4, 9, 15, 19, 35, 63, math.inf]
    mean = stats.ttest_1samp(sample(16, 61, 12), 0).confidence_interval()
    test = paired_test(64, 1.35, 7.2)
    lead = test.confidence_interval()
    wilson = stats.binomtest(60, 100).proportion_ci(method="wilson")
    assert_says(
        f"\\div 4}} = {stats.tstd(five):.0f}$",
        f"\\approx {stats.sem(five):.1f}$ points",
        " | ".join(f"{stats.t.ppf(0.975, freedom):.3f}" for freedom in freedoms),
        f"between {mean.low:.1f} and {mean.high:.1f} points",
        f"\\approx {10 / math.sqrt(20):.1f}$ points",
        f"\\approx {spread(either_side(10), -either_side(10)):.0f}$",
        f"= {test.statistic:.1f}$$",
        f"t distribution gives as {test.pvalue:.1%}",
        f"about −{-lead.low:.1f} to {lead.high:.1f} points",
        "between {:.1%} and {:.1%}".format(*exam_interval(60, 100)),
        f"would show {wilson.low:.1%} to {wilson.high:.1%}",
        f"another {stats.norm.ppf(0.8):.2f} standard errors",
        f"up to {least(lambda n: stats.norm.sf(1.96 - 4 * math.sqrt(n) / 8) >= 0.8)} pairs",
        f"really needs {least(lambda n: n > 1 and t_power(8, 4, n) >= 0.8)},",
    )


@pytest.mark.parametrize("size", [2, 4, 64])
def test_the_lessons_t_curve_is_scipys(size):
    figure = cell_names(NOTEBOOK, "def t_curve")["t_curve"](size)
    assert figure.data[0].y == pytest.approx(stats.t.pdf(figure.data[0].x, size - 1))
    assert f"{2 * stats.t.sf(1.96, size - 1):.1%} of the t curve" in figure.layout.title.text


def test_the_lesson_counts_the_samples_whose_interval_catches_the_mean():
    names = cell_names(NOTEBOOK, "def four_peeks")
    gains = sorted(max(0, worth - 2) for worth in new_boats.odds.card_values(new_boats.Rules()).values())
    assert names["gains"] == gains and gains.count(0) == 6
    samples = np.array(list(itertools.product(gains, repeat=4)))
    errors = abs(samples.mean(axis=1) - np.mean(gains))
    for name, critical in ("with_normal", 1.96), ("with_t", 3.182):
        assert float(names[name]) == pytest.approx(np.mean(errors <= critical * stats.sem(samples, axis=1)))
    assert names["with_normal"] < names["with_t"] < 0.95


def test_the_lessons_test_on_real_games_is_scipys():
    names = cell_names(NOTEBOOK, "def score")
    test = stats.ttest_1samp(names["differences"], 0)
    assert names["lead"] / names["standard_error"] == pytest.approx(test.statistic) and test.statistic > 3
    assert names["lead"] + names["margin"] == pytest.approx(test.confidence_interval().high, abs=1e-3)


def test_the_lessons_peek_is_the_librarys():
    names = cell_names(NOTEBOOK, "def top_card")
    assert names["peek"] - names["unseen"] == new_boats.odds.information_value(range(8))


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
    expected = paired_test(pairs, lead, deviation).pvalue
    assert figure.layout.meta["table"][1][-1] == percent(expected)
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
    assert trials.power(8, difference, pairs) == pytest.approx(rejected, abs=0.02)
    assert trials.power(8, difference, pairs) == pytest.approx(t_power(8, difference, pairs))


def test_pairing_narrows_the_differences_and_the_shaded_bell_is_the_power():
    sliders = Sliders(new_boats.Rules())
    dots = new_boats.panels.same_luck(sliders).figure.data[1]
    deviation = np.std(np.subtract(dots.y, dots.x), ddof=1)
    assert deviation < 0.7 * math.hypot(np.std(dots.x), np.std(dots.y))
    shaded = new_boats.panels.power(sliders).figure.data[2]
    assert shaded_area(shaded) == pytest.approx(t_power(deviation, 2, 20), abs=1e-3)


def test_the_plans_numbers():
    plan = (ROOT / "docs/plans/08-new-boats.md").read_text("utf-8")
    assert (
        f"significant from {least(lambda n: n > 1 and paired_test(n, 1.35, 7.2).pvalue < 0.05)} pairs" in plan
    )
    assert f"a p-value of {paired_test(64, 1.35, 7.2).pvalue:.1%}" in plan


def test_the_code_exercises_models():
    margin_of_error, t_statistic = UNIT.code
    for wins, games in margin_of_error.cases.values():
        assert margin_of_error.model(wins, games) == pytest.approx(np.ptp(exam_interval(wins, games)) / 2)
    for (differences,) in t_statistic.cases.values():
        assert t_statistic.model(differences) == pytest.approx(stats.ttest_1samp(differences, 0).statistic)
