"""Charts of counts over many throws: the binomial, the bell that it grows into, Poisson, and streaks."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

from ...core.exactness import require_standard
from ...core.settings import Setting
from ...core.text import count, listing, percent
from ...core.validate import whole
from ...probability.distribution import Distribution, Number
from ...probability.estimate import Estimate
from ...probability.significance import binomial
from ...probability.trials import Tally, Trial, trial_luck
from ...ui.charts import figures
from ...ui.charts.axes import Trace, round_up
from ...ui.charts.declaring import chart
from ...ui.charts.figures import WARNING, axis, chance_axis, count_axis, dots, guide, spaced, upright
from ...ui.charts.plot import Plot, latest
from ...ui.charts.repeat import Repeat
from .. import bots, odds
from ..board import diagrams
from ..odds.counts import (
    INVENTED_THROWS,
    LONG_STREAK,
    MOST_THROWS_IN_A_ROW,
    longest_streak_in,
    poisson,
    total_of,
)
from ..odds.trials import first_throws, one_turn
from ..rules import Rules
from ..rules.rods import COLOURS

BATCHES = 20
_YELLOW = "yellow"
_ROD_RULES = ("rods", "faces")
_MOST_THROWS = 100
_MOST_TURNS = 40
_MOST_RARE_THROWS = 768
_TOO_RARE_TO_DRAW = 5e-5
_CROWDED = 25
_DOTS_ACROSS = 52
_SAMPLES_FOR_A_BAR = 6
_SIMULATED_ROWS = 5


@chart(pictured=Setting(2, "Rods in the picture", span=(1, 4)))
def sample_space(plot: Plot, rules: Rules, pictured: int) -> None:
    """Every throw of up to four standard rods, as a grid."""
    require_standard(rules, "the sample space")
    outcomes = len(COLOURS) ** pictured
    ways = {yellows: int(chance * outcomes) for yellows, chance in odds.yellows(pictured).items()}
    matching = outcomes - ways[0]
    plot.title = f"Every outcome of {count(pictured, 'rod')} with four faces, and its number of yellows"
    plot.picture = diagrams.sample_space(pictured)
    plot.column("Yellows", ways)
    plot.column("Outcomes", ways.values())
    plot.reading = (
        f"At least one yellow shows in {matching} of the {outcomes} outcomes, or {matching / outcomes:.1%}."
    )


def _yellows(rules: Rules, throws: int) -> Trial[int]:
    thrown = first_throws(rules, throws)
    return lambda rng: sum(throw.count(_YELLOW) for throw in thrown(rng))


@chart(
    _ROD_RULES,
    Repeat(_yellows, "sample", 300, 20_000),
    throws=Setting(1, "Throws", span=(1, _MOST_THROWS)),
    spread=Setting(False, "Show the spread"),
)
def yellows(
    plot: Plot, rules: Rules, throws: int = 1, spread: bool = False, simulated: Sequence[Tally[int]] = ()
) -> None:
    """The binomial distribution of the number of yellows in some throws of all the rods.

    With `spread`, it marks two standard deviations on each side of the mean.

    >>> yellows(Rules()).data[0].y[0]
    0.31640625
    """
    rods = rules.rods * whole("throws", throws, 1, _MOST_THROWS)
    exact = odds.yellows(rods, rules.faces)
    counts = _worth_drawing(exact, simulated)
    plot.title = f"How many yellows in {_rods_thrown(rules, throws)}?"
    plot.rows("Yellows", counts)
    plot.x = count_axis("Number of yellows", [0, min(rods, max(6, int(round_up(counts[-1]))))])
    plot.y = chance_axis("Probability", high=0.5 if rods < 100 else 0.15)
    _dots_and_bars(plot, rules, counts, exact, latest(simulated))
    mean, deviation = _mean_and_deviation(rods, rules.faces)
    plot.add(upright(mean, f"Mean: {mean:.4g}"))
    if spread:
        plot.add(upright(max(-0.5, mean - 2 * deviation), "Two standard deviations from the mean", WARNING))
        plot.add(upright(min(rods + 0.5, mean + 2 * deviation), "", WARNING) | {"showlegend": False})
        # In whole numbers, so that a count on the very edge is kept.
        near = [k for k in exact if (k * rules.faces - rods) ** 2 <= 4 * rods * (rules.faces - 1)]
        plot.reading = (
            f"The standard deviation is {deviation:.2f}. The counts within two of those of the mean, "
            f"{near[0]} to {near[-1]}, have a probability of {percent(sum(exact[k] for k in near))}."
        )
    else:
        most = max(exact.values())
        likeliest = [str(k) for k in exact if exact[k] == most]
        plot.reading = (
            f"The likeliest count is {' or '.join(likeliest)}, with a probability of {percent(most)}"
        )
        plot.reading += " each." if len(likeliest) > 1 else "."


@chart(
    _ROD_RULES, Repeat(_yellows, "sample", 300, 20_000), throws=Setting(2, "Throws", span=(1, _MOST_THROWS))
)
def yellow_share(plot: Plot, rules: Rules, throws: int = 2, simulated: Sequence[Tally[int]] = ()) -> None:
    """The sampling distribution of the share of rods that show yellow, under its normal curve."""
    rods = rules.rods * whole("throws", throws, 1, _MOST_THROWS)
    exact = odds.yellows(rods, rules.faces)
    counts = _worth_drawing(exact, simulated)
    plot.title = f"The share of yellows in {_rods_thrown(rules, throws)}"
    plot.rows("Yellows", counts, per=rods)
    plot.column("Share", (k / rods for k in counts), ".1%")
    plot.x = axis("Share of the rods that show yellow (p̂)", -0.06, 1.06, tickformat=".0%", dtick=0.25)
    plot.y = chance_axis("Probability", high=0.35 if rods < 100 else 0.15)
    _dots_and_bars(plot, rules, counts, exact, latest(simulated), per=rods)
    plot.add(_bell(*_mean_and_deviation(rods, rules.faces), rods, rods), upright(0.5, "Half are yellow"))
    half_or_more = percent(1 - exact.cdf(math.ceil(rods / 2) - 1), 2)
    plot.reading = (
        f"With {count(rods, 'rod')}, the probability that at least half are yellow is {half_or_more}."
    )


def _gold_of_turns(rules: Rules, turns: int) -> Trial[int]:
    turn = one_turn(rules, bots.most_gold)
    return lambda rng: sum(turn(rng) for _ in range(turns))


@chart(
    ("rods", "canisters"),
    Repeat(_gold_of_turns, "sample", 100, 5000),
    slow=True,
    turns=Setting(20, "Turns", span=(1, _MOST_TURNS)),
)
def average_gold(plot: Plot, rules: Rules, turns: int = 1, simulated: Sequence[Tally[int]] = ()) -> None:
    """The average gold of some turns, each played for most gold from no charm, under its normal curve."""
    turns = whole("turns", turns, 1, _MOST_TURNS)
    samples = latest(simulated)
    richest = max(island.coins for island in rules.map.values())

    def list_totals(totals: range) -> None:
        plot.rows("Average gold", totals, per=turns, labels=[f"{total / turns:.3f}" for total in totals])

    plot.title = f"The average gold of {count(turns, 'turn')}"
    plot.x = axis("Average gold for a turn", -0.6, richest + 0.6, showgrid=False)
    plot.y = chance_axis("Probability", high=0.5)
    list_totals(_worth_drawing({}, simulated))
    plot.simulated(samples.share_of, size=5)
    exact = total_of(odds.turn_gold(rules), turns)
    totals = _worth_drawing(exact, simulated)
    list_totals(totals)
    plot.y = chance_axis("Probability", high=round_up(float(max(exact.values())))) | {"tickformat": ".1~%"}
    _bars(plot, totals, exact, samples, turns)
    if len(exact) > 1:
        plot.add(_bell(float(exact.mean), exact.sd, max(exact), turns))
    plot.reading = f"The average of {count(turns, 'turn')} has a mean of {exact.mean / turns:.2f} gold "
    plot.reading += f"and a standard deviation of {exact.sd / turns:.2f}."


def _all_yellow_throws(rules: Rules, throws: int) -> Trial[int]:
    thrown = first_throws(rules, throws)
    return lambda rng: sum(throw.count(_YELLOW) == len(throw) for throw in thrown(rng))


@chart(
    _ROD_RULES,
    Repeat(_all_yellow_throws, "sample", 100, 5000),
    throws=Setting(256, "Throws", span=(1, _MOST_RARE_THROWS)),
)
def rare_throws(plot: Plot, rules: Rules, throws: int = 256, simulated: Sequence[Tally[int]] = ()) -> None:
    """How many of some throws are all yellow, beside the Poisson distribution with the same mean."""
    throws = whole("throws", throws, 1, _MOST_RARE_THROWS)
    chance = 1 / rules.faces**rules.rods
    exact = Distribution(dict(enumerate(binomial(throws, chance))))
    counts = _worth_drawing(exact, simulated)
    plot.title = f"All-yellow throws among {count(throws, 'throw')} of {count(rules.rods, 'rod')}"
    plot.rows("All-yellow throws", counts)
    plot.x = count_axis("Throws in which every rod is yellow", [0, max(10, int(round_up(counts[-1])))])
    plot.y = chance_axis("Probability", high=0.5 if counts[0] == 0 else 0.15)
    _dots_and_bars(plot, rules, counts, exact, latest(simulated))
    mean = throws * chance
    approximate = [poisson(mean, k) for k in counts]
    name = f"Poisson approximation, mean {mean:.3g}"
    curve = guide(counts, approximate, name, WARNING)
    rings = {"color": WARNING, "symbol": "circle-open", "size": 15, "line": {"width": 2}}
    plot.add(curve if len(counts) > _CROWDED else curve | {"mode": "markers", "marker": rings})
    plot.column("Poisson", (percent(Fraction(each), 2) for each in approximate))
    never, by_poisson = (percent(Fraction(each)) for each in (exact[0], poisson(mean, 0)))
    plot.reading = f"The mean is {mean:.3g}. The probability of no such throw is {never}, "
    plot.reading += f"and Poisson’s formula gives {by_poisson}."


def _row_of_one_rod(rules: Rules, throws: int) -> Trial[list[bool]]:
    thrown = first_throws(replace(rules, rods=1), throws)
    return lambda rng: [_YELLOW in throw for throw in thrown(rng)]


def _longest_streak(rules: Rules, throws: int = INVENTED_THROWS) -> Trial[int]:
    row = _row_of_one_rod(rules, throws)
    return lambda rng: len(longest_streak_in(row(rng)))


@chart(
    ("faces",),
    Repeat(_longest_streak, "sample", 300, 20_000),
    yours=Setting(0, "Your longest streak", span=(0, INVENTED_THROWS)),
)
def streaks(
    plot: Plot,
    rules: Rules,
    throws: int = INVENTED_THROWS,
    yours: int = 0,
    simulated: Sequence[Tally[int]] = (),
) -> None:
    """The longest streak in a row of `throws` rods. `yours` is a streak to mark, or 0 for none."""
    throws = whole("throws", throws, 1, MOST_THROWS_IN_A_ROW)
    yours = whole("yours", yours, 0, throws)
    exact = odds.longest_streak(throws, rules.faces)
    lengths = _worth_drawing(exact, simulated)
    plot.title = f"The longest streak in a row of {count(throws, 'rod')}"
    plot.rows("Longest streak", lengths)
    plot.x = count_axis(
        "Length of the longest streak", [0, min(throws, max(INVENTED_THROWS, int(round_up(lengths[-1]))))]
    )
    plot.y = chance_axis("Probability", high=0.2)
    if yours:
        plot.add(upright(yours, f"Your longest streak: {yours}", WARNING))
    _dots_and_bars(plot, rules, lengths, exact, latest(simulated))
    long = 1 - exact.cdf(LONG_STREAK - 1)
    plot.reading = f"A real row has a streak of {LONG_STREAK} or more with probability {percent(long)}."
    if yours:
        plot.reading += f" {_verdict(exact, yours)}"


@chart(("faces",), fixed=["invented"], batch=Setting(1, "Simulation number", span=(1, BATCHES)))
def streak_rows(plot: Plot, rules: Rules, batch: int, invented: Callable[[], Sequence[bool]] = tuple) -> None:
    """Simulated rows of 50 rods, each with its longest streak marked, under any that `invented()` gives."""
    row = _row_of_one_rod(rules, INVENTED_THROWS)
    simulated: dict[str, Sequence[bool]] = {
        f"Simulated row {number}": row(trial_luck(number, batch)) for number in range(1, _SIMULATED_ROWS + 1)
    }
    yours = invented()
    rows = {"Your invented row": yours} | simulated if yours else simulated
    longest = {name: len(longest_streak_in(results)) for name, results in rows.items()}
    plot.title = f"Rows of {INVENTED_THROWS} rods, with the longest streak underlined"
    plot.picture = diagrams.streak_rows(rows, per_line=INVENTED_THROWS)
    plot.narrow = diagrams.streak_rows(rows, per_line=17)
    plot.column("Row", rows)
    plot.column("Yellows", map(sum, rows.values()))
    plot.column("Longest streak", longest.values())
    plot.reading = (
        f"The simulated rows have longest streaks of {listing(longest[name] for name in simulated)}."
    )
    if yours:
        plot.reading += f" Yours is {len(longest_streak_in(yours))}."


def _verdict(streak: Distribution, yours: int) -> str:
    """Where a streak falls, by the nearer tail."""
    as_short = streak.cdf(yours)
    as_long = 1 - streak.cdf(yours - 1)
    if as_short <= as_long:
        return f"Its longest is as short as your {yours}, or shorter, with probability {percent(as_short)}."
    return f"Its longest is as long as your {yours}, or longer, with probability {percent(as_long)}."


def _rods_thrown(rules: Rules, throws: int) -> str:
    words = f"{count(throws, 'throw')} of {count(rules.rods, 'rod')}"
    if throws > 1 and rules.rods > 1:
        words += f" ({rules.rods * throws} rods in all)"
    return words


def _mean_and_deviation(rods: int, faces: int) -> tuple[float, float]:
    return rods / faces, math.sqrt(rods * (faces - 1)) / faces


def _worth_drawing(exact: Mapping[int, Number], simulated: Sequence[Tally[int]]) -> range:
    """The values from the least to the greatest that was seen, or that would show as more than 0.00%."""
    values = [value for value, chance in exact.items() if float(chance) >= _TOO_RARE_TO_DRAW]
    values += latest(simulated).outcomes
    return range(min(values, default=0), max(values, default=0) + 1)


def _dots_and_bars(
    plot: Plot, rules: Rules, values: range, exact: Distribution, samples: Tally[int], per: int = 1
) -> None:
    """A simulated dot for each value, and an exact bar if the rods are the standard ones."""
    plot.simulated(samples.share_of, size=5 if len(values) > _CROWDED else 9)
    require_standard(rules, "the yellows")
    _bars(plot, values, exact, samples, per)


def _bars(plot: Plot, values: range, exact: Distribution, samples: Tally[int], per: int) -> None:
    """Bars that are too thin for gaps touch, and only some have a dot, so that the shape stays clear."""
    low, high = plot.x["range"]
    every = math.ceil((high - low) * per / _DOTS_ACROSS)
    chances = [exact[value] for value in values]
    labels = [percent(Fraction(chance), 2) for chance in chances]
    width = min(0.8 / per, (high - low) / 10) if every == 1 else 1 / per
    places = [value / per for value in values]
    plot.beneath(
        figures.exact(places, chances, type="bar", width=width, hovertext=labels, hoverinfo="x+text")
    )
    plot.column("Exact", labels)
    plot.simulated(samples.share_of, size=0)
    if 0 < samples.trials < _SAMPLES_FOR_A_BAR * len(values):
        plot.aside = "Simulate more samples to see them on the chart too."
    elif every == 1:
        plot.simulated(samples.share_of, size=7 if len(values) > _CROWDED else 9)
    elif samples.trials:
        dotted = [value for value in values if value % every == 0]
        shares = [Estimate.proportion(samples.outcomes[value], samples.trials) for value in dotted]
        plot.add(dots([value / per for value in dotted], shares, plot.source, size=7))
        plot.aside = f"One bar in {every} has its diamond drawn, and Numbers has them all."


def _bell(mean: float, deviation: float, most: int, divided_by: int) -> Trace:
    """The normal curve for a total from 0 to `most`, at the height of its bars."""
    points = spaced(max(0, mean - 4 * deviation), min(most, mean + 4 * deviation), 160)
    places = [point / divided_by for point in points]
    heights = map(NormalDist(mean, deviation).pdf, points)
    curve = guide(places, heights, "Normal curve (an approximation)", WARNING)
    return curve | {"line": {"color": WARNING, "width": 2}, "hoverinfo": "skip"}
