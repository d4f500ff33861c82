"""The lesson's live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from dataclasses import replace

from ..core.settings import Setting
from ..core.simulation.simulate import Simulation
from ..core.text import count, listing
from ..ui.charts.explorer import SEED, Experiment, Explorer
from ..ui.charts.view import Drawing
from ..ui.sliders import Sliders
from . import bots, charts, odds
from .board.render import advice_map
from .odds.experiments import OneThrow, OneTurn
from .rules import Rules
from .rules.maps import START
from .rules.rods import COLOURS, MOST_RODS

__all__ = ["advance", "advice", "first_player", "gold_or_win", "stop_rules", "throws", "turn_gold"]

_TURN_RULES = ("rods", "faces", "canisters", "charm")


def _routes(rules: Rules) -> dict[str, Setting]:
    return {"routes": Setting(1, "Routes", span=(1, len(COLOURS)))}


def _throwing(rules: Rules, routes: int) -> Simulation:
    return Simulation(OneThrow(routes, rules.rods, rules.faces), SEED)


_THROWS = Experiment(_throwing, "throw", 1000, charts.MOST_THROWS)


def throws(sliders: Sliders) -> Explorer:
    """Simulated throws closing in on the chance of a match."""
    return Explorer(sliders, charts.throws, ("rods", "faces"), _routes, _THROWS)


def advance(sliders: Sliders) -> Explorer:
    """The chance of a match for each number of rods."""
    return Explorer(sliders, charts.advance, ("rods", "faces"), _routes, _THROWS)


def turn_gold(sliders: Sliders) -> Explorer:
    """One turn's gold under the rule 'stop at k coins'."""

    def options(rules: Rules) -> dict[str, Setting]:
        richest = max(2, *(island.coins for island in rules.map.values()))
        return {"stop": Setting(min(3, richest), "Stop at", span=(1, richest))}

    turns = Experiment(
        lambda rules, stop: OneTurn(rules).played_by(bots.stop_at(stop), SEED), "turn", 300, 30_000
    )
    return Explorer(sliders, charts.turn_gold, _TURN_RULES, options, turns)


def stop_rules(sliders: Sliders) -> Explorer:
    """Every rule 'stop at k coins', beside best play."""
    return Explorer(sliders, charts.stop_rules, _TURN_RULES)


def advice(sliders: Sliders) -> Explorer:
    """The stop-or-fly advice for every island and rod count, on the map."""
    options = {"myopic": Setting(False, "One throw ahead"), "holding": Setting(False, "Holding the charm")}
    return Explorer(sliders, _advice_map, _TURN_RULES, lambda rules: options)


def gold_or_win(sliders: Sliders) -> Explorer:
    """Where playing to win differs from playing for most gold."""

    def options(rules: Rules) -> dict[str, Setting]:
        islands = _choices(rules) or [START]
        usual = "storm" if "storm" in islands else islands[-1]
        return {
            "island": Setting(usual, "Island", choices=tuple(islands)),
            "lost": Setting(1, "Rods lost on canisters", span=(0, MOST_RODS - 1)),
        }

    def draw(rules: Rules, island: str, lost: int) -> object:
        return charts.gold_or_win(rules, island, max(1, rules.rods - lost))

    return Explorer(sliders, draw, ("gold_to_win", "rods", "charm"), options, slow=True)


def first_player(sliders: Sliders) -> Explorer:
    """The advantage of going first, solved and simulated."""
    games = Experiment(
        lambda rules: Simulation(replace(rules, players=2), SEED, bots.best_chance),
        "game",
        300,
        charts.MOST_GAMES,
    )
    return Explorer(
        sliders, charts.first_player, ("gold_to_win", "rods", "charm"), experiment=games, slow=True
    )


def _choices(rules: Rules) -> list[str]:
    """The islands on which a pilot can have a choice."""
    return [
        name
        for name, island in rules.map.items()
        if name != START and not rules.flight_ends(island, rules.rods)
    ]


def _advice_map(rules: Rules, myopic: bool, holding: bool) -> Drawing:
    advised = {
        (name, rods): odds.advice(rules, name, rods, holding)
        for name in _choices(rules)
        for rods in range(1, rules.rods + 1)
    }
    short = {place: replace(advice, fly=advice.one_throw).verdict for place, advice in advised.items()}
    early = [
        f"{rules.map[name].title} with {count(rods, 'rod')}"
        for (name, rods), advice in advised.items()
        if (short[name, rods], advice.verdict) == ("stop", "fly")
    ]
    picture = advice_map(rules, lambda *place: short[place] if myopic else advised[place].verdict)
    table = [["Island", "Rods", "Stop", "Fly, one throw ahead", "Fly, best play", "Advice"]] + [
        [
            rules.map[name].title,
            str(rods),
            str(a.stop),
            f"{float(a.one_throw):.4f}",
            f"{float(a.fly):.4f}",
            a.verdict,
        ]
        for (name, rods), a in advised.items()
    ]
    title = f"Stop or fly, looking {'one throw ahead' if myopic else 'all the way ahead'} (exact)"
    slips = f"stops too early on {listing(early, limit=4)}" if early else "never stops too early here"
    reading = f"Looking one throw ahead {slips}. (A pale tag is a rod count that no flight brings there.)"
    return Drawing(picture, title, reading, table)
