"""A sweep as a curve or a heat map, each with its uncertainty."""

import math
from collections.abc import Mapping
from typing import Any

from plotly.graph_objects import Figure

from ..core.settings import shown
from ..core.stats.estimate import Estimate
from ..core.text import count, listing, quote
from ..ui.charts import figures
from ..ui.charts.figures import PINNABLE, axis, figure, interval, plain
from ..ui.charts.outcomes import NOTHING
from . import grid
from .grid import Over, Point
from .results import Sweep

_HEAT = [[0, "#fdf0d5"], [0.5, "#f4b266"], [1, "#e2711d"]]
_LABELLED = 150


def draw(table: Sweep, column: str, fixed: Mapping[str, Any]) -> Figure:
    for name, value in fixed.items():
        if value not in table.over.get(name, ()):
            raise ValueError(f"The sweep has no {name} {quote(value)}.")
    free = {name: values for name, values in table.over.items() if name not in fixed}
    over = {name: values for name, values in free.items() if len(values) > 1} or free
    if not 1 <= len(over) <= 2:
        raise ValueError(f"A chart shows one rule or two. Of {listing(table.over)}, hold the others still.")
    rows = [row for row in table.rows if column in row and all(row[name] == v for name, v in fixed.items())]
    seen = {tuple(row[name] for name in over): row[column] for row in rows}
    name = (
        f"Simulated: {count(table._setup['games'], 'game')} a point "
        f"({listing(dict.fromkeys(table._setup['bots']))})"
    )
    unfinished = sum(row["unfinished"] for row in rows)
    return estimates(over, column, seen, plain(name + f", {unfinished:,} unfinished" * bool(unfinished)))


def estimates(over: Over, column: str, seen: Mapping[Point, Estimate], name: str) -> Figure:
    is_share = column == "draws" or column.startswith("win ")
    spec, labels = ".1%" if is_share else ".1f", [field.replace("_", " ").capitalize() for field in over]
    what = f"Share won by seat {column[4:]}" if column.startswith("win ") else f"Mean {column}"
    what = {"win 0": "Share won by the first seat", "draws": "Share drawn"}.get(column, what)
    table = [[*labels, what, "95% interval"]]
    table += [[*map(shown, point), *interval(seen.get(point), spec)] for point in grid.points(over)]
    reading = NOTHING
    if seen:
        low, high = (pick(seen, key=lambda point: seen[point].value) for pick in (min, max))
        reading = (
            f"Highest at {grid.in_words(over, high)}: {seen[high]:{spec}}; "
            f"lowest at {grid.in_words(over, low)}: "
        )
        reading += (
            f"{seen[low]:{spec}}."
            if seen[low].high < seen[high].low
            else f"{seen[low]:{spec}}, so the two overlap."
        )
    x, *more = (_cases(label, values) for label, values in zip(labels, over.values(), strict=True))
    if more:
        traces, y = [_heat_map(over, seen, spec), figures.caption(f"{name}, with 95% intervals")], more[0]
    else:
        (values,) = over.values()
        places = [place for place, value in enumerate(values) if (value,) in seen]
        curve = figures.dots(places, [seen[values[place],] for place in places], name)
        traces = [curve | {"mode": "lines+markers", "line": {"color": figures.SIMULATED}, "meta": PINNABLE}]
        ends = [end for e in seen.values() for end in (e.low, e.value, e.high) if math.isfinite(end)]
        top, bottom = _round_up(max([1e-9, *ends])), -_round_up(-min([0, *ends]))
        y = figures.chance_axis(what) if is_share else axis(what, bottom, top)
    title = f"{what}, by {listing(label.lower() for label in labels)}"
    return figure(traces if seen else [], title, reading, table, xaxis=x, yaxis=y)


def _round_up(top: float) -> float:
    """To 1, 2, 5, 10 and so on, so that the axis mostly holds still."""
    unit = 10 ** math.floor(math.log10(top)) if top > 0 else 0
    return float(next(step * unit for step in (1, 2, 5, 10) if step * unit >= top))


def _cases(label: str, values: list[Any]) -> dict[str, Any]:
    marks = range(0, len(values), -(-len(values) // 20))
    ticks = {"tickvals": list(marks), "ticktext": [plain(shown(values[mark])) for mark in marks]}
    return axis(label, -0.5, len(values) - 0.5, showgrid=False, **ticks)


def _heat_map(over: Over, seen: Mapping[Point, Estimate], spec: str) -> dict[str, Any]:
    across, up = over.values()
    cells = [[seen.get((x, y)) for x in across] for y in up]
    # The scale is never narrower than an interval, so that noise does not look like a pattern.
    values, widths = [e.value for e in seen.values()] or [0], [e.high - e.low for e in seen.values()]
    spread = max([max(values) - min(values), *(2 * width for width in widths if math.isfinite(width))]) or 1
    middle = (max(values) + min(values)) / 2
    # Where no value is negative, the scale shows none either.
    lowest = middle - spread / 2 if min(values) < 0 else max(0, middle - spread / 2)
    return {
        "type": "heatmap",
        "z": [[e and e.value for e in row] for row in cells],
        "zmin": lowest,
        "zmax": min(lowest + spread, 1) if spec.endswith("%") else lowest + spread,
        "text": [["<b>{}</b><br>{}".format(*interval(e, spec)) for e in row] for row in cells],
        "texttemplate": "%{text}" * (len(across) * len(up) <= _LABELLED),
        "textfont": {"color": "#22303c"},
        "hovertemplate": "%{text}<extra></extra>",
        "colorscale": _HEAT,
        "colorbar": {"tickformat": spec, "thickness": 12, "outlinewidth": 0},
        "xgap": 2,
        "ygap": 2,
    }
