"""The house style for plotly figures, and the pieces that charts of exact and simulated values share."""

import html
import math
from collections.abc import Callable, Sequence
from typing import Any

import plotly.graph_objects as go

from ...core.simulation.results import Result
from ...core.simulation.simulate import Counted
from ...core.stats.estimate import Estimate
from ...core.text import count, listing

# Mid-tones, which read on both a light and a dark page.
EXACT = "#2f83c5"
SIMULATED = "#e2711d"
BAND = "rgba(226, 113, 29, 0.22)"
WARNING = "#d1495b"
MUTED = "#8792a0"

PINNABLE = "pinnable"
"""The `meta` of the trace that the Pin button keeps."""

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


def case_axis(title: str, names: Sequence[str]) -> dict[str, Any]:
    """An axis of named cases, at 0, 1 and so on."""
    places = list(range(len(names)))
    return axis(title, -0.5, len(names) - 0.5, tickvals=places, ticktext=list(names), showgrid=False)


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
        {"x": list(x), "y": [float(value) for value in y], "name": plain(name), "meta": PINNABLE}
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


def caption(name: str) -> dict[str, Any]:
    """A legend entry with no curve, to say where the figures come from."""
    return {"x": [None], "y": [None], "mode": "markers", "marker": {"color": "rgba(0,0,0,0)"}, "name": name}


def simulated_name(result: Counted, trial: str, bots: bool = True) -> str:
    """'Simulated: 2,000 games (most gold)'."""
    players = list(dict.fromkeys(result.bots))
    by = f" ({listing(players)})" * bots
    return plain(
        f"Simulated: {count(result.games, trial)}{by}"
        + f", {result.unfinished:,} unfinished" * bool(result.unfinished)
    )


def dots(
    places: Sequence[Any],
    estimates: Sequence[Estimate],
    name: str,
    size: int = 9,
    across: bool = False,
    colour: str = SIMULATED,
    symbol: str = "diamond",
) -> dict[str, Any]:
    """Simulated values, each with its 95% interval. With `across`, the values run along the x axis."""
    place, value = ("y", "x") if across else ("x", "y")
    bars = {
        "array": [e.high - e.value for e in estimates],
        "arrayminus": [e.value - e.low for e in estimates],
        "color": colour,
        "thickness": 1 + size / 9,
        "width": size / 2 if size > 7 else 0,
    }
    return {
        "type": "scatter",
        "mode": "markers",
        place: list(places),
        value: [e.value for e in estimates],
        f"error_{value}": bars,
        "marker": {"color": colour, "symbol": symbol, "size": size},
        "name": f"{name}, 95% bars",
    }


def band(x: Sequence[float], estimates: Sequence[Estimate], name: str) -> list[dict[str, Any]]:
    """A simulated curve inside the band of its 95% intervals."""
    outline = [e.high for e in estimates] + [e.low for e in reversed(estimates)]
    shading = {"fill": "toself", "fillcolor": BAND, "mode": "none", "hoverinfo": "skip"}
    line = {"mode": "lines", "line": {"color": SIMULATED}, "name": name}
    return [
        {"x": [*x, *reversed(x)], "y": outline, "name": "95% interval"} | shading,
        {"x": list(x), "y": [e.value for e in estimates]} | line,
    ]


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
    traces = band(ns, seen, simulated_name(history[-1], trial, bots)) if history else []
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
