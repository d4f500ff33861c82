"""This lesson's answers, against calculations that do not use the library."""

import itertools
import json
import re
from fractions import Fraction

import numpy as np
import pytest
from icepool import d

from flightlib import (
    Match,
    plucky_pilots,
    sweep,
)
from flightlib.classroom.course import UNITS

from ...helpers import ROOT, defined, prose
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


def test_the_model_code_and_the_chart():
    some_yellow, careful_pilot = UNIT.code
    for rods, faces in some_yellow.cases.values():
        assert some_yellow.model(rods, faces) == pytest.approx(float(hit(rods, 1, faces)))
    for rules, view, actions in careful_pilot.cases.values():
        is_safe = hit(view.rods, len(rules.map[view.island].routes)) >= 0.7
        assert careful_pilot.model(rules, view, actions, None) == ("fly" if is_safe else "stop")
    bars = defined("01_plucky_pilots.ipynb", "match_chart")(routes=2, faces=6).data[0]
    assert list(bars.y) == pytest.approx([float(hit(rods, 2, 6)) for rods in range(1, 11)])


def test_what_the_solutions_say_of_simulations():
    assert rises(sweep(plucky_pilots.Rules(players=3), {"gold_to_win": [90, 10]}, 6000, 1), "win 0")


def test_what_the_guide_says_of_the_positions():
    guide = (ROOT / "docs/plans/01-plucky-pilots.md").read_text("utf-8")
    rules = plucky_pilots.Rules()
    for state in (Match(rules, position=name).state for name in ("far behind on Storm", "level on Storm")):
        stop, fly = (plucky_pilots.odds.win_chance(rules, rules.apply(state, a)) for a in ("stop", "fly"))
        assert f"from {stop:.1%} to {fly:.1%}" in guide
    assert f"differ from {float(hit(4, 1, 6)):.1%}" in guide
    assert f"next throw {float(1 - hit(4)):.1%}" in guide


def test_the_answers_to_the_predictions():
    answers = {key: prediction.answer() for key, prediction in UNIT.predictions.items()}
    rules, odds = plucky_pilots.Rules(), plucky_pilots.odds
    assert answers["one yellow"] == hit(4)
    assert answers["route or rods"] == "A second route" and hit(4, routes=2) > hit(6)
    assert answers["best stop"] == str(max(range(11), key=lambda k: (odds.turn_gold(rules, k).mean, k)))
    assert answers["stop or fly"] == "Fly on" and hit(4) ** 2 * hit(3, routes=2) * 8 > 3
    four, two = re.findall(r"\d+", UNIT.predictions["fewer rods"].outcome())
    assert answers["fewer rods"] == "Stop sooner" and int(two) < int(four)


def test_the_sums_that_the_lesson_works_with_a_pencil():
    text = prose("01_plucky_pilots.ipynb")
    assert rf"\frac{{175}}{{256}} \approx {float(3 * hit(4)):.2f}" in text
    assert rf"\frac{{175}}{{256}} \approx {float(4 * hit(4)):.2f}" in text
    six = float(plucky_pilots.odds.turn_gold(plucky_pilots.Rules(), stop=6)[6])
    assert rf"6 \times {six:.3f} = {6 * six:.2f}" in text
    rules = plucky_pilots.Rules(charm=False)
    rows = re.findall(
        r"\| (\w+) \| (\d) \| (\d) \|[^|]+\| ([\d.]+) × (\S+) . ([\d.]+) \| ([\d.]+)", text.replace("*", "")
    )
    assert [row[0] for row in rows] == ["Ember", "Smoke", "Monkey", "Pearl", "Reef"]
    for island, rods, coins, prize, chance, flying, worth in rows:
        advice = plucky_pilots.odds.advice(rules, island.lower(), int(rods))
        assert chance == str(hit(int(rods), len(rules.map[island.lower()].routes)))
        assert int(coins) == advice.stop
        assert float(flying) == round(float(advice.fly), 2) == round(float(prize) * Fraction(chance), 2)
        assert float(worth) == max(float(flying), advice.stop)


@pytest.mark.parametrize(
    ("key", "spoilers"),
    [
        ("one yellow", ["175", "68%"]),
        ("best stop", ["3.51"]),
        ("stop or fly", ["3.27", "3.71", "bad advice"]),
    ],
)
def test_an_answer_is_only_in_cells_that_wait_for_its_guess(key, spoilers):
    cells = json.loads((ROOT / "notebooks/01_plucky_pilots.ipynb").read_bytes())["cells"]
    for spoiler in spoilers:
        printed = {cell["id"]: [output.get("text") for output in cell.get("outputs", [])] for cell in cells}
        telling = [cell for cell in cells if spoiler in str([cell["source"], printed[cell["id"]]])]
        assert telling and all(f"after:{key}" in cell["metadata"]["tags"] for cell in telling)
