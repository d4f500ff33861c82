"""The odds of a peek, the paired experiments, and the bots."""

import itertools
import math
from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from flightlib import Match, simulate
from flightlib.new_boats import Rules, bots, charts, odds
from flightlib.new_boats.odds import experiments
from flightlib.new_boats.odds.experiments import Scores

from ..helpers import assert_agrees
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
    assert odds.exact.worth(RULES, 11) == 2 * 2 + 6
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


# Experiments


def scores_of(trials, sets):
    while trials.games < sets:
        trials.play()
    return trials.result()


def luck_met(trials, sets, monkeypatch):
    """The prices and the income tiles of each game that is played, and how it ended."""
    games, play_out = [], experiments.play_out

    def watched(rules, seats, luck, max_steps):
        met = defaultdict(list)

        class Watched(Rules):
            def apply(self, state, step):
                if state.phase == "prices" or state.todo[:1] == ("income draw",):
                    met[state.round, rules.thrower(state)].append(step)
                return rules.apply(state, step)

        end, throws = play_out(Watched(**vars(rules)), seats, luck, max_steps)
        games.append((met, end))
        return end, throws

    monkeypatch.setattr(experiments, "play_out", watched)
    return scores_of(trials, sets), games


def test_both_games_of_a_pair_meet_the_same_prices_and_income_tiles(monkeypatch):
    scores, games = luck_met(experiments.two_boats(RULES, 1, 3, 1, seed=5), 5, monkeypatch)
    for (first, one), (paired, other), (apart, _) in zip(games[::3], games[1::3], games[2::3], strict=True):
        assert first == paired != apart and sum(map(len, first.values())) == 5 * (5 + 2)
        assert [h.special for end in (one, other) for h in end.harbours] == ["Boat 1", "", "Boat 3", ""]
    assert games[0][0] != games[3][0]
    assert scores.of("paired") == [end.harbours[0].helm for _, end in games[1::3]]


def test_pairing_narrows_the_interval():
    scores = scores_of(experiments.two_boats(Rules(), 2, 4, 4, seed=1), 40)
    paired, apart = (scores.gain("first", base) for base in ("paired", "unpaired"))
    assert 0 < paired.high - paired.low < 0.75 * (apart.high - apart.low)


def test_each_experiment_plays_the_plans_that_it_names(monkeypatch):
    short = Rules(rounds=2, numbers=numbers())
    scores, games = luck_met(experiments.by_round(short, 1), 1, monkeypatch)
    names = ["paired", "unpaired", *((boat, r) for r in (1, 2) for boat in (1, 2, 3, 4))]
    assert [end.harbours[0].special for _, end in games] == ["", "", *[f"Boat {b}" for b, _ in names[2:]]]
    assert [scores.of(name) for name in names] == [[end.harbours[0].helm] for _, end in games]
    assert [met == games[0][0] for met, _ in games] == [True, False] + [True] * 8
    _, games = luck_met(experiments.situations(RULES, 1), 1, monkeypatch)
    plans = itertools.product(experiments.SITUATIONS.values(), (1, 2, 3, 4))
    for ((number, islet), boat), (_, end) in zip(plans, games, strict=True):
        assert end.harbours[0].islets[number - 1] == islet and end.harbours[0].special in ("", f"Boat {boat}")


def test_a_fork_goes_on_alone_and_gets_the_same_results():
    trials = experiments.two_boats(Rules(rounds=2), 1, 2, 1, seed=2)
    trials.play()
    ahead = scores_of(trials.fork(), 2)
    assert trials.games == 0 and vars(scores_of(trials, 2)) == vars(ahead)


def test_gains_edges_and_leaders_agree_with_scipy():
    table = np.random.default_rng(1).integers(30, 50, (12, 4)) + np.array([0, 30, 0, 15])
    scores = Scores([("late", boat) for boat in (1, 2, 3, 4)], tuple(map(tuple, table.tolist())))
    best, second, lead = scores.leader("late")
    assert (best, second) == (2, 4) and lead == scores.gain(("late", 2), ("late", 4))
    assert (lead.low, lead.high) == pytest.approx(
        stats.ttest_rel(table[:, 1], table[:, 3]).confidence_interval()
    )
    edge = scores.edge("late", 3)
    expected = stats.ttest_rel(table[:, 2], table.mean(axis=1)).confidence_interval()
    assert (edge.low, edge.high) == pytest.approx(expected)


@pytest.mark.parametrize("difference", [0.5, 1, 2])
def test_the_games_needed_find_the_difference_four_times_in_five(difference):
    gaps = [-9, -4, 0, 1, 3, 8, 12]
    n, spread = experiments.games_needed(gaps, difference), stats.tstd(gaps)
    power = stats.norm.cdf(difference * np.sqrt([n - 1, n]) / spread - stats.norm.ppf(0.975))
    assert power[0] < 0.8 <= power[1]
    by_student = stats.nct.sf(stats.t.ppf(0.975, n - 1), n - 1, difference * math.sqrt(n) / spread)
    assert by_student == pytest.approx(0.8, abs=0.015)
    assert experiments.games_needed([3, 3], difference) == 2


def test_about_95_of_a_hundred_intervals_cover_and_the_chart_counts_them():
    worths = list(odds.card_values(RULES).values())
    truth, tries = Fraction(57, 15), experiments.peeks(worths, 2, 20, 400, seed=1)
    covers = [e.low <= truth <= e.high for e in tries]
    assert {e.n for e in tries} == {20} and 0.91 < np.mean(covers) < 0.98
    assert_agrees(experiments.peeks(range(8), 2, 3000, 1, seed=1)[0], Fraction(15, 8))
    assert f"{sum(covers[:100])} of these 100 intervals cover" in str(charts.coverage(RULES, 20, 1).to_dict())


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
