"""Charts for Chinese Flight, as plain plotly figures.

`simulated` is a list of results of one growing simulation, as the panels supply it.
"""

from collections.abc import Sequence

from plotly.graph_objects import Figure

from ..core.simulation.comparisons import Differences
from ..core.simulation.results import Result
from ..core.stats.estimate import Estimate
from ..core.text import count, percent
from ..core.validate import whole
from ..ui.charts import figures, outcomes
from ..ui.charts.figures import WARNING, axis, chance_axis, dots, exact, figure, guide, interval
from . import odds
from .board import art
from .rules import Rules
from .rules.track import COLOURS

__all__ = ["duel", "game_length", "launch_wait", "seats", "turns_to_home"]

MOST_DUELS = 1_000_000
_WAITS = range(1, 19)
_TURNS = range(1, 61)


def launch_wait(rules: Rules, waited: int = 0, simulated: Sequence[Result] = ()) -> Figure:
    """The further wait for a launch, for a plane that has already waited some throws in vain."""
    still_waiting = 1 - odds.launch_chance(rules, whole("waited", waited, 0, 100))
    x, y = (
        axis(
            "Further throws, up to and including the launch", 0.4, _WAITS[-1] + 0.6, dtick=1, showgrid=False
        ),
        chance_axis("Chance", high=0.36 if rules.launch_from >= 5 else 1.02),
    )
    title = f"The wait for a launch, after {count(waited, 'throw')} in vain"
    table = [["Further throws", "Exact", "Simulated", "95% interval"]]
    if not still_waiting:
        return figure(
            [],
            title,
            "Every throw launches, so no plane ever waits.",
            [*table, ["any", "–", "", ""]],
            xaxis=x,
            yaxis=y,
        )
    chances = [
        (odds.launch_chance(rules, waited + k) - odds.launch_chance(rules, waited + k - 1)) / still_waiting
        for k in _WAITS
    ]
    traces, seen = [exact(_WAITS, chances, type="bar")], {}
    tally = simulated[-1].tally("throws") if simulated else {}
    if patient := sum(planes for wait, planes in tally.items() if wait > waited):
        seen = {k: Estimate.proportion(tally[waited + k], patient) for k in _WAITS}
        name = f"Simulated: the {patient:,} of {count(simulated[-1].games, 'plane')} that waited so long"
        traces.append(
            dots(
                _WAITS,
                list(seen.values()),
                name if waited else figures.simulated_name(simulated[-1], "plane", bots=False),
            )
        )
    table += [
        [str(k), f"{float(p):.2%}", *interval(seen.get(k), ".2%")]
        for k, p in zip(_WAITS, chances, strict=True)
    ]
    reading = f"The next throw launches with chance {percent(chances[0])}, "
    reading += f"and the mean further wait is {odds.launch_wait(rules).mean:.1f} throws."
    return figure(traces, title, reading, table, xaxis=x, yaxis=y)


def turns_to_home(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The number of turns that a lone plane takes from its airport to home."""
    turns = odds.turns_to_home(rules)
    traces = [exact(_TURNS, [turns[n] for n in _TURNS], type="bar")]
    seen = {n: simulated[-1].share("turns", n) for n in _TURNS} if simulated else {}
    if seen:
        traces.append(
            dots(
                _TURNS, list(seen.values()), figures.simulated_name(simulated[-1], "trip", bots=False), size=5
            )
        )
    traces.append(guide([turns.mean] * 2, [0, 1], f"Mean: {turns.mean:.1f}", WARNING))
    likeliest = max(turns, key=turns.__getitem__)
    slow = next(n for n in turns if turns.cdf(n) >= 0.95)
    table = [["Turns", "Exact", "Home by then", "Simulated", "95% interval"]]
    table += [
        [str(n), f"{float(turns[n]):.2%}", f"{float(turns.cdf(n)):.2%}", *interval(seen.get(n), ".2%")]
        for n in _TURNS
    ]
    reading = f"The likeliest trip takes {likeliest} turns and the mean is {turns.mean:.1f}, "
    reading += f"but {percent(1 - turns.cdf(slow - 1))} take {slow} or more."
    x, y = axis("Turns from the airport to home", 0, _TURNS[-1] + 0.5), chance_axis("Chance", high=0.2)
    return figure(
        traces, "A lone plane’s trip, always taking the farthest landing", reading, table, xaxis=x, yaxis=y
    )


def duel(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The first player's chance in a race of one plane against one."""
    chance = odds.duel(rules)
    return figures.convergence(
        chance,
        simulated,
        lambda result: result.win(0),
        title="One plane against one, both taking the farthest landing",
        reading=f"The player who throws first wins {chance:.1%} of these duels.",
        y=chance_axis("First player’s wins", 0.25, 0.75),
        trial="game",
        most=MOST_DUELS,
    )


def seats(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """Each seat's simulated chance of winning, beside a fair share."""
    return outcomes.seats(
        [f"{seat + 1}. {COLOURS[rules.colour(seat)]}" for seat in range(rules.players)], simulated
    )


def game_length(rules: Rules, simulated: Sequence[Result] = ()) -> Figure:
    """The simulated share of games that are over within each number of turns."""
    return outcomes.game_length(
        f"{count(rules.players, 'player')} with {count(rules.planes, 'plane')} each", 1500, simulated
    )


def rule_effects(rules: Rules, variants: Sequence[str], simulated: Sequence[Differences] = ()) -> Figure:
    """What each change of one rule does to the game's length and to each seat's chance."""
    rows, names = range(len(variants)), [COLOURS[rules.colour(seat)] for seat in range(rules.players)]
    traces, reading = [], outcomes.NOTHING
    table = [
        [
            "Change",
            "Turns",
            "95% interval",
            *(cell for name in names for cell in (f"{name}’s chance", "95% interval")),
        ]
    ]
    if simulated:
        seen = simulated[-1]
        turns = {row: change for row in rows if (change := seen.mean(variants[row], "turns"))}
        traces.append(
            dots(list(turns), list(turns.values()), figures.simulated_name(seen, "set"), across=True)
        )
        for seat, name in enumerate(names):
            places = [row + 0.18 * (seat - (len(names) - 1) / 2) for row in rows]
            wins = [seen.win(variant, seat) for variant in variants]
            trace = dots(places, wins, name, size=7, across=True, colour=art.PAINT[rules.colour(seat)])
            trace["marker"] |= {
                "symbol": ("circle", "square", "diamond", "hexagon2")[rules.colour(seat)],
                "line": {"width": 1, "color": art.DEEP[rules.colour(seat)]},
            }
            traces.append(trace | {"xaxis": "x2", "name": name})
        for row, variant in enumerate(variants):
            cells = [cell for seat in range(len(names)) for cell in interval(seen.win(variant, seat), "+.1%")]
            table.append([variant, *interval(turns.get(row), "+.1f"), *cells])
        reading = outcomes.TOO_FEW
        if turns and seen.games >= outcomes.FEW:
            row = max(turns, key=lambda row: abs(turns[row].value))
            reading = f"So far “{variants[row]}” changes the number of turns most: {turns[row]:+.0f}."
    reach = 15 * rules.players * rules.planes
    return figure(
        traces,
        "Changing one rule: each set plays the same luck with and without each change",
        reading,
        table,
        xaxis=axis("Change in turns", -reach, reach, domain=[0, 0.48], zeroline=True),
        xaxis2=chance_axis("Change in chance of winning", -0.4, 0.4)
        | {"domain": [0.54, 1], "zeroline": True},
        yaxis=axis(
            "", len(variants) - 0.5, -0.5, tickvals=list(rows), ticktext=list(variants), showgrid=False
        ),
        height=420,
    )
