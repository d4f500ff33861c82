"""Live charts of throws, turns and whole games."""

from dataclasses import replace

from ...core.settings import Setting
from ...core.simulation.comparisons import SideBySide
from ...core.simulation.simulate import Simulation
from ...core.text import count, listing
from ...ui.charts.explorer import SEED, Experiment, Explorer
from ...ui.charts.numbers import column, numbers
from ...ui.charts.refusals import is_refused
from ...ui.charts.stages import Stages
from ...ui.charts.view import Content, Drawing
from ...ui.sliders import Sliders
from .. import bots, odds
from ..board.render import advice_map
from ..charts import flights as charts
from ..odds.experiments import OneThrow, OneTurn
from ..rules import Rules
from ..rules.maps import START
from ..rules.rods import COLOURS

_TURN_RULES = ("rods", "faces", "canisters", "charm")
_RACE_RULES = ("gold_to_win", "rods", "charm")
_ROUTES = {"routes": Setting(1, "Routes", span=(1, len(COLOURS)))}
_THROWS = Experiment(
    lambda rules, routes: Simulation(OneThrow(rules, routes), SEED), "throw", 1000, charts.MOST_THROWS
)
_SMALL_MAP = 20


def throws(sliders: Sliders) -> Explorer:
    """Simulated throws closing in on the chance of a match.

    >>> from flightlib.ui import Sliders
    >>> throws(Sliders(Rules())).figure.data[-1].name
    'Exact: 68.36%'
    """
    return Explorer(sliders, charts.throws, ("rods", "faces"), _ROUTES, _THROWS)


def advance(sliders: Sliders) -> Explorer:
    """The chance of a match for each number of rods."""
    return Explorer(sliders, charts.advance, ("rods", "faces"), _ROUTES, _THROWS)


def turn_gold(sliders: Sliders) -> Explorer:
    """One turn's gold under the rule 'stop at k coins'."""

    def options(rules: Rules) -> dict[str, Setting]:
        richest = max(2, *charts.stops(rules))
        return {"stop": Setting(min(3, richest), "Stop at", span=(1, richest))}

    def start(rules: Rules, stop: int) -> Simulation:
        return OneTurn(rules).played_by(bots.stop_at(stop), SEED)

    turns = Experiment(start, "turn", 300, 30_000)
    return Explorer(sliders, charts.turn_gold, _TURN_RULES, options, turns, slow=_has_large_map)


def stop_rules(sliders: Sliders) -> Explorer:
    """Every rule 'stop at k coins', beside best play."""

    def start(rules: Rules) -> SideBySide:
        return SideBySide([OneTurn(rules, bot=bots.stop_at(k)) for k in charts.stops(rules)], SEED)

    def lacks_exact_means(rules: Rules) -> bool:
        return is_refused(lambda: odds.turn_gold(rules, 0))

    turns = Experiment(start, "set", 300, 10_000, is_shown=lacks_exact_means)
    return Explorer(sliders, charts.stop_rules_in_stages, _TURN_RULES, experiment=turns, slow=_has_large_map)


def advice(sliders: Sliders) -> Explorer:
    """The stop-or-fly advice for every island and rod count, on the map."""
    options = {"myopic": Setting(False, "One throw ahead"), "holding": Setting(False, "Holding the charm")}
    return Explorer(sliders, _advice_map, _TURN_RULES, options, slow=_has_large_map)


def gold_or_win(sliders: Sliders) -> Explorer:
    """Where playing to win differs from playing for most gold."""

    def options(rules: Rules) -> dict[str, Setting]:
        islands = _islands_with_a_choice(rules) or [START]
        usual = "storm" if "storm" in islands else islands[-1]
        most_lost = rules.rods - 1
        return {
            "island": Setting(usual, "Island", choices=tuple(islands)),
            "lost": Setting(min(1, most_lost), "Rods lost on canisters", span=(0, most_lost)),
        }

    def draw(rules: Rules, island: str, lost: int) -> Content:
        return charts.gold_or_win(rules, island, rules.rods - lost)

    return Explorer(sliders, draw, _RACE_RULES, options, slow=True)


def first_player(sliders: Sliders) -> Explorer:
    """The advantage of going first, solved and simulated."""

    def start(rules: Rules) -> Simulation:
        return Simulation(replace(rules, players=2), SEED, bots.best_chance)

    games = Experiment(start, "game", 300, charts.MOST_GAMES, compiled=charts.MOST_COMPILED_GAMES)
    return Explorer(sliders, charts.first_player, _RACE_RULES, experiment=games, slow=True)


def _has_large_map(rules: Rules) -> bool:
    return len(rules.map) > _SMALL_MAP


def _islands_with_a_choice(rules: Rules) -> list[str]:
    return [
        name
        for name, island in rules.map.items()
        if name != START and not rules.flight_ends(island, rules.rods)
    ]


def _advice_map(rules: Rules, myopic: bool, holding: bool) -> Stages[Drawing]:
    advised = {}
    for name in _islands_with_a_choice(rules):
        for rods in range(1, rules.rods + 1):
            advised[name, rods] = odds.advice(rules, name, rods, holding)
            yield
    far_sighted = {place: each.verdict for place, each in advised.items()}
    short_sighted = {place: replace(each, fly=each.one_throw).verdict for place, each in advised.items()}
    too_early = [
        f"{rules.map[name].title} with {count(rods, 'rod')}"
        for name, rods in advised
        if short_sighted[name, rods] == "stop" and far_sighted[name, rods] == "fly"
    ]
    verdicts = short_sighted if myopic else far_sighted
    table = numbers(
        column("Island", (rules.map[name].title for name, _ in advised)),
        column("Rods", (rods for _, rods in advised)),
        column("Stop", (each.stop for each in advised.values())),
        column("Fly, one throw ahead", (each.one_throw for each in advised.values()), ".4f"),
        column("Fly, best play", (each.fly for each in advised.values()), ".4f"),
        column("Advice", far_sighted.values()),
    )

    def verdict(name: str, rods: int) -> str:
        return verdicts[name, rods]

    slips = f"stops too early on {listing(too_early, limit=4)}" if too_early else "never stops too early here"
    return Drawing(
        advice_map(rules, verdict),
        f"Stop or fly, looking {'one throw ahead' if myopic else 'all the way ahead'} (exact)",
        f"Looking one throw ahead {slips}. (A pale tag is a rod count that no flight brings there.)",
        table,
        narrow=advice_map(rules, verdict, narrow=True),
    )
