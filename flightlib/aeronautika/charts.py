"""Charts for Aeronautika, as plain plotly figures.

`simulated` is a list of results of one growing simulation, as the panels supply it.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist

from plotly.graph_objects import Figure

from ..core.simulation.comparisons import Differences, Results
from ..core.simulation.results import Result
from ..core.stats.estimate import Estimate
from ..core.text import count, percent
from ..ui.charts import figures, outcomes
from ..ui.charts.figures import MUTED, WARNING, axis, chance_axis, dots, exact, figure, guide, interval
from . import odds
from .odds.experiments import STRUCK_ON_TURN
from .rules import Rules
from .rules.cards import GULLS
from .rules.legal import MOST_SWAPPED

__all__ = ["card_within", "fuel_used", "take_off"]

DELAYS, TURNS, TANKS = range(5), range(1, 13), (14, 16, 18, 20, 22)
_LITRES = range(61)
_TOPS = (0.125, 0.4, 1.02)  # the axis holds still until a bar would outgrow it


def _waiting(
    xs: Sequence[int],
    chances: Sequence[float],
    cards: Sequence[int],
    heading: str,
    simulated: Sequence[Result],
) -> tuple[list[object], figures.Table]:
    """Exact chances beside the share of simulated waits that were over within so many cards."""
    traces: list[object] = [exact(xs, chances)]
    seen: Sequence[Estimate | None] = [None] * len(xs)
    if simulated:
        waits, games = simulated[-1].tally("value"), simulated[-1].games
        seen = shares = [
            Estimate.proportion(sum(n for wait, n in waits.items() if wait <= most), games) for most in cards
        ]
        traces.append(dots(xs, shares, figures.simulated_name(simulated[-1], "shuffle", bots=False)))
    rows = [[str(x), f"{p:.2%}", *interval(e, ".2%")] for x, p, e in zip(xs, chances, seen, strict=True)]
    return traces, [[heading, "Exact", "Simulated", "95% interval"], *rows]


def take_off(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The chance of holding a card that climbs, after each number of swaps."""
    chances = [float(odds.can_take_off(rules, delays)) for delays in DELAYS]
    traces, table = _waiting(
        DELAYS, chances, [rules.hand + d * min(rules.hand, MOST_SWAPPED) for d in DELAYS], "Swaps", simulated
    )
    reading = (
        f"{percent(chances[0])} of opening hands can take off, and {percent(chances[2])} can after two swaps."
    )
    x = axis("Largest swaps made on the ground", -0.3, DELAYS[-1] + 0.3, dtick=1)
    return figure(
        traces, "Getting off the ground", reading, table, xaxis=x, yaxis=chance_axis("Chance of a climb card")
    )


def card_within(rules: Rules, card: str = "any descent", simulated: Sequence[Result] = ()) -> Figure:
    """The chance of drawing a card that the opening hand lacks, within each number of turns."""
    chances = [float(odds.card_within(rules, card, turns)) for turns in TURNS]
    traces, table = _waiting(TURNS, chances, TURNS, "Turns", simulated)
    reading = (
        f"It comes within 3 turns with chance {percent(chances[2])}, "
        f"and within 10 with chance {percent(chances[9])}."
    )
    x = axis("Turns, at one card a turn", 0.6, TURNS[-1] + 0.4, dtick=1)
    return figure(
        traces,
        f"Waiting for “{card}”, with none in hand",
        reading,
        table,
        xaxis=x,
        yaxis=chance_axis("Chance of having drawn it"),
    )


def fuel_used(
    rules: Rules, cards: int = 20, tank: int = 28, replace: bool = False, simulated: Sequence[Results] = ()
) -> Figure:
    """The litres for a dealt sample of cards, with its normal approximation and the tail beyond the tank."""
    fuel = odds.fuel_used(rules, cards, replace)
    mean, spread, over = float(fuel.mean), math.sqrt(fuel.variance), 1 - fuel.cdf(tank)
    xs = range(max(len(_LITRES), round(mean + 4 * spread)))
    tail = [x for x in xs if x > tank]
    traces = [
        exact(xs, [fuel[x] for x in xs], "Exact: dealt cards", type="bar"),
        exact(
            tail,
            [fuel[x] for x in tail],
            "Beyond the tank",
            type="bar",
            meta=None,
            marker={
                "color": WARNING,
                "pattern": {
                    "shape": "/",
                    "fillmode": "overlay",
                    "size": 5,
                    "fgcolor": "#fff",
                    "fgopacity": 1,
                },
            },
        ),
    ]
    normal = [NormalDist(mean, spread).pdf(x) if spread else float(x == mean) for x in xs]
    traces.append(guide(xs, normal, "Normal approximation", MUTED))
    flights: dict[int, Estimate] = {}
    if simulated and (result := simulated[-1].each[0]).unfinished < result.games:
        flights = {int(x): result.share("litres", x) for x in sorted(result.tally("litres"))}
        traces.append(
            dots(list(flights), list(flights.values()), figures.simulated_name(result, "real flight"), size=7)
        )
    tallest = max([*fuel.values(), *(share.value for share in flights.values())])
    table = [["Litres", "Exact", "Normal", "Real flights", "95% interval"]]
    table += [
        [str(x), f"{float(fuel[x]):.2%}", f"{normal[x]:.2%}", *interval(flights.get(x), ".1%")] for x in xs
    ]
    reading = (
        f"The mean is {mean:.1f} litres and the standard deviation {spread:.1f}; "
        f"{percent(over)} of deals need more than {tank}."
    )
    title = (
        f"A model: {count(cards, 'card')} dealt {'with' if replace else 'without'} "
        "replacement. A real pilot chooses."
    )
    return figure(
        traces,
        title,
        reading,
        table,
        xaxis=axis("Litres", -0.5, xs[-1] + 0.5),
        yaxis=chance_axis("Chance", high=next(top for top in _TOPS if top >= tallest)),
        barmode="overlay",
    )


def _landings(names: list[str], simulated: Sequence[Results], title: str, x: str) -> Figure:
    results = simulated[-1].each if simulated else []
    shares = [
        Estimate.proportion(r.tally("in London")[1] if r.unfinished < r.games else 0, r.games)
        for r in results
    ]
    name = figures.simulated_name(simulated[-1], "solo flight") if simulated else ""
    reading = (
        f"From {names[0]} to {names[-1]}, the share goes from {shares[0]:.0%} to {shares[-1]:.0%}."
        if shares
        else ""
    )
    return outcomes.shares(names, shares, name, title, reading, x, "Share that land in London")


def landing_rate(rules: Rules, simulated: Sequence[Results] = ()) -> Figure:
    """The simulated share of solo flights that get home, for several tanks."""
    return _landings(
        [count(fuel, "litre") for fuel in TANKS],
        simulated,
        "How much fuel is enough?",
        "Fuel at the start, before any delays",
    )


def delaying(rules: Rules, simulated: Sequence[Results] = ()) -> Figure:
    """The simulated share of solo flights that get home, and their length, by the delays allowed."""
    chart = _landings(
        [count(delays, "delay") for delays in DELAYS[:3]], simulated, "Does delaying pay?", "Delays allowed"
    )
    if simulated and not simulated[-1].unfinished and simulated[-1].games >= outcomes.FEW:
        first, *_, last = (result.mean("turns") for result in simulated[-1].each)
        chart.layout.meta = chart.layout.meta | {
            "reading": f"{chart.layout.meta['reading']} Its mean turns go from {first:.1f} to {last:.1f}."
        }
    return chart


def gull_costs(rules: Rules, simulated: Sequence[Differences] = ()) -> Figure:
    """The turns and litres that each gull costs a lone pilot, from flights paired on the same shuffle."""
    gulls, traces, reading = list(GULLS), [], outcomes.TOO_FEW
    seen = {
        measure: [simulated[-1].mean(gull, measure) if simulated else None for gull in gulls]
        for measure in ("turns", "litres")
    }
    for measure, shift, colour, symbol in (
        ("turns", -0.12, figures.SIMULATED, "diamond"),
        ("litres", 0.12, "#9a6fd6", "square"),
    ):
        if known := {row + shift: change for row, change in enumerate(seen[measure]) if change}:
            name = f"{figures.simulated_name(simulated[-1], 'set')}: {measure}"
            traces.append(dots(list(known), list(known.values()), name, colour=colour, symbol=symbol))
    if (
        simulated
        and simulated[-1].games >= outcomes.FEW
        and (costs := {g: c for g, c in zip(gulls, seen["turns"], strict=True) if c})
    ):
        worst = max(costs, key=lambda gull: costs[gull].value)
        reading = (
            f"So far {worst} costs most turns: {costs[worst]:+.1f}. "
            "A pilot who flies low is safe from Propeller."
        )
    table = [["Gull", "Turns", "95% interval", "Litres", "95% interval"]]
    table += [
        [g, *interval(t, "+.2f"), *interval(f, "+.2f")] for g, t, f in zip(gulls, *seen.values(), strict=True)
    ]
    x = figures.case_axis("Gull", gulls)
    title = f"What one gull before turn {STRUCK_ON_TURN} costs a lone pilot"
    return figure(
        traces, title, reading, table, xaxis=x, yaxis=axis("Extra turns or litres", -1, 3, zeroline=True)
    )
