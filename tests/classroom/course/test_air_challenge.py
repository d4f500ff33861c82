"""This lesson's answers, against calculations that do not use the library."""

import math

import icepool
import pytest
from icepool import Deck, d
from scipy import stats

from flightlib import (
    air_challenge,
    sweep,
    tournament,
)
from flightlib.classroom.course import UNITS

from ...helpers import cell_names, prose
from .checks import check_answers, check_trial, check_worked_from_parts, rises

UNIT = UNITS["air_challenge"]
NOTEBOOK = "04_air_challenge.ipynb"


def posterior(holds, answers, passes):
    def opponent(has, *rolls):
        return icepool.Reroll if has and min(rolls) <= answers // 10 else has

    return icepool.map(opponent, d(100) <= holds, *[d(10)] * passes).probability(True)


ORACLES = {
    "next_card": lambda held: stats.nhypergeom.pmf(held, 72, 54, 1) / stats.hypergeom.pmf(0, 72, 18, held),
    "both": lambda wanted: stats.hypergeom.pmf(2, 72, wanted, 2),
    "an_emergency": lambda held: stats.hypergeom.sf(0, 72, 6, held),
    "one_of_each": lambda threes: stats.multivariate_hypergeom.pmf([1, 1, 0], [18, threes, 54 - threes], 2),
    "after_a_pass": lambda holds, answers: posterior(holds, answers, 1),
    "after_two_passes": lambda holds, answers: posterior(holds, answers, 2),
}


def test_every_exercise_is_right_in_every_variant():
    check_answers(UNIT, ORACLES)


def test_the_trial_with_real_dice():
    check_trial(UNIT.trial, stats.hypergeom.pmf(0, 52, 13, 5))


WORKED_FROM_PARTS = {
    "an_emergency": lambda held: 1 - math.prod(round((66 - n) / (72 - n), 3) for n in range(held)),
    "one_of_each": lambda threes: 2 * 0.25 * round(threes / 71, 3),
    "both": lambda wanted: float(f"{wanted / 72:.3g}") * float(f"{(wanted - 1) / 71:.3g}"),
}


def test_an_answer_worked_from_three_digit_parts_is_right_in_every_variant():
    check_worked_from_parts(UNIT, WORKED_FROM_PARTS)


def test_what_the_solutions_say_of_simulations():
    sizes = tournament(air_challenge.Rules(), ["prefers 1", "prefers 3"], 40, 1)
    assert sizes.win("prefers 3").low > 0.5
    fewer_arrows = tournament(air_challenge.Rules(three_arrows=0), ["prefers 1", "prefers 3"], 40, 1)
    assert fewer_arrows.win("prefers 3").value < sizes.win("prefers 3").value
    assert rises(sweep(air_challenge.Rules(diversions=7), {"players": [2, 4]}, 80, 1), "draws")


def test_the_numbers_in_the_prose():
    text = prose(NOTEBOOK).replace("{,}", ",").replace("\\%", "%")
    hands = Deck({"1": 14, "2": 14, "3": 12, "P": 18, "other": 14}).deal(5).expand()

    def faults(hand):
        return "P" not in hand, sum(sorted(int(card) for card in hand if card.isdigit())[-2:]) < 3

    ways = hands.map(faults, star=False)
    total = math.comb(72, 5)
    no_permit = ways.marginals[0].probability(True)
    too_few = ways.marginals[1].probability(True)
    good = ways.probability((False, False))
    holds = stats.hypergeom.sf(0, 72, 6, 5)
    for words in (
        f"{{68}} = {float(no_permit):.1%}",
        f"C(54, 5) = {int(no_permit * total):,}",
        f"C(32, 4) = {int(too_few * total):,}",
        f"C(14, 4) = {int(ways.probability((True, True)) * total):,}",
        f"{int((1 - good) * total):,} hands that fail. The other {int(good * total):,}",
        f"they are {float(good):.1%} of all hands",
        f"About {holds:.0%} of such hands",
        f"{{784}} = {float(posterior(36, 60, 1)):.0%}",
    ):
        assert words in text
    assert UNIT.predictions["after a pass"].answer() == f"{float(posterior(36, 60, 1)):.0%}"
    counted = cell_names(NOTEBOOK, "def arrows")
    assert [counted[name] for name in ("p_permit", "p_arrows", "p_given", "p_both")] == pytest.approx(
        [float(chance) for chance in (1 - no_permit, 1 - too_few, good / (1 - no_permit), good)]
    )
    assert good == air_challenge.odds.opening_flight(air_challenge.Rules(), 3)
    assert cell_names(NOTEBOOK, "no_permit =")["no_permit"] == no_permit


def test_the_lessons_bayes_is_the_games():
    counted = cell_names(NOTEBOOK, "def opponent")
    assert float(counted["prior"]) == pytest.approx(stats.hypergeom.sf(0, 72, 6, 5))
    assert counted["posterior"] == air_challenge.odds.after_pass(air_challenge.Rules(), counted["prior"], 2)
    draw = cell_names(NOTEBOOK, "def after_a_pass")["after_a_pass"]
    for answers in 0, 60, 100:
        curve = draw(answers).data[0].y
        assert curve[36::30] == pytest.approx([float(posterior(holds, answers, 1)) for holds in (36, 66, 96)])


def test_played_hands_hold_far_more_emergencies_than_random_ones():
    found = cell_names(NOTEBOOK, "def if_random")
    assert found["real"].low > found["model"].high + 0.2


def test_the_code_exercises_models():
    after_pass, guard = UNIT.code
    for holds, answers in (36, 60), (80, 90):
        assert after_pass.model(holds / 100, answers / 100) == pytest.approx(
            float(posterior(holds, answers, 1))
        )
    assert {words: guard.model(*position, None) for words, position in guard.cases.items()} == {
        "With an Emergency and a 3-star aircraft at stake": "emergency",
        "With an Emergency and a 2-star aircraft at stake": "emergency",
        "With an Emergency and a 1-star aircraft at stake": "pass",
        "With no Emergency and a 3-star aircraft at stake": "pass",
    }
