"""Charts of simulated games that suit any game: who wins, and how long it takes."""

import itertools
import math
from collections.abc import Sequence

from plotly.graph_objects import Figure

from ...core.simulation.results import Result
from ...core.stats.estimate import Estimate
from .figures import (
    PINNABLE,
    axis,
    band,
    case_axis,
    chance_axis,
    dots,
    figure,
    guide,
    interval,
    simulated_name,
)

FEW, TOO_FEW = 5, "So few games say little yet."
NOTHING = "Nothing has been simulated yet."
_SHORTEST = 10


def shares(
    names: Sequence[str], seen: Sequence[Estimate], name: str, title: str, reading: str, x: str, y: str
) -> Figure:
    """A simulated share for each of a few named cases. `seen` is empty before anything is simulated."""
    places = range(len(names))
    traces = [dots(places, seen, name) | {"meta": PINNABLE}] if seen else []
    table = [[x, "Simulated", "95% interval"]]
    table += [[case, *interval(share, ".1%")] for case, share in itertools.zip_longest(names, seen)]
    return figure(traces, title, reading or NOTHING, table, xaxis=case_axis(x, names), yaxis=chance_axis(y))


def seats(names: Sequence[str], simulated: Sequence[Result]) -> Figure:
    """Each seat's simulated chance of winning, beside a fair share of the games that were won."""
    wins = [simulated[-1].win(seat) for seat in range(len(names))] if simulated else []
    fair = (sum(win.value for win in wins) if wins else 1) / len(names)
    name = reading = ""
    if wins:
        name, reading = simulated_name(simulated[-1], "game"), f"The first seat wins {wins[0]:.1%}, "
        unclear = wins[0].low <= fair <= wins[0].high
        reading += (
            "so these games cannot tell it from a fair share." if unclear else "which is not a fair share."
        )
    chart = shares(
        names, wins, name, "Does the seat matter?", reading, "Seat, in order of play", "Share of games won"
    )
    return chart.add_trace(guide([-1, len(names)], [fair, fair], f"A fair share: {fair:.0%}"))


def game_length(game: str, longest: int, simulated: Sequence[Result]) -> Figure:
    """The simulated share of games that are over within each number of turns."""
    limits = sorted({round(_SHORTEST * (longest / _SHORTEST) ** (step / 100)) for step in range(101)})
    traces, reading, table = [], NOTHING, [["Turns", "Over by then", "95% interval"]]
    if simulated:
        result = simulated[-1]
        tally = result.tally("turns") if result.unfinished < result.games else {}
        over = [
            Estimate.proportion(sum(n for turns, n in tally.items() if turns <= limit), result.games)
            for limit in limits
        ]
        traces = band(limits, over, simulated_name(result, "game"))
        traces[-1]["meta"] = PINNABLE
        reading = TOO_FEW if tally else "No game has finished."
        if sum(tally.values()) >= FEW:
            reading = f"A game’s mean length in turns is {result.mean('turns'):.0f}."
        table += [[str(limit), *interval(share, ".1%")] for limit, share in zip(limits, over, strict=True)]
    ticks = [10, 20, 50, 100, 200, 500, 1000]
    x = axis(
        "Turns by all players together (log scale)",
        math.log10(_SHORTEST),
        math.log10(longest),
        type="log",
        tickvals=ticks,
    )
    title = f"How long is a game of {game}?"
    return figure(traces, title, reading, table, xaxis=x, yaxis=chance_axis("Share of games over"))
