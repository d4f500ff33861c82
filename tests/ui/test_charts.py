import threading

import plotly.graph_objects as go
import pytest

from flightlib import simulate
from flightlib.core.simulation.simulate import Simulation
from flightlib.plucky_pilots import Rules, charts, panels
from flightlib.plucky_pilots.odds.experiments import OneThrow
from flightlib.ui import Chart, Sliders
from flightlib.ui.charts.explorer import Experiment, Explorer

from ..helpers import send, views


def test_any_figure_can_be_shown_and_the_library_is_sent_only_on_request():
    view = views(Chart(go.Figure(go.Bar(y=[1, 2]))))[0]
    assert view.frame["figure"]["data"] == [{"type": "bar", "y": [1, 2]}]
    assert len(str(view.get_state())) < 100_000
    sent = []
    view.send = lambda message, buffers: sent.append(buffers[0])
    send(view, "library")
    assert b"plotly.js v" in sent[0][:200]
    with pytest.raises(ValueError, match="plotly figure, not a list"):
        Chart([1, 2])


def test_a_pinned_curve_stays_and_the_axes_hold_still_while_the_rules_move():
    sliders = Sliders(Rules())
    view = views(panels.stop_rules(sliders))[0]
    before = send(view, "pin")["figure"]
    sliders.rules = Rules(rods=2)
    after = view.frame["figure"]
    assert after["data"][0]["y"] != after["data"][-1]["y"] == before["data"][0]["y"]
    assert after["data"][-1]["name"] == "Pinned: standard rules"
    assert after["layout"] == before["layout"]
    assert len(send(view, "unpin")["figure"]["data"]) == 2


def test_a_simulation_streams_in_can_be_stopped_and_resumes_to_the_same_numbers():
    game, seen = OneThrow(Rules(), 1), []
    reached, go_on = threading.Event(), threading.Event()

    class Paused(Simulation):
        def play(self):
            if self.games == 150:
                reached.set()
                go_on.wait()
            super().play()

    def draw(rules, simulated):
        seen[:] = simulated
        return charts.throws(rules, simulated=simulated)

    panel = Explorer(
        Sliders(Rules()), draw, [], experiment=Experiment(lambda rules: Paused(game, 1), "throw", 50, 400)
    )
    view = views(panel)[0]
    assert "Simulated: 50 throws" in [trace.name for trace in panel.figure.data]
    assert send(view, "run")["run"] == "Stop"
    reached.wait()
    assert send(view, "run")["run"] == "Simulate 400 throws"
    stopped = view.figure
    go_on.set()
    assert panel.figure is stopped
    send(view, "run")
    assert panel.figure is not stopped
    assert (seen[-1], view.frame["run"]) == (simulate(game, 400, seed=1), "")
    first, last = seen[0].win(0), seen[-1].win(0)
    assert last.high - last.low < (first.high - first.low) / 3


def test_the_last_slider_position_wins_and_stale_work_is_dropped():
    started, go_on, drawn, shown = threading.Event(), threading.Event(), [], []

    def draw(rules):
        drawn.append(rules.rods)
        started.set()
        go_on.wait()
        return go.Figure(go.Bar(y=[rules.rods]))

    sliders = Sliders(Rules())
    panel = Explorer(sliders, draw, ["rods"], slow=True)
    view = views(panel)[0]
    view.observe(
        lambda change: "figure" in change.new and shown.append(change.new["figure"]["data"][0]["y"]), "frame"
    )
    sliders.rules = Rules(rods=1)
    started.wait()
    for rods in (2, 3, 5):
        sliders.rules = Rules(rods=rods)
    go_on.set()
    assert panel.figure.data[0].y == (5,)
    assert (drawn, shown) == ([1, 5], [[5]])


def test_a_chart_out_of_sight_waits_until_it_is_seen():
    sliders = Sliders(Rules())
    view = views(panels.stop_rules(sliders))[0]
    reading = send(view, "visible", visible=False)["reading"]
    sliders.rules = Rules(rods=2)
    assert (view.frame["reading"], view.frame["stale"]) == (reading, True)
    assert (
        send(view, "visible", visible=True)["reading"]
        == charts.stop_rules(Rules(rods=2)).layout.meta["reading"]
    )


@pytest.mark.parametrize("slow", [False, True])
def test_an_error_replaces_the_chart_until_the_next_good_value(slow):
    sliders = Sliders(Rules())
    panel = Explorer(sliders, lambda rules: go.Figure(go.Bar(y=[1 / (rules.rods - 1)])), ["rods"], slow=slow)
    sliders.rules = Rules(rods=1)
    assert panel.figure is None
    assert views(panel)[0].error.startswith("ZeroDivisionError")
    sliders.rules = Rules(rods=2)
    assert (panel.figure.data[0].y, views(panel)[0].error) == ((1,), "")
