"""Intervals for a mean and a proportion, the paired t-test, power, and the value of information."""

import math
from fractions import Fraction

import numpy as np

from ...new_boats import Rules, odds
from ...probability.estimate import t_quantile
from ..marking import code
from ..marking import misconceptions as common
from ..marking.questions import Explain, Misconception, Prediction, Problem, Trial, Unit, dice, exercise

ONE_RESULT = Misconception("using the spread of one result", "A mean varies less, so divide s by √n.")
NO_ROOT = Misconception("leaving out a square root", "A standard error shrinks with √n, and not with n.")
Z_FOR_T = Misconception("using 1.96 in place of t*", "s is only an estimate, so the interval must be wider.")
FREEDOM = Misconception("miscounting the degrees of freedom", "They are one less than the sample’s size.")
ONE_ERROR = Misconception("reaching only one standard error", "Multiply it by the critical value.")
DIVIDING_BY_N = Misconception("dividing by n to find s", "Divide the squares by n − 1, as ddof=1 does.")
MARGIN = Misconception("giving the margin of error", "Go that far from the estimate to reach an end.")
UNPAIRED = Misconception("ignoring the pairing", "A paired test uses the spread of the differences alone.")
_T_TABLE = "; ".join(f"{t_quantile(freedom):.3f} for {freedom}" for freedom in range(5, 10))


def _stack(top: int, fee: int) -> str:
    return f"A stack has one card of each worth from 0 to {top} coins, and using a card costs {fee}."


@exercise("easy", top=(7, 8, 9), fee=(2, 3))
def pay_unseen(top: int, fee: int) -> Problem:
    return Problem(
        f"{_stack(top, fee)} You pay without looking. What is your expected gain?",
        odds.blind_value(range(top + 1), fee),
        "What is the mean worth of a card?",
        f"The mean worth is {top / 2:g}, and the fee comes off every time.",
        kind="number",
    )


@exercise("easy", top=(5, 6, 8, 9), fee=(3, 4))
def peek(top: int, fee: int) -> Problem:
    gains = range(1, top - fee + 1)
    return Problem(
        f"{_stack(top, fee)} You see the card before you decide. What is your expected gain?",
        odds.peek_value(range(top + 1), fee),
        "Write down what you gain from each card, if you choose well.",
        f"You pay only for a card worth more than {fee}. "
        f"Those gain {' + '.join(map(str, gains))} in all, and the "
        f"other cards nothing. Divide by all {top + 1} cards.",
        {common.BLIND: Fraction(top, 2) - fee, common.NO_GAIN: 0},
        "number",
    )


@exercise("medium", top=(8, 10, 11), fee=(2, 3))
def information(top: int, fee: int) -> Problem:
    values = range(top + 1)
    peeking = odds.peek_value(values, fee)
    blind = odds.blind_value(values, fee)
    return Problem(
        f"{_stack(top, fee)} What is the most that you should pay to see the card first?",
        odds.information_value(values, fee),
        "Compare the best that you can do with a peek and without one.",
        f"With a peek you expect {peeking}, and without one {blind}. Take one from the other.",
        {common.ALL_GAIN: peeking},
        "number",
    )


@exercise("medium", games=(20, 30, 50), times=(2, 3, 5))
def narrower(games: int, times: int) -> Problem:
    return Problem(
        f"You have an interval from {games} games. "
        f"About how many games in all would make it {times} times as narrow?",
        games * times**2,
        "The width is in proportion to 1/√n, where n is the number of games.",
        f"The root must grow {times} times, so the games must grow {times}² times.",
        {common.ROOT: games * times},
        "whole",
    )


@exercise("medium", first=(8, 9, 10), second=(6, 7))
def unpaired(first: int, second: int) -> Problem:
    return Problem(
        f"Scores with one boat have a standard deviation of {first}, and with another {second}. You play one "
        "game with each, on separate luck. What is the standard deviation of the difference?",
        math.hypot(first, second),
        "Luck in either game moves the difference. What adds, for independent parts?",
        f"Variances add for a difference too: √({first}² + {second}²).",
        {common.ADDING_SPREADS: first + second, common.VARIANCE: first**2 + second**2},
        "number",
    )


@exercise("hard", intervals=(6, 10, 12, 16))
def some_miss(intervals: int) -> Problem:
    cover = Fraction(95, 100) ** intervals
    return Problem(
        f"You make {intervals} independent 95% intervals. "
        "What is the chance that at least one misses its true value?",
        1 - cover,
        "Use the complement. What is the probability that none of them misses?",
        f"All of them cover with chance 0.95^{intervals}. Subtract that from 1.",
        {common.ADDING: Fraction(intervals, 20), common.OPPOSITE: cover},
    )


@exercise("hard", spread=(6, 7, 9), difference=(2, 3))
def pairs_needed(spread: int, difference: int) -> Problem:
    root = Fraction(28 * spread, 10 * difference)
    return Problem(
        f"Paired differences have a standard deviation of {spread}. "
        f"To find a true difference of {difference} four "
        "times in five, it must be at least 2.8 standard errors. How many pairs does that take?",
        math.ceil(root**2),
        f"The standard error is {spread}/√n. Solve for n, and round up.",
        f"You need {difference} ≥ 2.8 × {spread}/√n, "
        f"so n ≥ (2.8 × {spread}/{difference})² = {float(root**2):.2f}.",
        {common.ROOT: math.ceil(root)},
        "whole",
    )


@exercise("easy", games=(25, 36, 64), spread=(9, 11, 13))
def standard_error(games: int, spread: int) -> Problem:
    return Problem(
        f"The scores in {games} games have a mean of 58 points and a standard deviation of s = {spread}. "
        "What is the standard error of the mean?",
        spread / math.sqrt(games),
        "How much would the mean vary from one such sample to the next?",
        f"It is s/√n = {spread}/√{games}.",
        {ONE_RESULT: spread, NO_ROOT: Fraction(spread, games)},
        "number",
    )


@exercise("medium", pairs=(6, 7, 8), lead=(1, 3), spread=(4, 5))
def mean_interval(pairs: int, lead: int, spread: int) -> Problem:
    error = spread / math.sqrt(pairs)
    critical = t_quantile(pairs - 1)
    return Problem(
        f"In {pairs} independent pairs of games, one boat’s leads look roughly normal, with a mean of {lead} "
        f"and s = {spread}. What is the upper end of the 95% interval for its true mean lead? "
        f"Here is t* for some degrees of freedom: {_T_TABLE}.",
        lead + critical * error,
        "Find the standard error and the degrees of freedom. The interval reaches t* standard errors.",
        f"With {pairs - 1} degrees of freedom, the upper end is {lead} + {critical:.3f} × {spread}/√{pairs}.",
        {Z_FOR_T: lead + 1.96 * error, FREEDOM: lead + t_quantile(pairs) * error, MARGIN: critical * error},
        "number",
    )


@exercise("medium", wins=(44, 48, 54), games=(75, 80, 90))
def proportion_interval(wins: int, games: int) -> Problem:
    share = wins / games
    error = math.sqrt(share * (1 - share) / games)
    return Problem(
        f"A boat wins {wins} of {games} independent games. "
        "With z* = 1.96, what is the lower end of the 95% interval for its probability of winning?",
        share - 1.96 * error,
        "Find the sample proportion, and use it in place of p in the standard error.",
        f"There are at least 10 wins and 10 other games. The sample proportion is {share:.4f}, and its "
        f"standard error is √({share:.4f} × {1 - share:.4f}/{games}) = {error:.4f}. Take off 1.96 of those.",
        {ONE_ERROR: share - error, NO_ROOT: share - 1.96 * error**2, MARGIN: 1.96 * error},
    )


@exercise("hard", pairs=(36, 49, 81), score=(62, 63), spread=(5, 8))
def paired_t(pairs: int, score: int, spread: int) -> Problem:
    lead = score - 60
    t = lead / (spread / math.sqrt(pairs))
    verdict = "is convincing" if t > t_quantile(pairs - 1) else "is not convincing"
    return Problem(
        f"In {pairs} pairs of games on the same luck, Boat 2 averages {score} points and Boat 3 averages 60. "
        "Each boat’s scores have a standard deviation of 10, and the differences, Boat 2 minus Boat 3, have "
        f"one of {spread}. What is the t statistic for the null hypothesis that the boats are equally good?",
        t,
        "Treat the differences as one sample. How many standard errors is their mean from 0?",
        f"t = {lead} ÷ ({spread}/√{pairs}). The critical value for {pairs - 1} degrees of freedom is "
        f"{t_quantile(pairs - 1):.3f}, so at the 5% level there {verdict} evidence that the boats differ.",
        {UNPAIRED: lead / (math.hypot(10, 10) / math.sqrt(pairs)), ONE_RESULT: Fraction(lead, spread)},
        "number",
    )


@code.formula(
    "Write margin_of_error(wins, games), for the 95% interval for a proportion. Use z* = 1.96.",
    hint="First find p̂. The margin is 1.96 times the square root of p̂(1 − p̂)/n.",
    cases={"wins": [60, 25], "games": [100, 400]},
    mistakes={
        ONE_ERROR: lambda wins, games: math.sqrt(wins * (games - wins) / games**3),
        NO_ROOT: lambda wins, games: 1.96 * wins * (games - wins) / games**3,
    },
)
def margin_of_error(wins: int, games: int) -> float:
    p_hat = wins / games
    return 1.96 * math.sqrt(p_hat * (1 - p_hat) / games)


@code.formula(
    "Write t_statistic(differences), the t statistic of a paired test on that list of differences.",
    hint="Divide their mean by its standard error, which is s divided by the square root of n.",
    cases={"differences": [[1, 1, 1, 5], [2, 3, 1, 2], [-4, 0, 3, -6, 1]]},
    mistakes={
        ONE_RESULT: lambda gaps: np.mean(gaps) / np.std(gaps, ddof=1),
        NO_ROOT: lambda gaps: np.mean(gaps) / np.std(gaps, ddof=1) * len(gaps),
        DIVIDING_BY_N: lambda gaps: np.mean(gaps) / np.std(gaps) * math.sqrt(len(gaps)),
    },
)
def t_statistic(differences: list[int]) -> float:
    s = np.std(differences, ddof=1)
    return float(np.mean(differences) / (s / math.sqrt(len(differences))))


def _information_by_fee() -> dict[int, float]:
    values = list(odds.card_values(Rules()).values())
    return {fee: float(odds.information_value(values, fee)) for fee in (0, 5, 10)}


def _best_fee() -> str:
    worth = _information_by_fee()
    return str(max(worth, key=lambda fee: worth[fee]))


def _fee_outcome() -> str:
    each = ", ".join(f"{worth:.2f} at a fee of {fee}" for fee, worth in _information_by_fee().items())
    return f"At a fee of {_best_fee()}. In coins, seeing the card adds {each}."


_EXAM_QUESTIONS = [standard_error, mean_interval, proportion_interval, paired_t]
UNIT = Unit(
    "New Boats",
    {
        "peek": Prediction(
            "Eight cards are worth 0 to 7 coins, one of each. Using the top card costs 2 coins, or you may "
            "pass. How many coins would you give to see it first? A fraction of a coin is allowed.",
            outcome=lambda: f"Seeing it is worth {odds.information_value(range(8))} of a coin.",
            told=False,
            answer=lambda: odds.information_value(range(8)),
        ),
        "fee": Prediction(
            "The harbour game’s cards are worth from 0 to 12 coins, and about 5 on average. "
            "At which fee for using a card does seeing it first help most?",
            ("0", "5", "10"),
            _fee_outcome,
            answer=_best_fee,
        ),
        "cover": Prediction(
            "A hundred students each make a 95% interval from a sample of their own, and nobody slips up. "
            "How many of the intervals will miss the exact value?",
            outcome=lambda: "About five, and somewhat more when each interval rests on a small sample.",
            told=False,
            answer=lambda: 5,
        ),
        "twenty games": Prediction(
            "Three groups each play 20 games with each of the four boats, and rank the boats by mean score. "
            "Will they agree on the ranking?",
            ("Yes", "No"),
            outcome=lambda: "In simulation, no: the luck is larger than the gaps between the boats.",
            told=False,
            answer=lambda: "No",
        ),
        "how many": Prediction(
            "One boat is truly 2 points better than another. How many pairs of games, each pair on the same "
            "luck, does it take to show it four times in five?",
            outcome=lambda: "In simulation, about a hundred, for Boats 2 and 3 built in round 4.",
            told=False,
            answer=lambda: 100,
        ),
        "best boat": Prediction(
            "Boat 1 places a tile, Boat 2 stores a cube for each milestone, Boat 3 peeks at a card and "
            "Boat 4 repeats an islet. Which is worth most, if it is built in round 1?",
            ("Boat 1", "Boat 2", "Boat 3", "Boat 4"),
            outcome=lambda: "In simulation, Boat 1, in the harbour game.",
            told=False,
            answer=lambda: "Boat 1",
        ),
        "fee sweep": Prediction(
            "Does Boat 3’s fee matter more in a short game or a long one?",
            ("A short one", "A long one"),
            outcome=lambda: "In simulation, a long one: the fee is paid at each use.",
            told=False,
            answer=lambda: "A long one",
        ),
    },
    [pay_unseen, peek, information, narrower, unpaired, some_miss, pairs_needed, *_EXAM_QUESTIONS],
    Trial(
        "Throw one die for each of two boats, as their scores. The first boat is better: add 1 to its die. "
        "A tie counts as “anything else”.",
        "The better boat scores more",
        Fraction(sum(first + 1 > second for first in range(6) for second in range(6)), 36),
        lambda rng: dice(rng, 1)[0] + 1 > dice(rng, 1)[0],
    ),
    code=[margin_of_error, t_statistic],
    explanations={
        "last card": Explain(
            "You know which cards a stack began with, and you have seen all but the last. What is a peek at "
            "that card worth, and why? Could a free peek ever be worth less than nothing?",
            "It is worth nothing. You can work out which card it is, so the peek cannot change your "
            "decision. A free peek is never worth less than nothing, because you can always ignore it.",
        ),
        "larger sample": Explain(
            "A hundred students each make a 95% interval from a sample of 25. Then they all start again, "
            "with samples of 100. What happens to the width of the intervals, and to how many of them miss?",
            "The intervals become about half as wide, because √100 is twice √25. About as many miss as "
            "before, some five in a hundred, because the recipe is made to miss that often.",
        ),
        "pairing": Explain(
            "You want to know which of two running shoes is faster, and you have 30 runners. "
            "How would you design the experiment, and why?",
            "Have every runner run in both shoes, toss a coin for which comes first, and take each runner’s "
            "difference. How fast a runner is affects both times alike, so it cancels, and the interval for "
            "the mean difference is narrower.",
        ),
        "not significant": Explain(
            "A test of two boats on 20 pairs of games gives a p-value of 30%. A friend says: "
            "“So the boats are equally good.” What would you reply?",
            "The test has not shown that. Equal boats could easily give this result, but so could unequal "
            "ones, since a test on 20 pairs has little power. We do not have enough evidence to tell.",
        ),
        "half the difference": Explain(
            "You plan an experiment to find a difference of 4 points. Then you decide that it must find one "
            "of 2 points, with the same power. Why do you need more than twice the games?",
            "The standard error must halve too, and it falls with the square root of the number of games. "
            "That takes four times as many.",
        ),
        "fresh games": Explain(
            "You try the boats in many situations, and pick the one in which a boat’s lead looks largest. "
            "Why must you confirm that lead on fresh games?",
            "The best of many noisy results is partly luck, so it flatters its winner. Fresh games do not "
            "share that luck.",
        ),
    },
)
