"""This lesson's answers and the numbers in its prose, against SciPy."""

import json
import math

import pytest
from scipy import stats

from flightlib import Experiment
from flightlib.classroom.course import UNITS, yellows
from flightlib.classroom.marking import misconceptions as common
from flightlib.classroom.teacher import printing
from flightlib.plucky_pilots import Rules, odds

from ...helpers import ROOT, defined, prose
from .checks import asked, check_answers, check_trial, check_worked_from_parts

UNIT = UNITS["yellows"]


def rods(number):
    return stats.binom(number, 1 / 4)


ORACLES = {
    "mean_yellows": lambda rods, faces: stats.binom.mean(rods, 1 / faces),
    "exactly_so_many": lambda rods, yellows: stats.binom.pmf(yellows, rods, 1 / 4),
    "after_a_streak": lambda misses: stats.geom.pmf(misses + 1, 1 / 4) / stats.geom.sf(misses, 1 / 4),
    "spread_of_yellows": lambda rods: stats.binom.std(rods, 1 / 4),
    "at_least_two": lambda rods: stats.binom.sf(1, rods, 1 / 4),
    "spread_of_a_share": lambda rods: stats.bernoulli.std(1 / 4) / math.sqrt(rods),
    "top_of_the_bell": lambda rods: stats.norm(rods / 4, stats.binom.std(rods, 1 / 4)).ppf(stats.norm.cdf(2)),
    "twice_by_poisson": lambda throws: stats.poisson.pmf(2, throws / 256),
    "in_symbols": lambda trials, hundredths, successes: stats.binom.pmf(successes, trials, hundredths / 100),
    "between": lambda shots, low, high: stats.binom.pmf(range(low, high + 1), shots, 0.4).sum(),
    "misleading_poll": lambda voters, percentage: sum(
        stats.binom.pmf(k, voters, percentage / 100) for k in range(voters + 1) if k / voters >= 0.5
    ),
}


def test_every_exercise_is_right_in_every_variant():
    check_answers(UNIT, ORACLES)


def test_the_trial_with_real_dice():
    check_trial(UNIT.trial, stats.binom.pmf(1, 6, 1 / 6))


def test_an_answer_worked_from_three_digit_parts_is_right_in_every_variant():
    def rounded(number):
        return float(f"{number:.3g}")

    workings = {
        "exactly_so_many": lambda rods, yellows: (
            math.comb(rods, yellows) * rounded(0.25**yellows) * rounded(0.75 ** (rods - yellows))
        ),
        "at_least_two": lambda rods: 1 - rounded(0.75**rods) - rounded(rods * 0.25 * 0.75 ** (rods - 1)),
        "twice_by_poisson": lambda throws: rounded(2.718 ** (-throws / 256)) * (throws / 256) ** 2 / 2,
    }
    check_worked_from_parts(UNIT, workings)


@pytest.mark.parametrize("throws", [384, 640, 768, 896])
def test_the_binomials_own_figure_is_taken_for_poissons(throws):
    exact = stats.binom.pmf(2, throws, 1 / 256)
    assert asked("twice_by_poisson", throws=throws).judge(f"{exact:.6f}").right


def test_what_students_type_is_diagnosed():
    two = asked("exactly_so_many", rods=5, yellows=2)
    assert two.judge("C(5,2)*(1/4)^2*(3/4)^3").right
    assert two.judge("(1/4)^2*(3/4)^3").misconception is yellows.ONE_ORDER
    assert two.judge("10/16").misconception is yellows.NO_MISSES
    streak = asked("after_a_streak", misses=7)
    assert [streak.judge(text).misconception for text in ("50%", "1/16")] == [yellows.DUE, yellows.HOT]
    assert asked("spread_of_yellows", rods=48).judge("9").misconception is common.VARIANCE
    assert asked("spread_of_a_share", rods=300).judge("7.5").misconception is yellows.COUNT_FOR_SHARE
    assert asked("twice_by_poisson", throws=384).judge("2.718^(-1.5)*1.5^2/2!").right


def test_a_table_of_four_places_gives_right_answers():
    def table(k, n, p):
        return round(stats.binom.cdf(k, n, p), 4)

    workings = {
        "in_symbols": lambda trials, hundredths, successes: (
            table(successes, trials, hundredths / 100) - table(successes - 1, trials, hundredths / 100)
        ),
        "between": lambda shots, low, high: table(high, shots, 0.4) - table(low - 1, shots, 0.4),
        "misleading_poll": lambda voters, percentage: 1 - table(voters // 2 - 1, voters, percentage / 100),
    }
    check_worked_from_parts(UNIT, workings)


def test_the_model_code():
    for k in range(11):
        assert yellows.at_least.model(k, 10, 0.6) == pytest.approx(stats.binom.sf(k - 1, 10, 0.6))
    shares = Experiment(lambda rng: yellows.p_hat.model(rng, 3)).distribution()
    assert dict(shares) == pytest.approx({k / 3: stats.binom.pmf(k, 3, 1 / 6) for k in range(4)})


def test_the_chart_adds_up_the_bars_in_its_range():
    draw = defined("05_yellows.ipynb", "binomial_chart")
    for n, percent, low, high in (10, 25, 2, 4), (40, 99, 0, 39), (1, 1, 1, 40), (10, 25, 5, 3):
        total = stats.binom.pmf(range(low, high + 1), n, percent / 100).sum()
        assert draw(n, percent, low, high).layout.title.text.endswith(f"≈ {total:.4f}")


def test_nothing_speaks_of_streaks_before_a_row_has_been_invented():
    notebook = json.loads((ROOT / "notebooks/05_yellows.ipynb").read_bytes())
    telling = [cell for cell in notebook["cells"] if "streak" in "".join(cell["source"])]
    assert telling and all("after:fool" in cell["metadata"]["tags"] for cell in telling)
    for exercise in UNIT.exercises:
        problem = exercise.problem(**exercise.variants[0])
        feedback = [mistake.feedback for mistake in (*problem.mistakes, yellows.HOT)]
        assert "streak" not in " ".join([problem.question, problem.hint, problem.solution, *feedback])
    assert "streak" not in printing.worksheet(UNIT)
    assert UNIT.predictions["long streak"].question in printing.solutions(UNIT)


def test_a_share_that_counts_down_to_nearly_0_is_right():
    def p_hat(rng, n):
        share = 1
        for _ in range(n):
            if rng.randint(1, 6) != 6:
                share -= 1 / n
        return share

    assert yellows.p_hat.run(p_hat)[1].right


def test_the_answers_to_the_predictions():
    answers = {key: prediction.answer() for key, prediction in UNIT.predictions.items()}
    assert answers["one throw"] == str(rods(4).pmf(range(5)).argmax())
    assert float(answers["exactly ten"]) == pytest.approx(rods(40).pmf(range(41)).max())
    ana, ben = rods(8).sf(3), rods(40).sf(19)
    assert answers["half yellow"] == "Ana" and ana > 100 * ben
    assert f"{ana:.2%}, and Ben with {ben:.2%}" in UNIT.predictions["half yellow"].outcome()
    assert answers["long streak"] == pytest.approx(sum(odds.longest_streak(50)[k] for k in range(6, 51)))
    assert float(answers["never"]) == pytest.approx(stats.binom.pmf(0, 256, 1 / 256))


def test_the_numbers_in_the_prose():
    text, four = prose("05_yellows.ipynb"), rods(4)
    ways = [round(256 * four.pmf(k)) for k in range(5)]
    assert " | ".join(f"{number}/256" for number in ways) in text
    assert " + ".join(str(number * (k - 1) ** 2) for k, number in enumerate(ways)) in text
    assert rf"\frac{{{ways[2]}}}{{256}} \approx {100 * four.pmf(2):.0f}\%" in text
    assert rf"\approx {four.std():.2f}$ yellows" in text
    assert "wrong about six times in seven" in text and round(7 * (1 - rods(40).pmf(10))) == 6
    low, high = (rods(40).mean() + side * rods(40).std() for side in (-2, 2))
    assert f"from {math.ceil(low)} to {math.floor(high)} yellows" in text
    assert rf"{rods(12).std()} \div 12 = {rods(12).std() / 12}" in text
    assert rf"\approx {rods(40).std():.2f}$. That" in text
    assert rf"{rods(48).std():g} \div 48 = {rods(48).std() / 48}" in text
    at_most = rods(10).cdf(range(6))
    assert " | ".join(f"{chance:.4f}" for chance in at_most) in text
    for words in (
        rf"\le 3)$ | {at_most[3]:.4f}",
        rf"\le 2)$ | {at_most[2]:.4f}",
        f"1 − {at_most[3]:.4f} = {rods(10).sf(3):.4f}",
        f"1 − {at_most[2]:.4f} = {rods(10).sf(2):.4f}",
        f"{at_most[5]:.4f} − {at_most[2]:.4f} = {rods(10).pmf([3, 4, 5]).sum():.4f}",
        f"1 - {rods(8).cdf(3):.4f} = {rods(8).sf(3):.4f}",
    ):
        assert words in text
    assert rf"^6 \approx {100 * rods(6).pmf(0):.0f}\%" in text
    # Six misses can begin at the start, or after a yellow among the first 44 rods.
    assert f"about {1 + rods(44).mean():.0f} tries" in text
    spread = math.sqrt(odds.turn_gold(Rules()).variance)
    assert rf"{spread:.2f} \div 5 \approx {spread / 5:.2f}" in text
    assert rf"2.718 \approx {100 * stats.poisson.pmf(0, 1):.0f}\%" in text


def test_the_numbers_in_the_plan():
    plan = (ROOT / "docs/plans/05-yellows.md").read_text("utf-8")
    short, one_six = float(odds.longest_streak(50).cdf(5)), stats.binom.pmf(1, 6, 1 / 6)
    for words in (
        f"{1 - short:.1%} would sit, which is about {30 * (1 - short):.0f} in",
        f"5 or less {short:.1%}",
        f"happens {rods(40).pmf(10):.1%}",
        f"probability is {one_six:.1%}",
        f"standard error of {100 * stats.binom.std(20, one_six) / 20:.1f} percentage",
        f"9 to 11 has probability {rods(40).pmf(range(9, 12)).sum():.1%}",
        f"8 to 12 has {rods(40).pmf(range(8, 13)).sum():.1%}",
        f"9 to 12 has {rods(40).pmf(range(9, 13)).sum():.1%}",
        f"from {rods(40).std():.2f} with 40 rods to {rods(400).std():.2f} with 400",
    ):
        assert words in plan
