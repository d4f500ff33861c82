"""The house style for plotly figures: their axes, and their traces of exact and simulated values."""

import html
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsFloat

from ...probability.estimate import Estimate
from ..svg import EXACT as EXACT
from ..svg import SIMULATED as SIMULATED
from . import axes
from .axes import Axis, Trace
from .numbers import interval as interval
from .view import PINNABLE, Graph

# Mid-tones, which read on both a light and a dark page.
BAND = "rgba(226, 113, 29, 0.22)"
WARNING = "#d1495b"
MUTED = "#8792a0"

LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}

NOTHING = "Nothing has been simulated yet."
TOO_FEW = "So few games say little yet."
FEW = 5

Numbers = Sequence[Sequence[object]]
"""A header, and then rows."""


def plain(text: str) -> str:
    """Text that plotly will not read as markup."""
    return html.escape(text, quote=False)


def figure(
    traces: Sequence[Trace],
    title: str,
    reading: str,
    table: Numbers,
    phone: Mapping[str, object] | None = None,
    **layout: object,
) -> Graph:
    """A figure with its one-sentence reading and its numbers in `layout.meta`.

    `phone` holds any changes to the layout for a narrow screen. An axis grows if it would hide a point.
    """
    notes: dict[str, object] = {"reading": reading, "table": [[str(cell) for cell in row] for row in table]}
    if phone:
        notes["phone"] = phone
    style = {
        "title": {"text": plain(title), "x": 0.01, "xanchor": "left"},
        "margin": {"l": 60, "r": 20, "t": 45, "b": 50},
        "legend": LEGEND,
        "showlegend": True,
        "meta": notes,
    }
    axes.fit(traces, layout)
    return Graph(traces, style | layout)


# Axes


def axis(title: str, low: float, high: float, **more: object) -> Axis:
    """An axis that holds still for as long as it hides nothing."""
    style = {"title": {"text": plain(title)}, "range": [low, high], "automargin": True, "zeroline": False}
    return style | more


def case_axis(title: str, names: Sequence[str], most_ticks: int = 20) -> Axis:
    """An axis of named cases, at 0, 1 and so on."""
    places = list(range(0, len(names), math.ceil(len(names) / most_ticks)))
    ticks = [plain(names[place]) for place in places]
    return axis(title, -0.5, len(names) - 0.5, tickvals=places, ticktext=ticks, showgrid=False)


def count_axis(title: str, counts: Sequence[int], **more: object) -> Axis:
    """An axis of whole numbers, with room for a bar at each end."""
    every = {"dtick": 1} if counts[-1] - counts[0] <= 20 else {}
    return axis(title, counts[0] - 0.6, counts[-1] + 0.6, showgrid=False) | every | more


def chance_axis(title: str, low: float = 0, high: float = 1.02) -> Axis:
    """An axis in percent."""
    return axis(title, low, high, tickformat=".0%", hoverformat=".2%")


def round_axis(title: str, values: Iterable[float]) -> Axis:
    """An axis that takes in zero and these values, and ends at round numbers."""
    finite = [value for value in values if math.isfinite(value)]
    low = -axes.round_up(-min(finite, default=0))
    high = axes.round_up(max(finite, default=0))
    return axis(title, low, high if high > low else 1)


def log_axis(title: str, low: float, high: float, **more: object) -> Axis:
    """An axis on which each step multiplies."""
    return axis(f"{title} (log scale)", math.log10(low), math.log10(high), type="log", **more)


# Exact values


def exact(x: Iterable[float], y: Iterable[SupportsFloat], name: str = "Exact", **style: object) -> Trace:
    """A trace of exact values, which the Pin button keeps for comparison."""
    trace = {"x": list(x), "y": [float(value) for value in y], "name": plain(name), "meta": PINNABLE}
    if style.get("type") == "bar":
        return trace | {"marker": {"color": EXACT, "opacity": 0.8}} | style
    look = {"type": "scatter", "marker": {"color": EXACT, "size": 9}, "line": {"color": EXACT, "width": 3}}
    return trace | look | style


def guide(x: Iterable[float], y: Iterable[SupportsFloat], name: str, colour: str = MUTED) -> Trace:
    """A dashed line to compare with."""
    return {
        "type": "scatter",
        "mode": "lines",
        "x": list(x),
        "y": [float(value) for value in y],
        "name": plain(name),
        "line": {"color": colour, "dash": "dash", "width": 2},
    }


def level(y: float, name: str, colour: str = MUTED) -> Trace:
    """A dashed line across the whole chart."""
    return guide([], [y, y], name, colour) | {"meta": axes.LEVEL}


def upright(x: float, name: str, colour: str = MUTED) -> Trace:
    """A dashed line up the whole chart."""
    return guide([x, x], [], name, colour) | {"meta": axes.UPRIGHT}


def you_are_here(x: float, y: float) -> Trace:
    """A ring round the point that the sliders stand at."""
    marker = {"color": WARNING, "size": 18, "symbol": "circle-open", "line": {"width": 2.5}}
    return {"x": [x], "y": [y], "mode": "markers", "marker": marker, "name": "The sliders now"}


def spaced(low: float, high: float, steps: int) -> list[float]:
    """Evenly spaced places from low to high, at which to draw a curve."""
    return [low + (high - low) * step / steps for step in range(steps + 1)]


def caption(name: str) -> Trace:
    """A legend entry with no curve, to say where the figures come from."""
    return {"x": [None], "y": [None], "mode": "markers", "marker": {"color": "rgba(0,0,0,0)"}, "name": name}


# Simulated values


def dots(
    places: Iterable[float],
    estimates: Sequence[Estimate],
    name: str,
    size: int = 9,
    across: bool = False,
    colour: str = SIMULATED,
    symbol: str = "diamond",
) -> Trace:
    """Simulated values, each with its 95% interval. With `across`, the values run along the x axis."""
    place, value = ("y", "x") if across else ("x", "y")
    bars = {
        "array": [estimate.high - estimate.value for estimate in estimates],
        "arrayminus": [estimate.value - estimate.low for estimate in estimates],
        "color": colour,
        "thickness": 1 + size / 9,
        "width": size / 2 if size > 7 else 0,
    }
    return {
        "type": "scatter",
        "mode": "markers",
        place: list(places),
        value: [estimate.value for estimate in estimates],
        f"error_{value}": bars,
        "marker": {"color": colour, "symbol": symbol, "size": size},
        "name": f"{name}, 95% bars",
    }


def band(x: Sequence[float], estimates: Sequence[Estimate], name: str) -> list[Trace]:
    """A simulated curve inside the band of its 95% intervals."""
    shading = {
        "x": [*x, *reversed(x)],
        "y": [estimate.high for estimate in estimates] + [estimate.low for estimate in reversed(estimates)],
        "name": "95% interval",
        "fill": "toself",
        "fillcolor": BAND,
        "mode": "none",
        "hoverinfo": "skip",
        "meta": axes.OUTLINE,
    }
    curve = {
        "x": list(x),
        "y": [estimate.value for estimate in estimates],
        "name": name,
        "mode": "lines",
        "line": {"color": SIMULATED},
    }
    return [shading, curve]
