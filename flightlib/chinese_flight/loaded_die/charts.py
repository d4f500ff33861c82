"""The lesson's charts, in which dice are thrown and tested as a student would. `level` is in percent."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from ...core.settings import Setting
from ...core.text import count, percent
from ...probability import significance
from ...probability.trials import Tally, Trial
from ...ui.charts import figures
from ...ui.charts.declaring import chart
from ...ui.charts.figures import MUTED, WARNING, axis, chance_axis, count_axis
from ...ui.charts.plot import Plot, latest
from ...ui.charts.repeat import Repeat
from . import evidence
from .evidence import CLASS_THROWS, FAIR

_MOST_STUDENTS = 40
_MOST_THROWS = 300
_SAMPLE_SIZES = range(10, _MOST_THROWS + 1, 10)
_EXPECTED_COUNT = 10
_SCORES = range(30)
_THROWS = Setting(30, "Throws", span=(4, 120))
_LEVEL = Setting(5, "Significance level, %", span=(1, 20))
_LOADING = Setting(
    evidence.LOADING, "Loading", note="A six weighs 10 plus this, other faces 10.", span=(1, 30)
)


def _sixes(rng: Random, throws: int, chance: float = FAIR) -> int:
    return sum(rng.random() < chance for _ in range(throws))


def _test_of_fair_die(rng: Random, throws: int, faces: int = 6) -> significance.ChiSquare:
    thrown = rng.choices(range(faces), k=throws)
    return significance.chi_square([thrown.count(face) for face in range(faces)])


def _significant_looks(rng: Random, looks: range, chance: float, level: int) -> Iterator[int]:
    """Those of the `looks`, each a number of throws, at which the sixes so far are significant."""
    seen = 0
    for throws in looks:
        seen += _sixes(rng, looks.step, chance)
        if seen >= significance.critical_count(throws, FAIR, level / 100):
            yield throws


def _name_dice(plot: Plot, trials: int, kind: str) -> None:
    plot.source = f"Simulated: {trials:,} {kind} {'die' if trials == 1 else 'dice'}"


def _shade_from(plot: Plot, start: float) -> None:
    place = {"x0": start, "x1": 1000, "y0": 0, "y1": 1, "yref": "paper"}
    tint = {"type": "rect", "fillcolor": WARNING, "opacity": 0.1, "line": {"width": 0}, "layer": "below"}
    plot.layout["shapes"] = [place | tint]


def _show_sixes(plot: Plot, throws: int, chance: float, mark: int) -> range:
    """Up to four standard deviations past the mean, and past the mark, in steps that seldom move the axis."""
    most = max(mark + 1, throws * chance + 4 * math.sqrt(throws * chance * (1 - chance)))
    shown = range(min(throws, 10 * math.ceil(most / 10)) + 1)
    plot.rows("Sixes", shown)
    plot.x = count_axis("Number of sixes", shown)
    plot.y = chance_axis("Chance", high=0.24)
    _shade_from(plot, mark - 0.5)
    return shown


@chart(
    repeat=Repeat(lambda throws: lambda rng: _sixes(rng, throws), "trial", 1000, 50_000),
    throws=_THROWS,
    sixes=Setting(10, "Sixes seen", span=(0, 40)),
)
def fair_sixes(plot: Plot, throws: int, sixes: int, simulated: Sequence[Tally[int]] = ()) -> None:
    """The sixes that a fair die gives, with the tail that makes the p-value."""
    dice = latest(simulated)
    shown = _show_sixes(plot, throws, FAIR, sixes)
    plot.title = f"The sixes in {count(throws, 'throw')} of a fair die"
    _name_dice(plot, dice.trials, "fair")
    plot.simulated(dice.share_of, size=7)
    plot.exact(significance.binomial(throws, FAIR)[: len(shown)], type="bar")
    plot.column("This many or more (exact)", (evidence.p_value(k, throws) for k in shown), ".2%")
    if sixes > throws:
        plot.reading = f"No die can give {sixes} sixes in {count(throws, 'throw')}."
        return
    plot.beneath(figures.upright(sixes - 0.5, f"{sixes} or more", WARNING))
    plot.reading = (
        f"A fair die gives {sixes} or more sixes {percent(evidence.p_value(sixes, throws))} of the time."
    )
    if simulated:
        plot.aside = f"The simulation gives {dice.share(lambda seen: seen >= sixes):.1%}."


@chart(throws=_THROWS, level=_LEVEL, loading=_LOADING)
def two_errors(plot: Plot, throws: int, level: int, loading: int) -> None:
    """The sixes of a fair die and of a loaded one, either side of the critical value."""
    six = evidence.six_chance(loading)
    critical = evidence.critical_value(throws, level / 100)
    shown = _show_sixes(plot, throws, float(six), critical)
    fair = significance.binomial(throws, FAIR)[: len(shown)]
    loaded = significance.binomial(throws, float(six))[: len(shown)]
    stripes = {"color": "#9a6fd6", "pattern": {"shape": "/", "solidity": 0.6}}
    plot.title = f"Two dice, {count(throws, 'throw')} each, tested at the {level}% level"
    plot.exact(fair, "Fair die (exact)", "Fair", type="bar", meta=None)
    plot.exact(loaded, f"Loaded die: a six has {six} (exact)", "Loaded", type="bar", marker=stripes)
    plot.add(figures.upright(critical - 0.5, f"Accuse from {critical} sixes", WARNING))
    caught = evidence.power(throws, loading, level / 100)
    plot.reading = (
        f"The rule accuses a fair die {percent(evidence.power(throws, 0, level / 100))} of the time. "
        f"It catches the loaded die {percent(caught)} of the time, and misses it {percent(1 - caught)}."
    )


def _scores(faces: int) -> Trial[int]:
    return lambda rng: math.floor(_test_of_fair_die(rng, _EXPECTED_COUNT * faces, faces).statistic)


@chart(
    repeat=Repeat(_scores, "trial", 1000, 50_000),
    score=Setting(6, "Score seen", span=(0, 29)),
    faces=Setting(6, "Faces", span=(4, 12)),
)
def fair_scores(plot: Plot, faces: int, score: int, simulated: Sequence[Tally[int]] = ()) -> None:
    """The chi-square statistics of fair dice, beside the distribution that approximates them."""
    dice = latest(simulated)
    tails = [significance.chi_square_tail(low, faces - 1) for low in range(len(_SCORES) + 1)]
    plot.title = f"How uneven is a fair die with {faces} faces, in {_EXPECTED_COUNT * faces} throws?"
    plot.rows("Score", [low + 0.5 for low in _SCORES], (f"{low} to under {low + 1}" for low in _SCORES))
    plot.x = axis("Chi-square score", 0, len(_SCORES), showgrid=False)
    plot.y = chance_axis("Chance", high=0.24)
    _shade_from(plot, score)
    _name_dice(plot, dice.trials, "fair")
    plot.simulated(lambda middle: dice.share_of(math.floor(middle)), size=7)
    name = f"Chi-square, {faces - 1} degrees of freedom (an approximation)"
    chances = [tails[low] - tails[low + 1] for low in _SCORES]
    plot.exact(chances, name, "Approximation", type="bar", marker={"color": MUTED, "opacity": 0.6})
    plot.beneath(figures.upright(score, f"{score} or more", WARNING))
    plot.reading = (
        f"A fair die scores {score} or more about {percent(tails[score])} of the time, by the bars."
    )
    if simulated:
        plot.aside = f"The simulation gives {dice.share(lambda seen: seen >= score):.1%}."


def _first_accuser(rng: Random, level: int) -> int | None:
    """The number of the first student whose fair die fails the chi-square test, if there is one."""
    for student in range(1, _MOST_STUDENTS + 1):
        if _test_of_fair_die(rng, CLASS_THROWS).p_value <= level / 100:
            return student
    return None


@chart(
    repeat=Repeat(lambda level: lambda rng: _first_accuser(rng, level), "trial", 500, 10_000),
    students=Setting(30, "Students", span=(1, _MOST_STUDENTS)),
    level=_LEVEL,
)
def whole_class(plot: Plot, students: int, level: int, simulated: Sequence[Tally[int]] = ()) -> None:
    """The chance that somebody in a class accuses a fair die."""
    classes = latest(simulated)
    sizes = range(1, _MOST_STUDENTS + 1)
    each = evidence.false_alarm(level / 100)
    chances = [1 - (1 - each) ** size for size in sizes]
    nominal = [1 - (1 - level / 100) ** size for size in sizes]
    plot.title = f"Each student throws a fair die {CLASS_THROWS} times, and tests it at the {level}% level"
    plot.rows("Students", sizes)
    plot.x = axis("Students in the class", 0, _MOST_STUDENTS + 1)
    plot.y = chance_axis("Chance of at least one false alarm")
    plot.source = f"Simulated: {classes.trials:,} {'class' if classes.trials == 1 else 'classes'}"
    plot.simulated(lambda size: classes.share(lambda accuser: accuser <= size), band=True)
    plot.exact(chances, mode="lines")
    plot.beneath(figures.guide(sizes, nominal, f"If each test erred exactly {level}% of the time"))
    plot.beneath(figures.you_are_here(students, chances[students - 1]))
    plot.column(f"At exactly {level}% each", nominal, ".2%")
    plot.reading = (
        f"Each die is accused with chance {percent(each)}. In a class of {students}, at least one is "
    )
    plot.reading += f"accused with chance {percent(chances[students - 1])}."


def _catches(loading: int, level: int) -> Trial[tuple[int, ...]]:
    chance = float(evidence.six_chance(loading))
    return lambda rng: tuple(_significant_looks(rng, _SAMPLE_SIZES, chance, level))


@chart(
    repeat=Repeat(_catches, "trial", 300, 20_000),
    loading=replace(_LOADING, default=evidence.MILD_LOADING),
    level=_LEVEL,
)
def power(plot: Plot, loading: int, level: int, simulated: Sequence[Tally[tuple[int, ...]]] = ()) -> None:
    """The chance of catching a loaded die, by the number of throws."""
    dice = latest(simulated)
    chances = {throws: evidence.power(throws, loading, level / 100) for throws in _SAMPLE_SIZES}
    plot.title = (
        f"Catching a die whose six has the chance {evidence.six_chance(loading)}, at the {level}% level"
    )
    plot.rows("Throws", _SAMPLE_SIZES)
    plot.x = axis("Throws", 0, _MOST_THROWS + 5)
    plot.y = chance_axis("Power")
    _name_dice(plot, dice.trials, "loaded")
    plot.simulated(lambda throws: dice.share(lambda significant: throws in significant), size=7)
    plot.exact(chances.values(), heading="Exact power", mode="lines")
    plot.beneath(figures.level(0.8, "80%"))
    if enough := [throws for throws, chance in chances.items() if chance >= 0.8]:
        plot.reading = f"Counting in tens, the power first reaches 80% at {enough[0]} throws."
    else:
        plot.reading = (
            f"Even {_MOST_THROWS} throws catch this die only {percent(chances[_MOST_THROWS])} of the time."
        )


def _looks(every: int) -> range:
    """The numbers of throws after which the test is made."""
    return range(every, _MOST_THROWS + 1, every)


def _first_accusation(every: int, level: int) -> Trial[int | None]:
    return lambda rng: next(_significant_looks(rng, _looks(every), FAIR, level), None)


@chart(
    repeat=Repeat(_first_accusation, "trial", 300, 20_000),
    every=Setting(10, "Throws between tests", span=(1, 100)),
    level=_LEVEL,
)
def peeking(plot: Plot, every: int, level: int, simulated: Sequence[Tally[int]] = ()) -> None:
    """The false alarms of someone who tests again and again, and stops once the result is significant."""
    dice = latest(simulated)
    looks = _looks(every)
    chances = significance.rejected_by(looks, FAIR, level / 100)
    plot.title = f"Testing a fair die after every {'throw' if every == 1 else count(every, 'throw')}, "
    plot.title += "and stopping at the first significant result"
    plot.rows("Throws", looks)
    plot.x = axis("Throws so far", 0, _MOST_THROWS + 5)
    plot.y = chance_axis("Fair dice accused by then", high=0.4)
    _name_dice(plot, dice.trials, "fair")
    plot.simulated(lambda throws: dice.share(lambda accused: accused <= throws), band=True)
    plot.exact(chances, heading="Accused by then (exact)", mode="lines+markers" if every >= 10 else "lines")
    plot.beneath(figures.level(level / 100, f"The promise: at most {level}%", WARNING))
    once = evidence.power(looks[-1], 0, level / 100)
    plot.reading = f"By throw {looks[-1]}, {percent(chances[-1])} of fair dice have been accused. "
    plot.reading += f"A single test at the end would accuse {percent(once)}."
