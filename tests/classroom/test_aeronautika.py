"""This lesson's answers, against calculations that do not use the library."""

import math

import numpy as np
from icepool import Deck, Die, d6
from scipy import stats

from flightlib import (
    Match,
    aeronautika,
    sweep,
)
from flightlib.classroom.course import UNITS

from .checks import check_answers, check_trial, rises

UNIT = UNITS["aeronautika"]


LITRES = [0] * 23 + [1] * 18 + [2] * 4 + [3] * 10 + [4] * 7


def spread(*dice):
    return math.sqrt(sum(dice).variance())


def either_side(size):
    return Die([-size, size])


ORACLES = {
    "mean_fuel": lambda cards: cards * np.mean(LITRES),
    "spread_of_a_sum": lambda cards: spread(*[either_side(14)] * cards) / 10,
    "there_and_back": lambda out, back: spread(either_side(out), either_side(back)),
    "dearer_cards": lambda: round(spread(Deck([n + 1 for n in LITRES]).deal(20).sum()), 1),
    "without_replacement": lambda cards: (
        spread(Deck(LITRES).deal(cards).sum()) * math.sqrt(1.97 / np.var(LITRES))
    ),
    "tail": lambda tank: stats.norm.sf(tank + 0.5, 27, 5),
    "safe_tank": lambda cards: Deck(LITRES).deal(cards).sum().quantile_high(95, 100),
}


def test_every_exercise_is_right_in_every_variant():
    check_answers(UNIT, ORACLES)


def test_the_trial_with_real_dice():
    check_trial(UNIT.trial, (4 @ d6).probability(">", 15))


def test_what_the_solutions_say_of_simulations():
    delays = sweep(aeronautika.Rules(players=1), {"max_delays": [0, 2]}, 150, 1)
    assert rises(delays, "in London") and delays.rows[1]["in London"].low > 0.9
    gulls = aeronautika.panels.gull_costs(aeronautika.table().sliders).figure.data[1]
    assert list(aeronautika.rules.cards.GULLS)[np.argmax(gulls.y)] == "Leak"


def test_what_the_guide_says_of_the_positions():
    for seed in range(20):
        flight = Match(aeronautika.Rules(), seed, position="three litres left")
        while flight.actor != 0:
            flight.play_bot()
        assert flight.state.sky.pilots[0].gull == "" and len(flight.state.hands[0]) == 6
