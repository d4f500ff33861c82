"""A figure of the user's own, tied to sliders."""

import numpy as np
import plotly.graph_objects as go
import pytest

from flightlib import ui

from ..helpers import send, views


def no_six(dice=4, style="bars", rules=6):
    trace = go.Bar if style == "bars" else go.Scatter
    return go.Figure(trace(y=(1 - 1 / rules) ** np.arange(dice)))


def test_the_figure_starts_at_the_defaults_and_follows_each_control():
    chart = ui.live(no_six, dice=(1, 10), style=["line", "bars"])
    assert (chart.figure.data[0].type, len(chart.figure.data[0].y)) == ("bar", 4)
    send(views(chart.options)[0], "set", values={"dice": 2, "style": "line"})
    assert (chart.figure.data[0].type, list(chart.figure.data[0].y)) == ("scatter", [1, pytest.approx(5 / 6)])


def test_an_error_shows_under_the_chart_until_the_slider_moves_on():
    chart = ui.live(lambda dice: go.Figure(go.Bar(y=[1 / (dice - 1)])), dice=(1, 10))
    assert "ZeroDivisionError" in chart.view.error
    send(views(chart.options)[0], "set", values={"dice": 3})
    assert (chart.view.error, chart.figure.data[0].y) == ("", (0.5,))
    assert "must return a plotly figure, but it returned None" in ui.live(lambda: None).view.error


@pytest.mark.parametrize(
    ("draw", "controls", "cause"),
    [
        (no_six, {"die": (1, 6)}, "Did you mean 'dice'"),
        (no_six, {"dice": (0.1, 0.9)}, "slide a percentage"),
        (no_six, {"dice": (5, 9)}, "dice must be .* 5 to 9"),
        (no_six, {"dice": (6, 1)}, "The top of dice"),
        (4, {}, "the function itself"),
    ],
)
def test_a_slip_is_named(draw, controls, cause):
    with pytest.raises(ValueError, match=cause):
        ui.live(draw, **controls)
