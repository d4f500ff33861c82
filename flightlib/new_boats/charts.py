"""Charts for New Boats, as plain plotly figures. Those of simulated games are about the harbour game alone.

`simulated` is a list of results of one growing simulation, as the panels supply it.
"""

import math
from collections.abc import Sequence
from typing import Any

from plotly.graph_objects import Figure

from ..core.stats.estimate import Estimate
from ..core.text import count
from ..core.validate import whole
from ..ui.charts import figures
from ..ui.charts.figures import MUTED, SIMULATED, WARNING, axis, dots, exact, figure, guide, interval
from ..ui.charts.outcomes import FEW, NOTHING, TOO_FEW
from . import odds
from .odds import experiments
from .odds.experiments import BOATS, SITUATIONS, Scores
from .rules import Rules

__all__ = ["coverage", "peek_value"]

_FEES, _TRIES = range(13), 100
_BOAT_STYLES = (
    ("#e2711d", "diamond"),
    ("#9a6fd6", "square"),
    ("#2aa17a", "circle"),
    ("#d6609b", "triangle-up"),
)


def peek_value(rules: Rules, seen: Sequence[int] = ()) -> Figure:
    """What a peek is worth at each fee, beside deciding unseen, once these buildings have been drawn."""
    values = list(odds.card_values(rules, seen).values())
    peeking = [odds.peek_value(values, fee) for fee in _FEES]
    blind = [odds.blind_value(values, fee) for fee in _FEES]
    now, unseen = float(peeking[rules.fee]), float(blind[rules.fee])
    traces = [
        exact(_FEES, peeking, "Exact: see the card first"),
        guide(_FEES, blind, "Exact: decide unseen"),
        guide([rules.fee] * 2, [unseen, now], "The information, at your fee", WARNING)
        | {"mode": "lines+markers", "line": {"color": WARNING, "width": 5}},
    ]
    table = [["Fee", "See first", "Decide unseen", "Information"]]
    table += [
        [str(f), *(f"{float(x):.3f}" for x in (p, b, p - b))]
        for f, p, b in zip(_FEES, peeking, blind, strict=True)
    ]
    reading = f"At a fee of {rules.fee}, a peek is worth {now:.2f} coins and deciding unseen {unseen:.2f}, "
    reading += f"so the information is worth {now - unseen:.2f}."
    title = f"A peek, with {count(len(values), 'card')} possible (their worth is assumed)"
    top = max(odds.card_values(rules).values()) + 0.5
    x, y = axis("Fee in coins", -0.3, _FEES[-1] + 0.3, dtick=1), axis("Expected gain in coins", -0.2, top)
    return figure(traces, title, reading, table, xaxis=x, yaxis=y)


def coverage(rules: Rules, peeks: int = 20, seed: int = 1) -> Figure:
    """A hundred 95% intervals for a peek's value, each from its own simulated peeks, and the exact value."""
    values = list(odds.card_values(rules).values())
    truth = float(odds.peek_value(values, rules.fee))
    tries = dict(
        enumerate(experiments.peeks(values, rules.fee, whole("peeks", peeks, 2, 10_000), _TRIES, seed), 1)
    )
    covers = {n: e.low - 1e-9 <= truth <= e.high + 1e-9 for n, e in tries.items()}
    traces = [exact([0, _TRIES + 1], [truth] * 2, f"Exact: {truth:.2f}", mode="lines", meta=None)]
    for hit, name, colour, size in (True, "covers it", SIMULATED, 5), (False, "misses it", WARNING, 11):
        some = {n: e for n, e in tries.items() if covers[n] == hit}
        traces.append(
            dots(list(some), list(some.values()), f"Simulated: {peeks} peeks, {name}", size, colour=colour)
        )
    table = [["Try", "Simulated", "95% interval", "Covers"]]
    table += [[str(n), *interval(e, ".2f"), "yes" if covers[n] else "no"] for n, e in tries.items()]
    reading = f"{sum(covers.values())} of these {_TRIES} intervals cover the exact value."
    top = max(values) + 1
    y = axis("A peek’s value in coins", -0.25 * top, top)
    return figure(traces, "A hundred intervals", reading, table, xaxis=axis("Try", 0, _TRIES + 1), yaxis=y)


def _boat_dots(boat: int, places: Sequence[float], estimates: Sequence[Estimate]) -> dict[str, Any]:
    colour, symbol = _BOAT_STYLES[boat - 1]
    shifted = [x + 0.18 * (boat - 2.5) for x in places]
    return dots(shifted, estimates, "", colour=colour, symbol=symbol) | {"name": f"Boat {boat}"}


def _enough(simulated: Sequence[Scores]) -> Scores | None:
    return simulated[-1] if simulated and simulated[-1].games > 1 else None


def _caption(scores: Scores, trial: str) -> dict[str, Any]:
    return figures.caption(f"{figures.simulated_name(scores, trial)}, 95% bars")


def worth_by_round(rules: Rules, unpaired: bool, simulated: Sequence[Scores]) -> Figure:
    """Each boat's worth against building no special boat, from paired games, beside unpaired ones."""
    rounds, traces, reading = range(1, rules.rounds + 1), [], NOTHING
    table = [["Boat", "Round", "Paired", "95% interval", "Unpaired", "95% interval"]]
    scores = _enough(simulated)
    gains = {
        (boat, r): [scores.gain((boat, r), base) if scores else None for base in ("paired", "unpaired")]
        for boat in BOATS
        for r in rounds
    }
    table += [
        [str(b), str(r), *interval(p, "+.1f"), *interval(u, "+.1f")] for (b, r), (p, u) in gains.items()
    ]
    if scores:
        paired, apart = ({key: e for key, both in gains.items() if (e := both[i])} for i in (0, 1))
        if unpaired:
            places = [r + 0.18 * (boat - 2.5) + 0.06 for boat, r in apart]
            traces.append(dots(places, list(apart.values()), "Unpaired", 5, colour=MUTED))
        traces += [_boat_dots(boat, rounds, [paired[boat, r] for r in rounds]) for boat in BOATS]
        traces.append(_caption(scores, "pair"))
        widths = [sum(e.high - e.low for e in some.values()) / len(some) for some in (paired, apart)]
        reading = "The paired intervals average {:.1f} points wide, and the unpaired {:.1f}.".format(*widths)
    x = axis("Round from which the bot tries to build it", 0.5, rules.rounds + 0.5, dtick=1, showgrid=False)
    y = axis("Helm points over no special boat", -15, 15, zeroline=True)
    return figure(traces, "Each boat’s worth in the harbour game", reading, table, xaxis=x, yaxis=y)


def telling_apart(first: int, second: int, difference: int, most: int, simulated: Sequence[Scores]) -> Figure:
    """One boat's lead over another as the games mount up, with and without pairing."""
    history = [scores for scores in simulated if scores.games >= FEW]
    ns, traces, reading = [scores.games for scores in history], [], TOO_FEW
    paired, apart = ([scores.gain("first", base) for scores in history] for base in ("paired", "unpaired"))
    if history:
        edges = [e.high for e in apart] + [None] + [e.low for e in apart]
        traces = figures.band(ns, paired, figures.simulated_name(history[-1], "pair"))
        traces.append(guide([], [], "95% interval without pairing") | {"x": [*ns, None, *ns], "y": edges})
        needs = [
            experiments.games_needed(history[-1].gaps("first", b), difference) for b in ("paired", "unpaired")
        ]
        reading = (
            f"The lead is {paired[-1]:+.1f}. Going by the spread so far, "
            f"to find a true difference of {difference} "
            f"four times in five takes about {needs[0]:,} pairs, or {needs[1]:,} games of each unpaired."
        )
    table = [["Games of each", "Paired", "95% interval", "Unpaired", "95% interval"]]
    rows = [
        [f"{n:,}", *interval(p, "+.2f"), *interval(u, "+.2f")]
        for n, p, u in zip(ns, paired, apart, strict=True)
    ]
    x = axis(
        "Games with each boat (log scale)",
        math.log10(FEW),
        math.log10(most),
        type="log",
        tickvals=[5, 20, 100, 500, 2000],
    )
    y = axis("Lead in helm points", -15, 15, zeroline=True)
    title = f"Boat {first} against Boat {second} in the harbour game"
    return figure(traces, title, reading, table + (rows or [["0", "", "", "", ""]]), xaxis=x, yaxis=y)


def best_boat(rules: Rules, simulated: Sequence[Scores]) -> Figure:
    """Each boat against the average of all four, in situations that a player can bring about."""
    names, traces, reading, scores = list(SITUATIONS), [], NOTHING, _enough(simulated)
    table = [["Situation", "Best so far", "Next best", "Lead", "95% interval"]]
    if scores:
        traces = [_boat_dots(b, range(len(names)), [scores.edge(name, b) for name in names]) for b in BOATS]
        traces.append(_caption(scores, "set"))
        leaders = [scores.leader(name) for name in names]
        table += [
            [n, f"Boat {a}", f"Boat {b}", *interval(e, "+.2f")]
            for n, (a, b, e) in zip(names, leaders, strict=True)
        ]
        clear = sum(lead.low > 0 for _, _, lead in leaders)
        reading = f"In {clear} of the {len(names)}, the interval for the best boat’s lead is above zero."
    else:
        table += [[name, "", "", "", ""] for name in names]
    x = figures.case_axis("When it is built", names)
    y = axis("Helm points over the four boats’ mean", -12, 12, zeroline=True)
    return figure(
        traces, "The best boat depends on the situation (harbour game)", reading, table, xaxis=x, yaxis=y
    )
