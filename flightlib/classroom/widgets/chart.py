"""The class's trials beside a simulation and the exact value."""

import math
from collections import Counter
from functools import cache
from statistics import NormalDist

from ...core.chance import Luck
from ...core.text import count, percent
from ...probability.estimate import Estimate
from ...ui.charts.figures import WARNING, axis, chance_axis, dots, exact, figure, interval, plain
from ...ui.charts.view import Graph
from ..marking.questions import FaceCounts, FaceTrial, Trial
from ..pooling.rows import Counts, Row, added

SHOWN = 60
_SIMULATED = 2000
_MOST_SUMMED = 2000
_NAME_WIDTH = 14
_STUDENT = "#2aa17a"
_POOLED = "#9a6fd6"


def covering(trials: int, chance: float) -> range:
    """The numbers of successes whose Wilson interval covers this chance."""
    half = NormalDist().inv_cdf(0.975) * math.sqrt(trials * chance * (1 - chance))
    return range(
        max(0, math.ceil(trials * chance - half)), min(trials, math.floor(trials * chance + half)) + 1
    )


def chance_of_missing(trials: int, chance: float) -> float:
    """Near 5%, but never quite, because successes are whole numbers. For many trials it is approximate."""
    inside = covering(trials, chance)
    if trials > _MOST_SUMMED:
        bell = NormalDist(trials * chance, math.sqrt(trials * chance * (1 - chance)))
        return 1 - bell.cdf(inside.stop - 0.5) + bell.cdf(inside.start - 0.5)
    return 1 - sum(_binomial(successes, trials, chance) for successes in inside)


def _binomial(successes: int, trials: int, chance: float) -> float:
    """By logarithms, since the number of orders can be too large for a float."""
    misses = trials - successes
    orders = math.lgamma(trials + 1) - math.lgamma(successes + 1) - math.lgamma(misses + 1)
    return math.exp(orders + successes * math.log(chance) + misses * math.log(1 - chance))


@cache
def _simulation(trial: Trial) -> Estimate:
    rng = Luck(1).for_bot(0)
    return Estimate.proportion(sum(trial.simulated(rng) for _ in range(_SIMULATED)), _SIMULATED)


def _share(counts: Counts) -> Estimate:
    trials, successes = counts
    return Estimate.proportion(successes, trials)


def _covers(counts: Counts, chance: float) -> bool:
    trials, successes = counts
    return successes in covering(trials, chance)


def _shortened(name: str) -> str:
    return name if len(name) <= _NAME_WIDTH else name[: _NAME_WIDTH - 1] + "…"


def class_chart(rows: list[Row], trial: Trial | FaceTrial) -> Graph:
    if isinstance(trial, FaceTrial):
        return trial.chart([FaceCounts(row.name, row.counts) for row in rows])
    truth = float(trial.exact)
    shown = rows[:SHOWN]
    simulated = _simulation(trial)
    own = [_share(row.counts) for row in shown]
    gap = max(1, len(shown) // 12)
    pooled = _share(added(rows))
    places = [*range(len(shown)), len(shown) - 1 + 2 * gap, len(shown) - 1 + 3 * gap]
    ends = [-0.7, places[-1] + 0.7 * gap]
    band = {
        "x": [*ends, *ends[::-1]],
        "y": [pooled.low] * 2 + [pooled.high] * 2,
        "fill": "toself",
        "mode": "none",
    }
    traces = [
        band | {"fillcolor": "rgba(154, 111, 214, 0.2)", "hoverinfo": "skip"},
        exact(ends, [truth] * 2, f"Exact: {percent(truth)}", mode="lines", meta=None),
    ]
    for inside, name, colour, symbol in (
        (True, "Each student", _STUDENT, "circle"),
        (False, "Misses", WARNING, "square"),
    ):
        if some := [at for at, row in enumerate(shown) if _covers(row.counts, truth) == inside]:
            shares = [own[at] for at in some]
            traces.append(dots(some, shares, name, 7 if inside else 9, colour=colour, symbol=symbol))
    traces.append(dots(places[-2:-1], [pooled], "Pooled", 12, colour=_POOLED, symbol="hexagon2"))
    traces.append(dots(places[-1:], [simulated], f"Simulated: {count(_SIMULATED, 'trial')}"))

    sizes = Counter(row.throws for row in rows)
    expected = sum(students * chance_of_missing(trials, truth) for trials, students in sizes.items())
    outside = sum(not _covers(row.counts, truth) for row in rows)
    reading = (
        f"Pooled: {pooled:.1%}. The exact value lies outside the intervals of {outside:,} of "
        f"{count(len(rows), 'student')}; by chance alone, about {expected:,.1f} should."
    )
    if len(rows) > SHOWN:
        reading += f" The first {SHOWN} are drawn."
    table = [["Name", "Successes", "Trials", "Share", "95% interval"]]
    for row in *shown, Row("Pooled", added(rows)):
        trials, successes = row.counts
        table.append([row.name, str(successes), str(trials), *interval(_share(row.counts), ".1%")])
    names = [plain(_shortened(row.name)) for row in shown]
    x = axis("Student", *ends, tickvals=places, ticktext=[*names, "Pooled", "Simulated"], showgrid=False)
    y = chance_axis("Share of trials", -0.02)
    return figure(
        traces,
        f"The class’s trials: “{trial.success}”",
        reading,
        table,
        xaxis=x,
        yaxis=y,
        height=360,
        margin={"r": 60},
    )
