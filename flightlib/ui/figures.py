"""The house style for plotly figures, and the pieces that charts of exact and simulated values share."""

import html
import math
from collections.abc import Callable, Sequence
from typing import Any

import plotly.graph_objects as go

from ..core.estimate import Estimate
from ..core.simulation import Result
from ..core.words import count, listing

# Mid-tones, which read on both a light and a dark page.
EXACT = "#2f83c5"
SIMULATED = "#e2711d"
BAND = "rgba(226, 113, 29, 0.22)"
WARNING = "#d1495b"
MUTED = "#8792a0"

Table = Sequence[Sequence[object]]


def plain(text: str) -> str:
    """Text that plotly will not read as markup."""
    return html.escape(text, quote=False)


def axis(title: str, low: float, high: float, **more: Any) -> dict[str, Any]:
    """An axis that holds still."""
    return {
        "title": {"text": plain(title)},
        "range": [low, high],
        "automargin": True,
        "zeroline": False,
    } | more


def chance_axis(title: str, low: float = 0, high: float = 1.02) -> dict[str, Any]:
    return axis(title, low, high, tickformat=".0%", hoverformat=".2%")


def figure(traces: Sequence[Any], title: str, reading: str, table: Table, **layout: Any) -> go.Figure:
    """A figure with its one-sentence reading and its numbers (a header, then rows) in `layout.meta`."""
    style = {
        "template": "none",
        "title": {"text": plain(title), "x": 0.01, "xanchor": "left"},
        "margin": {"l": 60, "r": 20, "t": 45, "b": 50},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "showlegend": True,
        "meta": {"reading": reading, "table": [[str(cell) for cell in row] for row in table]},
    }
    return go.Figure(list(traces), style | layout)


def exact(x: Sequence[Any], y: Sequence[Any], name: str = "Exact", **style: Any) -> dict[str, Any]:
    """A trace of exact values, which the Pin button keeps for comparison."""
    look = {"type": "scatter", "marker": {"color": EXACT, "size": 9}, "line": {"color": EXACT, "width": 3}}
    if style.get("type") == "bar":
        look = {"marker": {"color": EXACT, "opacity": 0.8}}
    return (
        {"x": list(x), "y": [float(value) for value in y], "name": plain(name), "meta": "exact"}
        | look
        | style
    )


def guide(x: Sequence[Any], y: Sequence[Any], name: str, colour: str = MUTED) -> dict[str, Any]:
    """A dashed line to compare with."""
    line = {"color": colour, "dash": "dash", "width": 2}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": list(x),
        "y": [*map(float, y)],
        "name": plain(name),
        "line": line,
    }


def simulated_name(result: Result, trial: str, bots: bool = True) -> str:
    """'Simulated: 2,000 games (most gold)'."""
    players = list(dict.fromkeys(result.bots))
    by = f" ({listing(players)})" * bots
    return plain(
        f"Simulated: {count(result.games, trial)}{by}"
        + f", {result.unfinished:,} unfinished" * bool(result.unfinished)
    )


def dots(x: Sequence[Any], estimates: Sequence[Estimate], name: str) -> dict[str, Any]:
    """Simulated values, each with its 95% interval."""
    bars = {
        "array": [e.high - e.value for e in estimates],
        "arrayminus": [e.value - e.low for e in estimates],
        "color": SIMULATED,
        "thickness": 2,
        "width": 5,
    }
    return {
        "type": "scatter",
        "mode": "markers",
        "x": list(x),
        "y": [e.value for e in estimates],
        "error_y": bars,
        "marker": {"color": SIMULATED, "symbol": "diamond", "size": 9},
        "name": f"{name}, 95% bars",
    }


def interval(estimate: Estimate | None, spec: str) -> list[str]:
    """A table's cells for a simulated value and its interval."""
    if estimate is None:
        return ["", ""]
    return [f"{estimate.value:{spec}}", f"{estimate.low:{spec}} to {estimate.high:{spec}}"]


def convergence(
    value: float,
    history: Sequence[Result],
    measure: Callable[[Result], Estimate],
    *,
    title: str,
    reading: str,
    y: dict[str, Any],
    trial: str,
    most: int,
    bots: bool = True,
) -> go.Figure:
    """A simulated chance closing in on its exact value as the trials mount up."""
    ns, seen = [result.games for result in history], [measure(result) for result in history]
    most = max([most, *ns])
    traces = []
    if history:
        outline = [e.high for e in seen] + [e.low for e in reversed(seen)]
        band = {
            "fill": "toself",
            "fillcolor": BAND,
            "mode": "none",
            "hoverinfo": "skip",
            "name": "95% interval",
        }
        name = simulated_name(history[-1], trial, bots)
        traces += [
            {"x": ns + ns[::-1], "y": outline} | band,
            {
                "x": ns,
                "y": [e.value for e in seen],
                "mode": "lines",
                "line": {"color": SIMULATED},
                "name": name,
            },
        ]
    traces.append(
        exact(
            [1, most],
            [value, value],
            f"Exact: {value:.2%}",
            mode="lines",
            line={"color": EXACT, "dash": "dash"},
        )
    )
    table: list[Sequence[object]] = [[f"{trial.capitalize()}s", "Exact", "Simulated", "95% interval"]]
    table += [[f"{e.n:,}", f"{value:.2%}", *interval(e, ".2%")] for e in seen] or [
        [0, f"{value:.2%}", "", ""]
    ]
    x = axis(
        f"Simulated {trial}s (log scale)", 1, math.log10(most) + 0.15, type="log", dtick=1, tickformat=","
    )
    return figure(traces, title, reading, table, xaxis=x, yaxis=y)
