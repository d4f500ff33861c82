"""Axes hold still while the rules move, but grow before they would hide a point.

Traces and layouts are plain dicts here, in plotly's terms.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Trace = dict[str, Any]
Axis = dict[str, Any]

OUTLINE = "outline"
"""The `meta` of a trace that outlines intervals. It may run off the axes while the trials are few."""
LEVEL = "level"
"""The `meta` of a line across the whole width."""
UPRIGHT = "upright"
"""The `meta` of a line up the whole height."""

_MARGIN = 0.02


def fit(traces: Sequence[Trace], layout: dict[str, Any]) -> None:
    """Grow the layout's axes to hold every point, and stretch each level or upright line across them."""
    for letter, stretched in (("x", LEVEL), ("y", UPRIGHT)):
        for name in layout:
            if not name.startswith(f"{letter}axis") or "range" not in layout[name]:
                continue
            own = [trace for trace in traces if trace.get(f"{letter}axis", letter) == letter + name[5:]]
            span = abs(layout[name]["range"][1] - layout[name]["range"][0])
            values: list[float] = []
            for trace in own:
                if trace.get("meta") not in (OUTLINE, stretched):
                    values.extend(_reach(trace, letter, span))
            layout[name] = _grown(layout[name], values)
            for trace in own:
                if trace.get("meta") == stretched:
                    trace[letter] = _ends(layout[name])


def round_up(value: float) -> float:
    """To 1, 2, 5, 10 and so on, so that an axis made for its values mostly holds still."""
    if value <= 0:
        return 0.0
    unit = 10 ** math.floor(math.log10(value))
    return float(next(step * unit for step in (1, 2, 5, 10) if step * unit >= value))


def _reach(trace: Trace, letter: str, span: float) -> Iterator[float]:
    """A trace's points, and the ends of their intervals but for the huge ones of the first few trials."""
    bars: Mapping[str, Any] = trace.get(f"error_{letter}", {})
    for index, value in enumerate(trace.get(letter, ())):
        if not isinstance(value, int | float) or not math.isfinite(value):
            continue
        yield value
        if bars:
            above = bars["array"][index]
            below = bars["arrayminus"][index]
            if above is not None and below is not None and above + below <= span / 2:
                yield value + above
                yield value - below


def _grown(axis: Axis, values: list[float]) -> Axis:
    """An axis grows by half its length at a time, so that it seldom moves."""
    if axis.get("type") == "log":
        values = [math.log10(value) for value in values if value > 0]
    low, high = sorted(axis["range"])
    if not values or low == high:
        return axis
    step = (high - low) / 2
    margin = _MARGIN * (high - low)
    # Rounding can leave a point that is on the edge a hair outside it.
    least = min(values) + 1e-9 * step
    most = max(values) - 1e-9 * step
    is_chance = axis.get("tickformat", "").endswith("%")
    if most > high:
        high += step * math.ceil((most + margin - high) / step)
        if is_chance and most <= 1:
            high = min(high, 1 + _MARGIN)
    if least < low:
        low -= step * math.ceil((low - least + margin) / step)
        if least >= 0:
            low = max(low, -margin)
    is_reversed = axis["range"][0] > axis["range"][1]
    return axis | {"range": [high, low] if is_reversed else [low, high]}


def _ends(axis: Axis) -> list[float]:
    if axis.get("type") == "log":
        return [10**end for end in axis["range"]]
    return list(axis["range"])
