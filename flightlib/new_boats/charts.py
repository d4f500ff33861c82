"""Charts for New Boats, as plain plotly figures. `panels` has all but `p_value` as live charts.

Those of a boat's worth come from simulated games, and are about the harbour game alone.
"""

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import fmean, stdev
from typing import TYPE_CHECKING

from ..core.chance import Luck
from ..core.settings import Setting
from ..core.text import count, percent
from ..core.validate import whole
from ..probability.estimate import Estimate, t_quantile
from ..probability.significance import StudentT
from ..probability.trials import Tally, Trial, draw
from ..ui.charts import figures
from ..ui.charts.axes import OUTLINE, Trace
from ..ui.charts.declaring import chart
from ..ui.charts.figures import EXACT, FEW, MUTED, TOO_FEW, WARNING, axis, dots, guide, spaced, upright
from ..ui.charts.plot import Plot
from ..ui.charts.repeat import SEED, Repeat
from ..ui.charts.view import for_user
from . import odds
from .odds import played_peeks, trials
from .odds.played_peeks import Payoff
from .odds.trials import BOATS, GROUPS, Plans, Scores, Tallies
from .rules import Rules

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

__all__ = ["coverage", "p_value", "peek_value"]
__dir__ = __all__.copy  # Tab lists only these

_FEES = range(13)
_TRIES = range(1, 101)
_BOTS = "(captain with a plan)"
_BOAT_STYLES = {
    1: ("#e2711d", "diamond"),
    2: ("#9a6fd6", "square"),
    3: ("#2aa17a", "circle"),
    4: ("#d6609b", "triangle-up"),
}
_STEPS = 120
_REACH = 5
"""How far the curve of a t statistic is drawn, on each side of its middle."""


# Boat 3's peek


def _cards_seen(rules: Rules, seen: int | Sequence[int]) -> Sequence[int]:
    if not isinstance(seen, int):
        return seen
    rng = Luck(SEED).for_bot(0)
    return sorted(rules.numbers.buildings, key=lambda _: rng.random())[:seen]


def _peeks(rules: Rules, seen: int | Sequence[int]) -> dict[int, Trial[Payoff]]:
    cards = _cards_seen(rules, seen)
    return {fee: partial(draw, weights=played_peeks.payoffs(rules, fee, cards)) for fee in _FEES}


@chart(
    ("fee",),
    Repeat(_peeks, "peek", 2000, 20_000, first=100),
    seen=lambda rules: Setting(0, "Cards seen", span=(0, rules.buildings)),
)
def peek_value(
    plot: Plot,
    rules: Rules,
    seen: int | Sequence[int] = (),
    simulated: Sequence[Mapping[int, Tally[Payoff]]] = (),
) -> None:
    """What a peek is worth at each fee, beside deciding unseen.

    `seen` lists the buildings that have been drawn, or says how many to draw from a shuffled stack.

    >>> peek_value(Rules(), seen=[1, 2]).layout.title.text
    'A peek, with 13 cards possible (their worth is assumed)'
    """
    fee = rules.fee
    plot.title = "A simulated peek (the cards’ worth is assumed)"
    plot.rows("Fee", _FEES)
    plot.x = axis("Fee in coins", -0.3, _FEES[-1] + 0.3, dtick=1)
    plot.y = axis("Expected gain in coins", -0.2, 10)
    if simulated:
        found = [played_peeks.values(tally) for tally in simulated[-1].values()]
        unseen = [each.blind for each in found]
        plot.add(dots(_FEES, [each.peek for each in found], f"{plot.source}, seeing the card first"))
        plot.intervals("See first", (each.peek for each in found), ".3f")
        plot.add(dots([at + 0.15 for at in _FEES], unseen, "Decide unseen", colour=MUTED, symbol="circle"))
        plot.intervals("Decide unseen", unseen, ".3f")
        plot.intervals("Information", (each.information for each in found), ".3f")
        plot.reading = f"At a fee of {fee}, a peek’s worth in coins is {found[fee].peek:.2f}, "
        plot.reading += f"and the information’s is {found[fee].information:.2f}."
    values = list(odds.card_values(rules, _cards_seen(rules, seen)).values())
    peeking = [float(odds.peek_value(values, at)) for at in _FEES]
    blind = [float(odds.blind_value(values, at)) for at in _FEES]
    information = [float(odds.information_value(values, at)) for at in _FEES]
    gap = guide([fee, fee], [blind[fee], peeking[fee]], "The information, at your fee")
    plot.drop_simulation()
    plot.title = f"A peek, with {count(len(values), 'card')} possible (their worth is assumed)"
    plot.y = axis("Expected gain in coins", -0.2, max(odds.card_values(rules).values()) + 0.5)
    plot.exact(peeking, "Exact: see the card first", "See first", ".3f")
    plot.add(guide(_FEES, blind, "Exact: decide unseen"))
    plot.add(gap | {"mode": "lines+markers", "line": {"color": WARNING, "width": 5}})
    plot.column("Decide unseen", blind, ".3f")
    plot.column("Information", information, ".3f")
    plot.reading = f"At a fee of {fee}, you expect {peeking[fee]:.2f} coins with a peek and "
    plot.reading += f"{blind[fee]:.2f} without, so the information is worth {information[fee]:.2f}."
    plot.aside = "It is worth nothing at any fee here."
    if most := max(information):
        plot.aside = f"It is worth most at a fee of {information.index(most)}: {most:.2f}."


@chart(("fee",), peeks=Setting(20, "Peeks in each try", span=(3, 100)), seed=Setting(1, "Seed", span=(1, 20)))
def coverage(plot: Plot, rules: Rules, peeks: int = 20, seed: int = 1) -> None:
    """A hundred 95% intervals for a peek's value, each from `peeks` simulated peeks, and the exact value."""
    peeks = whole("peeks", peeks, 2, 10_000)
    gains: Counter[int] = Counter()
    for payoff, weight in played_peeks.payoffs(rules, rules.fee).items():
        gains[payoff.seeing] += weight
    tries = dict(zip(_TRIES, trials.sample_means(gains, peeks, len(_TRIES), seed), strict=True))
    ends = (0, len(_TRIES) + 1)
    plot.title = "A hundred intervals"
    plot.source = f"Simulated: {peeks} peeks"
    plot.rows("Try", _TRIES)
    plot.x = axis("Try", *ends)
    plot.y = axis("A peek’s value in coins", -0.3, max(gains) + 1)
    plot.simulated(tries.get, ".2f", size=5)
    plot.reading = "About 95 of these 100 intervals should cover the true value."
    values = list(odds.card_values(rules).values())
    truth = float(odds.peek_value(values, rules.fee))
    hits = {n: each for n, each in tries.items() if each.low - 1e-9 <= truth <= each.high + 1e-9}
    misses = {n: each for n, each in tries.items() if n not in hits}
    plot.drop_simulation()
    plot.y = axis("A peek’s value in coins", -0.3, max(values) + 1)
    plot.add(
        figures.exact(ends, [truth, truth], f"Exact: {truth:.2f}", mode="lines", meta=None),
        dots(hits, list(hits.values()), f"{plot.source}, covers it", size=5),
        dots(misses, list(misses.values()), f"{plot.source}, misses it", size=11, colour=WARNING),
    )
    plot.intervals("Simulated", tries.values(), ".2f")
    plot.column("Covers", ("yes" if n in hits else "no" for n in tries))
    plot.reading = f"{len(hits)} of these {len(tries)} intervals cover the exact value, "
    plot.reading += f"which leaves {count(len(misses), 'interval')} that missed it."


# What a boat is worth


def _usual_round(rules: Rules) -> int:
    """The round from which the lesson's bots build their boat."""
    return min(4, rules.rounds)


def _shift(boat: int) -> float:
    """How far a boat's dots stand aside from the others'."""
    return 0.18 * (boat - fmean(BOATS))


def _boat_dots(plot: Plot, places: Sequence[int], seen: Mapping[int, Sequence[Estimate]]) -> None:
    """`seen` has each boat's estimate at each place."""
    for boat, (colour, symbol) in _BOAT_STYLES.items():
        shifted = [place + _shift(boat) for place in places]
        plot.add(dots(shifted, seen[boat], "", colour=colour, symbol=symbol) | {"name": f"Boat {boat}"})
    plot.add(figures.caption(f"{plot.source} {_BOTS}, 95% bars"))


@chart(
    ("fee",), Repeat(lambda rules: trials.groups(rules, _usual_round(rules), SEED), "set", 20, 500, first=2)
)
def rankings(plot: Plot, rules: Rules, simulated: Sequence[Tallies] = ()) -> None:
    """Each boat's mean score as three groups find it, each in games of its own."""
    plans = list(itertools.product(GROUPS, BOATS))
    means = {plan: Scores(simulated[-1]).mean(plan) for plan in plans if simulated}
    plot.title = "Three groups rank the boats (harbour game)"
    plot.x = figures.case_axis("Who played", [f"Group {group}" for group in GROUPS])
    plot.y = axis("Mean score in helm points", 45, 75)
    plot.column("Group", (group for group, _ in plans))
    plot.column("Boat", (boat for _, boat in plans))
    plot.intervals("Mean score", means.values(), ".1f")
    if simulated:
        games = means[plans[0]].n
        plot.source = f"Simulated: {games:,} games"
        _boat_dots(
            plot, range(len(GROUPS)), {boat: [means[group, boat] for group in GROUPS] for boat in BOATS}
        )
        orders = []
        for group in GROUPS:
            order = sorted(BOATS, key=lambda boat: -means[group, boat].value)
            orders.append(f"group {group} has {', '.join(map(str, order))}")
        plot.reading = f"After {games:,} games with each boat, from best to worst: {'; '.join(orders)}."


@chart(
    ("fee", "rounds"),
    Repeat(lambda rules: trials.by_round(rules, SEED), "pair", 20, 500, first=2),
    unpaired=Setting(True, "Show unpaired too"),
)
def worth_by_round(plot: Plot, rules: Rules, unpaired: bool, simulated: Sequence[Tallies] = ()) -> None:
    """Each boat's worth against building no special boat, by its round, from paired games and unpaired."""
    rounds = range(1, rules.rounds + 1)
    plans = list(itertools.product(BOATS, rounds))
    paired = {plan: Scores(simulated[-1]).gain(plan, "paired") for plan in plans if simulated}
    apart = {plan: Scores(simulated[-1]).gain(plan, "unpaired") for plan in paired}
    plot.title = "Each boat’s worth in the harbour game"
    plot.x = figures.count_axis("Round from which the bot tries to build it", rounds)
    plot.y = axis("Helm points over no special boat", -15, 15, zeroline=True)
    plot.column("Boat", (boat for boat, _ in plans))
    plot.column("Round", (round for _, round in plans))
    plot.intervals("Paired", paired.values(), "+.1f")
    plot.intervals("Unpaired", apart.values(), "+.1f")
    if simulated:
        if unpaired:
            places = [round + _shift(boat) + 0.06 for boat, round in plans]
            plot.add(dots(places, list(apart.values()), "Unpaired", size=5, colour=MUTED))
        _boat_dots(plot, rounds, {boat: [paired[boat, round] for round in rounds] for boat in BOATS})
        best = max(BOATS, key=lambda boat: paired[boat, 1].value)
        narrow, wide = (fmean(each.high - each.low for each in gains.values()) for gains in (paired, apart))
        plot.reading = f"From round 1, Boat {best} is worth most so far: {paired[best, 1]:+.1f}. "
        plot.reading += f"The paired intervals average {narrow:.1f} points wide, and the unpaired {wide:.1f}."


@chart(("fee", "storage"), Repeat(lambda rules: trials.situations(rules, SEED), "set", 20, 1000, first=2))
def best_boat(plot: Plot, rules: Rules, simulated: Sequence[Tallies] = ()) -> None:
    """Each boat against the average of all four, in situations that a player can bring about."""
    situations = trials.situations_in(rules)
    leaders = [Scores(simulated[-1]).leader(situation) for situation in situations if simulated]
    plot.title = "The best boat depends on the situation (harbour game)"
    plot.x = figures.case_axis("When it is built", [str(situation) for situation in situations])
    plot.y = axis("Helm points over the four boats’ mean", -12, 12, zeroline=True)
    plot.column("Situation", situations)
    plot.column("Best so far", (f"Boat {best}" for best, _, _ in leaders))
    plot.column("Next best", (f"Boat {second}" for _, second, _ in leaders))
    plot.intervals("Lead", (lead for _, _, lead in leaders), "+.2f")
    if simulated:
        edges = {boat: [Scores(simulated[-1]).edge(each, boat) for each in situations] for boat in BOATS}
        _boat_dots(plot, range(len(situations)), edges)
        clear = sum(lead.low > 0 for _, _, lead in leaders)
        plot.reading = (
            f"In {clear} of the {len(leaders)}, the interval for the best boat’s lead is above zero."
        )


# Comparing two boats


def _two_boats(rules: Rules, first: int = 2, second: int = 3, round: int = 0) -> Plans:
    return trials.two_boats(rules, first, second, round or _usual_round(rules), SEED)


_PAIRS = Repeat(_two_boats, "pair", 60, 500, first=FEW)


@chart(
    ("fee",),
    Repeat(_two_boats, "pair", 60, 3000, first=FEW),
    first=Setting(2, "One boat", span=(1, 4)),
    second=Setting(3, "The other", span=(1, 4)),
    round=lambda rules: Setting(_usual_round(rules), "Built from round", span=(1, rules.rounds)),
    difference=Setting(2, "Difference to find", span=(1, 8)),
)
def telling_apart(
    plot: Plot, rules: Rules, first: int, second: int, difference: int, simulated: Sequence[Tallies] = ()
) -> None:
    """One boat's lead over another as the games mount up, with and without pairing."""
    history = [Scores(tallies) for tallies in simulated]
    paired = [scores.gain("first", "paired") for scores in history]
    apart = [scores.gain("first", "unpaired") for scores in history]
    games = [lead.n for lead in paired]
    plot.title = f"Boat {first} against Boat {second} in the harbour game"
    plot.x = figures.log_axis("Games with each boat", FEW, plot.most, tickvals=[5, 20, 100, 500, 2000])
    plot.y = axis("Lead in helm points", -15, 15, zeroline=True)
    plot.column("Games of each", games or [0], ",")
    plot.intervals("Paired", paired, "+.2f")
    plot.intervals("Unpaired", apart, "+.2f")
    if history:
        # None breaks the line between the upper edge and the lower.
        edges = {
            "x": [*games, None, *games],
            "y": [*(each.high for each in apart), None, *(each.low for each in apart)],
            "meta": OUTLINE,
        }
        plot.add(*figures.band(games, paired, f"{plot.source} {_BOTS}"))
        plot.add(guide([], [], "95% interval without pairing") | edges)
        pairs = trials.games_needed(history[-1].gaps("first", "paired"), difference)
        singles = trials.games_needed(history[-1].gaps("first", "unpaired"), difference)
        plot.reading = (
            f"The lead is {paired[-1]:+.1f}. Going by the spread so far, "
            f"to find a true difference of {difference} "
            f"four times in five takes about {pairs:,} pairs, or {singles:,} games of each unpaired."
        )


@chart(repeat=_PAIRS, paired=Setting(True, "Same luck"))
def same_luck(plot: Plot, rules: Rules, paired: bool, simulated: Sequence[Tallies] = ()) -> None:
    """Boat 2's scores against Boat 3's, on the same luck or on separate luck."""
    other = "paired" if paired else "unpaired"
    luck = "the same luck" if paired else "separate luck"
    twos = Scores(simulated[-1]).of("first") if simulated else []
    threes = Scores(simulated[-1]).of(other) if simulated else []
    plot.title = f"Two boats on {luck}"
    plot.rows("Pair", range(1, max(1, len(twos)) + 1))
    plot.x = axis("Score with Boat 3", 20, 100)
    plot.y = axis("Score with Boat 2", 20, 100)
    plot.add(guide([20, 100], [20, 100], "Equal scores"))
    plot.column("Boat 2", twos)
    plot.column("Boat 3", threes)
    if simulated:
        scores = Scores(simulated[-1])
        marker = {"color": figures.SIMULATED, "size": 8, "symbol": "diamond", "opacity": 0.7}
        plot.add(
            {"x": threes, "y": twos, "mode": "markers", "marker": marker, "name": f"{plot.source} {_BOTS}"}
        )
        spread = stdev(scores.gaps("first", other))
        plot.reading = f"On {luck}, these differences have a standard deviation of {spread:.1f}. "
        plot.reading += f"Boat 2’s mean lead is {scores.gain('first', other):+.1f}."


@chart(
    repeat=_PAIRS,
    pairs=Setting(20, "Pairs in the test", span=(20, 300)),
    difference=Setting(2, "True lead", span=(0, 6)),
)
def power(plot: Plot, rules: Rules, pairs: int, difference: int, simulated: Sequence[Tallies] = ()) -> None:
    """The chance that a t-test finds a true difference, going by the spread of simulated pairs."""
    gaps = Scores(simulated[-1]).gaps("first", "paired") if simulated else []
    spread = stdev(gaps) if gaps else 0
    sizes = range(20, 301, 20)
    plot.title = f"The power of a t-test on {pairs} pairs"
    plot.rows("Pairs", sizes)
    _t_axes(plot, high=10)
    plot.column("Power", (trials.power(spread, difference, size) for size in sizes if spread), ".0%")
    plot.reading = TOO_FEW
    if spread:
        truth = StudentT(pairs - 1, shift=difference * math.sqrt(pairs) / spread)
        critical = t_quantile(pairs - 1)
        plot.add(
            _bell(StudentT(pairs - 1), "If the boats are equal", MUTED),
            _bell(truth, f"If the true lead is {difference}", EXACT),
            _tails(truth, critical, "The test finds it", "rgba(47, 131, 197, 0.5)"),
            upright(critical, f"Significant beyond ±{critical:.2f}", WARNING),
            upright(-critical, "", WARNING) | {"showlegend": False},
            figures.caption(f"Spread from {len(gaps):,} simulated pairs"),
        )
        plot.reading = f"Going by the spread so far, {spread:.1f}, a test on {pairs} pairs has a power of "
        plot.reading += (
            f"about {trials.power(spread, difference, pairs):.0%} for a true lead of {difference}."
        )


def p_value(lead: float, spread: float, pairs: int) -> "Figure":
    """A paired t-test: the t statistics that equal boats would give, and the two tails beyond this one.

    Args:
        lead: The mean of the differences that were seen.
        spread: Their standard deviation.
        pairs: How many there were.

    >>> p_value(lead=1.5, spread=8, pairs=64).layout.meta["table"][1]
    ['1.50', '1.00', '1.50', '63', '13.9%']
    """
    pairs = whole("pairs", pairs, 2)
    if not math.isfinite(lead):
        raise ValueError(f"lead must be a finite number, not {lead}.")
    if not 0 < spread < math.inf:
        raise ValueError(f"spread must be a finite number above 0, not {spread}.")
    error = spread / math.sqrt(pairs)
    t = lead / error
    luck = StudentT(pairs - 1)
    chance = percent(luck.beyond(t))
    plot = Plot()
    plot.title = f"A paired t-test on {pairs:,} pairs"
    _t_axes(plot, high=_REACH)
    plot.add(
        _bell(luck, f"If the boats are equal ({count(pairs - 1, 'degree')} of freedom)", MUTED),
        _tails(luck, abs(t), "At least as far from 0", "rgba(209, 73, 91, 0.5)"),
        upright(t, f"The t that was seen: {t:.2f}", WARNING),
    )
    plot.table = [
        ["Lead", "Standard error", "t", "Degrees of freedom", "p-value"],
        [f"{lead:.2f}", f"{error:.2f}", f"{t:.2f}", f"{pairs - 1:,}", chance],
    ]
    plot.reading = f"A mean lead of {lead:g} gives t = {t:.2f}. The p-value is {chance}: "
    plot.reading += "that is how often equal boats would give a t at least as far from 0."
    return for_user(plot.content())


def _t_axes(plot: Plot, high: float) -> None:
    plot.x = axis("t: the mean lead in standard errors", -_REACH, high)
    plot.y = axis("Area shows probability", 0, 0.44, showticklabels=False, showgrid=False)


def _bell(bell: StudentT, name: str, colour: str) -> Trace:
    places = spaced(bell.shift - _REACH, bell.shift + _REACH, _STEPS)
    return guide(places, map(bell.density, places), name) | {"line": {"color": colour, "width": 3}}


def _tails(bell: StudentT, edge: float, name: str, colour: str) -> Trace:
    """Shades the area under the bell that is farther from 0 than `edge`."""
    left = spaced(min(-edge, bell.shift - _REACH), -edge, _STEPS)
    right = spaced(edge, max(edge, bell.shift + _REACH), _STEPS)
    places = [*left, -edge, edge, *right]
    heights = [*map(bell.density, left), 0, 0, *map(bell.density, right)]
    return guide(places, heights, name) | {"fill": "tozeroy", "mode": "none", "fillcolor": colour}
