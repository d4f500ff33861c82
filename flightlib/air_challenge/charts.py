"""Charts for Air Challenge, as plain plotly figures.

`simulated` is a list of results of one growing simulation, as the panels supply it.
"""

import math
from collections.abc import Sequence

from plotly.graph_objects import Figure

from ..core.simulation.comparisons import Results
from ..core.simulation.contests import Standings
from ..core.simulation.results import Result
from ..core.stats.estimate import Estimate
from ..core.text import count, percent
from ..ui.charts import figures, outcomes
from ..ui.charts.figures import axis, chance_axis, dots, exact, figure, guide, interval
from . import odds
from .rules import Rules
from .rules.cards import GROUPS, PERMITS

__all__ = ["card_count", "game_length", "opening_flight", "permit_wait", "seats"]

STARS, PLAYERS = (1, 2, 3), (2, 3, 4)
_HELD, _WAITS = range(11), range(1, 21)


def _beside_replacement(
    values: Sequence[int],
    ours: Sequence[float],
    replaced: Sequence[float],
    heading: str,
    trial: str,
    simulated: Sequence[Result],
) -> tuple[list[object], figures.Table]:
    """Exact bars, what putting each card back would give, and the simulation."""
    seen = [simulated[-1].share("value", value) for value in values] if simulated else []
    rings = {"mode": "markers", "marker": {"symbol": "square", "size": 8, "color": figures.MUTED}}
    traces: list[object] = [
        exact(values, ours, type="bar"),
        guide([v + 0.25 for v in values], replaced, "If each card were put back") | rings,
    ]
    if seen:
        traces.append(dots(values, seen, figures.simulated_name(simulated[-1], trial, bots=False)))
    rows = [
        [str(value), f"{ours[i]:.2%}", f"{replaced[i]:.2%}", *interval(seen[i] if seen else None, ".2%")]
        for i, value in enumerate(values)
    ]
    return traces, [[heading, "Exact", "If put back", "Simulated", "95% interval"], *rows]


def card_count(rules: Rules, card: str = "any permit", simulated: Sequence[Result] = ()) -> Figure:
    """How many cards of a kind are in the opening hand."""
    held = odds.card_count(rules, card)
    p = sum(rules.deck[kind] for kind in GROUPS[card.lower()]) / sum(rules.deck.values())
    replaced = [math.comb(rules.hand, k) * p**k * (1 - p) ** max(rules.hand - k, 0) for k in _HELD]
    traces, table = _beside_replacement(
        _HELD, [float(held[k]) for k in _HELD], replaced, "Cards", "hand", simulated
    )
    reading = f"A hand has {float(held.mean):.2f} on average, and {percent(held[0])} of hands have none."
    x = axis("Cards of that kind in the hand", -0.6, _HELD[-1] + 0.6, dtick=1, showgrid=False)
    return figure(
        traces,
        f"“{card.capitalize()}” among {count(rules.hand, 'card')} dealt",
        reading,
        table,
        xaxis=x,
        yaxis=chance_axis("Chance"),
    )


def permit_wait(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """How many cards it takes to find the first permit."""
    wait = odds.permit_wait(rules)
    p = sum(rules.deck[permit] for permit in PERMITS) / sum(rules.deck.values())
    replaced = [p * (1 - p) ** (k - 1) for k in _WAITS]
    traces, table = _beside_replacement(
        _WAITS, [float(wait[k]) for k in _WAITS], replaced, "Cards", "shuffle", simulated
    )
    reading = (
        f"The mean wait is {float(wait.mean):.2f} cards; putting each card back would make it {1 / p:.2f}."
    )
    if (beyond := 1 - wait.cdf(_WAITS[-1])) >= 0.01:
        reading += f" ({percent(beyond, 0)} of waits are too long for this chart.)"
    x = axis(
        "Cards taken, up to and including the first permit", 0.4, _WAITS[-1] + 0.6, dtick=1, showgrid=False
    )
    return figure(
        traces, "The wait for a permit", reading, table, xaxis=x, yaxis=chance_axis("Chance", high=0.52)
    )


def opening_flight(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The chance that the dealt hand can start a flight and move it, for each size of aircraft."""
    chances = [float(odds.opening_flight(rules, stars)) for stars in STARS]
    traces = [exact(STARS, chances, type="bar", width=0.5)]
    estimates: Sequence[Estimate | None] = [None] * len(STARS)
    if simulated:
        tally, hands = simulated[-1].tally("value"), simulated[-1].games
        estimates = shares = [
            Estimate.proportion(sum(n for paid, n in tally.items() if paid >= stars), hands)
            for stars in STARS
        ]
        traces.append(dots(STARS, shares, figures.simulated_name(simulated[-1], "hand", bots=False)))
    table = [["Stars", "Exact", "Simulated", "95% interval"]]
    table += [
        [str(s), f"{p:.2%}", *interval(e, ".2%")] for s, p, e in zip(STARS, chances, estimates, strict=True)
    ]
    reading = (
        f"{percent(chances[0])} of hands can start and move a 1-star "
        f"aircraft, and {percent(chances[-1])} a 3-star one."
    )
    x = axis("Stars of the aircraft", 0.4, 3.6, dtick=1, showgrid=False)
    return figure(
        traces,
        "A permit and one move from the dealt hand, in one turn",
        reading,
        table,
        xaxis=x,
        yaxis=chance_axis("Chance"),
    )


def seats(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """Each seat's simulated chance of winning, beside a fair share."""
    return outcomes.seats([f"Player {seat + 1}" for seat in range(rules.players)], simulated)


def game_length(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The simulated share of games that are over within each number of turns."""
    return outcomes.game_length(
        f"{count(rules.players, 'player')} to {count(rules.stars_to_win, 'star')}", 300, simulated
    )


def draw_rate(rules: Rules, simulated: Sequence[Results] = ()) -> Figure:
    """The simulated share of drawn games, by number of players."""
    shares = [result.draws for result in simulated[-1].each] if simulated else []
    name = figures.simulated_name(simulated[-1], "game") if simulated else ""
    reading = f"With four players, the share of draws is {shares[-1]:.0%}." if shares else ""
    return outcomes.shares(
        [f"{n} players" for n in PLAYERS],
        shares,
        name,
        "How often does nobody win?",
        reading,
        "Players",
        "Share of games drawn",
    )


def aircraft_size(rules: Rules, simulated: Sequence[Standings] = ()) -> Figure:
    """How pilots who prefer each size of aircraft do against each other."""
    shares = [simulated[-1].win(index) for index in range(len(STARS))] if simulated else []
    best = max(range(len(shares)), key=lambda index: shares[index].value, default=0)
    name = (
        figures.simulated_name(simulated[-1], "game", bots=False) + " between the three, two at a time"
        if simulated
        else ""
    )
    reading = (
        f"So far the bot that prefers {count(STARS[best], 'star')} leads, winning {shares[best]:.0%}."
        if shares
        else ""
    )
    return outcomes.shares(
        [f"prefers {n}" for n in STARS],
        shares,
        name,
        "Do small or large aircraft pay?",
        reading,
        "Bot, by the stars that it prefers",
        "Share of its games won",
    )
