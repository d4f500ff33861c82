"""Charts for Chinese Flight, as plain plotly figures. `panels` has each as a live chart."""

import math
from collections.abc import Mapping, Sequence
from operator import methodcaller
from typing import SupportsFloat

from ..analysis.simulation.comparisons import Change, Comparison
from ..analysis.simulation.results import Result
from ..analysis.simulation.simulate import Simulation
from ..core.bots import roster
from ..core.settings import Setting, rebuilt, settings, shown
from ..core.text import count, percent
from ..core.validate import whole
from ..probability.estimate import Estimate
from ..probability.trials import Tally, Trial
from ..ui.charts import figures, outcomes
from ..ui.charts.axes import Trace
from ..ui.charts.declaring import chart
from ..ui.charts.figures import WARNING, axis, chance_axis, count_axis, dots
from ..ui.charts.plot import Plot, latest
from ..ui.charts.repeat import SEED, Repeat
from . import board, bots, odds
from .board import art
from .board.marks import heat_map
from .odds import solo
from .odds.risk import ASSUMPTION
from .odds.solo import PLACES
from .rules import Rules, State
from .rules.track import AIRPORT, COLOURS, HOME, on_ring, place, seen_by

__all__ = ["duel", "game_length", "launch_wait", "next_throw", "seats", "turns_to_home"]
__dir__ = __all__.copy  # Tab lists only these

_SOLO_RULES = ("launch_from", "jumps", "shortcut", "finish")
_GAME_RULES = ("players", "planes", "launch_from", "captures")
_LAUNCHES = Repeat(solo.throws_to_launch, "plane", 1000, 50_000)
_GAMES = Repeat(
    lambda rules, bot: Simulation(rules, SEED, bot), "game", 60, 4000, first=1, compiled=1_000_000
)
_WAITS = range(1, 19)
_MISSES = range(13)
_LEADS = range(1, 20)
_USUAL_TURNS = 60
_SYMBOLS = ("circle", "square", "diamond", "hexagon2")
_NO_WAIT = "Every throw launches, so no plane ever waits."


@chart(
    ("launch_from", "launch_on_even", "loading"), _LAUNCHES, waited=Setting(0, "Already waited", span=(0, 15))
)
def launch_wait(plot: Plot, rules: Rules, waited: int = 0, simulated: Sequence[Tally[int]] = ()) -> None:
    """The further wait for a launch, for a plane that has already had `waited` throws in vain.

    >>> round(launch_wait(Rules(), waited=10).data[0].y[0], 4)
    0.1667
    """
    waited = whole("waited", waited, 0, 100)
    planes = latest(simulated)
    patient = planes.given(lambda wait: wait > waited)
    plot.title = "The wait for a launch"
    if waited:
        plot.title += f", after {count(waited, 'throw')} in vain"
        plot.source = (
            f"Simulated: the {patient.trials:,} of {count(planes.trials, 'plane')} that waited so long"
        )
    plot.rows("Further throws", _WAITS)
    plot.x = count_axis("Further throws, up to and including the launch", _WAITS)
    plot.y = chance_axis("Chance", high=0.36)
    plot.simulated(lambda more: patient.share_of(waited + more))
    launched = [odds.launch_chance(rules, waited + more) for more in (0, *_WAITS)]
    if launched[0] == 1:
        plot.reading = _NO_WAIT
        return
    chances = {more: (launched[more] - launched[more - 1]) / (1 - launched[0]) for more in _WAITS}
    plot.bars(chances)
    plot.reading = (
        f"The very next throw is the likeliest to bring the launch, with chance {percent(chances[1])}, "
    )
    plot.reading += f"and the mean further wait is {odds.launch_wait(rules).mean:.1f} throws."


@chart(("launch_from",), _LAUNCHES)
def next_throw(plot: Plot, rules: Rules, simulated: Sequence[Tally[int]] = ()) -> None:
    """The chance of a launch on the next throw, by the number of throws that have been in vain."""
    plot.title = "Does bad luck make a launch likelier?"
    plot.rows("Throws in vain", _MISSES)
    plot.x = count_axis("Throws already made in vain", _MISSES)
    plot.y = chance_axis("Chance that the next throw launches", high=0.5)
    plot.simulated(lambda misses: simulated[-1].given(lambda wait: wait > misses).share_of(misses + 1))
    launched = [odds.launch_chance(rules, n) for n in range(len(_MISSES) + 1)]
    chances = {n: (launched[n + 1] - launched[n]) / (1 - launched[n]) for n in _MISSES if launched[n] < 1}
    plot.rows("Throws in vain", list(chances))
    plot.exact(chances.values(), mode="lines")
    if len(chances) == 1:
        plot.reading = _NO_WAIT
    else:
        plot.reading = f"The first throw launches with chance {percent(chances[0])}. "
        plot.reading += f"After 10 throws in vain, the next launches with chance {percent(chances[10])}."


@chart(_SOLO_RULES, Repeat(solo.turns_of_trip, "trip", 500, 20_000))
def turns_to_home(plot: Plot, rules: Rules, simulated: Sequence[Tally[int]] = ()) -> None:
    """The number of turns that a lone plane takes from its airport to home."""
    trips = latest(simulated)
    plot.title = "A lone plane’s trip, always taking the farthest landing"
    plot.y = chance_axis("Chance", high=0.2)
    _show_turns(plot, trips.outcomes)
    plot.simulated(trips.share_of, size=5)
    if trips.outcomes:
        plot.reading = f"The simulated mean is {trips.mean(float, low=1):.1f}."
    turns = odds.turns_to_home(rules)
    shown = _show_turns(plot, turns)
    plot.bars(turns)
    plot.add(figures.upright(float(turns.mean), f"Mean: {turns.mean:.1f}", WARNING))
    plot.column("Home by then (exact)", map(turns.cdf, shown), ".2%")
    likeliest = max(turns, key=turns.__getitem__)
    slow = next(n for n in turns if turns.cdf(n) >= 0.95)
    plot.reading = f"The likeliest trip takes {likeliest} turns and the mean is {turns.mean:.1f}, "
    plot.reading += f"but {percent(1 - turns.cdf(slow - 1))} take {slow} or more."


def _show_turns(plot: Plot, weights: Mapping[int, SupportsFloat]) -> range:
    """The usual number of turns, or as many times that as it takes to show 19 trips in 20."""
    most = _USUAL_TURNS
    left_off = 0.05 * sum(map(float, weights.values()))
    for turns in sorted(weights, reverse=True):
        left_off -= float(weights[turns])
        if left_off < 0:
            most *= max(1, math.ceil(turns / _USUAL_TURNS))
            break
    plot.rows("Turns", range(1, most + 1))
    plot.x = axis("Turns from the airport to home", 0, most + 0.5)
    return range(1, most + 1)


@chart(
    _SOLO_RULES, Repeat(solo.progress_after, "trip", 500, 20_000), throws=Setting(10, "Throws", span=(0, 40))
)
def position_after(plot: Plot, rules: Rules, throws: int, simulated: Sequence[Tally[int]] = ()) -> None:
    """Where a lone plane is after some throws, as heat on the board."""
    title = f"Where Red’s lone plane is after {count(throws, 'throw')}"
    plot.title = f"{title} (simulated, in %)"
    _simulated_heat(
        plot, rules, {square: latest(simulated).share_of(square) for square in PLACES}, 0.12, ".2%"
    )
    where = odds.position_after(rules, throws)
    chances = {square: float(where[square]) for square in PLACES}
    plot.drop_simulation()
    plot.title = f"{title} (exact, in %)"
    plot.picture = heat_map(rules, chances, hottest=0.12)
    plot.column("Exact chance", chances.values(), ".2%")
    flying = max(0, 1 - chances[AIRPORT] - chances[HOME])
    plot.reading = (
        f"After {count(throws, 'throw')}, {percent(chances[AIRPORT])} of planes are at the airport, "
        f"{percent(flying)} are on their way and {percent(chances[HOME])} are home."
    )


@chart(
    ("jumps", "shortcut", "finish"),
    Repeat(solo.squares_landed_on, "trip", 500, 20_000),
    stopovers=Setting(True, "Count stopovers"),
)
def landings(
    plot: Plot, rules: Rules, stopovers: bool, simulated: Sequence[Tally[tuple[int, ...]]] = ()
) -> None:
    """How often a trip lands on each square, as heat on the board."""
    title = "Landings in 100 trips by Red’s lone plane, always taking the farthest"
    plot.title = f"{title} (simulated)"
    seen = {square: latest(simulated).mean(methodcaller("count", square), low=0) for square in PLACES[1:]}
    _simulated_heat(plot, rules, seen, 0.7, ".3f")
    means = odds.landings(rules, stopovers)
    plot.drop_simulation()
    plot.title = f"{title} (exact)"
    plot.picture = heat_map(rules, means, hottest=0.7)
    plot.column("Exact landings per trip", means.values(), ".4f")
    ring = {progress: 100 * mean for progress, mean in means.items() if on_ring(progress)}
    hot = max(ring, key=ring.__getitem__)
    cold = min(ring, key=ring.__getitem__)
    plot.reading = (
        f"On the ring, square {hot} gets {ring[hot]:.0f} landings in 100 trips "
        f"and square {cold} gets {ring[cold]:.0f}; circles mark Red’s own colour."
    )


def _simulated_heat(
    plot: Plot, rules: Rules, seen: Mapping[int, Estimate | None], hottest: float, spec: str
) -> None:
    plot.rows("Square", list(seen), map(place, seen))
    plot.simulated(seen.get, spec)
    if values := {square: estimate.value for square, estimate in seen.items() if estimate}:
        plot.picture = heat_map(rules, values, hottest)
        plot.reading = "Numbers gives each square’s interval."


def _chases(rules: Rules, chaser: int) -> dict[int, State]:
    """By Red's lead."""
    return {lead: solo.chased(rules, seen_by(0, 2, chaser + lead), chaser) for lead in _LEADS}


def _captures(rules: Rules, chaser: int) -> dict[int, Trial[bool]]:
    rules = solo.one_plane_each(rules)
    return {lead: solo.captures(rules, start) for lead, start in _chases(rules, chaser).items()}


@chart(
    ("jumps", "captures"),
    Repeat(_captures, "set", 300, 10_000),
    lead=Setting(1, "Red’s lead", span=(_LEADS[0], _LEADS[-1])),
    chaser=Setting(28, "Green’s square", span=(27, 36)),
)
def capture_risk(
    plot: Plot, rules: Rules, lead: int, chaser: int, simulated: Sequence[Mapping[int, Tally[bool]]] = ()
) -> None:
    """One plane being chased by one rival, at any distance."""
    rules = solo.one_plane_each(rules)
    title = f"Red is {count(lead, 'square')} ahead, and Green is about to throw"
    plot.title = f"{title} (simulated)"
    plot.rows("Red’s lead", _LEADS)
    plot.x = count_axis("Red’s lead", _LEADS)
    plot.y = chance_axis("Chance that Red is captured", high=0.5)
    plot.simulated(lambda ahead: simulated[-1][ahead].share_of(True))
    if simulated:
        plot.reading = (
            f"The simulated chance that Red is captured is {simulated[-1][lead].share_of(True):.1%}."
        )
    plot.aside = f"Assumed: {ASSUMPTION}"
    chases = _chases(rules, chaser)
    risks = {ahead: max(odds.capture_risk(rules, start, 0).values()) for ahead, start in chases.items()}
    plot.drop_simulation()
    plot.title = f"{title} (exact)"
    plot.picture = board.picture(rules, chases[lead], risks=True)
    plot.column("Exact risk", risks.values(), ".2%")
    plot.reading = (
        f"Red is captured with chance {percent(risks[lead])} in Green’s turn. "
        f"A lead of 1 has the risk {percent(risks[1])}, and a lead of 5 has {percent(risks[5])}."
    )


def _duels(rules: Rules) -> Simulation:
    return Simulation(solo.one_plane_each(rules), SEED, bots.farthest)


@chart((*_SOLO_RULES, "captures"), Repeat(_duels, "game", 300, 20_000, compiled=1_000_000))
def duel(plot: Plot, rules: Rules, simulated: Sequence[Result] = ()) -> None:
    """The first player's chance in a race of one plane against one."""
    plot.title = "One plane against one, both taking the farthest landing"
    plot.y = chance_axis("First player’s wins", 0.25, 0.75)
    plot.mounting([result.win(0) for result in simulated])
    chance = odds.duel(rules)
    plot.settles_on(chance)
    plot.reading = f"The player who throws first wins {chance:.1%} of these duels."


def _bot_option(rules: Rules) -> Setting:
    names = tuple(roster(rules))
    return Setting(names[0], "Bots", choices=names)


@chart(_GAME_RULES, _GAMES, bot=_bot_option)
def seats(plot: Plot, rules: Rules, simulated: Sequence[Result] = ()) -> None:
    """Each seat's simulated chance of winning, beside a fair share."""
    names = [f"{seat + 1}. {COLOURS[rules.colour(seat)]}" for seat in range(rules.players)]
    outcomes.seats(plot, names, simulated)


@chart(_GAME_RULES, _GAMES, bot=_bot_option)
def game_length(plot: Plot, rules: Rules, simulated: Sequence[Result] = ()) -> None:
    """The simulated share of games that are over within each number of turns."""
    game = f"{count(rules.players, 'player')} with {count(rules.planes, 'plane')} each"
    outcomes.game_length(plot, game, 1500, simulated)


def _variants(rules: Rules) -> dict[str, Rules]:
    """The rules with each switch flipped, each other choice, and the launch moved by one."""
    variants = {}
    for name, about in settings(rules).items():
        now = getattr(rules, name)
        values: list[object]
        if name == "launch_from":
            values = [now - 1 if now > 1 else 2]
        elif isinstance(now, bool):
            values = [not now]
        else:
            values = [choice for choice in about.choices if choice != now]
        for value in values:
            variants[f"{about.label}: {shown(value)}"] = rebuilt(rules, {name: value})
    return variants


def _changes(rules: Rules, bot: str) -> Comparison:
    return Comparison(rules, _variants(rules), SEED, bot)


@chart(("players", "planes"), Repeat(_changes, "set", 25, 400, first=1, compiled=50_000), bot=_bot_option)
def rule_effects(plot: Plot, rules: Rules, simulated: Sequence[Mapping[str, Change]] = ()) -> None:
    """What each change of one rule does to the game's length and to each seat's chance, simulated."""
    variants = list(_variants(rules))
    seen = list(simulated[-1].values()) if simulated else []
    turns = [change.change_in("turns") for change in seen]
    known = {row: change for row, change in enumerate(turns) if change}
    plot.title = "Changing one rule: each set plays the same luck with and without each change"
    plot.rows("Change", variants)
    plot.intervals("Turns", turns, "+.1f")
    if seen:
        plot.add(dots(known, list(known.values()), plot.source, across=True))
        plot.reading = figures.TOO_FEW
    for seat in range(rules.players):
        wins = [change.win(seat) for change in seen]
        plot.intervals(f"{COLOURS[rules.colour(seat)]}’s chance", wins, "+.1%")
        plot.add(_seat_dots(rules, seat, wins))
    if known and seen[0].a.games >= figures.FEW:
        row = max(known, key=lambda row: abs(known[row].value))
        plot.reading = f"So far “{variants[row]}” changes the number of turns most: {known[row]:+.0f}."

    reach = 15 * rules.players * rules.planes
    plot.x = axis("Change in turns", -reach, reach, domain=[0, 0.48], zeroline=True)
    plot.y = figures.case_axis("", variants, len(variants)) | {"range": [len(variants) - 0.5, -0.5]}
    height = 80 + 38 * len(variants)
    # On a phone, the two halves stand one above the other.
    stacked = {
        "xaxis": {"domain": [0, 1]},
        "xaxis2": {"domain": [0, 1]},
        "yaxis": {"domain": [0.55, 1]},
        "yaxis2": {"domain": [0, 0.45], "showticklabels": True},
        "height": 2 * height,
    }
    change_in_chance = chance_axis("Change in chance of winning", -0.4, 0.4)
    plot.layout = {
        "phone": stacked,
        "xaxis2": change_in_chance | {"domain": [0.54, 1], "zeroline": True, "anchor": "y2"},
        "yaxis2": plot.y | {"anchor": "x2", "showticklabels": False},
        "height": height,
    }


def _seat_dots(rules: Rules, seat: int, wins: Sequence[Estimate]) -> Trace:
    """One seat's dots, a little above or below the others' in each row."""
    colour = rules.colour(seat)
    shift = 0.18 * (seat - (rules.players - 1) / 2)
    places = [row + shift for row in range(len(wins))]
    trace = dots(places, wins, "", size=7, across=True, colour=art.PAINT[colour], symbol=_SYMBOLS[colour])
    trace["marker"]["line"] = {"width": 1, "color": art.DEEP[colour]}
    return trace | {"xaxis": "x2", "yaxis": "y2", "name": COLOURS[colour]}
