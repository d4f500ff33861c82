"""Sums, variance, tails and the normal approximation."""

import itertools
import math
from fractions import Fraction
from statistics import NormalDist

from ...aeronautika import Rules, odds
from ...core.text import percent
from ..questions import Misconception as M
from ..questions import Prediction, Problem, Trial, Unit, dice, exercise

_RULES = Rules()


@exercise("easy", cards=(10, 12, 15, 25))
def mean_fuel(cards: int) -> Problem:
    return Problem(
        "Of the 62 movement cards, 23 cost nothing, 18 cost 1 litre, 4 cost 2, "
        "10 cost 3 and 7 cost 4. What is "
        f"the mean fuel for {cards} dealt cards?",
        odds.fuel_used(_RULES, cards).mean,
        "Find the mean of one card first. Means add.",
        f"The cards cost 84 litres in all, so one has the mean 84/62. Multiply by {cards}.",
        {M.UNEQUAL: 2 * cards},
        "number",
    )


@exercise("easy", cards=(9, 16, 25, 36))
def spread_of_a_sum(cards: int) -> Problem:
    return Problem(
        f"One card’s standard deviation is 1.4 litres. What is it for {cards} cards, dealt with replacement?",
        1.4 * math.sqrt(cards),
        "Square it to get the variance, which is what adds.",
        f"The variance is {cards} × 1.4², so the standard deviation is √{cards} × 1.4.",
        {M.ADDING_SPREADS: 1.4 * cards, M.VARIANCE: 1.4**2 * cards},
        "number",
    )


@exercise("medium", out=(2, 3, 5), back=(4, 6))
def there_and_back(out: int, back: int) -> Problem:
    return Problem(
        f"The fuel to Paris has a standard deviation of {out} litres, and the fuel back, "
        "independently, one of "
        f"{back}. What is it for the round trip?",
        math.hypot(out, back),
        "Will both legs often be unlucky at once?",
        f"Add the variances, and take the root: √({out}² + {back}²).",
        {M.ADDING_SPREADS: out + back, M.VARIANCE: out**2 + back**2},
        "number",
    )


@exercise("medium")
def dearer_cards() -> Problem:
    return Problem(
        "The fuel for 20 cards has a standard deviation of 5.2 litres. "
        "Every card now costs one litre more. What "
        "is the standard deviation?",
        5.2,
        "What happens to the total of each possible deal?",
        "Every total rises by exactly 20, and so does the mean. "
        "The distances from the mean stay as they were.",
        kind="number",
        too_high=M.SHIFT,
    )


@exercise("medium", cards=(16, 24, 30, 40))
def without_replacement(cards: int) -> Problem:
    variance = 1.97 * cards * (62 - cards) / 61
    return Problem(
        "One card’s variance is 1.97. "
        f"What is the standard deviation for {cards} of the 62 cards, dealt without "
        "replacement?",
        math.sqrt(variance),
        "Start from the variance with replacement. Which factor shrinks it?",
        f"The variance is {cards} × 1.97 × (62 − {cards})/61 = {variance:.2f}. Take its root.",
        {
            M.REPLACED: math.sqrt(1.97 * cards),
            M.VARIANCE: variance,
            M.ADDING_SPREADS: cards * math.sqrt(1.97),
        },
        "number",
    )


@exercise("hard", tank=(30, 31, 32, 33, 34))
def tail(tank: int) -> Problem:
    over = 1 - NormalDist(27, 5).cdf(tank + 0.5)
    return Problem(
        "A flight takes whole litres, with mean 27 and standard deviation 5. "
        "By the normal approximation, what is "
        f"the chance that it needs more than {tank}?",
        over,
        f"More than {tank} starts at {tank}.5. How many standard deviations is that above the mean?",
        f"z = ({tank}.5 − 27)/5 = {(tank + 0.5 - 27) / 5:g}. A table of the normal distribution, or "
        "1 - NormalDist().cdf(z), gives the tail beyond it.",
        {M.AVERAGE: 0, M.OPPOSITE: 1 - over, M.CONTINUITY: 1 - NormalDist(27, 5).cdf(tank)},
    )


@exercise("hard", cards=(14, 16, 18, 22, 24))
def safe_tank(cards: int) -> Problem:
    fuel = odds.fuel_used(_RULES, cards)
    tank = next(litres for litres in itertools.count() if fuel.cdf(litres) > Fraction(95, 100))
    return Problem(
        f"What is the smallest tank that {cards} dealt cards overrun less than 5% of the time? "
        "Use the lesson’s live fuel chart, "
        "under the standard rules and without replacement.",
        tank,
        "Set Cards dealt, then move Tank until the shaded tail is small enough.",
        f"The mean is only {float(fuel.mean):.1f} litres. "
        f"A tank of {tank - 1} is overrun {percent(1 - fuel.cdf(tank - 1), 2)} "
        f"of the time, and a tank of {tank} only {percent(1 - fuel.cdf(tank), 2)}.",
        {M.AVERAGE: math.ceil(fuel.mean)},
        "whole",
    )


UNIT = Unit(
    "Aeronautika",
    {
        "take off": Prediction(
            "Of all 78 cards, 13 can lift you, which is one in six. You hold six. "
            "What is the chance that you can "
            "take off at once?",
            outcome=lambda: f"It is {percent(odds.can_take_off(_RULES))}.",
        ),
        "run dry": Prediction(
            "Twenty cards need 27.1 litres on average, so you fill up with 28. How often do you run dry?",
            outcome=lambda: f"{percent(1 - odds.fuel_used(_RULES, 20).cdf(28))} of deals need more than 28.",
        ),
        "get home": Prediction(
            "How often does a careful pilot, flying alone, get home on 20 litres and two delays?",
            outcome=lambda: "In simulation, more than nine times in ten.",
            told=False,
        ),
        "delay": Prediction(
            "A delay costs a turn, and gains a litre and a better hand. "
            "What does it do to the chance of getting home?",
            ("Hardly anything", "Raises it a lot"),
            outcome=lambda: "In simulation, delaying raises it a lot.",
            told=False,
        ),
        "gulls": Prediction(
            "Which gull costs its victim most fuel?",
            ("Blind Flight", "Jammed rudder", "Leak", "Propeller"),
            outcome=lambda: "In simulation, Leak, which costs a litre at once.",
            told=False,
        ),
    },
    [mean_fuel, spread_of_a_sum, there_and_back, dearer_cards, without_replacement, tail, safe_tank],
    Trial(
        "Throw four dice as the litres for four cards. They average 14, and your tank holds 15.",
        "Run dry: more than 15",
        Fraction(sum(sum(throw) > 15 for throw in itertools.product(range(1, 7), repeat=4)), 6**4),
        lambda rng: sum(dice(rng, 4)) > 15,
    ),
    explanations=[
        "Zero. If you deal all 62 cards, the total is always the same.",
        "Far out in the tail. The gap in percentage points shrinks there, but as a share of the true "
        "chance it grows.",
        "When the hand is already good, or when the rivals are likely to get home, so that a safe second "
        "place is worth nothing.",
    ],
    board=0.735,
)
