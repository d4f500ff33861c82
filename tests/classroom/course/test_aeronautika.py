"""This lesson's answers, against calculations that do not use the library."""

import math
import re

import numpy as np
import pytest
from icepool import Deck, Die, d6
from scipy import stats

from flightlib import (
    Experiment,
    Match,
    aeronautika,
    simulate,
    sweep,
)
from flightlib.aeronautika import charts
from flightlib.classroom import syllabus
from flightlib.classroom.course import UNITS

from ...helpers import cell_names
from .checks import asked, check_answers, check_trial, rises

UNIT = UNITS["aeronautika"]
NOTEBOOK = "06_aeronautika.ipynb"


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
    gulls = aeronautika.panels.gull_costs(aeronautika.table().sliders).figure
    assert list(aeronautika.rules.cards.GULLS)[np.argmax(gulls.data[0].y)] == "Leak"
    assert gulls.layout.meta["reading"].startswith("So far Leak costs most litres")


def test_what_the_guide_says_of_the_positions():
    for seed in range(20):
        flight = Match(aeronautika.Rules(), seed, position="three litres left")
        while flight.actor != 0:
            flight.play_bot()
        assert flight.state.sky.pilots[0].gull == "" and len(flight.state.hands[0]) == 6


def assert_says(*phrases):
    lesson = syllabus.named("aeronautika").notebook.read_text("utf-8").replace("\\\\", "\\")
    assert [phrase for phrase in phrases if phrase not in lesson] == []


def test_the_predictions_answers():
    answers = {key: prediction.answer() for key, prediction in UNIT.predictions.items()}
    assert float(answers["take off"]) == pytest.approx(stats.hypergeom.sf(0, 78, 13, 6))
    assert answers["four cards"] == f"{spread(4 @ Die(LITRES)):.1f} litres"
    assert answers["run dry"] == pytest.approx(float(Deck(LITRES).deal(20).sum().probability(">", 28)))
    home = simulate(aeronautika.Rules(players=1), 150, 2).share("in London", 1)
    assert home.low < answers["get home"] < home.high


def test_the_tank_can_be_found_from_the_printed_question_alone():
    for numbers in UNIT.exercises[-1].variants:
        problem = asked("safe_tank", **numbers)
        tail = float(re.search(r"with probability ([\d.]+)%", problem.question)[1])
        tails = {}
        for litres, chance in re.findall(r"(\d+) litres: ([\d.]+)%", problem.question):
            tails[int(litres)] = tail
            tail += float(chance)
        assert tail > 5
        assert min(tank for tank in tails if tails[tank] < 5) == problem.answer


def test_the_tail_can_be_found_from_the_printed_table():
    for tank in range(30, 35):
        problem = asked("tail", tank=tank)
        table = dict(re.findall(r"(\d\.\d) gives (0\.\d+)", problem.question))
        assert problem.judge(table[f"{(tank + 0.5 - 27) / 5:.1f}"]).right
        assert problem.judge(table[f"{(tank - 27) / 5:.1f}"]).misconception.title.endswith("correction")


def test_the_lessons_numbers():
    twenty = Deck(LITRES).deal(20).sum()
    mean = float(twenty.mean())
    bell = stats.norm(mean, spread(twenty))
    tails = " | ".join(f"{stats.norm.sf(z):.1%}" for z in (0.5, 1, 1.5, 1.645, 1.96, 2, 2.5, 3))
    assert_says(
        f"now {np.std([0, 8]):.0f}, and the variance is {np.var([0, 8]):.0f}.",
        f"falls from {spread(20 @ Die(LITRES)):.1f} litres to {spread(twenty):.1f}.",
        f"About {1 - 2 * stats.norm.sf(1):.0%} lie within one, and {1 - 2 * stats.norm.sf(3):.1%} within",
        f"\\times 5.2 \\approx {bell.isf(0.05):.1f}$ litres",
        *(f"so take {twenty.quantile_high(1000 - risk, 1000)} litres" for risk in (50, 10, 1)),
        f"28 litres in {float((20 @ Die(LITRES)).probability('>', 28)):.1%} of deals",
        f"\\div 4 = {(2 @ Die([0, 4])).variance()}$",
        f"\\approx {spread(2 @ Die([0, 4])):.2f}$",
        f"20 \\times {np.mean(LITRES):.3f} = {mean:.1f}",
        f"{np.var(LITRES):.3f} \\times 42/61 \\approx {float(twenty.variance()):.1f}",
        f"a standard deviation of {spread(twenty):.1f}.",
        f"\\div 5.2 \\approx {(35 - mean) / spread(twenty):.1f}$",
        f"z \\approx {(22 - mean) / spread(twenty):.1f}$",
        f"\\div 5.2 = {(37.5 - mean) / spread(twenty):.1f}$",
        f"| 50% | {tails} |",
        f"\\approx {100 * float((2 @ Die(LITRES)).probability(1)):.1f}\\%",
        f"22 litres only {float(twenty.probability('<=', 22)):.0%}",
        f"only {aeronautika.Rules().tailwind_cards} of the 78 cards",
        f"The shortest flight takes {aeronautika.odds.shortest_flight(aeronautika.Rules())} cards",
    )
    near = [round(1 / chance) for chance in (twenty.probability(">", 36), bell.sf(36.5))]
    far = [round(1e-6 / chance) for chance in (twenty.probability(">", 55), bell.sf(55.5))]
    assert re.findall(r"1 (?:deal )?in (\d+)", UNIT.explanations["far tail"].question) == [
        str(number) for number in near + far
    ]
    assert twenty.probability(">", 36) < 0.05 < twenty.probability(">", 35)


def test_the_lessons_sums_are_the_games():
    rules = aeronautika.Rules()
    assert cell_names(NOTEBOOK, "def one_card")["variance"] == pytest.approx(np.var(LITRES))
    four = cell_names(NOTEBOOK, "def four_cards")
    assert four["added"] == aeronautika.odds.fuel_used(rules, 4, replace=True)
    assert four["scaled"].sd == pytest.approx(4 * np.std(LITRES))


@pytest.mark.parametrize("cards", [1, 2, 40])
def test_the_area_of_each_bar_under_the_lessons_bell_is_its_probability(cards):
    figure = cell_names(NOTEBOOK, "def bell")["bell"](cards)
    bars, curve = figure.data
    total = cards @ Die(LITRES)
    assert bars.y * bars.width == pytest.approx([float(chance) for chance in total.probabilities()])
    assert bars.x[0] == pytest.approx(-float(total.mean()) / spread(total))
    assert curve.y == pytest.approx(stats.norm.pdf(curve.x)) and max(bars.y) < figure.layout.yaxis.range[1]


def test_the_cheapest_flight_pays_for_its_take_off_alone():
    rules = aeronautika.Rules()
    assert aeronautika.odds.cheapest_flight(rules) == rules.up_litres - 1 == 2
    assert aeronautika.odds.cheapest_flight(aeronautika.Rules(reserves=0)) == rules.up_litres


def test_choosing_lowers_the_fuel_and_narrows_it():
    burnt = simulate(aeronautika.Rules(players=1, fuel=40), 80, 1).mean("litres")
    most_spread = (burnt.high - burnt.low) / 2 * math.sqrt(80) / 1.96
    assert burnt.high < 22 and most_spread < 4


def test_the_pictures_of_spread_and_of_a_z_score():
    rules = aeronautika.Rules()
    ruler = charts.one_card(rules).data[2].x
    assert ruler == pytest.approx([np.mean(LITRES) + side * np.std(LITRES) for side in (-1, 0, 1)])
    assert charts.growing_spread(rules, 4, True).data[0].y[8] == pytest.approx(spread(9 @ Die(LITRES)))
    kept_out = charts.growing_spread(rules, 4, False).data[0].y
    assert kept_out[8] == pytest.approx(spread(Deck(LITRES).deal(9).sum())) and kept_out[-1] == 0
    twenty = Deck(LITRES).deal(20).sum()
    shaded = charts.z_score(rules, 20, 30).data[1]
    tail = stats.norm.sf(30.5, float(twenty.mean()), spread(twenty))
    assert np.trapezoid(shaded.y, shaded.x) == pytest.approx(tail, abs=1e-3)


def test_cards_that_all_cost_the_same_have_no_z_score():
    names = [name for name in vars(aeronautika.Rules()) if name.endswith("_litres") and name[0] != "_"]
    figure = charts.z_score(aeronautika.Rules(**dict.fromkeys(names, 1)), 20, 30)
    assert figure.layout.meta["reading"].startswith("Every deal needs 20 litres")


def test_the_code_exercises_models():
    total_cost, z_score = UNIT.code
    dealt = Experiment(lambda rng: total_cost.model(rng, LITRES, 3)).distribution()
    assert list(dealt.values()) == list(Deck(LITRES).deal(3).sum().probabilities())
    nine = 9 @ Die(LITRES)
    assert z_score.model(15, 9, np.mean(LITRES), np.std(LITRES)) == pytest.approx(
        (15 - float(nine.mean())) / spread(nine)
    )
