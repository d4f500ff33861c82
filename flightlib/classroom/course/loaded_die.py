"""Hypothesis tests: p-values, the two kinds of error, chi-square, and testing many times."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from math import comb
from random import Random
from typing import TYPE_CHECKING

from ...chinese_flight.loaded_die import evidence
from ...core.text import listing, percent
from ...probability import significance
from ..marking import code
from ..marking import misconceptions as common
from ..marking.misconceptions import Misconception
from ..marking.questions import Explain, FaceCounts, FaceTrial, Finding, Prediction, Problem, Unit, exercise

if TYPE_CHECKING:
    from ...ui.charts.view import Graph

_ALWAYS_PASSES = Misconception(
    "expecting every fair die to pass", "The significance level is the share of fair dice that are accused."
)
_COUNTING_THE_REST = Misconception(
    "counting the other dice", "That counts the dice that the test gets right."
)
_LAST_COUNT = Misconception(
    "counting the last face as free", "Once you know the total and all the other counts, the last is fixed."
)
_FROM_THROWS = Misconception(
    "taking degrees of freedom from the throws", "They come from the number of counts, one for each face."
)
_NO_TAIL = Misconception(
    "leaving out the more extreme results", "A p-value covers what you saw, and everything beyond it."
)
_ONLY_BEYOND = Misconception(
    "leaving out the result itself", "A p-value includes the very result that you saw."
)
_OVER_THE_LEVEL = Misconception(
    "going over the significance level",
    "The chance for a fair die must be at most the level, not just near it.",
)
_WRONG_ERROR = Misconception(
    "mixing up the two kinds of error", "Type I accuses a fair die. Type II lets a loaded one go."
)
_UNDIVIDED = Misconception("forgetting to divide", "Divide each squared gap by the expected count.")
_BY_OBSERVED = Misconception(
    "dividing by the observed count", "Each squared gap is divided by what a fair die would average."
)
_UNSQUARED = Misconception("forgetting to square", "Unless they are squared, the gaps cancel one another.")
_ONE_TEST = Misconception("counting only one test", "Each test is a new chance of a false alarm.")
_ONLY_SIXES = Misconception("counting only the sixes", "The commonest face may be any of the six.")
_FACE_FOR_COUNT = Misconception("giving the face itself", "Return the number of times that it came up.")
_ONE_TAIL = Misconception("counting only one tail", "Too few sixes and too many are both evidence here.")
_WHOLE_LEVEL = Misconception("putting the whole level in each tail", "Each tail gets only half of it.")
_STATED_LEVEL = Misconception("giving the stated level", "Whole counts fall short of it, so add the tails.")


@exercise("easy", dice=(40, 60, 80, 120, 200), size=(5, 10))
def false_alarms(dice: int, size: int) -> Problem:
    alarms = Fraction(dice * size, 100)
    return Problem(
        f"A test accuses a fair die with a chance equal to its significance level, which is {size}%. "
        f"You test {dice} dice, all of them fair. How many do you expect to accuse?",
        alarms,
        "What share of fair dice does the test accuse?",
        f"Each fair die is accused with chance {size}%, and you expect {size}% of {dice}.",
        {_ALWAYS_PASSES: 0, _COUNTING_THE_REST: dice - alarms},
        "number",
    )


@exercise("easy", faces=(4, 8, 10, 12, 20), throws=(120, 240))
def degrees_of_freedom(faces: int, throws: int) -> Problem:
    return Problem(
        f"You throw a die with {faces} faces {throws} times, and count each face. How many degrees of "
        "freedom has the chi-square test of whether it is fair?",
        faces - 1,
        f"The counts must add up to {throws}. How many of them could you choose freely?",
        f"There are {faces} counts, and the total fixes the last one.",
        {_LAST_COUNT: faces, _FROM_THROWS: throws - 1},
        "whole",
    )


@exercise("medium", throws=(3, 4, 5, 6))
def two_sixes(throws: int) -> Problem:
    none, one, two, *more = significance.binomial(throws, evidence.FAIR)
    return Problem(
        f"You agree to watch {throws} throws of a die that may favour sixes, and you see 2 sixes. "
        "What is the p-value?",
        evidence.p_value(2, throws),
        "You want a fair die’s chance of 2 or more sixes. Take the chances of none and of one away from 1.",
        f"No six has the chance (5/6)^{throws}. One six can come on any of the throws, so it has the chance "
        f"{throws} × 1/6 × (5/6)^{throws - 1}. Take both away from 1.",
        {_NO_TAIL: two, _ONLY_BEYOND: sum(more), common.OPPOSITE: none + one},
    )


@exercise("medium", throws=(18, 24, 36, 42, 54))
def where_to_accuse(throws: int) -> Problem:
    critical = evidence.critical_value(throws)
    first = critical - 1 - throws // 6 % 3  # so that the answer is not always in the same place in the list
    tails = {sixes: percent(evidence.p_value(sixes, throws)) for sixes in range(first, first + 5)}
    listed = listing(f"{sixes} or more with chance {tail}" for sixes, tail in tails.items())
    return Problem(
        f"You count the sixes in {throws} throws. A fair die gives {listed}. What is the critical value at "
        "the 5% level?",
        critical,
        "Find the smallest count whose p-value is 5% or less.",
        f"For {critical - 1} sixes the p-value is {tails[critical - 1]}, which is over 5%. "
        f"For {critical} it is {tails[critical]}.",
        {_OVER_THE_LEVEL: critical - 1},
        "whole",
    )


@exercise("medium", dice=(40, 60, 80), power=(60, 70, 85))
def missed_cheats(dice: int, power: int) -> Problem:
    return Problem(
        f"A test at the 5% level has a power of {power}% against one kind of loaded die. You test {dice} of "
        "those loaded dice. How many type II errors do you expect?",
        Fraction(dice * (100 - power), 100),
        "The power is the chance of catching a loaded die. What is a type II error?",
        f"A type II error lets a loaded die go. That has the chance 100% − {power}% = {100 - power}%, "
        f"for each of the {dice} dice.",
        {_WRONG_ERROR: Fraction(dice * 5, 100), _COUNTING_THE_REST: Fraction(dice * power, 100)},
        "number",
    )


@exercise("medium", sixes=(14, 15, 16, 17, 18))
def chi_square_score(sixes: int) -> Problem:
    counts = [20 - sixes, 12, 8, 9, 11, sixes]
    squares = [(seen - 10) ** 2 for seen in counts]
    by_observed = sum(square / seen for square, seen in zip(squares, counts, strict=True))
    return Problem(
        f"In 60 throws, the faces 1 to 6 come up {listing(counts)} times. What is the chi-square score?",
        significance.chi_square(counts).statistic,
        "A fair die averages 10 of each face. Square each count’s gap from 10, divide by 10, and add.",
        f"The squared gaps from 10 are {listing(squares)}. They add up to {sum(squares)}. Divide that by 10.",
        {_UNDIVIDED: sum(squares), _BY_OBSERVED: by_observed, _UNSQUARED: 0},
        "number",
    )


@exercise("hard", students=(8, 10, 12, 15, 18))
def somebody_accuses(students: int) -> Problem:
    nobody = Fraction(95, 100) ** students
    return Problem(
        f"Each of {students} students tests a fair die of their own, with a 5% chance of a false alarm. "
        "What is the chance that at least one of them accuses their die?",
        1 - nobody,
        "What is the chance that nobody does?",
        f"The tests are independent, so nobody accuses with chance 0.95^{students}. Take that from 1.",
        {
            common.ADDING: Fraction(students, 20),
            _ONE_TEST: Fraction(1, 20),
            common.OPPOSITE: nobody,
        },
    )


@exercise("hard", loaded=(20, 40, 60, 100))
def accused_but_fair(loaded: int) -> Problem:
    alarms = (1000 - loaded) // 20
    caught = loaded * 4 // 5
    return Problem(
        f"Of 1,000 dice, {loaded} are loaded. A test accuses 80% of the loaded dice and 5% of the fair ones. "
        "What share of the accused dice are fair?",
        Fraction(alarms, alarms + caught),
        "Count the fair dice that are accused, and the loaded dice that are accused.",
        f"It accuses 5% of {1000 - loaded} fair dice, which is {alarms}, and 80% of {loaded} loaded dice, "
        f"which is {caught}. So {alarms} of the {alarms + caught} accused dice are fair.",
        {
            common.SWAPPED: Fraction(1, 20),
            common.UNSCALED: Fraction(alarms, 1000),
            common.OPPOSITE: Fraction(caught, alarms + caught),
        },
    )


@exercise("hard", throws=(42, 48, 54), sixes=(2, 3, 4))
def two_tailed_p_value(throws: int, sixes: int) -> Problem:
    *fewer, exactly = significance.binomial(throws, evidence.FAIR)[: sixes + 1]
    tail = sum(fewer) + exactly
    return Problem(
        f"You test H₀: p = 1/6 against H₁: p ≠ 1/6, where p is a die’s chance of a six. It gives {sixes} "
        f"sixes in {throws} throws. What is the p-value, found by doubling the smaller tail?",
        2 * tail,
        f"If H₀ is true, X ~ B({throws}, 1/6). Is {sixes} below its mean, or above?",
        f"If H₀ is true, X ~ B({throws}, 1/6), with mean {throws // 6}. So the smaller tail is "
        f"P(X ≤ {sixes}) = {tail:.3g}. Double it.",
        {_ONE_TAIL: tail, _NO_TAIL: 2 * exactly, _ONLY_BEYOND: 2 * sum(fewer)},
        rough=[2 * round(tail, 4)],
    )


@exercise("hard", throws=(36, 40, 48, 50))
def actual_level(throws: int) -> Problem:
    bars = significance.binomial(throws, evidence.FAIR)
    at_most = list(itertools.accumulate(bars))
    at_least = list(itertools.accumulate(reversed(bars)))

    def tails(most: float) -> list[float]:
        """The chance of each end of the critical region, if neither may exceed `most`."""
        return [max(tail for tail in end if tail <= most) for end in (at_most, at_least)]

    lower, upper = tails(0.025)
    return Problem(
        f"You count the sixes in {throws} throws, to test H₀: p = 1/6 against H₁: p ≠ 1/6 at the 5% level. "
        "Find the critical region, with at most 2.5% in each tail. What is its actual significance level?",
        lower + upper,
        f"Use cumulative probabilities of B({throws}, 1/6). Make each tail as large as it may be, and add.",
        f"The largest tails within 2.5% are P(X ≤ {at_most.index(lower)}) = {lower:.4f} and "
        f"P(X ≥ {evidence.critical_value(throws, 0.025)}) = {upper:.4f}. Add them.",
        {_STATED_LEVEL: 0.05, _WHOLE_LEVEL: sum(tails(0.05)), _ONE_TAIL: upper},
    )


@code.formula(
    "Write p_value(sixes, throws), the probability that a fair die gives that many sixes or more.",
    hint="Add up the binomial formula for each k in range(sixes, throws + 1).",
    cases={"sixes": [2, 3, 4], "throws": [5, 30]},
    mistakes={
        _NO_TAIL: lambda sixes, throws: significance.binomial(throws, evidence.FAIR)[sixes],
        _ONLY_BEYOND: lambda sixes, throws: evidence.p_value(sixes + 1, throws),
        common.OPPOSITE: lambda sixes, throws: 1 - evidence.p_value(sixes, throws),
    },
)
def p_value(sixes: int, throws: int) -> float:
    tail = 0.0
    for k in range(sixes, throws + 1):
        tail += comb(throws, k) * (1 / 6) ** k * (5 / 6) ** (throws - k)
    return tail


@code.experiment(
    "Write commonest(rng, n). It throws a fair die n times, and returns how often its commonest face came "
    "up. For the throws 5, 1, 5 and 5, it returns 3.",
    hint="Make the list of throws once. Then take the max of throws.count(face), over the six faces.",
    cases={"n": [2, 3, 4]},
    mistakes={
        _ONLY_SIXES: lambda rng, n: rng.choices(range(1, 7), k=n).count(6),
        _FACE_FOR_COUNT: lambda rng, n: rng.randint(1, 6),
    },
)
def commonest(rng: Random, n: int) -> int:
    throws = [rng.randint(1, 6) for throw in range(n)]
    return max(throws.count(face) for face in range(1, 7))


def _as_uneven() -> float:
    statistics = significance.chi_square_statistics(60, 6)
    return sum(chance for statistic, chance in statistics.items() if statistic >= 6)


def _in_a_class() -> float:
    return 1 - (1 - evidence.false_alarm()) ** 30


def _throws_for_a_mild_die() -> int:
    return next(n for n in itertools.count(10, 10) if evidence.power(n, evidence.MILD_LOADING) >= 0.8)


def _peeking() -> float:
    return significance.rejected_by(range(10, 301, 10), evidence.FAIR, evidence.LEVEL)[-1]


_PREDICTIONS = {
    "ten sixes": Prediction(
        "A fair die is thrown 30 times. What is the chance that it gives 10 or more sixes?",
        outcome=lambda: f"The chance is {percent(evidence.p_value(10, 30))}.",
        answer=lambda: evidence.p_value(10, 30),
    ),
    "caught": Prediction(
        "You accuse any die that gives 10 or more sixes in 30 throws. A loaded die shows a six one time in "
        "three. What is the chance that you catch it?",
        outcome=lambda: f"The chance is only {percent(evidence.power(30))}.",
        answer=lambda: evidence.power(30),
    ),
    "uneven": Prediction(
        "In 60 throws, a die’s faces come up 5, 14, 7, 13, 11 and 10 times. How often is a fair die at least "
        "as uneven as that?",
        ("About 1 time in 100", "About 1 time in 20", "About 1 time in 3"),
        lambda: f"About 1 time in 3: the exact chance is {percent(_as_uneven())}.",
        answer=lambda: "About 1 time in 3",
    ),
    "class": Prediction(
        "Thirty students each throw a fair die 60 times, and test it at the 5% level. What is the chance "
        "that at least one of them accuses their die?",
        outcome=lambda: f"The chance is {percent(_in_a_class())}: nearly four classes in five.",
        answer=_in_a_class,
    ),
    "mild": Prediction(
        "A die shows a six 23% of the time, where a fair one would show it 17% of the time. How many throws "
        "does a test at the 5% level need, to catch it four times in five?",
        ("About 30", "About 80", "About 250"),
        lambda: f"About 250. In steps of ten, the power reaches 80% at {_throws_for_a_mild_die()} throws.",
        answer=lambda: "About 250",
    ),
    "peeking": Prediction(
        "You test a fair die’s sixes at the 5% level after every 10 throws, up to 300 throws, and accuse it "
        "as soon as a result is significant. What is the chance that you accuse it?",
        outcome=lambda: f"The chance is {percent(_peeking())}, more than three times the level.",
        answer=_peeking,
    ),
}

_EXPLANATIONS = {
    "meaning": Explain(
        "A die gives 10 sixes in 30 throws, and the p-value is small. Sam says, “The p-value is the chance "
        "that the die is fair.” What is wrong with that?",
        "The p-value is worked out by supposing that the die is fair. It is the chance of so many sixes from "
        "a fair die, and not the chance of a fair die after so many sixes. That one also depends on "
        "how common loaded dice are: if they hardly exist, the die is still probably fair.",
    ),
    "not proven": Explain(
        "A die gives 8 sixes in 30 throws, which is not significant at the 5% level. Has the test shown that "
        "the die is fair?",
        "No. Loaded dice often give 8 sixes or fewer too, so this may be a type II error. We can say only "
        "that there is not enough evidence that the die is loaded. More throws would tell us more.",
    ),
    "retest": Explain(
        "A class tests 30 dice, and the most suspicious one has a p-value of 3%. Its owner says that this "
        "proves it loaded. What would you say, and what would you do next?",
        "The die was picked out for being the worst of 30, and among 30 fair dice a p-value that small is "
        "more likely than not. Throw that one die again, a number of times fixed beforehand, and test only "
        "the new throws.",
    ),
    "stopping": Explain(
        "A player watches a rival’s p-value throughout a game, and accuses the moment that it falls to 5%. "
        "Why is that unfair to an honest rival, and what would be a fair plan?",
        "A fair die’s p-value wanders, and every look is another chance for it to dip to 5%, so far more "
        "than 5% of honest rivals are accused. Fix the number of throws beforehand and test once, or use a "
        "stricter level at each look.",
    ),
}


def _test(counts: Sequence[int]) -> Finding:
    test = significance.chi_square(counts)
    return Finding(test.statistic, test.p_value, evidence.finding(counts))


def _chart(dice: Sequence[FaceCounts]) -> "Graph":
    from ...chinese_flight.loaded_die import real_dice  # grading needs no widgets

    return real_dice.chart(dice)


UNIT = Unit(
    "Is this die loaded?",
    _PREDICTIONS,
    [
        false_alarms,
        degrees_of_freedom,
        two_sixes,
        where_to_accuse,
        missed_cheats,
        chi_square_score,
        somebody_accuses,
        accused_but_fair,
        two_tailed_p_value,
        actual_level,
    ],
    FaceTrial(
        "Test a real die. Its chi-square score is the sum, over the six faces, of (count − expected)² ÷ "
        "expected. A score above 11.07 is significant at the 5% level.",
        _test,
        _chart,
        "With 60 throws the expected count of each face is 10. Fair dice score 5 on average, and about 1 in "
        "20 scores above 11.07. So a class of 30 should expect one or two false alarms, and fresh throws of "
        "those dice will usually clear them.",
        evidence.CLASS_THROWS,
    ),
    _EXPLANATIONS,
    code=[p_value, commonest],
)
