import math
import threading
from dataclasses import dataclass

import numpy as np
import pytest

from flightlib import chinese_flight, slider, ui
from flightlib.plucky_pilots import Rules

from ..helpers import NASTY, extremes, send, views
from .test_panels import points_outside


def no_yellow(rules):
    return (1 - 1 / rules.faces) ** rules.rods


def yellows(rules, rng):
    return sum(rng.randrange(rules.faces) == 0 for _ in range(rules.rods))


def none_yellow(rules, rng):
    return yellows(rules, rng) == 0


def explore(**arguments):
    return ui.explore(ui.Sliders(Rules()), **arguments)


def assert_near(dots, exact):
    """Within 1.7 times each 95% bar, which is about 99.9%."""
    for value, above, below, truth in zip(
        dots.y, dots.error_y.array, dots.error_y.arrayminus, exact, strict=True
    ):
        assert value - 1.7 * below <= truth <= value + 1.7 * above


def test_two_functions_make_a_chart_that_follows_the_sliders():
    panel = explore(exact=no_yellow, trial=none_yellow, over="rods")
    chart, _, sliders = views(panel)
    exact, dots, here = panel.figure.data
    assert exact.y == pytest.approx([0.75**rods for rods in range(1, 7)]) and here.x == (4,)
    assert_near(dots, exact.y)
    assert chart.frame["table"][0] == ["Rods", "Exact", "Simulated", "95% interval"]
    assert chart.frame["reading"].startswith("Rods 4: The exact value is 31.64%. The simulation gives")
    send(chart, "pin")
    send(sliders, "set", values={"faces": 8})
    assert panel.figure.data[0].y[0] == 7 / 8 and chart.frame["figure"]["data"][-1]["y"][0] == 3 / 4


def test_a_trial_that_gives_numbers_is_averaged_and_its_interval_keeps_to_its_bounds():
    panel = explore(trial=yellows, over="rods", label="Yellows")
    assert_near(panel.figure.data[0], [rods / 4 for rods in range(1, 7)])
    assert panel.figure.layout.yaxis.title.text == "Yellows" and panel.figure.layout.yaxis.tickformat is None

    def rare(rules, rng):
        return 50 * (rng.random() < 0.1)

    lows = [explore(trial=rare, trials=24, **bound).figure.data[0].y[-1] for bound in ({}, {"low": 0})]
    assert lows[0] < 0 == lows[1]


@pytest.mark.parametrize("over", [None, "rods", "gold_to_win", "charm"])
@pytest.mark.parametrize(
    "given",
    [{"exact": no_yellow}, {"trial": yellows}, {"exact": lambda r: r.rods / r.faces, "trial": yellows}],
)
def test_every_point_is_in_sight_at_the_ends_of_every_slider(over, given):
    panel = explore(**given, over=over, trials=20)
    chart, _, sliders = views(panel)
    for values in list(extremes(sliders))[:9]:
        send(sliders, "set", values=values)
        assert panel.figure is not None, chart.error
        assert points_outside(chart.frame["figure"]) == [] and len(chart.frame["table"]) > 1


def test_a_run_can_be_stopped_while_a_trial_is_busy_and_resumes_to_the_same_numbers():
    reached, go_on, calls = threading.Event(), threading.Event(), []

    def held_up(rules, rng):
        calls.append(1)
        if len(calls) == 350:
            reached.set()
            go_on.wait()
        return none_yellow(rules, rng)

    panel, straight = explore(trial=held_up, trials=800), explore(trial=none_yellow, trials=800)
    assert panel.figure == straight.figure
    assert send(panel.view, "run")["run"] == "Stop"
    reached.wait()
    assert send(panel.view, "run")["run"] == "Simulate 800 trials"
    go_on.set()
    for each in panel, straight:
        send(each.view, "run")
    assert panel.figure == straight.figure and panel.view.frame["status"] == "800 trials simulated"


def test_the_exact_values_are_worked_out_once_for_each_position_of_the_sliders():
    asked = []
    panel = explore(exact=lambda rules: asked.append(rules.rods) or 0.5, trial=none_yellow, over="rods")
    assert panel.figure and asked == [1, 2, 3, 4, 5, 6]


def test_values_that_a_game_refuses_are_left_out():
    @dataclass(frozen=True)
    class Even:
        size: int = slider(2, 1, 6)

        def __post_init__(self):
            if self.size % 2:
                raise ValueError("size must be even.")

    assert ui.explore(ui.Sliders(Even()), exact=lambda game: game.size**2, over="size").figure.data[0].y == (
        4,
        16,
        36,
    )


def test_a_refused_exact_figure_leaves_the_simulation_and_a_reason():
    rules = type("Reversed", (chinese_flight.Rules,), {"winners": lambda self, state: ()})()
    panel = ui.explore(
        ui.Sliders(rules), chinese_flight.odds.duel, lambda rules, rng: np.bool_(rng.random() < 0.5), "planes"
    )
    assert [trace.name[:9] for trace in panel.figure.data] == ["Simulated", "The slide"]
    assert "because Reversed changes winners." in panel.view.frame["reading"]


def test_a_users_words_stay_text():
    panel = explore(exact=no_yellow, over="rods", title=NASTY, label=NASTY)
    assert "<" not in panel.figure.layout.yaxis.title.text and panel.view.frame["title"] == NASTY


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "exact=, trial= or both"),
        ({"exact": 0.5}, "exact must be a function, not 0.5"),
        ({"exact": no_yellow, "over": "rod"}, "Did you mean 'rods'"),
        ({"exact": no_yellow, "over": ["rods"]}, "no slider"),
        ({"trial": yellows, "trials": 10**9}, "trials must be"),
        ({"trial": yellows, "low": 3, "high": 1}, "low must be a number below high"),
        ({"trial": yellows, "low": "0"}, "low must be a number below high"),
        ({"trial": no_yellow}, r"trial must take \(rules, rng\)"),
        ({"exact": yellows}, r"exact must take \(rules\)"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        explore(**arguments)


def test_rules_are_not_sliders():
    with pytest.raises(ValueError, match=r"such as table\.sliders"):
        ui.explore(Rules(), exact=no_yellow)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"trial": lambda rules, rng: None}, "The trial gave None. Does it end with a return?"),
        ({"trial": lambda rules, rng: "yes"}, "The trial must give a number, True or False, not 'yes'."),
        ({"exact": lambda rules: math.nan}, "exact must give a number, True or False, not nan."),
        ({"exact": lambda rules: 1 / (rules.rods - 1)}, "ZeroDivisionError"),
    ],
)
def test_a_wrong_answer_shows_in_the_chart(arguments, cause):
    panel = explore(**arguments, over="rods")
    assert panel.figure is None and panel.view.error.startswith(cause)
