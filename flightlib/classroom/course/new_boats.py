"""The value of information, intervals, paired comparison and power."""

import math
from fractions import Fraction

from ...new_boats import Rules, odds
from ..questions import Misconception as M
from ..questions import Prediction, Problem, Trial, Unit, dice, exercise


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
        {M.BLIND: Fraction(top, 2) - fee, M.NO_GAIN: 0},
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
        "Compare the best that you can do with a look and without one.",
        f"With a look you expect {peeking}, and without one {blind}. The look is worth the difference.",
        {M.ALL_GAIN: peeking},
        "number",
    )


@exercise("medium", games=(20, 30, 50), times=(2, 3, 5))
def narrower(games: int, times: int) -> Problem:
    return Problem(
        f"You have an interval from {games} games. "
        f"About how many games in all would make it {times} times as narrow?",
        games * times**2,
        "The width goes as 1/√n.",
        f"The root must grow {times} times, so the games must grow {times}² times.",
        {M.ROOT: games * times},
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
        {M.ADDING_SPREADS: first + second, M.VARIANCE: first**2 + second**2},
        "number",
    )


@exercise("hard", intervals=(6, 10, 12, 16))
def some_miss(intervals: int) -> Problem:
    cover = Fraction(95, 100) ** intervals
    return Problem(
        f"You make {intervals} independent 95% intervals. "
        "What is the chance that at least one misses its true value?",
        1 - cover,
        "This is the four rods again.",
        f"All of them cover with chance 0.95^{intervals}. Subtract that from 1.",
        {M.ADDING: Fraction(intervals, 20), M.OPPOSITE: cover},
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
        {M.ROOT: math.ceil(root)},
        "whole",
    )


def _dearest() -> str:
    values = list(odds.card_values(Rules()).values())
    worth = {fee: float(odds.information_value(values, fee)) for fee in (0, 5, 10)}
    return "Seeing the card adds " + ", ".join(f"{v:.2f} at a fee of {fee}" for fee, v in worth.items()) + "."


UNIT = Unit(
    "New Boats",
    {
        "peek": Prediction(
            "Eight cards are worth 0 to 7 coins, and using one costs 2. "
            "How many coins would you give to see it first?",
            outcome=lambda: f"The look is worth {odds.information_value(range(8))} of a coin.",
            told=False,
        ),
        "fee": Prediction(
            "Our buildings are worth about 5 coins on average. At which fee does seeing the card help most?",
            ("0", "5", "10"),
            _dearest,
        ),
        "cover": Prediction(
            "A hundred students each make a 95% interval. How many will miss the exact value?",
            outcome=lambda: "About five, and somewhat more when each interval rests on few tries.",
            told=False,
        ),
        "twenty games": Prediction(
            "Three groups each play 20 games with every boat. Will they agree on the ranking?",
            ("Yes", "No"),
            outcome=lambda: "In simulation, no: the luck is larger than the gaps between the boats.",
            told=False,
        ),
        "how many": Prediction(
            "One boat is truly 2 points better than another. How many paired games does it take to show it?",
            outcome=lambda: "In simulation, about a hundred, for Boats 2 and 3 built in round 4.",
            told=False,
        ),
        "best boat": Prediction(
            "Which boat is worth most, if it is built in round 1?",
            ("Boat 1", "Boat 2", "Boat 3", "Boat 4"),
            outcome=lambda: "In simulation, Boat 1, in the harbour game.",
            told=False,
        ),
        "fee sweep": Prediction(
            "Does Boat 3’s fee matter more in a short game or a long one?",
            ("A short one", "A long one"),
            outcome=lambda: "In simulation, a long one: the fee is paid at each use.",
            told=False,
        ),
    },
    [pay_unseen, peek, information, narrower, unpaired, some_miss, pairs_needed],
    Trial(
        "Throw one die for each of two boats. The first boat is better: add 1 to its die.",
        "The better boat scores more",
        Fraction(sum(first + 1 > second for first in range(6) for second in range(6)), 36),
        lambda rng: dice(rng, 1)[0] + 1 > dice(rng, 1)[0],
    ),
    explanations=[
        "You can work out which card it is, so the peek tells you nothing new. Information is never worth "
        "less than nothing, because you can always ignore it.",
        "The width. Once there are enough peeks in each try, about five in a hundred miss, however narrow "
        "the intervals become.",
        "The standard error must halve too, and it falls with the square root of the games. That takes "
        "four times as many.",
        "The best of many noisy results is partly luck, so it flatters its winner. Fresh games do not "
        "share that luck.",
    ],
)
