"""The lesson's live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from collections.abc import Sequence

from ..core.chance import Luck
from ..core.settings import Setting
from ..ui.charts.explorer import SEED, Experiment, Explorer
from ..ui.charts.sizes import large_run
from ..ui.charts.view import Content
from ..ui.sliders import Sliders
from .charts import comparing, peeks, worth
from .odds import experiments
from .odds.experiments import Scores
from .rules import Rules

__all__ = [
    "best_boat",
    "coverage",
    "peek_value",
    "power",
    "rankings",
    "same_luck",
    "telling_apart",
    "worth_by_round",
]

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
        return peeks.peek_value(rules, shuffled[:seen])

    return Explorer(sliders, draw, ("fee",), options)


def coverage(sliders: Sliders) -> Explorer:
    """A hundred intervals, and how many cover the exact value."""
    options = {
        "peeks": Setting(20, "Peeks in each try", span=(3, 100)),
        "seed": Setting(1, "Seed", span=(1, 20)),
    }
    return Explorer(sliders, peeks.coverage, ("fee",), options)


def rankings(sliders: Sliders) -> Explorer:
    """How three groups rank the four boats, each from games of its own."""
    sets = Experiment(
        lambda rules: experiments.Groups(rules, _usual_round(rules), SEED), "set", 20, 500, first=2
    )
    return Explorer(sliders, lambda rules, simulated: worth.rankings(simulated), ("fee",), experiment=sets)


def same_luck(sliders: Sliders) -> Explorer:
    """Two boats' scores against each other, with and without pairing."""

    def draw(rules: Rules, paired: bool, simulated: Sequence[Scores]) -> Content:
        return comparing.same_luck(paired, simulated)

    pairs = Experiment(_two_against_three, "pair", 60, 500, first=5, ignores=["paired"])
    return Explorer(sliders, draw, (), {"paired": Setting(True, "Same luck")}, pairs)


def power(sliders: Sliders) -> Explorer:
    """The chance that a test finds a true difference, going by the spread of simulated pairs."""
    options = {
        "pairs": Setting(20, "Pairs in the test", span=(20, 300)),
        "difference": Setting(2, "True lead", span=(0, 6)),
    }

    def draw(rules: Rules, pairs: int, difference: int, simulated: Sequence[Scores]) -> Content:
        return comparing.power(pairs, difference, simulated)

    trials = Experiment(_two_against_three, "pair", 60, 500, first=5, ignores=list(options))
    return Explorer(sliders, draw, (), options, trials)


def _usual_round(rules: Rules) -> int:
    """The round from which the lesson's bots build their boat."""
    return min(4, rules.rounds)


def _two_against_three(rules: Rules) -> experiments.Trials:
    return experiments.two_boats(rules, 2, 3, _usual_round(rules), SEED)


def worth_by_round(sliders: Sliders) -> Explorer:
    """Each boat's worth by the round in which it is built."""
    options = {"unpaired": Setting(True, "Show unpaired too")}
    pairs = Experiment(
        lambda rules: experiments.by_round(rules, SEED), "pair", 20, 500, first=2, ignores=["unpaired"]
    )
    return Explorer(sliders, worth.worth_by_round, ("fee", "rounds"), options, pairs)


def telling_apart(sliders: Sliders) -> Explorer:
    """How many games it takes to tell two boats apart."""

    def options(rules: Rules) -> dict[str, Setting]:
        return {
            "first": Setting(2, "One boat", span=(1, 4)),
            "second": Setting(3, "The other", span=(1, 4)),
            "round": Setting(_usual_round(rules), "Built from round", span=(1, rules.rounds)),
            "difference": Setting(2, "Difference to find", span=(1, 8)),
        }

    def start(rules: Rules, first: int, second: int, round: int) -> experiments.Trials:
        return experiments.two_boats(rules, first, second, round, SEED)

    def draw(
        rules: Rules, first: int, second: int, round: int, difference: int, simulated: Sequence[Scores]
    ) -> Content:
        return worth.telling_apart(first, second, difference, large_run(rules, _MOST_PAIRS), simulated)

    pairs = Experiment(start, "pair", 60, _MOST_PAIRS, first=5, ignores=["difference"])
    return Explorer(sliders, draw, ("fee",), options, pairs)


def best_boat(sliders: Sliders) -> Explorer:
    """Where each boat is the best choice."""
    sets = Experiment(lambda rules: experiments.situations(rules, SEED), "set", 20, 1000, first=2)
    return Explorer(sliders, worth.best_boat, ("fee", "storage"), experiment=sets)
