"""The chart of a class's own dice: all their faces together, and each die's p-value."""

from collections.abc import Sequence

from ...core.text import count, percent
from ...probability.estimate import Estimate
from ...probability.significance import chi_square
from ...ui.charts import figures
from ...ui.charts.axes import Trace
from ...ui.charts.figures import EXACT, MUTED, WARNING, axis, chance_axis, count_axis, figure
from ...ui.charts.view import Graph
from ..rules.track import DIE
from .evidence import ENOUGH_THROWS, FAIR, LEVEL, finding

_REAL = "#2aa17a"
_TOGETHER = "All together"


def chart(dice: Sequence[tuple[str, Sequence[int]]]) -> Graph:
    """`dice` gives each student's name, and how often their die showed each face from 1 to 6."""
    thrown = [(name, counts) for name, counts in dice if sum(counts)]
    pooled = [sum(counts[face - 1] for _, counts in thrown) for face in DIE]
    tests = [(name, chi_square(counts)) for name, counts in thrown]
    p_values = sorted((test.p_value, name) for name, test in tests if test.is_reliable)

    traces = [figures.level(FAIR, "A fair die: 1/6", EXACT)]
    table = [["Die", *(f"Face {face}" for face in DIE), "Throws", "Chi-square", "p-value (approximate)"]]
    if thrown:
        shares = [Estimate.proportion(seen, sum(pooled)) for seen in pooled]
        traces.append(figures.dots(DIE, shares, count(sum(pooled), "real throw"), colour=_REAL))
        table += [_row(_TOGETHER, pooled), *(_row(name, counts) for name, counts in thrown)]
    traces += _p_value_traces(p_values)

    stacked = {
        "xaxis": {"domain": [0, 1]},
        "xaxis2": {"domain": [0, 1]},
        "yaxis": {"domain": [0.6, 1]},
        "yaxis2": {"domain": [0, 0.42]},
        "height": 560,
    }
    ranks = axis("Each die, from the most suspicious", 0.4, max(len(p_values), 5) + 0.6, showgrid=False)
    return figure(
        traces,
        "Are our own dice fair?",
        _reading(pooled, [p_value for p_value, _ in p_values], untested=len(thrown) - len(p_values)),
        table,
        phone=stacked,
        xaxis=count_axis("Face", DIE, domain=[0, 0.44]),
        yaxis=chance_axis("Share of all throws", high=0.35),
        xaxis2=ranks | {"domain": [0.56, 1], "anchor": "y2", "showticklabels": False},
        yaxis2=chance_axis("p-value", -0.03, 1.03) | {"anchor": "x2"},
    )


def _row(name: str, counts: Sequence[int]) -> list[str]:
    test = chi_square(counts)
    p_value = percent(test.p_value) if test.is_reliable else "too few throws"
    return [name, *map(str, counts), str(sum(counts)), f"{test.statistic:.2f}", p_value]


def _p_value_traces(p_values: Sequence[tuple[float, str]]) -> list[Trace]:
    """`p_values` has each die's p-value and its owner's name, the smallest first."""
    traces = [figures.level(LEVEL, f"The {LEVEL:.0%} level", WARNING)]
    for label, is_significant, colour, symbol in (
        ("Significant", True, WARNING, "square"),
        ("Not significant", False, MUTED, "circle"),
    ):
        dice = {rank: die for rank, die in enumerate(p_values, 1) if (die[0] <= LEVEL) == is_significant}
        if dice:
            points = {"x": list(dice), "y": [p_value for p_value, _ in dice.values()], "mode": "markers"}
            marker = {"color": colour, "symbol": symbol, "size": 10}
            hover = [figures.plain(name) for _, name in dice.values()]
            traces.append(points | {"name": label, "marker": marker, "hovertext": hover})
    return [trace | {"xaxis": "x2", "yaxis": "y2"} for trace in traces]


def _reading(pooled: Sequence[int], p_values: Sequence[float], untested: int) -> str:
    reading = finding(pooled)
    if len(p_values) > 1:
        alarms = sum(p_value <= LEVEL for p_value in p_values)
        reading += (
            f" Tested one by one, {alarms} of the {len(p_values)} dice would be accused, "
            f"where fair dice would average about {LEVEL * len(p_values):.1f}."
        )
    if untested and sum(pooled) >= ENOUGH_THROWS:
        reading += f" {count(untested, 'student')} had too few throws for a test of their own."
    return reading
