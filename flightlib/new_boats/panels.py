"""The lesson's live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from collections.abc import Sequence

from ..core.chance import Luck
from ..core.settings import Setting
from ..ui.charts.explorer import SEED, Experiment, Explorer
from ..ui.charts.sizes import large_run
from ..ui.charts.view import Content
from ..ui.sliders import Sliders
from . import charts
from .odds import experiments
from .odds.experiments import Scores
from .rules import Rules

__all__ = ["best_boat", "coverage", "peek_value", "telling_apart", "worth_by_round"]

_MOST_PAIRS = 3000


def __dir__() -> list[str]:
    return __all__


def peek_value(sliders: Sliders) -> Explorer:
    """A peek's value against the fee, and how it changes as cards are seen."""

    def options(rules: Rules) -> dict[str, Setting]:
        return {"seen": Setting(0, "Cards seen", span=(0, rules.buildings))}

    def draw(rules: Rules, seen: int) -> Content:
        rng = Luck(SEED).for_bot(0)
        shuffled = sorted(rules.numbers.buildings, key=lambda _: rng.random())
        return charts.peek_value(rules, shuffled[:seen])

    return Explorer(sliders, draw, ("fee",), options)


def coverage(sliders: Sliders) -> Explorer:
    """A hundred intervals, and how many cover the exact value."""
    options = {
        "peeks": Setting(20, "Peeks in each try", span=(3, 100)),
        "seed": Setting(1, "Seed", span=(1, 20)),
    }
    return Explorer(sliders, charts.coverage, ("fee",), options)


def worth_by_round(sliders: Sliders) -> Explorer:
    """Each boat's worth by the round in which it is built."""
    options = {"unpaired": Setting(True, "Show unpaired too")}
    pairs = Experiment(
        lambda rules: experiments.by_round(rules, SEED), "pair", 20, 500, first=2, ignores=["unpaired"]
    )
    return Explorer(sliders, charts.worth_by_round, ("fee", "rounds"), options, pairs)


def telling_apart(sliders: Sliders) -> Explorer:
    """How many games it takes to tell two boats apart."""

    def options(rules: Rules) -> dict[str, Setting]:
        return {
            "first": Setting(2, "One boat", span=(1, 4)),
            "second": Setting(3, "The other", span=(1, 4)),
            "round": Setting(min(4, rules.rounds), "Built from round", span=(1, rules.rounds)),
            "difference": Setting(2, "Difference to find", span=(1, 8)),
        }

    def start(rules: Rules, first: int, second: int, round: int) -> experiments.Trials:
        return experiments.two_boats(rules, first, second, round, SEED)

    def draw(
        rules: Rules, first: int, second: int, round: int, difference: int, simulated: Sequence[Scores]
    ) -> Content:
        return charts.telling_apart(first, second, difference, large_run(rules, _MOST_PAIRS), simulated)

    pairs = Experiment(start, "pair", 60, _MOST_PAIRS, first=5, ignores=["difference"])
    return Explorer(sliders, draw, ("fee",), options, pairs)


def best_boat(sliders: Sliders) -> Explorer:
    """Where each boat is the best choice."""
    sets = Experiment(lambda rules: experiments.situations(rules, SEED), "set", 20, 1000, first=2)
    return Explorer(sliders, charts.best_boat, ("fee", "storage"), experiment=sets)
