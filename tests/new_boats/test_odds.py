"""The odds of a peek, the paired experiments, and the bots."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from flightlib import Match, simulate
from flightlib.new_boats import Rules, bots, odds

from .checks import numbers, sample_data

RULES = Rules(numbers=numbers())
VALUES = odds.peek_value, odds.blind_value, odds.information_value


def test_the_check_value():
    assert [value(range(8)) for value in VALUES] == [Fraction(15, 8), Fraction(3, 2), Fraction(3, 8)]


@given(st.lists(st.integers(-3, 12), min_size=1, max_size=7), st.integers(0, 13))
def test_the_values_are_those_of_the_best_of_all_ways_to_decide(cards, fee):
    payoffs = [
        Fraction(sum(card - fee for card in itertools.compress(cards, pays)), len(cards))
        for pays in itertools.product([False, True], repeat=len(cards))
    ]
    seeing, blind = max(payoffs), max(payoffs[0], payoffs[-1])
    found = [value(iter(cards), fee) for value in VALUES]
    assert found == [seeing, blind, seeing - blind] and {type(value) for value in found} == {Fraction}


def test_decimals_and_arrays_are_read_exactly():
    assert odds.peek_value([0.1, 0.3, Fraction(1, 3)], 0.2) == (Fraction(1, 10) + Fraction(2, 15)) / 3
    assert odds.peek_value(np.arange(8), np.float64(2)) == Fraction(15, 8)


@pytest.mark.parametrize("value", VALUES)
def test_bad_arguments_are_named(value):
    for cards in [], 3, None:
        with pytest.raises(ValueError, match="values must list"):
            value(cards)
    for card in "3", True, math.nan, math.inf:
        with pytest.raises(ValueError, match="A value must be a number"):
            value([1, card])
    for fee in -1, "2", None:
        with pytest.raises(ValueError, match="fee must be"):
            value([1], fee)


@pytest.mark.parametrize("value", VALUES)
def test_the_numbers_of_the_buildings_are_never_taken_for_their_worth(value):
    with pytest.raises(ValueError, match=r"\.values\(\)"):
        value(odds.card_values(RULES))


def test_a_card_is_worth_the_sum_of_what_it_gives():
    data = sample_data()
    assert odds.card_values(RULES) == {
        int(n): sum(data["worth"][key] * amount for key, amount in card.items() if key != "name")
        for n, card in data["buildings"].items()
    }
    assert odds.exact.worth(RULES, RULES.numbers.buildings[11].action) == 2 * 2 + 6
    assert odds.peek_value(odds.card_values(RULES).values()) == Fraction(57, 15)


def test_cards_that_were_seen_cannot_be_next_until_the_stack_comes_round():
    short = Rules(buildings=3, numbers=numbers())
    assert set(odds.card_values(short, [15, 1])) == set(range(2, 15))
    assert odds.card_values(short, [15, 1, 4]) == {15: 12}
    for seen in [1, 1], [1, 2, 3, 4], [0], [16]:
        with pytest.raises(ValueError, match="building"):
            odds.card_values(short, seen)


def test_the_exact_value_is_what_peeks_in_play_bring():
    worths, drawn = odds.card_values(RULES), []
    for seed in range(600):
        match = Match(RULES, seed, position="Boat 3 income")
        match.play("sail Boat 3")
        drawn.append(max(0, worths[match.state.card.number] - 2))
    assert abs(np.mean(drawn) - float(odds.peek_value(worths.values()))) < 3.3 * stats.sem(drawn)


# Bots


def test_the_captain_beats_random_from_either_seat():
    for seat, seats in enumerate([["captain", "random"], ["random", "captain"]]):
        assert simulate(Rules(), games=20, seed=1, bots=seats).win(seat).low > 0.7


@pytest.mark.parametrize("boat", [1, 2, 3, 4])
def test_a_bot_builds_the_boat_that_it_is_told_and_never_before_the_round(boat):
    late = []
    for number, seed in itertools.product([1, 3, 5], range(3)):
        match, seats = Match(Rules(), seed), [bots.aims_for(boat, number), bots.aims_for(None)]
        while not match.over:
            match.play_bot(seats[match.actor])
        assert [harbour.special for harbour in match.state.harbours] == [f"Boat {boat}", ""]
        late.append(next(state.round for state in match.states if state.harbours[0].special) - number)
    assert min(late) == 0 and late.count(0) >= 7


def test_a_bot_whose_boat_has_gone_builds_no_other():
    match = Match(Rules(), 1)
    while not match.over:
        match.play_bot(bots.aims_for(2))
    assert sorted(harbour.special for harbour in match.state.harbours) == ["", "Boat 2"]


@pytest.mark.parametrize(
    "plan, words", [((5,), "boat must"), ((1, 0), "round must"), ((1, 1, "glod"), "Did you mean 'gold'")]
)
def test_an_impossible_plan_is_refused(plan, words):
    with pytest.raises(ValueError, match=words):
        bots.aims_for(*plan)
