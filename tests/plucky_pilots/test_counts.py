"""Counts over many throws against SciPy or a full listing, their charts, and invented throws."""

import itertools
import math
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import icepool
import numpy as np
import pytest
from scipy import stats

from flightlib.plucky_pilots import InventedThrows, Rules, charts, odds, panels
from flightlib.plucky_pilots.board import diagrams
from flightlib.plucky_pilots.odds.counts import longest_streak_in, poisson, total_of
from flightlib.probability.trials import Tally
from flightlib.ui import Sliders, cells

from ..helpers import NASTY, assert_agrees, read_estimate, refused, send, svg_text, views

TIMID = "YNNNYNNYNN" * 5


def trace(figure, name):
    return next(each for each in figure.data if each.name.startswith(name))


def reading(figure):
    return figure.layout.meta["reading"]


@pytest.mark.parametrize(("rods", "faces"), [(0, 4), (1, 4), (4, 4), (40, 4), (6, 6), (600, 8)])
def test_the_number_of_yellows_is_binomial(rods, faces):
    exact, binomial = odds.yellows(rods, faces), stats.binom(rods, 1 / faces)
    assert [float(exact[k]) for k in range(rods + 1)] == pytest.approx(binomial.pmf(range(rods + 1)))
    assert (float(exact.mean), float(exact.variance)) == pytest.approx(binomial.stats())


@pytest.mark.parametrize("mean", [1e-6, 1, 3.5, 192])
def test_poisson(mean):
    assert [poisson(mean, k) for k in range(300)] == pytest.approx(stats.poisson.pmf(range(300), mean))


@pytest.mark.parametrize(("throws", "faces"), [(1, 4), (2, 4), (11, 4), (9, 7)])
def test_the_longest_streak_against_every_row_of_throws(throws, faces):
    chances = Counter()
    for row in itertools.product("YN", repeat=throws):
        longest = max(map(len, "".join(row).replace("YN", "Y N").replace("NY", "N Y").split()))
        chances[longest] += Fraction((faces - 1) ** row.count("N"), faces**throws)
        assert len(longest_streak_in([letter == "Y" for letter in row])) == longest
    assert dict(odds.longest_streak(throws, faces)) == chances


def test_the_longest_streak_in_fifty_throws_against_a_markov_chain():
    exact = odds.longest_streak(50)
    for limit in range(1, 51):
        # The states are streaks of 1 to `limit` yellows, and then of as many misses.
        step = np.zeros((2 * limit, 2 * limit))
        step[:limit, :limit] = np.eye(limit, k=1) / 4
        step[limit:, limit:] = np.eye(limit, k=1) * 3 / 4
        step[:limit, limit] = 3 / 4
        step[limit:, 0] = 1 / 4
        survive = np.linalg.matrix_power(step, 49).sum(axis=1)
        assert float(exact.cdf(limit)) == pytest.approx(survive[0] / 4 + survive[limit] * 3 / 4, rel=1e-9)


def test_a_total_of_turns_against_icepool():
    one = odds.turn_gold(Rules())
    scale = math.lcm(*(chance.denominator for chance in one.values()))
    total = 7 @ icepool.Die({gold: int(chance * scale) for gold, chance in one.items()})
    assert dict(total_of(one, 7)) == pytest.approx({gold: float(total.probability(gold)) for gold in total})


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: odds.yellows(-1), "rods must be a whole number from 0 to 2,000"),
        (lambda: odds.yellows(10**9), "rods must be"),
        (lambda: odds.yellows(4, faces=3), "faces must be"),
        (lambda: odds.longest_streak(201), "throws must be a whole number from 1 to 200"),
        (lambda: charts.streaks(Rules(), yours=51), "yours must be"),
        (lambda: charts.average_gold(Rules(), turns=0), "turns must be"),
        (lambda: panels.yellows(Sliders(Rules()), throws=101), "throws must be"),
        (lambda: panels.streaks(Sliders(Rules()), "YNN"), "must be an InventedThrows"),
    ],
)
def test_a_bad_argument_is_named(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()


def test_the_simulations_agree_with_the_exact_distributions():
    def share(panel, value, **options):
        panel.options.rules = replace(panel.options.rules, **options)
        assert panel.figure
        rows = panel.view.frame["table"]
        return next(read_estimate(*row[-2:]) for row in rows if row[0] == value)

    sliders = Sliders(Rules(rods=2, faces=5))
    assert_agrees(share(panels.yellows(sliders), "4", throws=10), stats.binom.pmf(4, 20, 0.2))
    assert_agrees(share(panels.rare_throws(sliders), "0", throws=25), stats.binom.pmf(0, 25, 0.04))
    assert_agrees(share(panels.streaks(sliders), "10"), odds.longest_streak(50, 5)[10])
    crashes = share(panels.average_gold(Sliders(Rules())), "0.000", turns=2)
    assert_agrees(crashes, odds.turn_gold(Rules())[0] ** 2)


def test_each_simulated_dot_has_wilsons_interval():
    dots = trace(panels.yellows(Sliders(Rules()), throws=10).figure, "Simulated: 300 samples")
    assert sum(dots.y) == pytest.approx(1)
    for share, below, above in zip(dots.y, dots.error_y.arrayminus, dots.error_y.array, strict=True):
        interval = stats.binomtest(round(300 * share), 300).proportion_ci(method="wilson")
        assert (share - below, share + above) == pytest.approx(interval)


def test_the_chart_of_yellows_names_the_likeliest_counts_and_the_range():
    bars = trace(charts.yellows(Rules(rods=3, faces=6), 20), "Exact")
    assert bars.y == pytest.approx(stats.binom.pmf(bars.x, 60, 1 / 6)) and sum(bars.y) > 0.9999
    assert "0 or 1, with a probability of 42.2% each" in reading(charts.yellows(Rules(rods=3)))
    inside = stats.binom.cdf(15, 40, 0.25) - stats.binom.cdf(4, 40, 0.25)
    assert f"5 to 15, have a probability of {inside:.1%}" in reading(charts.yellows(Rules(), 10, spread=True))
    # With 48 rods, the ends are whole numbers.
    assert "6 to 18," in reading(charts.yellows(Rules(), 12, spread=True))


@pytest.mark.parametrize(("rods", "throws"), [(4, 2), (3, 3), (4, 10)])
def test_the_chart_of_a_share_has_the_binomial_under_its_normal_curve(rods, throws):
    n, figure = rods * throws, charts.yellow_share(Rules(rods=rods), throws)
    bars, bell = trace(figure, "Exact"), trace(figure, "Normal")
    assert bars.y == pytest.approx(stats.binom.pmf(np.round(np.array(bars.x) * n), n, 0.25))
    assert bell.y == pytest.approx(stats.norm.pdf(bell.x, 0.25, math.sqrt(3 / 16 / n)) / n)
    assert f"{stats.binom.sf((n - 1) // 2, n, 0.25):.2%}" in reading(figure)


def test_the_average_of_many_turns_comes_close_to_its_bell():
    def farthest(turns):
        bars = trace(charts.average_gold(Rules(), turns), "Exact")
        one = odds.turn_gold(Rules())
        bell = stats.norm(float(one.mean), math.sqrt(one.variance / turns))
        return max(abs(np.cumsum(bars.y) - bell.cdf(np.array(bars.x) + 0.5 / turns)))

    assert farthest(1) > 0.15 and farthest(20) < 0.015


def test_the_chart_of_rare_throws_has_the_binomial_and_poisson():
    figure = charts.rare_throws(Rules(rods=3), 200)
    bars, rings = trace(figure, "Exact"), trace(figure, "Poisson")
    assert bars.y == pytest.approx(stats.binom.pmf(bars.x, 200, 1 / 64))
    assert rings.y == pytest.approx(stats.poisson.pmf(rings.x, 200 / 64))


@pytest.mark.parametrize("rods", [1, 2, 3, 4])
def test_the_sample_space_shows_every_outcome_once(rods):
    words = svg_text(diagrams.sample_space(rods))
    expected = stats.binom.pmf(range(rods + 1), rods, 0.25) * 4**rods
    assert [words.count(str(k)) for k in range(rods + 1)] == pytest.approx(expected)
    assert len({word for word in words if len(word) > 1}) == 4**rods


def test_invented_throws_reach_both_charts_once_all_are_in():
    invented, sliders = InventedThrows(), Sliders(Rules())
    box = views(invented)[0]
    chart, rows = panels.streaks(sliders, invented), panels.streak_rows(sliders, invented)
    assert send(box, "type", text=TIMID[:49])["progress"] == "49 of 50 rods so far."
    assert "your" not in reading(chart.figure) and "Yours" not in rows.figure.reading
    assert send(box, "type", text=TIMID)["progress"] == "✓ All 50 are in, with 15 yellows."
    assert "as short as your 3, or shorter, with probability <0.1%" in reading(chart.figure)
    assert "Your invented row: longest streak 3" in svg_text(rows.figure.picture)
    send(box, "type", text="N" * 20 + TIMID)
    assert box.frame["progress"].startswith("✓ The first 50 count")
    as_long = float(1 - odds.longest_streak(50).cdf(19))
    assert f"as long as your 20, or longer, with probability {as_long:.1%}" in reading(chart.figure)
    assert rows.figure.reading.endswith("Yours is 20.")
    assert "your 20" in reading(panels.streaks(sliders, invented).figure)
    send(box, "type", text="")
    assert "your" not in reading(chart.figure)


def test_invented_throws_are_read_as_people_type_them_and_a_slip_loses_nothing():
    invented = InventedThrows("y, r b;g\nN " * 10)
    box = views(invented)[0]
    assert invented.results == (True, False, False, False, False) * 10
    assert refused(box, "type", text="YN" + NASTY).startswith("'<' is not a colour. Type Y")
    assert box.frame["text"] == "YN" + NASTY and len(invented.results) == 50
    assert "too long" in refused(box, "type", text="Y" * 100_000)
    assert send(box, "type", text="yn")["results"] == [True, False]


def test_running_the_cell_again_keeps_the_invented_throws(monkeypatch):
    monkeypatch.setattr(cells, "running", lambda: cells.Run("a cell that invents throws", object()))
    assert InventedThrows(TIMID).results == InventedThrows().results != ()


def test_a_few_samples_do_not_hide_the_bell_behind_their_intervals():
    def names(turns):
        return str([each.name for each in panels.average_gold(Sliders(Rules()), turns).figure.data])

    assert "Simulated" in names(1) and "Simulated" not in names(5)


@pytest.mark.parametrize("rules", [Rules(rods=1), Rules(), Rules(rods=6, faces=8)])
@pytest.mark.parametrize("throws", [1, 2, 100])
def test_no_chart_has_an_impossible_axis_or_calls_a_possible_count_zero(rules, throws):
    share = charts.yellow_share(rules, throws)
    low, high = share.layout.xaxis.range
    bars = trace(share, "Exact")
    assert -0.1 < low < min(bars.x) - bars.width / 2 and max(bars.x) + bars.width / 2 < high < 1.1
    # One rare result stretches the chart far into a tail.
    rare = [Tally(Counter({min(throws, 40): 1}), 1)]
    for chart in charts.yellows, charts.yellow_share, charts.rare_throws:
        figure = chart(rules, throws, simulated=rare)
        headings, *rows = figure.layout.meta["table"]
        labels = [row[headings.index("Exact")] for row in rows]
        assert list(trace(figure, "Exact").hovertext) == labels
        assert "0.00%" not in labels and not re.search(r" 0\.0+%", reading(figure))


def test_thin_bars_get_only_some_diamonds_and_the_numbers_keep_them_all():
    seen = Counter(np.random.default_rng(1).binomial(400, 0.25, 2000).tolist())
    figure = charts.yellows(Rules(), 100, simulated=[Tally(seen, 2000)])
    dots = trace(figure, "Simulated: 2,000 samples")
    assert set(np.diff(dots.x)) == {4} and "One bar in 4" in reading(figure)
    assert dots.y == pytest.approx([seen[k] / 2000 for k in dots.x])
    assert all(row[2] == f"{seen[int(row[0])] / 2000:.2%}" for row in figure.layout.meta["table"][1:])
