"""The lesson's live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from collections.abc import Sequence
from typing import cast

from ..core.game import Game
from ..core.settings import Setting, revised
from ..core.simulation.comparisons import Comparison, Results, SideBySide
from ..core.simulation.simulate import Simulation
from ..ui.charts.explorer import SEED, Experiment, Explorer
from ..ui.charts.refusals import is_refused
from ..ui.charts.view import Content
from ..ui.sliders import Sliders
from . import charts, odds
from .odds.experiments import Struck, wait_for
from .rules import Rules
from .rules.cards import GROUPS, GULLS, KINDS

__all__ = ["card_within", "delaying", "fuel_used", "gull_costs", "landing_rate", "take_off"]

_ROOMY_TANK = 40
_FLIGHT_RULES = ("hand", "distance", "tailwind_cards")


def __dir__() -> list[str]:
    return __all__


def take_off(sliders: Sliders) -> Explorer:
    """The chance of holding a card that climbs."""

    def start(rules: Rules) -> Simulation:
        return Simulation(wait_for(rules, GROUPS["any climb"]), SEED)

    waits = Experiment(start, "shuffle", 300, 20_000)
    return Explorer(sliders, charts.take_off, ("hand", "up_cards", "players"), experiment=waits)


def card_within(sliders: Sliders) -> Explorer:
    """The chance of drawing a needed card within k turns."""

    def start(rules: Rules, card: str) -> Simulation:
        return Simulation(wait_for(rules, GROUPS[card], held=rules.hand), SEED)

    cards = ("any descent", "any climb", "left turn", *KINDS, "Reserve")
    options = {"card": Setting("any descent", "Card", choices=cards)}
    waits = Experiment(start, "shuffle", 300, 20_000)
    return Explorer(sliders, charts.card_within, ("hand", "down_cards"), options, waits)


def fuel_used(sliders: Sliders) -> Explorer:
    """The fuel for a dealt sample of cards, and beside it what a pilot who chooses really burns."""

    def options(rules: Rules) -> dict[str, Setting]:
        most = min(30, sum(rules.deck[card] for card, _ in rules.prices))
        return {
            "cards": Setting(min(20, most), "Cards dealt", span=(1, most)),
            "tank": Setting(28, "Tank", span=(10, 45)),
            "replace": Setting(False, "With replacement"),
            "flights": Setting(False, "Show real flights"),
        }

    def draw(
        rules: Rules, cards: int, tank: int, replace: bool, flights: bool, simulated: Sequence[Results]
    ) -> Content:
        return charts.fuel_used(rules, cards, tank, replace, simulated)

    def shows_flights(rules: Rules, flights: bool, **model: object) -> bool:
        return flights or is_refused(lambda: odds.fuel_used(rules, 1))

    solo = Experiment(
        lambda rules: SideBySide([revised(rules, players=1, fuel=_ROOMY_TANK)], SEED),
        "flight",
        small=80,
        large=3000,
        first=5,
        ignores=("cards", "tank", "replace", "flights"),
        is_shown=shows_flights,
    )
    return Explorer(sliders, draw, ("constant_cards", "up_litres"), options, solo)


def landing_rate(sliders: Sliders) -> Explorer:
    """The share of solo flights that get home, against fuel."""

    def start(rules: Rules) -> SideBySide:
        return SideBySide([revised(rules, players=1, fuel=fuel) for fuel in charts.TANKS], SEED)

    sets = Experiment(start, "set", 30, 1000, first=1)
    return Explorer(sliders, charts.landing_rate, _FLIGHT_RULES, experiment=sets)


def delaying(sliders: Sliders) -> Explorer:
    """Whether delaying pays."""

    def start(rules: Rules) -> SideBySide:
        return SideBySide([revised(rules, players=1, max_delays=delays) for delays in charts.DELAYS], SEED)

    sets = Experiment(start, "set", 50, 2000, first=2)
    return Explorer(sliders, charts.delaying, ("fuel", *_FLIGHT_RULES), experiment=sets)


def gull_costs(sliders: Sliders) -> Explorer:
    """What each gull costs its victim. The tank is roomy, so that no flight is cut short."""

    def start(rules: Rules) -> Comparison:
        solo = revised(rules, players=1, fuel=_ROOMY_TANK)
        return Comparison(solo, {gull: cast(Game, Struck(solo, gull)) for gull in GULLS}, SEED)

    sets = Experiment(start, "set", 25, 1000, first=2)
    return Explorer(sliders, charts.gull_costs, ("hand", "okays"), experiment=sets)
