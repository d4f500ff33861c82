"""Every exercise, in every variant, against a calculation that does not use the library."""

import itertools
import math
from fractions import Fraction
from random import Random

import icepool
import numpy as np
import pytest
from icepool import Deck, Die, d, d6
from scipy import stats

from flightlib import (
    Estimate,
    Match,
    aeronautika,
    air_challenge,
    chinese_flight,
    new_boats,
    plucky_pilots,
    sweep,
    tournament,
)
from flightlib.classroom import syllabus
from flightlib.classroom.course import UNITS
from flightlib.classroom.questions import Misconception, Problem
from flightlib.new_boats.odds import experiments

from ..helpers import ROOT, assert_agrees

LITRES = [0] * 23 + [1] * 18 + [2] * 4 + [3] * 10 + [4] * 7


def hit(rods, routes=1, faces=4):
    return (rods @ (d(faces) <= routes) > 0).probability(True)


def least(good):
    return next(n for n in itertools.count(1) if good(n))


def posterior(holds, answers, passes):
    def opponent(has, *rolls):
        return icepool.Reroll if has and min(rolls) <= answers // 10 else has

    return icepool.map(opponent, d(100) <= holds, *[d(10)] * passes).probability(True)


def spread(*dice):
    return math.sqrt(sum(dice).variance())


def either_side(size):
    return Die([-size, size])


def gain(top, fee):
    return Die(range(top + 1)) - fee


ORACLES = {
    "crash": lambda rods, routes: 1 - hit(rods, routes),
    "match": lambda rods, faces: hit(rods, 1, faces),
    "expected_gold": lambda coins, rods: (coins * (rods @ (d(4) == 1) > 0)).mean(),
    "rods_needed": lambda target: least(lambda n: 100 * hit(n) >= target),
    "charm": lambda: np.mean([len(set(t)) in (1, 4) for t in itertools.product("rbgy", repeat=4)]),
    "two_islands": lambda rods, near, far: max(hit(rods) * near, hit(rods) ** 2 * far),
    "no_six": lambda throws: stats.binom.pmf(0, throws, 1 / 6),
    "next_throw": lambda waited: stats.geom.pmf(waited + 1, 1 / 6) / stats.geom.sf(waited, 1 / 6),
    "still_to_wait": lambda waited: stats.geom(1 / 6).expect(lb=waited + 1, conditional=True) - waited,
    "first_six": lambda throw: stats.geom.pmf(throw, 1 / 6),
    "throws_needed": lambda target: stats.geom.ppf(target / 100, 1 / 6),
    "nearly_home": lambda squares: sum((n @ d6).probability("<", squares) for n in range(squares)),
    "exact_finish": lambda: icepool.mean_time_to_absorb(lambda at, die: at - die * (die <= at), 3, d6),
    "next_card": lambda held: stats.nhypergeom.pmf(held, 72, 54, 1) / stats.hypergeom.pmf(0, 72, 18, held),
    "both": lambda wanted: stats.hypergeom.pmf(2, 72, wanted, 2),
    "an_emergency": lambda held: stats.hypergeom.sf(0, 72, 6, held),
    "one_of_each": lambda threes: stats.multivariate_hypergeom.pmf([1, 1, 0], [18, threes, 54 - threes], 2),
    "after_a_pass": lambda holds, answers: posterior(holds, answers, 1),
    "after_two_passes": lambda holds, answers: posterior(holds, answers, 2),
    "mean_fuel": lambda cards: cards * np.mean(LITRES),
    "spread_of_a_sum": lambda cards: spread(*[either_side(14)] * cards) / 10,
    "there_and_back": lambda out, back: spread(either_side(out), either_side(back)),
    "dearer_cards": lambda: round(spread(Deck([n + 1 for n in LITRES]).deal(20).sum()), 1),
    "without_replacement": lambda cards: (
        spread(Deck(LITRES).deal(cards).sum()) * math.sqrt(1.97 / np.var(LITRES))
    ),
    "tail": lambda tank: stats.norm.sf(tank + 0.5, 27, 5),
    "safe_tank": lambda cards: Deck(LITRES).deal(cards).sum().quantile_high(95, 100),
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
EXERCISES = [exercise for game in UNITS for exercise in UNITS[game].exercises]
every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.key)


@every_exercise
def test_the_answer_is_right_and_the_solution_passes_the_checker(exercise):
    for numbers in exercise.variants:
        problem = exercise.problem(**numbers)
        assert float(problem.answer) == pytest.approx(float(ORACLES[exercise.key](**numbers)), rel=1e-9)
        assert problem.judge(problem.solution.rpartition(" is ")[2].removesuffix(".")).right
        assert all(str(number) in problem.question for number in numbers.values())


@every_exercise
def test_each_known_mistake_is_told_apart_from_the_answer(exercise):
    for numbers in exercise.variants:
        problem = exercise.problem(**numbers)
        for value in set(problem.mistakes.values()) - {problem.answer}:
            verdict = problem.judge(f"{float(value):.6f}")
            assert not verdict.right and float(problem.mistakes[verdict.misconception]) == pytest.approx(
                float(value), rel=2e-3
            )


@pytest.mark.parametrize("game", UNITS)
def test_a_lesson_asks_every_question_from_easy_to_hard(game):
    content, source = UNITS[game], syllabus.named(game).notebook.read_text("utf-8")
    levels = [["easy", "medium", "hard"].index(exercise.level) for exercise in content.exercises]
    assert len(levels) >= 6 and levels == sorted(levels) and set(levels) == {0, 1, 2}
    assert (
        len({str([e.numbers_for(name) for e in content.exercises]) for name in ("Ada", "Ben", "Cai", "Dee")})
        == 4
    )
    assert [key for key in content.predictions if f'predict(\\"{key}\\"' not in source] == []
    assert source.count("**Explain.**") == len(content.explanations)
    assert all(guess.outcome().endswith(".") for guess in content.predictions.values())
    assert all(
        part in source
        for part in ("lesson.desk()", "lesson.exercises()", "lesson.class_data()", "sweeps.panel(")
    )


def test_the_trials_with_real_dice():
    exact = [hit(4, 1, 6), hit(3, 1, 6), stats.hypergeom.pmf(0, 52, 13, 5)]
    exact += [(4 @ d6).probability(">", 15), (d6 + 1 > d6).probability(True)]
    for trial, chance in zip((UNITS[game].trial for game in UNITS), exact, strict=True):
        rng = Random(1)
        assert float(trial.exact) == pytest.approx(float(chance))
        assert_agrees(Estimate.proportion(sum(trial.simulated(rng) for _ in range(5000)), 5000), chance)


MATCH = Problem(
    "", Fraction(175, 256), "", "", {Misconception.ADDING: 1, Misconception.OPPOSITE: Fraction(81, 256)}
)


def test_sensible_rounding_is_accepted_and_no_more():
    assert all(
        MATCH.judge(text).right for text in ["0.68", "68%", "0.684", "0.683", "68,36 %", "0.6840", "1-0.316"]
    )
    assert not any(
        MATCH.judge(text).right for text in ["0.69", "0.686", "0.70", "2/3", "0.6", "-0.683", "0.68%"]
    )
    assert [MATCH.judge(text).misconception for text in ("100%", "0.32", "0.5")] == [*MATCH.mistakes, None]


def test_an_unclear_answer_is_queried_and_not_marked():
    close = Problem("", 0.226, "", "", {Misconception.REPLACED: 0.234})
    for problem, text, query in (
        (MATCH, "0.7", "too far"),
        (MATCH, "68.4", "write 68.4%"),
        (close, "0.23", "one more"),
    ):
        with pytest.raises(ValueError, match=query):
            problem.judge(text)


def test_what_the_solutions_say_of_simulations():
    def rises(table, column):
        low, high = (row[column] for row in table.rows)
        return low.high < high.low

    assert rises(sweep(plucky_pilots.Rules(players=3), {"gold_to_win": [90, 10]}, 6000, 1), "win 0")
    race = sweep(chinese_flight.Rules(), {"planes": [4, 1]}, 30_000, 1)
    assert rises(race, "win 0") and 240 < race.rows[0]["turns"].low < race.rows[0]["turns"].high < 280
    sizes = tournament(air_challenge.Rules(), ["prefers 1", "prefers 3"], 40, 1)
    assert sizes.win("prefers 3").low > 0.5
    assert rises(sweep(air_challenge.Rules(diversions=7), {"players": [2, 4]}, 80, 1), "draws")
    delays = sweep(aeronautika.Rules(players=1), {"max_delays": [0, 2]}, 150, 1)
    assert rises(delays, "in London") and delays.rows[1]["in London"].low > 0.9
    gulls = aeronautika.panels.gull_costs(aeronautika.table().sliders).figure.data[1]
    assert list(aeronautika.rules.cards.GULLS)[np.argmax(gulls.y)] == "Leak"
    fees = sweep(new_boats.Rules(), {"fee": [0, 6], "rounds": [3, 7]}, 40, 1, bots="aims for Boat 3")
    short, long, dear_short, dear_long = (row["lead"] for row in fees.rows)
    assert long.low - dear_long.high > short.high - dear_short.low
    pairs = experiments.two_boats(new_boats.Rules(), 2, 3, 4, 1)
    while pairs.games < 100:
        pairs.play()
    assert 70 < experiments.games_needed(pairs.result().gaps("first", "paired"), 2) < 140


def test_working_with_three_digits_is_accepted():
    fuel = UNITS["aeronautika"].exercises[0].problem(cards=25)
    assert [fuel.judge(text).right for text in ("33.75", "25*1.35", "33.9", "33.6", "35")] == [True] * 3 + [
        False
    ] * 2
    assert MATCH.shown(Fraction(9, 16)) == "56.3%"


def asked(key, **numbers):
    return next(exercise for exercise in EXERCISES if exercise.key == key).problem(**numbers)


WORKED_FROM_PARTS = {
    "no_six": lambda throws: 0.833**throws,
    "first_six": lambda throw: 0.833 ** (throw - 1) * 0.167,
    "match": lambda rods, faces: 1 - round(1 - 1 / faces, 3) ** rods,
    "nearly_home": lambda squares: 1.17 ** (squares - 1),
    "an_emergency": lambda held: 1 - math.prod(round((66 - n) / (72 - n), 3) for n in range(held)),
    "one_of_each": lambda threes: 2 * 0.25 * round(threes / 71, 3),
    "both": lambda wanted: float(f"{wanted / 72:.3g}") * float(f"{(wanted - 1) / 71:.3g}"),
}


@pytest.mark.parametrize(
    "exercise", [e for e in EXERCISES if e.key in WORKED_FROM_PARTS], ids=lambda e: e.key
)
def test_an_answer_worked_from_three_digit_parts_is_right_in_every_variant(exercise):
    for numbers in exercise.variants:
        worked = WORKED_FROM_PARTS[exercise.key](**numbers)
        for digits in 3, 4, 5:
            assert exercise.problem(**numbers).judge(f"{worked:#.{digits}g}").right, (numbers, digits)


@pytest.mark.parametrize("text", ["0·684", "≈0.68", "6.8e-1", "6.84 x 10^-1", "175/256 = 0.7", "68 percent"])
def test_rounding_is_understood_however_the_number_is_written(text):
    assert MATCH.judge(text).right


def test_a_fair_rounding_is_never_called_a_misconception():
    bayes = asked("after_a_pass", holds=55, answers=80)
    for text in "0.2", "0.20", "20%":
        with pytest.raises(ValueError, match="digit"):
            bayes.judge(text)
    assert bayes.judge("0.196").right
    assert bayes.judge("0.200").misconception is Misconception.SWAPPED
    assert MATCH.judge("1").misconception is Misconception.ADDING


def test_three_slips_are_diagnosed():
    uncorrected = f"{stats.norm.sf(32, 27, 5):.3f}"
    assert asked("tail", tank=32).judge(uncorrected).misconception is Misconception.CONTINUITY
    assert asked("one_of_each", threes=8).judge("18/72 x 8/71").misconception is Misconception.ONE_ORDER
    assert asked("peek", top=5, fee=4).judge("0").misconception is Misconception.NO_GAIN
    assert asked("peek", top=5, fee=4).judge("-1.5").misconception is Misconception.BLIND


def test_what_the_guide_says_of_the_positions():
    guide, race = (ROOT / "docs/teaching.md").read_text("utf-8"), chinese_flight.Rules()
    for name in race.positions():
        match = Match(race, 1, position=name)
        for move in match.actions:
            risk = max(chinese_flight.odds.capture_risk(race, race.apply(match.state, move), 0).values())
            assert f" {risk:.0%}" in guide
    rules = plucky_pilots.Rules()
    for state in (Match(rules, position=name).state for name in ("far behind on Storm", "level on Storm")):
        stop, fly = (plucky_pilots.odds.win_chance(rules, rules.apply(state, a)) for a in ("stop", "fly"))
        assert f"from {stop:.1%} to {fly:.1%}" in guide
    for seed in range(20):
        flight = Match(aeronautika.Rules(), seed, position="three litres left")
        while flight.actor != 0:
            flight.play_bot()
        assert flight.state.sky.pilots[0].gull == "" and len(flight.state.hands[0]) == 6
