"""Charts for Air Challenge, as plain plotly figures.

`simulated` is a list of results of one growing simulation, as the panels supply it.
"""

import math
from collections.abc import Sequence

from plotly.graph_objects import Figure

from ..core.simulation.comparisons import Results
from ..core.simulation.results import Result
from ..core.stats.distribution import Distribution
from ..core.stats.estimate import Estimate
from ..core.text import count, percent
from ..core.tournament.standings import Standings
from ..ui.charts import figures, outcomes
from ..ui.charts.axes import Trace
from ..ui.charts.beside import exact_and_simulated
from ..ui.charts.figures import chance_axis, count_axis, figure, simulated_name
from ..ui.charts.numbers import Columns, column, numbers
from ..ui.charts.refusals import try_exact
from . import odds
from .rules import Rules
from .rules.cards import GROUPS, PERMITS

__all__ = ["card_count", "game_length", "opening_flight", "permit_wait", "seats"]

STARS = (1, 2, 3)
PLAYERS = (2, 3, 4)
_HELD = range(11)
_WAITS = range(1, 21)


def __dir__() -> list[str]:
    return __all__


def card_count(rules: Rules, card: str = "any permit", simulated: Sequence[Result] = ()) -> Figure:
    """How many cards of the kind `card` are in the opening hand.

    >>> card_count(Rules(), "Emergency").layout.title.text
    '“Emergency” among 5 cards dealt'
    """
    held, reading = try_exact(lambda: odds.card_count(rules, card))
    put_back = []
    if held:
        p = _share_of_deck(rules, GROUPS[card.lower()])
        put_back = [math.comb(rules.hand, k) * p**k * (1 - p) ** max(rules.hand - k, 0) for k in _HELD]
        reading = f"A hand has {float(held.mean):.2f} on average, and {percent(held[0])} of hands have none."
    traces, columns = _beside_putting_back(_HELD, held, put_back, "hand", simulated)
    return figure(
        traces,
        f"“{card.capitalize()}” among {count(rules.hand, 'card')} dealt",
        reading,
        numbers(column("Cards", _HELD), columns),
        xaxis=count_axis("Cards of that kind in the hand", _HELD),
        yaxis=chance_axis("Chance"),
    )


def permit_wait(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """How many cards it takes to find the first permit."""
    wait, reading = try_exact(lambda: odds.permit_wait(rules))
    put_back = []
    if wait:
        p = _share_of_deck(rules, PERMITS)
        put_back = [p * (1 - p) ** (k - 1) for k in _WAITS]
        reading = f"The mean wait is {float(wait.mean):.2f} cards; "
        reading += f"putting each card back would make it {1 / p:.2f}."
        beyond = 1 - wait.cdf(_WAITS[-1])
        if beyond >= 0.01:
            reading += f" ({percent(beyond, 0)} of waits are too long for this chart.)"
    traces, columns = _beside_putting_back(_WAITS, wait, put_back, "shuffle", simulated)
    return figure(
        traces,
        "The wait for a permit",
        reading,
        numbers(column("Cards", _WAITS), columns),
        xaxis=count_axis("Cards taken, up to and including the first permit", _WAITS),
        yaxis=chance_axis("Chance", high=0.52),
    )


def _share_of_deck(rules: Rules, kinds: Sequence[str]) -> float:
    return sum(rules.deck[kind] for kind in kinds) / sum(rules.deck.values())


def _beside_putting_back(
    values: Sequence[int],
    chances: Distribution | None,
    put_back: Sequence[float],
    trial: str,
    simulated: Sequence[Result],
) -> tuple[list[Trace], Columns]:
    """Exact bars, what putting each card back would give, and the simulation."""
    traces, columns = exact_and_simulated(
        values,
        [chances[value] for value in values] if chances else None,
        [simulated[-1].share("value", value) for value in values] if simulated else [],
        simulated_name(simulated[-1], trial, bots=False) if simulated else "",
        type="bar",
    )
    if chances:
        squares = figures.guide([value + 0.25 for value in values], put_back, "If each card were put back")
        squares |= {"mode": "markers", "marker": {"symbol": "square", "size": 8, "color": figures.MUTED}}
        traces.insert(1, squares)
        columns[1:1] = column("If put back", put_back, ".2%")
    return traces, columns


def opening_flight(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The chance that the dealt hand can start a flight and move it, for each size of aircraft."""
    chances, reading = try_exact(lambda: [odds.opening_flight(rules, stars) for stars in STARS])
    if chances:
        reading = f"{percent(chances[0])} of hands can start and move a 1-star aircraft, "
        reading += f"and {percent(chances[-1])} a 3-star one."
    else:
        reading += " These hands are dealt by the changed rules, and judged by the rulebook’s prices."
    traces, columns = exact_and_simulated(
        STARS,
        chances,
        [_share_paying(simulated[-1], stars) for stars in STARS] if simulated else [],
        simulated_name(simulated[-1], "hand", bots=False) if simulated else "",
        type="bar",
        width=0.5,
    )
    return figure(
        traces,
        "A permit and one move from the dealt hand, in one turn",
        reading,
        numbers(column("Stars", STARS), columns),
        xaxis=count_axis("Stars of the aircraft", STARS),
        yaxis=chance_axis("Chance"),
    )


def _share_paying(hands: Result, stars: int) -> Estimate:
    return outcomes.share_with(hands, "value", lambda paid: paid >= stars)


def seats(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """Each seat's simulated chance of winning, beside a fair share."""
    return outcomes.seats([f"Player {seat + 1}" for seat in range(rules.players)], simulated)


def game_length(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The simulated share of games that are over within each number of turns."""
    game = f"{count(rules.players, 'player')} to {count(rules.stars_to_win, 'star')}"
    return outcomes.game_length(game, 300, simulated)


def draw_rate(cases: Sequence[Rules], simulated: Sequence[Results] = ()) -> Figure:
    """The simulated share of drawn games under each of these rules, which differ in their players."""
    shares = []
    name = reading = ""
    if simulated:
        shares = [result.draws for result in simulated[-1].each]
        name = simulated_name(simulated[-1], "game")
        reading = f"With {count(cases[-1].players, 'player')}, the share of draws is {shares[-1]:.0%}."
    return outcomes.shares(
        [f"{rules.players} players, {count(rules.diversions, 'Diversion')}" for rules in cases],
        shares,
        name,
        title="How often does nobody win?",
        reading=reading,
        x="Players",
        y="Share of games drawn",
    )


def aircraft_size(rules: Rules, simulated: Sequence[Standings] = ()) -> Figure:
    """How pilots who prefer each size of aircraft do against each other."""
    shares = {}
    name = reading = ""
    if simulated:
        shares = {stars: simulated[-1].win(entrant) for entrant, stars in enumerate(STARS)}
        best = max(shares, key=lambda stars: shares[stars].value)
        name = simulated_name(simulated[-1], "game", bots=False) + " between the three, two at a time"
        reading = f"So far the bot that prefers {count(best, 'star')} leads, winning {shares[best]:.0%}."
    return outcomes.shares(
        [f"prefers {stars}" for stars in STARS],
        list(shares.values()),
        name,
        title="Do small or large aircraft pay?",
        reading=reading,
        x="Bot, by the stars that it prefers",
        y="Share of its games won",
    )
