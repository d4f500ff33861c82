"""Pictures of the ideas behind comparing two boats: noise, pairing, a test and its power."""

import math
from collections.abc import Sequence
from statistics import NormalDist, stdev

from plotly.graph_objects import Figure

from ...core.text import percent
from ...core.validate import whole
from ...ui.charts import figures
from ...ui.charts.axes import Axis, Trace
from ...ui.charts.figures import EXACT, MUTED, SIMULATED, TOO_FEW, WARNING, axis, figure, guide, upright
from ...ui.charts.numbers import column, numbers
from ..odds import experiments
from ..odds.experiments import Scores

_RED_SHADE = "rgba(209, 73, 91, 0.5)"
_BLUE_SHADE = "rgba(47, 131, 197, 0.5)"
_STEPS = 120
_REACH = 4
"""How many standard errors a bell is drawn to, on each side of its middle."""


def same_luck(paired: bool, simulated: Sequence[Scores]) -> Figure:
    """Boat 2's scores against Boat 3's, on the same luck or on separate luck."""
    other = "paired" if paired else "unpaired"
    luck = "the same luck" if paired else "separate luck"
    traces = [guide([20, 100], [20, 100], "Equal scores")]
    reading = TOO_FEW
    twos: list[int] = []
    threes: list[int] = []
    if simulated and simulated[-1].games > 1:
        scores = simulated[-1]
        twos = scores.of("first")
        threes = scores.of(other)
        marker = {"color": SIMULATED, "size": 8, "symbol": "diamond", "opacity": 0.7}
        name = figures.simulated_name(scores, "pair")
        traces.append({"x": threes, "y": twos, "mode": "markers", "marker": marker, "name": name})
        spread = stdev(scores.gaps("first", other))
        reading = f"On {luck}, these differences have a standard deviation of {spread:.1f}. "
        reading += f"Boat 2’s mean lead is {scores.gain('first', other):+.1f}."
    return figure(
        traces,
        f"Two boats on {luck}",
        reading,
        numbers(
            column("Pair", range(1, max(1, len(twos)) + 1)), column("Boat 2", twos), column("Boat 3", threes)
        ),
        xaxis=axis("Score with Boat 3", 20, 100),
        yaxis=axis("Score with Boat 2", 20, 100),
    )


def p_value(lead: float, spread: float, pairs: int) -> Figure:
    """The mean leads that luck alone would give two equal boats, and how often they are as large as this.

    It uses the normal curve, which is close to Student's t from about 30 pairs up.

    Args:
        lead: The mean of the differences that were seen.
        spread: Their standard deviation.
        pairs: How many there were.

    >>> p_value(lead=1.5, spread=8, pairs=64).layout.meta["table"][1]
    ['1.50', '1.00', '1.50', '13.4%']
    """
    pairs = whole("pairs", pairs, 2)
    if not math.isfinite(lead):
        raise ValueError(f"lead must be a finite number, not {lead}.")
    if not 0 < spread < math.inf:
        raise ValueError(f"spread must be a finite number above 0, not {spread}.")
    error = spread / math.sqrt(pairs)
    luck = NormalDist(0, error)
    chance = 2 * luck.cdf(-abs(lead))
    traces = [
        _bell(luck, "If the boats are equal (normal curve)", MUTED),
        _tails(luck, abs(lead), "At least as far from 0", _RED_SHADE),
        upright(lead, "The lead that was seen", WARNING),
    ]
    return figure(
        traces,
        f"What luck alone does to the mean of {pairs:,} pairs",
        f"Equal boats would give a lead of {abs(lead):g} or more, one way or the other, "
        f"in about {percent(chance)} of experiments.",
        numbers(
            column("Lead", [lead], ".2f"),
            column("Standard error", [error], ".2f"),
            column("Test statistic", [lead / error], ".2f"),
            column("p-value", [percent(chance)]),
        ),
        xaxis=axis("Mean lead in helm points", -_REACH * error, _REACH * error),
        yaxis=_area_axis(luck),
    )


def power(pairs: int, difference: int, simulated: Sequence[Scores]) -> Figure:
    """The mean leads of equal boats and of unequal ones, and the share of the latter that a test finds."""
    spread = 0.0
    if simulated and simulated[-1].games > 1:
        spread = stdev(simulated[-1].gaps("first", "paired"))
    traces = []
    reading = TOO_FEW
    sizes = range(20, 301, 20)
    powers = []
    yaxis = _area_axis(NormalDist())
    if spread > 0:
        error = spread / math.sqrt(pairs)
        bar = experiments.CRITICAL_Z * error
        truth = NormalDist(difference, error)
        traces = [
            _bell(NormalDist(0, error), "If the boats are equal", MUTED),
            _bell(truth, f"If the true lead is {difference}", EXACT),
            _tails(truth, bar, "The test finds it", _BLUE_SHADE),
            upright(bar, "Significant beyond here", WARNING),
            upright(-bar, "", WARNING) | {"showlegend": False},
            figures.caption(f"Spread from {simulated[-1].games:,} simulated pairs"),
        ]
        powers = [experiments.power(spread, difference, size) for size in sizes]
        reading = f"Going by the spread so far, {spread:.1f}, a test on {pairs} pairs has a power of about "
        reading += f"{experiments.power(spread, difference, pairs):.0%} for a true lead of {difference}."
        yaxis = _area_axis(truth)
    return figure(
        traces,
        f"The power of a test on {pairs} pairs (normal curves)",
        reading,
        numbers(column("Pairs", sizes), column("Power", powers, ".0%")),
        xaxis=axis("Mean lead in helm points", -8, 12),
        yaxis=yaxis,
    )


def _bell(bell: NormalDist, name: str, colour: str) -> Trace:
    leads = _from_to(bell.mean - _REACH * bell.stdev, bell.mean + _REACH * bell.stdev)
    return guide(leads, map(bell.pdf, leads), name) | {"line": {"color": colour, "width": 3}}


def _tails(bell: NormalDist, edge: float, name: str, colour: str) -> Trace:
    """Shades the area under the bell that is farther from 0 than `edge`."""
    left = _from_to(min(-edge, bell.mean - _REACH * bell.stdev), -edge)
    right = _from_to(edge, max(edge, bell.mean + _REACH * bell.stdev))
    leads = [*left, -edge, edge, *right]
    heights = [*map(bell.pdf, left), 0, 0, *map(bell.pdf, right)]
    return guide(leads, heights, name) | {"fill": "tozeroy", "mode": "none", "fillcolor": colour}


def _area_axis(bell: NormalDist) -> Axis:
    return axis("Area shows probability", 0, 1.1 * bell.pdf(bell.mean), showticklabels=False, showgrid=False)


def _from_to(low: float, high: float) -> list[float]:
    return [low + (high - low) * step / _STEPS for step in range(_STEPS + 1)]
