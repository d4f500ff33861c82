"""Charts for Plucky Pilots, as plain plotly figures.

`simulated` is a list of results of one growing simulation, as the panels supply it.
"""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from plotly.graph_objects import Figure

from ..core.match import Match
from ..core.simulation.results import Result
from ..core.text import count
from ..core.validate import whole
from ..ui.charts import figures
from ..ui.charts.figures import EXACT, WARNING, axis, chance_axis, dots, exact, figure, guide, interval
from ..ui.charts.review import review_chart
from . import odds
from .odds.duel import TIE, duel_of
from .odds.turn import landed
from .rules import Rules
from .rules.play import FLY, STOP
from .rules.rods import COLOURS, MOST_RODS

__all__ = ["advance", "first_player", "gold_or_win", "review", "stop_rules", "throws", "turn_gold"]

MOST_THROWS, MOST_GAMES = 100_000, 1_000_000
_RODS = range(1, MOST_RODS + 1)


def throws(rules: Rules, routes: int = 1, simulated: Sequence[Result] = ()) -> Figure:
    """The share of throws that match a route, closing in on the exact chance."""
    chance = odds.advance(routes, rules.rods, rules.faces)
    return figures.convergence(
        float(chance),
        simulated,
        lambda result: result.win(0),
        title=f"How often {count(rules.rods, 'rod')} can match {count(routes, 'route')}",
        reading=f"The share wanders at first, then settles on {chance} = {float(chance):.1%}.",
        y=chance_axis("Share of throws that match"),
        trial="throw",
        most=MOST_THROWS,
        bots=False,
    )


def advance(rules: Rules, routes: int = 1, simulated: Sequence[Result] = ()) -> Figure:
    """The chance of a match for each number of rods, beside what adding the chances would give."""
    rods = _RODS
    chances = [float(odds.advance(routes, n, rules.faces)) for n in rods]
    added = [n * routes / rules.faces for n in rods]
    traces = [exact(rods, chances), guide(rods, added, "Adding (wrong)", WARNING)]
    seen = simulated[-1].win(0) if simulated else None
    if seen:
        traces.append(dots([rules.rods], [seen], figures.simulated_name(simulated[-1], "throw", bots=False)))
    table = [["Rods", "Exact", "Added", "Simulated", "95% interval"]] + [
        [str(n), f"{p:.2%}", f"{wrong:.1%}", *interval(seen if n == rules.rods else None, ".2%")]
        for n, p, wrong in zip(rods, chances, added, strict=True)
    ]
    now = rods.index(rules.rods)
    reading = (
        f"With {count(rules.rods, 'rod')} the chance is {chances[now]:.1%}; adding gives {added[now]:.0%}"
    )
    reading += ", because it counts a throw with several matches several times." if rules.rods > 1 else "."
    y = chance_axis("Chance of a match", high=1.2) | {"dtick": 0.25}
    x = axis("Rods thrown", rods[0] - 0.3, rods[-1] + 0.3, dtick=1)
    return figure(
        traces, f"The chance of matching {count(routes, 'route')}", reading, table, xaxis=x, yaxis=y
    )


def turn_gold(rules: Rules, stop: int | None = None, simulated: Sequence[Result] = ()) -> Figure:
    """The distribution of one turn's gold, stopping at `stop` coins, or where it pays if that is None."""
    gold = odds.turn_gold(rules, stop)
    amounts = sorted({island.coins for island in rules.map.values()})
    traces = [exact(amounts, [gold[coins] for coins in amounts], type="bar", width=0.7)]
    seen = {coins: simulated[-1].share("gold", coins) for coins in gold} if simulated else {}
    if seen:
        traces.append(dots(list(seen), list(seen.values()), figures.simulated_name(simulated[-1], "turn")))
    mean = float(gold.mean)
    traces.append(guide([mean, mean], [0, 1], f"Mean: {mean:.2f}"))
    table = [["Gold", "Exact", "Simulated", "95% interval"]]
    table += [[str(coins), f"{float(p):.2%}", *interval(seen.get(coins), ".2%")] for coins, p in gold.items()]
    rule = "where it pays" if stop is None else f"at {stop} or more"
    reading = (
        f"Stopping {rule} earns {mean:.2f} gold on average, and nothing in {float(gold[0]):.0%} of turns."
    )
    x = axis("Gold banked in the turn", -0.6, amounts[-1] + 0.6, tickvals=amounts, showgrid=False)
    return figure(
        traces, f"One turn’s gold, stopping {rule}", reading, table, xaxis=x, yaxis=chance_axis("Chance")
    )


def stop_rules(rules: Rules) -> Figure:
    """The mean gold of each rule 'stop at k coins', under the best that any rule can do."""
    stops = sorted({island.coins for island in rules.map.values()} - {0})
    means = [float(odds.turn_gold(rules, stop).mean) for stop in stops]
    best = float(odds.best_turn_gold(rules))
    traces = [
        exact(stops, means, "Exact: stop at k"),
        guide([0, stops[-1] + 1], [best, best], f"Exact: best play, {best:.2f}"),
    ]
    table: figures.Table = [
        ["Stop at", "Mean gold"],
        *([k, f"{mean:.4f}"] for k, mean in zip(stops, means, strict=True)),
        ["best play", f"{best:.4f}"],
    ]
    top = max(means)
    reading = f"The best simple rule is to stop at {stops[means.index(top)]}, for {top:.2f} gold a turn; "
    reading += f"best play earns {best:.2f}."
    x = axis("Stop on the first island with at least k coins", 0.5, stops[-1] + 0.5, tickvals=stops)
    kindest = replace(rules, rods=_RODS[-1], faces=len(COLOURS), canisters=False, charm=True)
    y = axis("Mean gold per turn", 0, 1.03 * float(odds.best_turn_gold(kindest)))
    return figure(traces, "How greedy should a pilot be?", reading, table, xaxis=x, yaxis=y)


def gold_or_win(rules: Rules, island: str, rods: int | None = None) -> Figure:
    """For each pair of scores in a two-player game, whether flying on from an island helps to win."""
    for_gold = odds.advice(rules, island, rods).verdict
    rods, goal = rods or rules.rods, rules.gold_to_win
    rows = [duel_of(rules).row(mine).of_actions(landed(island, rods, False)) for mine in range(goal)]
    gain = np.array([row[FLY] - row[STOP] for row in rows])
    flies, stops = gain > TIE, gain < -TIE
    differences, flying = int((stops if for_gold == "fly" else flies).sum()), np.argwhere(flies)
    heat = {
        "type": "heatmap",
        "z": (100 * gain.T).round(9).tolist(),
        "zmin": -5,
        "zmax": 5,
        "colorscale": [[0, "#d9822b"], [0.5, "#fbe6cf"], [0.5 + 1e-12, "#d5e7f5"], [1, EXACT]],
        "colorbar": {
            "tickvals": [-5, 0, 5],
            "ticktext": [
                "stop: 5 or more<br>percentage points",
                "level",
                "fly: 5 or more<br>percentage points",
            ],
            "thickness": 14,
            "outlinewidth": 0,
        },
        "hovertemplate": "You %{x}, rival %{y}: flying is worth %{z:+.2f} points<extra></extra>",
    }
    marks = {
        "x": flying[:, 0].tolist(),
        "y": flying[:, 1].tolist(),
        "mode": "markers",
        "marker": {"color": "#3b4856", "size": min(6, max(2, 130 / goal))},
        "hoverinfo": "skip",
        "name": "Exact: flying on gives the better chance of winning",
    }
    table = [["Your gold", "Fly when your rival has", "Stop when your rival has", "Too close to tell"]] + [
        [str(mine), *(_spans(flags[mine]) for flags in (flies, stops, ~flies & ~stops))]
        for mine in range(goal)
    ]
    says = "is indifferent" if for_gold == "either" else f"says {for_gold}"
    reading = f"Playing for most gold {says} whatever the scores; "
    reading += f"playing to win differs at {differences:,} of the {goal**2:,} pairs of scores."
    title = f"Stop or fly on {rules.map[island].title} with {count(rods, 'rod')}, charm not held, two players"
    x, y = (axis(words, -0.5, goal - 0.5, showgrid=False) for words in ("Your gold", "Your rival’s gold"))
    return figure([heat, marks], title, reading, table, xaxis=x, yaxis=y, height=380)


def _spans(flags: Sequence[bool]) -> str:
    """'0 to 3, 7' for the places that are true."""
    runs = [list(run) for flag, run in itertools.groupby(range(len(flags)), flags.__getitem__) if flag]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs) or "–"


def first_player(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The chance that the first of two players wins, when both play to win."""
    chance = odds.first_player_wins(replace(rules, players=2))
    return figures.convergence(
        chance,
        simulated,
        lambda result: result.win(0),
        title=f"Going first in a two-player race to {rules.gold_to_win} gold",
        reading=f"When both play to win, the first player wins {chance:.1%} of games.",
        y=chance_axis("First player’s wins", 0.25),
        trial="game",
        most=MOST_GAMES,
    )


def review(match: Match, names: Sequence[str] = ("Pilot 1", "Pilot 2")) -> Figure:
    """The first player's chance of winning move by move, split into what throws and decisions did to it."""
    whole("the number of names", len(names), 2, 2)
    return review_chart(odds.win_chance(match.rules, match.states[0]), odds.review(match), names)
