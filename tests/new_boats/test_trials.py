"""The paired experiments behind the charts."""

import itertools
from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from flightlib.new_boats import Rules, charts, odds
from flightlib.new_boats.odds import trials
from flightlib.new_boats.odds.trials import Scores
from flightlib.probability.trials import Tally
from flightlib.ui.charts.repeat import as_run

from ..helpers import assert_agrees, repeated
from .checks import numbers

RULES = Rules(numbers=numbers())


def scores_of(plans, sets):
    return Scores(repeated(plans, sets))


def peeks(worths, fee, each, tries, seed):
    return trials.sample_means(Counter(max(0, worth - fee) for worth in worths), each, tries, seed)


def luck_met(plans, sets, monkeypatch):
    """The prices and the income tiles of each game that is played, and how it ended."""
    games, play_out = [], trials.play_out

    def watched(rules, seats, luck, max_steps):
        met = defaultdict(list)

        class Watched(Rules):
            def apply(self, state, step):
                if state.phase == "prices" or state.todo[:1] == ("income draw",):
                    met[state.round, rules.thrower(state)].append(step)
                return rules.apply(state, step)

        end, throws, steps = play_out(Watched(**vars(rules)), seats, luck, max_steps)
        games.append((met, end))
        return end, throws, steps

    monkeypatch.setattr(trials, "play_out", watched)
    return scores_of(plans, sets), games


def test_both_games_of_a_pair_meet_the_same_prices_and_income_tiles(monkeypatch):
    scores, games = luck_met(trials.two_boats(RULES, 1, 3, 1, seed=5), 5, monkeypatch)
    for (first, one), (paired, other), (apart, _) in zip(games[::3], games[1::3], games[2::3], strict=True):
        assert first == paired != apart and sum(map(len, first.values())) == 5 * (5 + 2)
        assert [h.special for end in (one, other) for h in end.harbours] == ["Boat 1", "", "Boat 3", ""]
    assert games[0][0] != games[3][0]
    assert scores.of("paired") == [end.harbours[0].helm for _, end in games[1::3]]


def test_pairing_narrows_the_interval():
    scores = scores_of(trials.two_boats(Rules(), 2, 4, 4, seed=1), 40)
    paired, apart = (scores.gain("first", base) for base in ("paired", "unpaired"))
    assert 0 < paired.high - paired.low < 0.75 * (apart.high - apart.low)


def test_each_experiment_plays_the_plans_that_it_names(monkeypatch):
    short = Rules(rounds=2, numbers=numbers())
    scores, games = luck_met(trials.by_round(short, 1), 1, monkeypatch)
    names = ["paired", "unpaired", *((boat, r) for r in (1, 2) for boat in (1, 2, 3, 4))]
    assert [end.harbours[0].special for _, end in games] == ["", "", *[f"Boat {b}" for b, _ in names[2:]]]
    assert [scores.of(name) for name in names] == [[end.harbours[0].helm] for _, end in games]
    assert [met == games[0][0] for met, _ in games] == [True, False] + [True] * 8
    _, games = luck_met(trials.situations(RULES, 1), 1, monkeypatch)
    plans = itertools.product([(1, "wood"), (4, "gold"), (5, "coins"), (5, "helm")], (1, 2, 3, 4))
    for ((number, islet), boat), (_, end) in zip(plans, games, strict=True):
        assert end.harbours[0].islets[number - 1] == islet and end.harbours[0].special in ("", f"Boat {boat}")


def test_a_fork_goes_on_alone_and_gets_the_same_results():
    run = as_run(trials.two_boats(Rules(rounds=2), 1, 2, 1, seed=2))
    run.play()
    ahead = repeated(run.fork(), 2)
    assert run.games == 0 and repeated(run, 2) == ahead


def test_gains_edges_and_leaders_agree_with_scipy():
    table = np.random.default_rng(1).integers(30, 50, (12, 4)) + np.array([0, 30, 0, 15])
    sets = {("late", boat): Counter(enumerate(table[:, boat - 1].tolist())) for boat in (1, 2, 3, 4)}
    scores = Scores({plan: Tally(points) for plan, points in sets.items()})
    best, second, lead = scores.leader("late")
    assert (best, second) == (2, 4) and lead == scores.gain(("late", 2), ("late", 4))
    assert (lead.low, lead.high) == pytest.approx(
        stats.ttest_rel(table[:, 1], table[:, 3]).confidence_interval()
    )
    edge = scores.edge("late", 3)
    expected = stats.ttest_rel(table[:, 2], table.mean(axis=1)).confidence_interval()
    assert (edge.low, edge.high) == pytest.approx(expected)


@pytest.mark.parametrize("difference", [0.5, 2, 8])
def test_the_games_needed_find_the_difference_four_times_in_five(difference):
    gaps = [-9, -4, 0, 1, 3, 8, 12]
    n, spread = trials.games_needed(gaps, difference), stats.tstd(gaps)
    sizes = np.array([n - 1, n])
    power = stats.nct.sf(stats.t.ppf(0.975, sizes - 1), sizes - 1, difference * np.sqrt(sizes) / spread)
    assert power[0] < 0.8 <= power[1]
    assert trials.games_needed([3, 3], difference) == 2


def test_about_95_of_a_hundred_intervals_cover_and_the_chart_counts_them():
    worths = list(odds.card_values(RULES).values())
    truth, tries = Fraction(57, 15), peeks(worths, 2, 20, 400, seed=1)
    covers = [e.low <= truth <= e.high for e in tries]
    assert {e.n for e in tries} == {20} and 0.91 < np.mean(covers) < 0.98
    assert_agrees(peeks(range(8), 2, 3000, 1, seed=1)[0], Fraction(15, 8))
    assert f"{sum(covers[:100])} of these 100 intervals cover" in str(charts.coverage(RULES, 20, 1).to_dict())


def test_a_short_game_names_the_rounds_that_it_plays(monkeypatch):
    short = Rules(rounds=3, numbers=numbers())
    _, games = luck_met(trials.situations(short, 1), 2, monkeypatch)
    labels = charts.best_boat(short).layout.xaxis.ticktext
    assert labels == (
        "Round 1, wood islet",
        "Round 3, gold islet",
        "Round 3, coins islet",
        "Round 3, helm islet",
    )
    for label, (_, end) in zip(labels, games[:16:4], strict=True):
        _, number, islet, _ = label.replace(",", "").split()
        assert end.harbours[0].islets[int(number) - 1] == islet


def test_no_interval_gives_a_peek_less_than_nothing_or_more_than_its_best_card():
    tries = peeks(range(8), 2, 3, 100, seed=1)
    assert min(each.low for each in tries) == 0 and max(each.high for each in tries) == 5
