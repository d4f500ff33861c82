"""The lesson's live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, cast

from ..core.game import Game
from ..core.settings import Setting, revised
from ..core.simulation.comparisons import Comparison, Results, SideBySide
from ..core.simulation.dealing import Dealing
from ..core.simulation.simulate import Simulation
from ..ui.charts.explorer import SEED, Experiment, Explorer
from ..ui.sliders import Sliders
from . import charts
from .odds.experiments import Struck
from .rules import Rules
from .rules.cards import GROUPS, GULLS, KINDS

__all__ = ["card_within", "delaying", "fuel_used", "gull_costs", "landing_rate", "take_off"]

_ROOMY_TANK = 40
_FLIGHT_RULES = ("hand", "distance", "tailwind_cards")


def _wait_for(deck: Mapping[str, int], wanted: Sequence[str]) -> Simulation:
    """Cards are drawn until a wanted one. With none in the deck, the wait outlasts it."""
    size = sum(deck.values())

    def found(cards: tuple[str, ...]) -> bool:
        return bool(cards) and cards[-1] in wanted

    return Simulation(
        Dealing(
            deck,
            lambda cards: found(cards) or len(cards) == size,
            lambda cards: len(cards) if found(cards) else 999,
        ),
        SEED,
    )


def take_off(sliders: Sliders) -> Explorer:
    """The chance of holding a card that climbs."""
    waits = Experiment(lambda rules: _wait_for(rules.deck, GROUPS["any climb"]), "shuffle", 300, 20_000)
    return Explorer(sliders, charts.take_off, ("hand", "up_cards", "players"), experiment=waits)


def card_within(sliders: Sliders) -> Explorer:
    """The chance of drawing a needed card within k turns."""

    def start(rules: Rules, card: str) -> Simulation:
        others = [name for name in Counter(rules.deck).elements() if name not in GROUPS[card]]
        return _wait_for(Counter(rules.deck) - Counter(others[: rules.hand]), GROUPS[card])

    options = {
        "card": Setting(
            "any descent", "Card", choices=("any descent", "any climb", "left turn", *KINDS, "Reserve")
        )
    }
    return Explorer(
        sliders,
        charts.card_within,
        ("hand", "down_cards"),
        lambda rules: options,
        Experiment(start, "shuffle", 300, 20_000),
    )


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

    def draw(rules: Rules, flights: bool, simulated: Sequence[Results], **model: Any) -> object:
        return charts.fuel_used(rules, **model, simulated=simulated if flights else ())

    solo = Experiment(
        lambda rules, **_: SideBySide([revised(rules, players=1, fuel=_ROOMY_TANK)], SEED),
        "flight",
        80,
        3000,
        first=5,
    )
    return Explorer(sliders, draw, ("constant_cards", "up_litres"), options, solo)


def landing_rate(sliders: Sliders) -> Explorer:
    """The share of solo flights that get home, against fuel."""
    tanks = Experiment(
        lambda rules: SideBySide([revised(rules, players=1, fuel=fuel) for fuel in charts.TANKS], SEED),
        "set",
        30,
        1000,
        first=1,
    )
    return Explorer(sliders, charts.landing_rate, _FLIGHT_RULES, experiment=tanks)


def delaying(sliders: Sliders) -> Explorer:
    """Whether delaying pays."""
    delays = Experiment(
        lambda rules: SideBySide([revised(rules, players=1, max_delays=n) for n in charts.DELAYS[:3]], SEED),
        "set",
        50,
        2000,
        first=2,
    )
    return Explorer(sliders, charts.delaying, ("fuel", *_FLIGHT_RULES), experiment=delays)


def gull_costs(sliders: Sliders) -> Explorer:
    """What each gull costs its victim. The tank is roomy, so that no flight is cut short."""

    def start(rules: Rules) -> Comparison:
        solo = revised(rules, players=1, fuel=_ROOMY_TANK)
        return Comparison(solo, {gull: cast(Game, Struck(solo, gull)) for gull in GULLS}, SEED)

    return Explorer(
        sliders, charts.gull_costs, ("hand", "okays"), experiment=Experiment(start, "set", 25, 1000, first=2)
    )
