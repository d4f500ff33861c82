"""Random variables, the binomial distribution, shares in samples, the bell, Poisson and streaks."""

import math
from fractions import Fraction

from ...core.text import percent
from ...plucky_pilots import odds
from ...plucky_pilots.odds.counts import INVENTED_THROWS, LONG_STREAK, poisson
from ..marking import misconceptions as common
from ..marking.misconceptions import Misconception
from ..marking.questions import Explain, Prediction, Problem, Trial, Unit, dice, exercise

_YELLOW = Fraction(1, 4)
_MISS = 1 - _YELLOW
_ALL_FOUR = _YELLOW**4
_ROD = "Each rod shows yellow with probability 1/4."

ONE_ORDER = Misconception("counting only one order", "The yellows can fall on any of the rods.")
NO_MISSES = Misconception(
    "leaving out the misses", "For exactly that many yellows, every other rod must miss."
)
EXACTLY = Misconception("reading “at least” as “exactly”", "“At least 2” takes in 3, 4 and more as well.")
BOUNDARY = Misconception("reading “at least” as “more than”", "“At least 2” takes in 2 itself.")
DUE = Misconception("thinking that a yellow is due", "A rod has no memory, so earlier throws change nothing.")
HOT = Misconception("expecting the streak to go on", "A rod has no memory, so earlier throws change nothing.")
HALF_A_FORMULA = Misconception("leaving out 1 − p", "The variance is n × p × (1 − p).")
COUNT_FOR_SHARE = Misconception(
    "giving the spread of the count", "A share is the count divided by n, so divide its spread by n too."
)
ONE_ROD = Misconception("leaving out the sample’s size", "A share wobbles less when there are more rods.")
ONE_DEVIATION = Misconception("going out only one standard deviation", "For about 95%, go out two.")
VARIANCE_AS_STEP = Misconception(
    "using the variance as a distance", "Take its square root first, to get the standard deviation."
)
NO_FACTORIAL = Misconception("leaving out the factorial", "Poisson’s formula divides by k!, and 2! is 2.")


def _deviation(rods: int) -> float:
    return math.sqrt(rods * _YELLOW * _MISS)


@exercise("easy", rods=(24, 48, 72, 120), faces=(4, 6, 8))
def mean_yellows(rods: int, faces: int) -> Problem:
    mean = odds.yellows(rods, faces).mean
    return Problem(
        f"You throw {rods} rods. Each has {faces} faces, and one face is yellow. "
        "What is the mean number of yellows?",
        mean,
        "The mean of a binomial distribution is n × p. What are n and p here?",
        f"Here n = {rods} and p = 1/{faces}, so the mean is {rods} × 1/{faces}.",
        {
            common.UNEQUAL: Fraction(rods, 2),
            Misconception("counting the misses", "That is the mean number that are not yellow."): rods - mean,
        },
        "number",
    )


@exercise("easy", rods=(5, 6, 7, 8), yellows=(2, 3))
def exactly_so_many(rods: int, yellows: int) -> Problem:
    orders = math.comb(rods, yellows)
    misses = rods - yellows
    return Problem(
        f"You throw {rods} rods. {_ROD} What is the probability of exactly {yellows} yellows?",
        odds.yellows(rods)[yellows],
        "Find the probability of one order, with the yellows first. Then count the orders.",
        f"One order has probability (1/4)^{yellows} × (3/4)^{misses}. "
        f"There are C({rods}, {yellows}) = {orders} orders, so multiply by {orders}.",
        {
            ONE_ORDER: _YELLOW**yellows * _MISS**misses,
            NO_MISSES: orders * _YELLOW**yellows,
            common.UNEQUAL: Fraction(1, rods + 1),
        },
    )


@exercise("easy", misses=(5, 6, 7, 9))
def after_a_streak(misses: int) -> Problem:
    return Problem(
        f"A rod shows yellow with probability 1/4. It has just missed yellow {misses} times in a row. "
        "What is the probability that its next throw is yellow?",
        _YELLOW,
        "Does the rod know what it has just done?",
        "The throws are independent, so the streak changes nothing. The probability is still 1/4.",
        {DUE: 1 - _MISS ** (misses + 1)},
        too_high=DUE,
        too_low=HOT,
    )


@exercise("medium", rods=(48, 108, 192, 300))
def spread_of_yellows(rods: int) -> Problem:
    variance = rods * _YELLOW * _MISS
    return Problem(
        f"You throw {rods} rods. {_ROD} What is the standard deviation of the number of yellows?",
        _deviation(rods),
        "The variance is n × p × (1 − p). One more step gives the standard deviation.",
        f"The variance is {rods} × 1/4 × 3/4 = {float(variance):g}. Take its square root.",
        {common.VARIANCE: variance, HALF_A_FORMULA: math.sqrt(rods * _YELLOW)},
        "number",
    )


@exercise("medium", rods=(5, 6, 9, 10))
def at_least_two(rods: int) -> Problem:
    yellows = odds.yellows(rods)
    return Problem(
        f"You throw {rods} rods. {_ROD} What is the probability of at least 2 yellows?",
        1 - yellows.cdf(1),
        "Use the complement. Which counts are not “at least 2”?",
        f"No yellow has probability (3/4)^{rods} = {float(yellows[0]):.4f}. Exactly one has "
        f"{rods} × 1/4 × (3/4)^{rods - 1} = {float(yellows[1]):.4f}. Subtract both from 1.",
        {EXACTLY: yellows[2], BOUNDARY: 1 - yellows.cdf(2), common.OPPOSITE: yellows.cdf(1)},
    )


@exercise("medium", rods=(75, 300, 1200, 1875))
def spread_of_a_share(rods: int) -> Problem:
    variance = _YELLOW * _MISS / rods
    return Problem(
        f"You throw {rods} rods, and work out the share of them that show yellow. {_ROD} "
        "What is the standard deviation of that share?",
        math.sqrt(variance),
        "Find the standard deviation of the count, and divide it by the number of rods.",
        f"The count has a standard deviation of √({rods} × 1/4 × 3/4) = {_deviation(rods):g}. "
        f"Divide that by {rods}.",
        {
            COUNT_FOR_SHARE: _deviation(rods),
            common.VARIANCE: variance,
            ONE_ROD: math.sqrt(_YELLOW * _MISS),
        },
    )


@exercise("hard", rods=(192, 300, 432, 768))
def top_of_the_bell(rods: int) -> Problem:
    mean = rods // 4
    deviation = _deviation(rods)
    return Problem(
        f"You throw {rods} rods. {_ROD} About 95% of the time, the number of yellows is within two standard "
        "deviations of its mean. What is the top of that range?",
        mean + 2 * deviation,
        "Work out the mean and the standard deviation first.",
        f"The mean is {mean}, and the standard deviation is √({rods} × 1/4 × 3/4) = {deviation:g}. "
        f"So the top is {mean} + 2 × {deviation:g}.",
        {
            ONE_DEVIATION: mean + deviation,
            VARIANCE_AS_STEP: mean + 2 * deviation**2,
            HALF_A_FORMULA: mean + 2 * math.sqrt(mean),
        },
        "number",
        rough=[mean + 1.96 * deviation],
        tolerance=0.1,  # the usual margin is a share of the answer, most of which is the mean
    )


@exercise("hard", throws=(384, 640, 768, 896))
def twice_by_poisson(throws: int) -> Problem:
    mean = float(throws * _ALL_FOUR)
    chance = poisson(mean, 2)
    return Problem(
        f"Four rods are all yellow with probability 1/256. You throw them {throws} times. Use the Poisson "
        "distribution to find the probability that this happens exactly twice. "
        "The number e is about 2.718.",
        chance,
        "First find the mean, m = n × p. The probability of exactly k is e^(−m) × m^k / k!.",
        f"The mean is {throws}/256 = {mean:g}. So the probability is e^(−{mean:g}) × {mean:g}^2 / 2.",
        {NO_FACTORIAL: 2 * chance},
    )


def _at_least_half(rods: int) -> float:
    return float(1 - odds.yellows(rods).cdf(rods // 2 - 1))


def _long_streak() -> float:
    return float(1 - odds.longest_streak(INVENTED_THROWS).cdf(LONG_STREAK - 1))


def _never_all_yellow() -> Fraction:
    return (1 - _ALL_FOUR) ** 256


UNIT = Unit(
    "How many yellows",
    {
        "one throw": Prediction(
            f"You throw four rods. {_ROD} Which number of yellows comes up most often?",
            ("0", "1", "2", "They are all equally likely"),
            lambda: f"1 yellow is likeliest, with a probability of {percent(odds.yellows(4)[1])}.",
            answer=lambda: "1",
        ),
        "exactly ten": Prediction(
            "You throw 40 rods. On average a quarter of them, 10, show yellow. "
            "What is the probability of exactly 10 yellows?",
            outcome=lambda: f"It is only {percent(odds.yellows(40)[10])}, yet no other count is as likely.",
            answer=lambda: odds.yellows(40)[10],
        ),
        "half yellow": Prediction(
            "Ana throws 8 rods, and Ben throws 40. Each wins a prize if at least half of their own rods "
            "show yellow. Who is likelier to win?",
            ("Ana", "Ben", "They are equally likely"),
            lambda: (
                f"Ana is far likelier. She wins with probability {percent(_at_least_half(8), 2)}, "
                f"and Ben with {percent(_at_least_half(40), 2)}."
            ),
            answer=lambda: "Ana",
        ),
        "long streak": Prediction(
            f"A real rod is thrown {INVENTED_THROWS} times. What is the probability of a streak somewhere: "
            f"{LONG_STREAK} or more throws in a row that are all yellow, or all not yellow?",
            outcome=lambda: f"It is {percent(_long_streak())}.",
            answer=_long_streak,
        ),
        "average turn": Prediction(
            "A turn of Plucky Pilots often earns nothing, and sometimes earns a lot. "
            "Many pilots each fly 20 turns, and work out "
            "their average gold. What shape does a bar chart of those averages have?",
            ("Tallest at 0", "Flat", "A bell", "Two humps"),
            lambda: "A bell: it is close to a normal curve, although one turn’s gold is nothing like one.",
            answer=lambda: "A bell",
        ),
        "never": Prediction(
            "Four rods are all yellow once in 256 throws, on average. You throw them 256 times. "
            "What is the probability that it never happens?",
            outcome=lambda: f"It is {percent(_never_all_yellow())}.",
            answer=_never_all_yellow,
        ),
    },
    [
        mean_yellows,
        exactly_so_many,
        after_a_streak,
        spread_of_yellows,
        at_least_two,
        spread_of_a_share,
        top_of_the_bell,
        twice_by_poisson,
    ],
    Trial(
        "Throw six ordinary dice, or three dice twice, and count the sixes.",
        "Exactly one six",
        Fraction(odds.yellows(6, faces=6)[1]),
        lambda rng: dice(rng, 6).count(6) == 1,
    ),
    explanations={
        "likeliest": Explain(
            "As you throw more and more rods, what happens to the probability of the likeliest number of "
            "yellows? Say why.",
            "It falls. With more rods, the count spreads over more values. Their probabilities must still "
            "add up to 1, so each gets less, and even the likeliest count becomes unlikely.",
        ),
        "small schools": Explain(
            "A newspaper ranks schools by the share of their students who got a top grade. Most of the "
            "highest are small schools. Does that show that small schools are better? "
            "What would you look at next?",
            "Not by itself. A share from a small sample wobbles more, so luck alone puts small schools at "
            "both ends of the list. I would look at the bottom, and expect to find small schools there too.",
        ),
        "spot the fake": Explain(
            "You are given two lists of 50 throws of a rod. One is real, and a person made up the other. "
            "How would you choose the real one? Could you be sure?",
            "I would choose the list with the longer streak. Real throws are independent, so long streaks "
            "are common, but people tend to break a streak because a change feels due. I could not be sure: "
            "real throws sometimes have only short streaks, and a clever faker puts a long one in.",
        ),
    },
)
