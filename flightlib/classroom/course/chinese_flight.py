"""Geometric waiting, no memory and Markov chains."""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from random import Random

from ...chinese_flight import Move, Rules, State, bots, odds
from ...core.text import percent
from ..marking import code
from ..marking import misconceptions as common
from ..marking.misconceptions import Misconception
from ..marking.questions import Explain, Prediction, Problem, Trial, Unit, dice, exercise

_RULES = Rules()
_ALWAYS_AGAIN = Misconception("always throwing twice", "Only a six earns the second throw.")
_SAME_THROW = Misconception("using one throw twice", "Call rng.randint again for the second throw.")
_LOST_THROW = Misconception("losing the first throw", "Each call throws afresh, so keep it in a variable.")
_NO_CAPTURE = Misconception("passing up a capture", "Look for a victim first, and only then at distance.")
_NOT_FARTHEST = Misconception("taking the first move", "With no capture, choose the largest move.end.")


def _launch(throws: int) -> Fraction:
    return odds.launch_chance(_RULES, throws)


@exercise("easy", throws=(2, 3, 4, 5))
def no_six(throws: int) -> Problem:
    return Problem(
        f"What is the chance of no six in your first {throws} throws?",
        1 - _launch(throws),
        "Every throw must fail, and the throws are independent.",
        f"Each throw fails with chance 5/6, so all do with chance (5/6)^{throws}.",
        {common.ADDING: 1 - Fraction(throws, 6), common.OPPOSITE: _launch(throws)},
    )


@exercise("easy", waited=(7, 9, 10, 12, 15))
def next_throw(waited: int) -> Problem:
    return Problem(
        f"You have thrown {waited} times with no six. What is the chance of a six on the next throw?",
        _launch(1),
        "What does the die know about your earlier throws?",
        "The die is the same as it always was: one face in six.",
        {common.BY_FOR_ON: _launch(waited + 1) - _launch(waited), common.OPPOSITE: 1 - _launch(1)},
        too_high=common.DUE,
    )


@exercise("medium", waited=(2, 3, 4, 5))
def still_to_wait(waited: int) -> Problem:
    return Problem(
        f"The mean wait for a six is 6 throws. You have had {waited} in vain. How many more do you expect?",
        1 / _launch(1),
        "How does your position differ from that of a player who is just starting?",
        "The wait has no memory, so it starts afresh, with the mean 1/p.",
        {common.DUE: 6 - waited},
        "number",
        too_low=common.DUE,
    )


@exercise("medium", throw=(3, 4, 5, 6, 7))
def first_six(throw: int) -> Problem:
    return Problem(
        f"What is the chance that your first six comes on throw number {throw}, and no sooner?",
        _launch(throw) - _launch(throw - 1),
        "What must happen on each of the throws before it?",
        f"You must fail {throw - 1} times and then succeed: (5/6)^{throw - 1} × 1/6.",
        {common.BY_FOR_ON: _launch(throw), common.ADDING: Fraction(throw, 6)},
    )


@exercise("medium", target=(75, 80, 90, 95))
def throws_needed(target: int) -> Problem:
    throws = next(n for n in itertools.count(1) if 100 * _launch(n) >= target)
    return Problem(
        f"How many throws do you need to make the chance of a launch at least {target}%?",
        throws,
        f"The chance of no six must fall to {100 - target}%. Try some numbers of throws.",
        f"With n throws the chance is 1 − (5/6)^n. That is {percent(_launch(throws - 1))} for {throws - 1} "
        f"throws, and {percent(_launch(throws))} for {throws}.",
        {common.ADDING: math.ceil(6 * target / 100)},
        "whole",
    )


@exercise("hard", squares=(3, 4, 5))
def nearly_home(squares: int) -> Problem:
    return Problem(
        f"A plane is {squares} squares from home, and any throw that is large enough gets it there. How many "
        "throws does it need on average?",
        odds.expected_throws(_RULES, 56 - squares),
        "From 1 square away it needs 1 throw. From 2 away it needs one throw, "
        "and sometimes more. Work outwards.",
        "Let t(d) be the mean from d squares away. Then t(1) = 1, t(2) = 1 + t(1)/6, "
        "t(3) = 1 + (t(1) + t(2))/6, "
        f"and so on. Each is 7/6 of the one before, which makes (7/6)^{squares - 1}.",
        {common.AVERAGE: squares / 3.5},
        "number",
        rough=[1.17 ** (squares - 1)],
    )


@exercise("hard")
def exact_finish() -> Problem:
    return Problem(
        "Suppose that home must be hit exactly, and a throw that is too large is lost. From 3 squares away, "
        "how many throws does the plane need on average?",
        odds.expected_throws(Rules(finish="exact"), 53),
        "From each square of the home column, how many faces of the die finish?",
        "Wherever the plane is in its column, exactly one face takes it home. "
        "That is the wait for a six again.",
        {common.AVERAGE: 3 / 3.5},
        "number",
    )


@code.formula(
    "Write launched_by(k, p), the probability of at least one launch in k throws, if each throw launches "
    "with probability p.",
    hint="The only other thing that can happen is k misses in a row.",
    cases={"k": [2, 1, 10], "p": [0.5, 0.25, 0.1]},
    mistakes={
        common.ADDING: lambda k, p: k * p,
        common.OPPOSITE: lambda k, p: (1 - p) ** k,
        common.BY_FOR_ON: lambda k, p: (1 - p) ** (k - 1) * p,
    },
)
def launched_by(k: int, p: float) -> float:
    return 1 - (1 - p) ** k


@code.experiment(
    "Write squares_flown(rng). It throws a die, and once more if that was a six, and returns the total.",
    hint="Keep the first throw in a variable. If it is 6, add a new rng.randint(1, 6) to it.",
    mistakes={
        _ALWAYS_AGAIN: lambda rng: sum(dice(rng, 2)),
        _SAME_THROW: lambda rng: rng.choice([1, 2, 3, 4, 5, 12]),
        _LOST_THROW: lambda rng: rng.randint(1, 6) + (6 if rng.randint(1, 6) == 6 else 0),
    },
)
def squares_flown(rng: Random) -> int:
    squares = rng.randint(1, 6)
    if squares == 6:
        squares += rng.randint(1, 6)
    return squares


def _chases() -> dict[str, tuple[Rules, State]]:
    rules = Rules(players=2, planes=2)
    positions = {}
    for back, front, rival, die in [(5, 40, 8, 3), (5, 40, 9, 3), (31, 44, 38, 3), (11, 20, 40, 3)]:
        words = f"With planes on {back} and {front}, a rival on {rival} and a throw of {die}"
        green = (rival + 26) % 52  # Green counts its squares from the opposite side
        positions[words] = (rules, rules.position([[back, front], [green]], die=die))
    return positions


@code.bot(
    "Write hunter, a bot that captures if it can, and otherwise ends on the highest square that it can.",
    hint="Loop over the actions, and return one that has victims. After the loop, find the largest move.end.",
    positions=_chases,
    mistakes={
        _NO_CAPTURE: bots.farthest,
        _NOT_FARTHEST: lambda rules, view, actions, rng: max(actions, key=partial(rules.victims, view)),
    },
)
def hunter(rules: Rules, view: State, actions: Sequence[Move], rng: Random) -> Move:
    for move in actions:
        if rules.victims(view, move):
            return move
    return max(actions, key=lambda move: move.end)


def _after_ten() -> str:
    where = odds.position_after(_RULES, 10)
    return (
        f"At the airport: {percent(where[-1])} of planes are still there, and {percent(where[56])} are home."
    )


def _shorter() -> str:
    five = odds.expected_turns(Rules(launch_from=5))
    any_throw = odds.expected_turns(Rules(launch_from=1, jumps=False))
    return (
        f"Launching on a 5 too. The mean trip then takes {five:.1f} turns. Launching on any throw, but with "
        f"no jumps, it takes {any_throw:.1f}."
    )


_PREDICTIONS = {
    "due": Prediction(
        "You have thrown a fair die ten times, with no six. What is the chance of a six on the next throw?",
        ("More than 1/6: a six is due", "Exactly 1/6", "Less than 1/6: the die is cold"),
        lambda: "Exactly 1/6. The die does not know what it did before.",
        answer=lambda: "Exactly 1/6",
    ),
    "first six": Prediction(
        "Which single throw is the likeliest to bring your first six?",
        ("The 1st", "The 3rd", "The 6th", "All alike"),
        lambda: f"The 1st has {percent(_launch(1))}, and the 6th only {percent(_launch(6) - _launch(5))}.",
        answer=lambda: "The 1st",
    ),
    "hot squares": Prediction(
        "A die has no favourite number. Is every square of the ring landed on about equally often?",
        ("Yes", "No"),
        lambda: "No: jumps and the shortcut funnel planes onto some squares.",
        answer=lambda: "No",
    ),
    "after ten": Prediction(
        "After 10 throws, where is a lone plane more likely to be?",
        ("At the airport", "Home"),
        _after_ten,
        answer=lambda: "At the airport",
    ),
    "chased": Prediction(
        "Green is behind you and about to throw, and no jump of Green’s ends on your square. "
        "Where are you safer?",
        ("1 square ahead", "5 ahead", "No difference"),
        lambda: (
            "No difference: either way, Green needs one particular number. "
            "Where a jump does end on your square, Green has a second way to catch you."
        ),
        answer=lambda: "No difference",
    ),
    "trip": Prediction(
        "Home is 56 squares from the start. From the airport, how many throws does it take on average?",
        outcome=lambda: f"It takes {odds.expected_throws(_RULES):.1f} throws.",
        told=False,
        answer=lambda: odds.expected_throws(_RULES),
    ),
    "shorter": Prediction(
        "Which shortens the trip more?",
        ("Launching on a 5 too", "Launching on any throw, but no jumps"),
        _shorter,
        answer=lambda: "Launching on a 5 too",
    ),
    "duel": Prediction(
        "One plane races one, with captures. What is the chance that the first to throw wins?",
        outcome=lambda: f"The first player wins {percent(odds.duel(_RULES))}.",
        answer=lambda: odds.duel(_RULES),
    ),
    "first seat": Prediction(
        "When is going first worth most?",
        ("With one plane each", "With four planes each"),
        lambda: "In simulation, with one plane each.",
        told=False,
        answer=lambda: "With one plane each",
    ),
    "length": Prediction(
        "How many turns, by all four players together, does a full game take?",
        outcome=lambda: "In simulation, the mean lies between 240 and 280 turns.",
        told=False,
        answer=lambda: 260,
    ),
}

_EXPLANATIONS = {
    "eleventh throw": Explain(
        "Eleven throws in a row without a six are fairly rare. You have had ten. Does that make a six "
        "likelier on the eleventh throw? Say why.",
        "No. Nearly all of the rarity lies in the ten misses, which have already happened. What is left is "
        "one throw of a fair die.",
    ),
    "cold stretch": Explain(
        "Planes seldom land on the squares between 18 and 30. Why? With no shortcut and no jumps, most "
        "squares get about 29 landings in 100 trips. A throw averages 3.5 squares: why does that give 29?",
        "Planes that land on 14 or 18 take the shortcut over that stretch. With plain throws, a plane "
        "lands on one square in every 3.5, and 100 ÷ 3.5 is about 29.",
    ),
    "three sixes": Explain(
        "Under the house rule Three sixes, a third six in a row sends your plane back to the airport. Is the "
        "plane’s square still all that you need to know, to say where it may go next?",
        "No. On the same square, a six is a disaster after two sixes and welcome otherwise. To get a Markov "
        "chain again, the state must hold both the square and the number of sixes just thrown.",
    ),
    "crossing zero": Explain(
        "A simulation measures how much one rule changes the length of the game, and its 95% interval runs "
        "from −4 to +6 turns. Have you shown that the rule does nothing?",
        "No. You have shown only that any effect is probably within that interval. More games would narrow "
        "it, and may yet find one.",
    ),
}

UNIT = Unit(
    "Chinese Flight",
    _PREDICTIONS,
    [no_six, next_throw, still_to_wait, first_six, throws_needed, nearly_home, exact_finish],
    Trial(
        "Throw one die three times.", "A launch: at least one six", _launch(3), lambda rng: 6 in dice(rng, 3)
    ),
    _EXPLANATIONS,
    code=[launched_by, squares_flown, hunter],
)
