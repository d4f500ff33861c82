"""Random variables, binomial and cumulative probabilities, the sample proportion, Poisson and streaks."""

from fractions import Fraction
from math import comb, sqrt
from random import Random

from ...core.text import percent
from ...plucky_pilots import odds
from ...plucky_pilots.odds.counts import INVENTED_THROWS, LONG_STREAK, poisson
from ...probability.significance import binomial
from ..marking import code
from ..marking import misconceptions as common
from ..marking.misconceptions import Misconception
from ..marking.questions import Explain, Prediction, Problem, Trial, Unit, dice, exercise

_YELLOW = Fraction(1, 4)
_MISS = 1 - _YELLOW
_ALL_FOUR = _YELLOW**4
_NEVER_ALL_FOUR = (1 - _ALL_FOUR) ** 256
_ROD = "Each rod shows yellow with probability 1/4."

ONE_ORDER = Misconception("counting only one order", "The successes can come in C(n, k) different orders.")
NO_MISSES = Misconception("leaving out the misses", "For exactly that many, every other rod must miss.")
EXACTLY = Misconception("reading “at least” as “exactly”", "“At least 2” takes in 3, 4 and more as well.")
BOUNDARY = Misconception("reading “at least” as “more than”", "“At least 2” takes in 2 itself.")
DUE = Misconception("thinking that a yellow is due", "The rods are independent: earlier ones change nothing.")
HOT = Misconception("expecting the misses to go on", "The rods are independent: earlier ones change nothing.")
HALF_A_FORMULA = Misconception("leaving out 1 − p", "The variance is n × p × (1 − p).")
COUNT_FOR_SHARE = Misconception("giving the spread of the count", "p̂ is X/n, so divide that spread by n.")
ONE_ROD = Misconception("leaving out the sample’s size", "A share wobbles less when there are more rods.")
ONE_DEVIATION = Misconception("going out only one standard deviation", "For about 95%, go out two.")
VARIANCE_AS_STEP = Misconception("using the variance as a distance", "Take its square root first.")
NO_FACTORIAL = Misconception("leaving out the factorial", "Poisson’s formula divides by k!, and 2! is 2.")
CUMULATIVE = Misconception("giving “at most” for “exactly”", "P(X = k) is the height of just one bar.")
LOW_END = Misconception("losing the lowest count", "You want that count, so take off only those below it.")
NO_FLOOR = Misconception("keeping the counts that are too low", "Take off their cumulative probability.")
SHORT_RANGE = Misconception("stopping before n", "range(k, n) leaves out n itself, so write range(k, n + 1).")
THE_COUNT = Misconception("giving the count", "A proportion is the count divided by n.")
THE_TRUE_P = Misconception("giving p for p̂", "p̂ comes from the dice that you throw, so it varies.")


def _deviation(rods: int) -> float:
    return sqrt(rods * _YELLOW * _MISS)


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
    orders = comb(rods, yellows)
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
        f"{_ROD} They land one after another, and the last {misses} have all missed yellow. "
        "What is the probability that the next rod shows yellow?",
        _YELLOW,
        "Does the next rod know what the others have done?",
        "The rods are independent, so the earlier ones change nothing. The probability is still 1/4.",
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
        {common.VARIANCE: variance, HALF_A_FORMULA: sqrt(rods * _YELLOW)},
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
        f"You throw {rods} rods, and work out p̂, the share of them that show yellow. {_ROD} "
        "What is the standard deviation of p̂?",
        sqrt(variance),
        "Find the standard deviation of the count, and divide it by the number of rods.",
        f"The count has a standard deviation of √({rods} × 1/4 × 3/4) = {_deviation(rods):g}. "
        f"Divide that by {rods}.",
        {
            COUNT_FOR_SHARE: _deviation(rods),
            common.VARIANCE: variance,
            ONE_ROD: sqrt(_YELLOW * _MISS),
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
            HALF_A_FORMULA: mean + 2 * sqrt(mean),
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


@exercise("easy", trials=(12, 14, 16), hundredths=(35, 45), successes=(3, 4))
def in_symbols(trials: int, hundredths: int, successes: int) -> Problem:
    p = hundredths / 100
    chances = binomial(trials, p)
    failures = trials - successes
    return Problem(
        f"The random variable X ~ B({trials}, {p}). Find P(X = {successes}).",
        chances[successes],
        "In B(n, p), n is the number of trials, and p is the probability of success in each.",
        f"Here n = {trials} and p = {p}, so it is C({trials}, {successes}) × {p}^{successes} × "
        f"{1 - p:g}^{failures}.",
        {CUMULATIVE: sum(chances[: successes + 1]), ONE_ORDER: p**successes * (1 - p) ** failures},
    )


@exercise("medium", shots=(18, 20), low=(5, 6), high=(9, 10))
def between(shots: int, low: int, high: int) -> Problem:
    chances = binomial(shots, 0.4)
    up_to, below = sum(chances[: high + 1]), sum(chances[:low])
    return Problem(
        "An archer hits the target with probability 0.4, and her shots are independent. Find the probability "
        f"that in {shots} shots she hits it at least {low} times, but no more than {high} times.",
        up_to - below,
        f"Start from P(X ≤ {high}). Which counts does that take in that you do not want?",
        f"Let X count her hits, so X ~ B({shots}, 0.4). Then P({low} ≤ X ≤ {high}) = "
        f"P(X ≤ {high}) − P(X ≤ {low - 1}) = {up_to:.4f} − {below:.4f}.",
        {LOW_END: up_to - below - chances[low], NO_FLOOR: up_to},
    )


@exercise("hard", voters=(20, 30, 40), percentage=(35, 40))
def misleading_poll(voters: int, percentage: int) -> Problem:
    chances = binomial(voters, percentage / 100)
    half = voters // 2
    below = sum(chances[:half])
    return Problem(
        f"In a large city, {percentage}% of voters want a new airport. A reporter asks a random sample of "
        f"{voters} voters, and p̂ is the proportion of them who want it. Use a binomial distribution to find "
        "P(p̂ ≥ 0.5).",
        1 - below,
        "Turn the proportion into a count of voters, and then turn “at least” into “at most”.",
        f"Let X count those in the sample who want it, so X ~ B({voters}, {percentage / 100}). Then "
        f"P(p̂ ≥ 0.5) = P(X ≥ {half}) = 1 − P(X ≤ {half - 1}) = 1 − {below:.4f}.",
        {BOUNDARY: 1 - below - chances[half], EXACTLY: chances[half], common.OPPOSITE: below},
    )


@code.formula(
    "Write at_least(k, n, p), which returns P(X ≥ k) when X ~ B(n, p).",
    hint="Begin with a total of 0. For each count from k to n, add that count’s probability.",
    cases={"k": [1, 2, 4], "n": [4, 10], "p": [0.25, 0.6]},
    mistakes={
        EXACTLY: lambda k, n, p: binomial(n, p)[k],
        BOUNDARY: lambda k, n, p: sum(binomial(n, p)[k + 1 :]),
        common.OPPOSITE: lambda k, n, p: sum(binomial(n, p)[:k]),
        SHORT_RANGE: lambda k, n, p: sum(binomial(n, p)[k:n]),
    },
)
def at_least(k: int, n: int, p: float) -> float:
    total = 0.0
    for count in range(k, n + 1):
        total += comb(n, count) * p**count * (1 - p) ** (n - count)
    return total


@code.experiment(
    "Write p_hat(rng, n), which throws n dice, and returns the proportion of them that show a six.",
    hint="Throw the dice with rng.choices, count the sixes, and divide.",
    cases={"n": [2, 3, 4]},
    mistakes={THE_COUNT: lambda rng, n: dice(rng, n).count(6), THE_TRUE_P: lambda rng, n: 1 / 6},
)
def p_hat(rng: Random, n: int) -> float:
    faces = rng.choices([1, 2, 3, 4, 5, 6], k=n)
    return faces.count(6) / n


def _at_least_half(rods: int) -> float:
    return float(1 - odds.yellows(rods).cdf(rods // 2 - 1))


def _long_streak() -> float:
    return float(1 - odds.longest_streak(INVENTED_THROWS).cdf(LONG_STREAK - 1))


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
        "fool": Prediction(
            "You invent a row of 50 rods. A statistician sees it beside a real one. Will she spot yours?",
            ("Probably", "Only by luck"),
            lambda: "Probably. In most invented rows, the longest streak is too short.",
            told=False,
            answer=lambda: "Probably",
        ),
        "long streak": Prediction(
            f"{INVENTED_THROWS} real rods land one after another. What is the probability of a streak "
            f"somewhere: {LONG_STREAK} or more rods running that are all yellow, or all not yellow?",
            outcome=lambda: f"It is {percent(_long_streak())}.",
            answer=_long_streak,
            cover="When your row is finished, your teacher will read out this question.",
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
            outcome=lambda: f"It is {percent(_NEVER_ALL_FOUR)}.",
            answer=lambda: _NEVER_ALL_FOUR,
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
        in_symbols,
        between,
        misleading_poll,
    ],
    Trial(
        "Throw six ordinary dice, or three dice twice, and count the sixes.",
        "Exactly one six",
        Fraction(odds.yellows(6, faces=6)[1]),
        lambda rng: dice(rng, 6).count(6) == 1,
    ),
    code=[at_least, p_hat],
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
            "You are given the results of two rows of 50 rods. One is real, and a person made up the other. "
            "How would you choose the real one? Could you be sure?",
            "I would choose the row with the longer streak. Real rods are independent, so long streaks "
            "are common, but people tend to break a streak because a change feels due. I could not be sure: "
            "a real row sometimes has only short streaks, and a clever faker puts a long one in.",
        ),
    },
)
