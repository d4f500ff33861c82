"""This lesson's answers and its prose, against calculations that do not use the library."""

import itertools
import re

import numpy as np
import pytest
from scipy import stats

from flightlib import Estimate, Experiment
from flightlib.classroom.course import UNITS

from ...helpers import ROOT, assert_agrees, cell_names, printed, prose
from .checks import check_answers, check_worked_from_parts

UNIT = UNITS["loaded_die"]


def tail(sixes, throws, chance=1 / 6):
    return stats.binomtest(sixes, throws, chance, alternative="greater").pvalue


def accused_but_fair(loaded):
    joint = np.array([1000 - loaded, loaded]) * [0.05, 0.8]
    return joint[0] / joint.sum()


def two_tails(throws, level=0.05):
    """The counts in the critical region, and its chance."""
    counts, sixes = np.arange(throws + 1), stats.binom(throws, 1 / 6)
    region = counts[np.minimum(sixes.cdf(counts), sixes.sf(counts - 1)) <= level / 2]
    return region.tolist(), sixes.pmf(region).sum()


ORACLES = {
    "false_alarms": lambda dice, size: stats.binom.mean(dice, size / 100),
    "degrees_of_freedom": lambda faces, throws: np.linalg.matrix_rank(
        stats.multinomial.cov(throws, [1 / faces] * faces)
    ),
    "two_sixes": lambda throws: tail(2, throws),
    "where_to_accuse": lambda throws: stats.binom.isf(0.05, throws, 1 / 6) + 1,
    "missed_cheats": lambda dice, power: dice - stats.binom.mean(dice, power / 100),
    "chi_square_score": lambda sixes: stats.chisquare([20 - sixes, 12, 8, 9, 11, sixes]).statistic,
    "somebody_accuses": lambda students: stats.binom.sf(0, students, 0.05),
    "accused_but_fair": accused_but_fair,
    "two_tailed_p_value": lambda throws, sixes: 2 * stats.binom.cdf(sixes, throws, 1 / 6),
    "actual_level": lambda throws: two_tails(throws)[1],
}


@pytest.fixture(scope="module")
def fair_dice():
    """SciPy's test of 300,000 fair dice, each thrown 60 times."""
    return stats.chisquare(np.random.default_rng(1).multinomial(60, [1 / 6] * 6, 300_000), axis=1)


def share(flags):
    return Estimate.proportion(int(flags.sum()), len(flags))


def test_every_exercise_is_right_in_every_variant():
    check_answers(UNIT, ORACLES)
    check_worked_from_parts(
        UNIT,
        {
            "two_sixes": lambda throws: (
                1 - round((5 / 6) ** throws, 3) - round(throws / 6 * (5 / 6) ** (throws - 1), 3)
            ),
            "two_tailed_p_value": lambda throws, sixes: 2 * round(stats.binom.cdf(sixes, throws, 1 / 6), 4),
        },
    )


def test_the_predictions(fair_dice):
    answers = {key: guess.answer() for key, guess in UNIT.predictions.items()}
    assert answers["ten sixes"] == pytest.approx(tail(10, 30))
    assert answers["caught"] == pytest.approx(tail(10, 30, 1 / 3))
    assert_agrees(share((fair_dice.pvalue <= 0.05).reshape(-1, 30).any(axis=1)), answers["class"])
    said = float(re.search(r"([\d.]+)%", UNIT.predictions["uneven"].outcome())[1]) / 100
    assert_agrees(share(fair_dice.statistic > 6 - 1e-9), said)

    throws = np.arange(10, 301, 10)
    last_safe = stats.binom.isf(0.05, throws, 1 / 6)
    needed = throws[stats.binom.sf(last_safe, throws, 3 / 13) >= 0.8][0]
    assert f"at {needed} throws" in UNIT.predictions["mild"].outcome() and abs(needed - 250) <= 20
    sixes = np.random.default_rng(1).binomial(10, 1 / 6, (50_000, 30)).cumsum(axis=1)
    assert_agrees(share((sixes > last_safe).any(axis=1)), answers["peeking"])
    assert answers["peeking"] > 3 * 0.05


def test_the_trial_with_real_dice():
    counts = (5, 5, 10, 10, 8, 22)
    statistic, p_value, sentence = UNIT.trial.test(counts)
    assert (statistic, p_value) == pytest.approx(tuple(stats.chisquare(counts)))
    assert sentence.endswith(": significant at the 5% level.")
    assert f"{stats.chi2.isf(0.05, 5):.2f}" in UNIT.trial.task
    assert "needs at least 30" in UNIT.trial.test((0, 0, 0, 0, 0, 4)).sentence


def test_the_numbers_in_the_prose(fair_dice):
    text = prose("07_loaded_die.ipynb")
    ratio = stats.binom.pmf(10, 30, 1 / 3) / stats.binom.pmf(10, 30, 1 / 6)
    for words in (
        f"add up to {tail(10, 30):.1%}",
        f"= 1 - {stats.binom.cdf(9, 30, 1 / 6):.4f} = {tail(10, 30):.4f}",
        f"actual significance level, here {tail(10, 30):.1%}",
        rf"P(X \le 9) = {stats.binom.cdf(9, 30, 1 / 3):.3f}",
        f"9 sixes have a p-value of {tail(9, 30):.1%}",
        f"10 sixes have {tail(10, 30):.1%}",
        f"catches about {100 * tail(10, 30, 1 / 3):.0f} of",
        f"the other {100 - 100 * tail(10, 30, 1 / 3):.0f} get away",
        f"adds up to {stats.chisquare([5, 14, 7, 13, 11, 10]).statistic:.0f}.",
        f"p-value is about {stats.chi2.sf(6, 5):.0%}",
        f"**{stats.chi2.isf(0.05, 5):.2f}**",
        f"which is only {0.95**30:.0%}",
        f"that is {1 - 0.95**30:.0%}",
        f"actual significance level is {np.mean(fair_dice.pvalue <= 0.05):.1%}",
        rf"\approx {ratio:.1f}",
        f"or {ratio / (1 + ratio):.0%}. This is",
    ):
        assert words in text
    assert tail(8, 30) > 0.05 and stats.binom.cdf(8, 30, 1 / 3) > 0.25
    assert share((fair_dice.pvalue <= 0.03).reshape(-1, 30).any(axis=1)).low > 0.5


def test_the_worked_test_with_two_tails():
    text, sixes = prose("07_loaded_die.ipynb"), stats.binom(60, 1 / 6)
    region, actual = two_tails(60)
    assert region == [*range(5), *range(17, 61)] and r"$X \le 4$ or $X \ge 17$" in text
    for count in 4, 5:
        assert rf"P(X \le {count}) = {sixes.cdf(count):.4f}" in text
    for count in 16, 17:
        assert rf"P(X \ge {count}) = {tail(count, 60):.4f}" in text
    assert f"= {actual:.4f}$" in text and f"= {2 * sixes.cdf(4):.4f}$" in text


def test_the_chart_of_the_critical_region_at_the_ends_of_its_sliders():
    draw = cell_names("07_loaded_die.ipynb", "def critical_region")["critical_region"]
    for throws, level in itertools.product((20, 60, 100), (1, 5, 20)):
        counts = np.arange(throws + 1)
        regions = {
            "p ≠ 1/6": two_tails(throws, level / 100)[0],
            "p > 1/6": counts[stats.binom.sf(counts - 1, throws, 1 / 6) <= level / 100].tolist(),
            "p < 1/6": counts[stats.binom.cdf(counts, throws, 1 / 6) <= level / 100].tolist(),
        }
        for alternative, region in regions.items():
            figure = draw(throws, level, alternative)
            assert list(figure.data[1].x) == region
            assert f"{stats.binom.pmf(region, throws, 1 / 6).sum():.2%}" in figure.layout.title.text
    assert 0 not in two_tails(20)[0]


def test_what_the_cells_print():
    text = printed("07_loaded_die.ipynb")
    assert all(f"P(X ≥ {sixes}) = {tail(sixes, 30):.4f}" in text for sixes in range(8, 12))
    for throws in 30, 60, 120:
        critical = int(stats.binom.isf(0.05, throws, 1 / 6)) + 1
        assert f"at {critical} or more sixes. The power is {tail(critical, throws, 3 / 13):.1%}" in text


def test_the_model_solutions():
    p_value, commonest = (exercise.model for exercise in UNIT.code)
    for sixes, throws in (0, 4), (3, 4), (10, 30):
        assert p_value(sixes, throws) == pytest.approx(tail(sixes, throws))
    most = Experiment(lambda rng: commonest(rng, 4)).distribution()
    ways = {1: 6 * 5 * 4 * 3, 2: 6 * 6 * 5 * 4 + 3 * 6 * 5, 3: 4 * 6 * 5, 4: 6}
    assert {count: 6**4 * chance for count, chance in most.items()} == ways


def test_the_numbers_in_the_plan():
    plan = (ROOT / "docs/plans/07-loaded-die.md").read_text("utf-8")
    strict = stats.binom.isf(0.01, 30, 1 / 6) + 1
    assert f"to {strict:.0f}, and the power falls to {tail(int(strict), 30, 1 / 3):.0%}" in plan
    assert f"power is {tail(16, 60, 1 / 3):.0%}" in plan and tail(16, 60) <= 0.05 < tail(15, 60)
    assert f"has probability {(5 / 6) ** 20:.1%}" in plan
    assert f"p-value of {tail(3, 4):.1%}" in plan and f"at {6 * tail(3, 4):.1%}" in plan
    for students in 10, 20, 30:
        assert f"{1 - 0.95**students:.0%} with {students}" in plan
