"""A sweep as a curve or a heat map, each with its uncertainty, and as a live chart."""

import math
from collections.abc import Iterable, Mapping, Sequence

from ..analysis.simulation import kernels
from ..analysis.simulation.results import Result
from ..analysis.simulation.simulate import Simulation
from ..core.bots import BotChoice, seat_bots
from ..core.game import Game
from ..core.settings import settings, shown
from ..core.text import listing, quote, suggestion
from ..probability.estimate import Estimate
from ..ui.charts import figures, numbers
from ..ui.charts.axes import Axis, Trace
from ..ui.charts.explorer import Explorer
from ..ui.charts.plot import Plot
from ..ui.charts.repeat import SEED, Repeat
from ..ui.charts.view import PINNABLE, Content, Graph
from ..ui.sliders import Sliders
from . import grid
from .grid import Over, Point, Row

_HEAT = [[0, "#fdf0d5"], [0.5, "#f4b266"], [1, "#e2711d"]]
_ROW_HEIGHT = 38


def estimates(over: Over, column: str, seen: Mapping[Point, Estimate], name: str) -> Graph:
    """The estimates of one column at the points of one rule or two. `name` says what was simulated."""
    is_share = column == "draws" or column.startswith("win ")
    spec = ".1%" if is_share else ".1f"
    what = _in_words(column)
    labels = [field.replace("_", " ").capitalize() for field in over]
    points = grid.points(over)
    columns = []
    for index, label in enumerate(labels):
        columns += numbers.column(label, (shown(point[index]) for point in points))
    table = numbers.numbers(columns, numbers.intervals(what, map(seen.get, points), spec))

    values = list(over.values())
    height = 320
    if len(over) == 2:
        traces = [_heat_map(over, seen, spec), figures.caption(f"{name}. Numbers has every 95% interval.")]
        y = _rule_axis(labels[1], values[1])
        height = min(640, max(height, 70 + _ROW_HEIGHT * len(values[1])))
    else:
        known = {place: seen[point] for place, point in enumerate(points) if point in seen}
        curve = figures.dots(known, list(known.values()), name)
        traces = [curve | {"mode": "lines+markers", "line": {"color": figures.SIMULATED}, "meta": PINNABLE}]
        ends = [end for estimate in seen.values() for end in (estimate.low, estimate.value, estimate.high)]
        y = figures.chance_axis(what) if is_share else figures.round_axis(what, ends)
    return figures.figure(
        traces if seen else [],
        f"{what}, by {listing(label.lower() for label in labels)}",
        _reading(over, seen, spec),
        table,
        xaxis=_rule_axis(labels[0], values[0]),
        yaxis=y,
        height=height,
    )


def _in_words(column: str) -> str:
    if column == "draws":
        return "Share drawn"
    if column == "win 0":
        return "Share won by the first seat"
    if column.startswith("win "):
        return f"Share won by seat {column.removeprefix('win ')}"
    return f"Mean {column}"


def _reading(over: Over, seen: Mapping[Point, Estimate], spec: str) -> str:
    if not seen:
        return figures.NOTHING
    lowest = min(seen, key=lambda point: seen[point].value)
    highest = max(seen, key=lambda point: seen[point].value)
    ending = "." if seen[lowest].high < seen[highest].low else ", so the two overlap."
    return (
        f"Highest at {grid.in_words(over, highest)}: {seen[highest]:{spec}}; "
        f"lowest at {grid.in_words(over, lowest)}: {seen[lowest]:{spec}}{ending}"
    )


def _rule_axis(label: str, values: list[object]) -> Axis:
    return figures.case_axis(label, [shown(value) for value in values])


def _heat_map(over: Over, seen: Mapping[Point, Estimate], spec: str) -> Trace:
    across, up = over.values()
    cells = [[seen.get((x, y)) for x in across] for y in up]
    low, high = _colour_range(list(seen.values()))
    # The page writes as much of each cell's text as fits in it.
    return {
        "type": "heatmap",
        "z": [[cell.value if cell else None for cell in row] for row in cells],
        "zmin": low,
        "zmax": min(high, 1) if spec.endswith("%") else high,
        "text": [["<b>{}</b><br>{}".format(*figures.interval(cell, spec)) for cell in row] for row in cells],
        "texttemplate": "%{text}",
        "textfont": {"color": "#22303c"},
        "hovertemplate": "%{text}<extra></extra>",
        "colorscale": _HEAT,
        "colorbar": {"tickformat": spec, "thickness": 12, "outlinewidth": 0},
        "xgap": 2,
        "ygap": 2,
    }


def _colour_range(seen: list[Estimate]) -> tuple[float, float]:
    """Never narrower than two intervals, so that noise does not look like a pattern."""
    least = min((estimate.value for estimate in seen), default=0)
    most = max((estimate.value for estimate in seen), default=0)
    widths = [estimate.high - estimate.low for estimate in seen]
    widest = max(filter(math.isfinite, widths), default=0)
    spread = max(most - least, 2 * widest) or 1
    low = (least + most - spread) / 2
    # Where no value is negative, the scale shows none either.
    if least >= 0:
        low = max(0, low)
    return low, low + spread


# Games, over all the points together.
_SMALL = 120
_LARGE = 10_000
_COMPILED = 1_000_000
_SLIDERS = 3
_KERNEL_GAIN = 300


class SweepPanel(Explorer):
    """The chart of a sweep."""

    def play_for_print(self, games: int) -> None:
        """Play this many games at each point, or far more where a kernel plays them."""
        is_compiled = self._repeat and self._repeat.compiled
        self._play_up_to(games * _KERNEL_GAIN if is_compiled else games)


def panel(
    sliders: Sliders, over: Mapping[str, Iterable[object]], column: str = "win 0", bots: BotChoice = None
) -> Explorer:
    """A live chart of a sweep: a curve over one rule, or a heat map over two.

    Args:
        sliders: The sliders that set all the other rules, such as `table.sliders`.
        over: Each rule to vary, with its values.
        column: What to show: "win 0" for the first seat's wins, "draws", "throws" or one of the measures.
        bots: Who plays. The default is the game's sensible bot.

    >>> from flightlib.plucky_pilots import Rules
    >>> panel(Sliders(Rules(gold_to_win=5)), {"rods": [2, 4]}).figure.layout.title.text
    'Share won by the first seat, by rods'
    """
    swept = grid.checked(sliders.rules, over)
    if len(swept) > 2:
        raise ValueError("A chart shows one rule or two. For more, use flightlib.sweep.")
    points = grid.points(swept)

    def start(rules: Game) -> dict[grid.Point, Simulation]:
        return {point: Simulation(grid.rules_at(rules, swept, point), SEED, bots) for point in points}

    def draw(plot: Plot, simulated: Sequence[Mapping[grid.Point, Result]]) -> Content:
        if not simulated:
            return estimates(swept, column, {}, "")
        rows = {point: Row.of(result) for point, result in simulated[-1].items()}
        seen = {point: row.estimates[column] for point, row in rows.items() if column in row.estimates}
        if not seen:
            known = dict.fromkeys(name for row in rows.values() for name in row.estimates)
            raise ValueError(f"There is no column {quote(column)}. {suggestion(column, known)}")
        return estimates(swept, column, seen, plot.source)

    def sets_for(games: int) -> int:
        return max(100, round(games // len(points), -2))

    has_kernel = kernels.has_kernel(sliders.rules, seat_bots(sliders.rules, bots))
    sets = Repeat(
        start,
        "set",
        small=max(2, _SMALL // len(points)),
        large=sets_for(_LARGE),
        first=2,
        compiled=sets_for(_COMPILED) if has_kernel else 0,
    )
    others = [
        name
        for name, about in settings(sliders.rules).items()
        if name not in swept and not (about.minor or about.file)
    ]
    return SweepPanel(sliders, draw, others[:_SLIDERS], repeat=sets)
