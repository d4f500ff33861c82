"""The lesson's live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..core.settings import Setting, settings, shown
from ..core.simulation.comparisons import Comparison, Differences
from ..core.simulation.simulate import Simulation
from ..core.text import count, percent
from ..ui.charts.explorer import SEED, Experiment, Explorer, bot_option
from ..ui.charts.view import Drawing
from ..ui.sliders import Sliders
from . import board, bots, charts, odds
from .board.heat import heat_map
from .odds.risk import ASSUMPTION
from .odds.solo import PLACES, Solo, Wait
from .rules import Rules
from .rules.track import AIRPORT, HOME, on_ring, place, seen_by

__all__ = [
    "capture_risk",
    "duel",
    "game_length",
    "landings",
    "launch_wait",
    "position_after",
    "rule_effects",
    "seats",
    "turns_to_home",
]

_LEADS = range(1, 15)
_SOLO_RULES = ("launch_from", "jumps", "shortcut", "finish")
_GAME_RULES = ("players", "planes", "launch_from", "captures")


def launch_wait(sliders: Sliders) -> Explorer:
    """The wait for a launch, which has no memory."""
    options = {"waited": Setting(0, "Already waited", span=(0, 15))}
    waits = Experiment(lambda rules, waited: Simulation(Wait(rules), SEED), "plane", 1000, 50_000)
    return Explorer(sliders, charts.launch_wait, ("launch_from",), lambda rules: options, waits)


def turns_to_home(sliders: Sliders) -> Explorer:
    """The length of a lone plane's trip."""
    trips = Experiment(lambda rules: Simulation(Solo(rules), SEED), "trip", 500, 20_000)
    return Explorer(sliders, charts.turns_to_home, _SOLO_RULES, experiment=trips)


def position_after(sliders: Sliders) -> Explorer:
    """Where a lone plane is after n throws, as heat on the board."""

    def draw(rules: Rules, throws: int) -> Drawing:
        where = odds.position_after(rules, throws)
        chances = {progress: float(where[progress]) for progress in PLACES}
        flying = 1 - chances[AIRPORT] - chances[HOME]
        reading = (
            f"After {count(throws, 'throw')}, {percent(chances[AIRPORT])} of planes are at the airport, "
        )
        reading += f"{percent(abs(flying))} are on their way and {percent(chances[HOME])} are home."
        table = [["Square", "Exact chance"], *([place(p), f"{chance:.2%}"] for p, chance in chances.items())]
        title = f"Where Red’s lone plane is after {count(throws, 'throw')} (exact, in %)"
        return Drawing(heat_map(rules, chances, hottest=0.12), title, reading, table)

    return Explorer(sliders, draw, _SOLO_RULES, lambda rules: {"throws": Setting(8, "Throws", span=(0, 40))})


def landings(sliders: Sliders) -> Explorer:
    """How often a trip lands on each square, as heat on the board."""

    def draw(rules: Rules, stopovers: bool) -> Drawing:
        counts = odds.landings(rules, stopovers)
        ring = {progress: 100 * mean for progress, mean in counts.items() if on_ring(progress)}
        hot, cold = max(ring, key=ring.__getitem__), min(ring, key=ring.__getitem__)
        reading = f"On the ring, square {hot} gets {ring[hot]:.0f} landings in 100 trips "
        reading += f"and square {cold} gets {ring[cold]:.0f}; circles mark Red’s own colour."
        table = [["Square", "Exact landings per trip"], *([place(p), f"{n:.4f}"] for p, n in counts.items())]
        title = "Landings in 100 trips by Red’s lone plane, always taking the farthest (exact)"
        return Drawing(heat_map(rules, counts, hottest=0.7), title, reading, table)

    return Explorer(
        sliders, draw, _SOLO_RULES[1:], lambda rules: {"stopovers": Setting(True, "Count stopovers")}
    )


def capture_risk(sliders: Sliders) -> Explorer:
    """One plane being chased by one rival, at any distance."""

    def draw(rules: Rules, lead: int, chaser: int) -> Drawing:
        duel = replace(rules, players=2, planes=1)

        states = {n: duel.position([[seen_by(0, 2, chaser + n)], [chaser]], pilot=1) for n in _LEADS}
        risks = {n: max(odds.capture_risk(duel, state, 0).values()) for n, state in states.items()}
        table = [["Red’s lead", "Exact risk"], *([str(n), f"{risk:.2%}"] for n, risk in risks.items())]
        reading = f"Red is captured with chance {percent(risks[lead])} in Green’s turn. Assumed: {ASSUMPTION}"
        title = f"Red is {count(lead, 'square')} ahead, and Green is about to throw (exact)"
        return Drawing(board.picture(duel, states[lead], risks=True), title, reading, table)

    options = {
        "lead": Setting(1, "Red’s lead", span=(_LEADS[0], _LEADS[-1])),
        "chaser": Setting(28, "Green’s square", span=(27, 36)),
    }
    return Explorer(sliders, draw, ("jumps", "captures"), lambda rules: options)


def duel(sliders: Sliders) -> Explorer:
    """One plane against one, solved and simulated."""
    games = Experiment(
        lambda rules: Simulation(replace(rules, players=2, planes=1), SEED, bots.farthest),
        "game",
        300,
        charts.MOST_DUELS,
    )
    return Explorer(sliders, charts.duel, (*_SOLO_RULES, "captures"), experiment=games)


_GAMES = Experiment(lambda rules, bot: Simulation(rules, SEED, bot), "game", 60, 1_000_000, first=1)


def seats(sliders: Sliders) -> Explorer:
    """Each seat's chance of winning, simulated."""
    return Explorer(
        sliders, lambda rules, bot, simulated: charts.seats(rules, simulated), _GAME_RULES, bot_option, _GAMES
    )


def game_length(sliders: Sliders) -> Explorer:
    """The length of a game, simulated."""
    return Explorer(
        sliders,
        lambda rules, bot, simulated: charts.game_length(rules, simulated),
        _GAME_RULES,
        bot_option,
        _GAMES,
    )


def rule_effects(sliders: Sliders) -> Explorer:
    """What each rule adds to or takes from the game's length and each seat's chance, simulated."""

    def draw(rules: Rules, bot: str, simulated: Sequence[Differences]) -> object:
        return charts.rule_effects(rules, list(_variants(rules)), simulated)

    sets = Experiment(
        lambda rules, bot: Comparison(rules, _variants(rules), SEED, bot), "set", 25, 50_000, first=1
    )
    return Explorer(sliders, draw, ("players", "planes"), bot_option, sets)


def _variants(rules: Rules) -> dict[str, Rules]:
    """The rules with each switch flipped, each other finish, and the launch moved by one."""
    variants = {}
    for name, about in settings(rules).items():
        now = getattr(rules, name)
        others = [not now] if isinstance(now, bool) else [choice for choice in about.choices if choice != now]
        values: list[Any] = [now - 1 or 2] if name == "launch_from" else others
        for value in values:
            variants[f"{about.label} {shown(value)}"] = replace(rules, **{name: value})
    return variants
