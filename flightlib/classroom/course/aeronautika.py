"""Sums of random variables, z-scores, tails and the normal approximation."""

import itertools
import math
from fractions import Fraction
from random import Random
from statistics import NormalDist

from ...aeronautika import Rules, odds
from ...core.text import percent
from ..marking import code
from ..marking import misconceptions as common
from ..marking.questions import Explain, Misconception, Prediction, Problem, Trial, Unit, dice, exercise

_NORMAL_TABLE = "; ".join(
    f"z = {tenths / 10:.1f} gives {1 - NormalDist().cdf(tenths / 10):.4f}" for tenths in range(6, 16)
)
_TOTALS_LISTED = 8
BY_VARIANCE = Misconception("dividing by the variance", "A z-score counts standard deviations.")
BRACKETS = Misconception("a missing pair of brackets", "Python reads a / b * c as (a / b) * c.")
SCALED = Misconception("multiplying one card", "Deal each card for itself, so that their luck can cancel.")


@exercise("easy", cards=(10, 12, 15, 25))
def mean_fuel(cards: int) -> Problem:
    return Problem(
        "Of the 62 movement cards, 23 cost nothing, 18 cost 1 litre, 4 cost 2, "
        "10 cost 3 and 7 cost 4. What is "
        f"the mean fuel for {cards} dealt cards?",
        odds.fuel_used(Rules(), cards).mean,
        "Find the mean of one card first. Means add.",
        f"The cards cost 84 litres in all, so one has the mean 84/62. Multiply by {cards}.",
        {common.UNEQUAL: 2 * cards},
        "number",
    )


@exercise("easy", cards=(9, 16, 25, 36))
def spread_of_a_sum(cards: int) -> Problem:
    return Problem(
        f"One card’s standard deviation is 1.4 litres. What is it for {cards} cards, dealt with replacement?",
        1.4 * math.sqrt(cards),
        "Square it to get the variance, which is what adds.",
        f"The variance is {cards} × 1.4², so the standard deviation is √{cards} × 1.4.",
        {common.ADDING_SPREADS: 1.4 * cards, common.VARIANCE: 1.4**2 * cards},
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
        {common.ADDING_SPREADS: out + back, common.VARIANCE: out**2 + back**2},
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
        too_high=common.SHIFT,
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
            common.REPLACED: math.sqrt(1.97 * cards),
            common.VARIANCE: variance,
            common.ADDING_SPREADS: cards * math.sqrt(1.97),
        },
        "number",
    )


@exercise("hard", tank=(30, 31, 32, 33, 34))
def tail(tank: int) -> Problem:
    over = 1 - NormalDist(27, 5).cdf(tank + 0.5)
    return Problem(
        "A flight takes whole litres, with mean 27 and standard deviation 5. "
        "By the normal approximation, what is "
        f"the chance that it needs more than {tank}? "
        f"Here is the normal tail beyond some z-scores: {_NORMAL_TABLE}.",
        over,
        f"More than {tank} starts at {tank}.5. "
        "Find its z-score: how many standard deviations it is above the mean.",
        f"z = ({tank}.5 − 27)/5 = {(tank + 0.5 - 27) / 5:g}. The table gives the tail beyond it.",
        {common.AVERAGE: 0, common.OPPOSITE: 1 - over, common.CONTINUITY: 1 - NormalDist(27, 5).cdf(tank)},
    )


@exercise("hard", cards=(14, 16, 18, 22, 24))
def safe_tank(cards: int) -> Problem:
    fuel = odds.fuel_used(Rules(), cards)
    tank = next(litres for litres in itertools.count() if fuel.cdf(litres) > Fraction(95, 100))
    top = 5 * math.ceil((tank + 2) / 5)
    totals = range(top, top - _TOTALS_LISTED, -1)
    listed = "; ".join(f"{litres} litres: {percent(fuel[litres], 2)}" for litres in totals)
    return Problem(
        f"Dealt without replacement, {cards} cards need {float(fuel.mean):.1f} litres on average. "
        f"They need more than {top} with probability {percent(1 - fuel.cdf(top), 2)}. "
        f"Here are the probabilities of some exact totals. {listed}. "
        "What is the smallest tank that these cards overrun less than 5% of the time?",
        tank,
        f"A tank of {top - 1} is overrun by a total of {top}, and by any total above that. "
        "Go on down the list, adding to the tail, and stop before it reaches 5%.",
        f"Add up the tail from the top. A tank of {tank} is overrun {percent(1 - fuel.cdf(tank), 1)} "
        f"of the time, and a tank of {tank - 1} is overrun {percent(1 - fuel.cdf(tank - 1), 1)} of the time.",
        {common.AVERAGE: math.ceil(fuel.mean)},
        "whole",
    )


@code.experiment(
    "Write total_cost(rng, pile, n), which deals n cards from the pile without replacement, and returns "
    "their total. The pile is a list of costs.",
    hint="rng.sample(pile, n) gives a list of n cards, and sum adds up a list.",
    cases={"pile": [[0, 1, 3, 4]], "n": [2, 3, 4]},
    mistakes={
        common.REPLACED: lambda rng, pile, n: sum(rng.choices(pile, k=n)),
        SCALED: lambda rng, pile, n: n * rng.choice(pile),
    },
)
def total_cost(rng: Random, pile: list[int], n: int) -> int:
    return sum(rng.sample(pile, n))


@code.formula(
    "Write z_score(total, n, mu, sigma), the z-score of a total of n independent cards, each with the mean "
    "mu and the standard deviation sigma. Make no continuity correction.",
    hint="First find the total’s own mean and standard deviation.",
    cases={"total": [14, 5], "n": [4, 9], "mu": [2], "sigma": [1.5]},
    mistakes={
        common.ADDING_SPREADS: lambda total, n, mu, sigma: (total - n * mu) / (n * sigma),
        BRACKETS: lambda total, n, mu, sigma: (total - n * mu) / math.sqrt(n) * sigma,
        BY_VARIANCE: lambda total, n, mu, sigma: (total - n * mu) / (n * sigma**2),
    },
)
def z_score(total: int, n: int, mu: float, sigma: float) -> float:
    return (total - n * mu) / (math.sqrt(n) * sigma)


def _four_cards() -> float:
    return math.sqrt(odds.fuel_used(Rules(), 4, replace=True).variance)


def _run_dry() -> float:
    return float(1 - odds.fuel_used(Rules(), 20).cdf(28))


UNIT = Unit(
    "Aeronautika",
    {
        "take off": Prediction(
            "Of all 78 cards, 13 can lift you off the ground, which is one in six. You hold six cards. "
            "What is the probability that you can take off at once?",
            outcome=lambda: f"It is {percent(odds.can_take_off(Rules()))}.",
            answer=lambda: odds.can_take_off(Rules()),
        ),
        "four cards": Prediction(
            "One card’s cost has a standard deviation of 1.4 litres. You deal four cards, and shuffle each "
            "back before the next. What is the standard deviation of their total?",
            ("1.4 litres", "2.8 litres", "5.6 litres"),
            outcome=lambda: (
                f"It is {_four_cards():.1f} litres. Four times the cards give only twice the spread."
            ),
            answer=lambda: f"{_four_cards():.1f} litres",
        ),
        "run dry": Prediction(
            "Twenty cards need 27.1 litres on average, so you fill up with 28. "
            "What is the probability that you run dry?",
            outcome=lambda: f"{percent(_run_dry())} of deals need more than 28.",
            answer=_run_dry,
        ),
        "get home": Prediction(
            "A careful pilot flies alone, and chooses which cards to play. "
            "What is the probability of getting home on 20 litres and two delays?",
            outcome=lambda: "In simulation, about 97%.",
            told=False,
            answer=lambda: 0.97,
        ),
        "delay": Prediction(
            "A delay costs a turn, and gains a litre and a better hand. "
            "What does it do to the chance of getting home?",
            ("Hardly anything", "Raises it a lot"),
            outcome=lambda: "In simulation, delaying raises it a lot.",
            told=False,
            answer=lambda: "Raises it a lot",
        ),
        "gulls": Prediction(
            "A gull is a mishap that a rival plays on you. Which gull costs its victim most fuel?",
            ("Blind Flight", "Jammed rudder", "Leak", "Propeller"),
            outcome=lambda: "In simulation, Leak, which costs a litre at once.",
            told=False,
            answer=lambda: "Leak",
        ),
    },
    [mean_fuel, spread_of_a_sum, there_and_back, dearer_cards, without_replacement, tail, safe_tank],
    Trial(
        "Throw four dice and add them up, as the litres for four cards. "
        "The total averages 14, and your tank holds 15.",
        "Run dry: more than 15",
        Fraction(sum(sum(throw) > 15 for throw in itertools.product(range(1, 7), repeat=4)), 6**4),
        lambda rng: sum(dice(rng, 4)) > 15,
    ),
    explanations={
        "whole deck": Explain(
            "You deal all 62 movement cards, without replacement, and add up their litres. "
            "What is the standard deviation of the total? Say why, without using a formula.",
            "It is zero. However the cards are shuffled, you deal the same 62, so the total is always "
            "84 litres and is never any distance from its mean.",
        ),
        "average": Explain(
            "A pilot says: “I carry a little more than the average flight needs, so I am safe.” "
            "What else would you need to know, and how would you choose the size of the tank?",
            "You need to know how much flights vary, which the standard deviation measures. Nearly half of "
            "them need more than the mean. Decide what risk you accept, such as 5%, and carry enough that "
            "the tail beyond the tank is smaller than that.",
        ),
        "far tail": Explain(
            "Twenty cards need more than 36 litres in 1 deal in 27, and the normal approximation says "
            "1 in 28. They need more than 55 litres in 1 deal in 128 million, and the approximation says "
            "1 in 40 million. Which of the two approximations is worse? Why might that matter?",
            "The one for 55 litres. Its error is tiny, but it gives three times the true "
            "probability. That matters when the rare event is a disaster, such as a crash or a flood.",
        ),
        "skip the delay": Explain(
            "A delay gains a litre and costs a turn. In a race, only the first pilot home wins. "
            "When might you skip the delay?",
            "When your hand is already good, or when the rivals are likely to get home, so that a safe "
            "second place is worth nothing.",
        ),
    },
    board=0.735,
    code=[total_cost, z_score],
)
