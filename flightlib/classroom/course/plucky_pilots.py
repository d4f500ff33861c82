"""Sample space, complement, independence, expectation and optimal stopping."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from ...core.text import count, percent
from ...plucky_pilots import Rules, odds
from ...plucky_pilots.rules.play import Phase, State
from ..marking import code
from ..marking import misconceptions as common
from ..marking.misconceptions import Misconception
from ..marking.questions import Explain, Prediction, Problem, Trial, Unit, dice, exercise


@exercise("easy", rods=(2, 3, 5, 6), routes=(1, 2))
def crash(rods: int, routes: int) -> Problem:
    match = odds.advance(routes, rods)
    return Problem(
        f"You have {rods} rods and no charm, and your island has {count(routes, 'route')}. "
        "Each rod has four faces, and each route needs a colour of its own. What is the chance of a crash?",
        1 - match,
        "Start with one rod. What is its chance of missing?",
        f"One rod misses with chance {4 - routes}/4. The rods are independent, so multiply: "
        f"({4 - routes}/4)^{rods}.",
        {common.OPPOSITE: match, common.ADDING: Fraction(max(0, 4 - rods * routes), 4)},
    )


@exercise("easy", rods=(2, 3, 4), faces=(5, 6, 8))
def match(rods: int, faces: int) -> Problem:
    chance = odds.advance(1, rods, faces)
    return Problem(
        f"Each of {rods} rods has {faces} faces, and one face is yellow. "
        "What is the chance of at least one yellow?",
        chance,
        "Work out the chance of no yellow first.",
        f"Every rod misses with chance ({faces - 1}/{faces})^{rods}. Subtract that from 1.",
        {common.ADDING: Fraction(rods, faces), common.OPPOSITE: 1 - chance},
    )


@exercise("medium", coins=(5, 6, 8, 10), rods=(3, 4))
def expected_gold(coins: int, rods: int) -> Problem:
    return Problem(
        f"One route leads to an island with {coins} coins, where you will stop. You have {rods} rods and no "
        "charm. What is the expected value of flying, in gold?",
        coins * odds.advance(1, rods),
        "You arrive or you crash. Multiply the gold of each by its chance, and add.",
        f"You arrive with chance 1 − (3/4)^{rods}, and otherwise get nothing. "
        f"Multiply that chance by {coins}.",
        {common.ADDING: Fraction(coins * rods, 4), common.UNEQUAL: Fraction(coins, 2)},
        "number",
    )


@exercise("medium", target=(80, 85, 90, 95))
def rods_needed(target: int) -> Problem:
    rods = next(n for n in itertools.count(1) if 100 * odds.advance(1, n) >= target)
    return Problem(
        f"With one route, how many rods do you need to make the chance of a match at least {target}%?",
        rods,
        f"The chance that every rod misses must fall to {100 - target}%. Try some numbers of rods.",
        "With n rods the chance is 1 − (3/4)^n. "
        f"That is {percent(odds.advance(1, rods - 1), 2)} for {rods - 1} "
        f"rods, and {percent(odds.advance(1, rods), 2)} for {rods}.",
        {common.ADDING: math.ceil(target / 25)},
        "whole",
    )


@exercise("medium")
def charm() -> Problem:
    return Problem(
        "Four rods win the charm if they show one colour, or four different colours. What is the chance?",
        odds.charm(4),
        "Count among the 256 throws. In how many orders can four different colours fall?",
        "4 throws are all alike, and 4 × 3 × 2 × 1 = 24 are all different. No throw is both, "
        "so the two events are mutually exclusive, and adding is right. That gives 28/256.",
        {common.UNEQUAL: Fraction(5, 35)},
    )


@exercise("hard", rods=(3, 4, 5), near=(3, 4), far=(9, 10, 12))
def two_islands(rods: int, near: int, far: int) -> Problem:
    reach = odds.advance(1, rods)
    return Problem(
        f"One route leads to an island with {near} coins. From there, "
        f"one route leads to the volcano with {far}. "
        f"You have {rods} rods, and there is no charm or canister. With best play, what is flying worth?",
        reach * max(Fraction(near), reach * far),
        "Work backwards. Once you are on the next island, would you stop?",
        f"Each hop succeeds with chance p = 1 − (3/4)^{rods}. On the next island, flying is worth {far}p = "
        f"{float(far * reach):.2f}, which beats its {near} coins. So flying now is worth p × {far}p.",
        {common.ONE_AHEAD: reach * near},
        "number",
    )


ALL_YELLOW = Misconception("asking for every rod to be yellow", "One is enough, so start from “no yellow”.")
FULL_SET = Misconception("forgetting the canisters", "The number of rods that you have now is view.rods.")


@code.formula(
    "Write some_yellow(rods, faces), which returns the probability of at least one yellow. "
    "Each rod has that many faces, and one of them is yellow.",
    hint="One rod misses with probability 1 - 1 / faces. What is the probability that they all miss?",
    cases={"rods": [2, 1, 5], "faces": [4, 6]},
    mistakes={
        common.ADDING: lambda rods, faces: rods / faces,
        common.OPPOSITE: lambda rods, faces: (1 - 1 / faces) ** rods,
        ALL_YELLOW: lambda rods, faces: (1 / faces) ** rods,
    },
)
def some_yellow(rods: int, faces: int) -> float:
    return 1 - (1 - 1 / faces) ** rods


def _landings() -> dict[str, tuple[Rules, State]]:
    rules = Rules()
    landed = replace(rules.start(), phase=Phase.LANDED)
    return {
        f"On {island.title()} with {count(rods, 'rod')}": (rules, replace(landed, island=island, rods=rods))
        for island, rods in [("crab", 4), ("reef", 4), ("storm", 3), ("ember", 2), ("ember", 1)]
    }


def _flies_if(chance: float) -> str:
    return "fly" if chance >= 0.7 else "stop"


@code.bot(
    'Write careful_pilot, a bot that has just landed. It returns "fly" if its next throw has a probability '
    'of at least 0.7 of matching a route, and "stop" otherwise. Each rod has four faces.',
    hint="One rod misses with probability 1 - routes / 4. Use the shortcut, and then an if.",
    positions=_landings,
    mistakes={
        common.ADDING: lambda rules, view, actions, rng: _flies_if(
            view.rods * len(rules.map[view.island].routes) / 4
        ),
        FULL_SET: lambda rules, view, actions, rng: _flies_if(
            1 - (1 - len(rules.map[view.island].routes) / 4) ** 4
        ),
    },
)
def careful_pilot(rules: Rules, view: State, actions: Sequence[str], rng: Random) -> str:
    routes = len(rules.map[view.island].routes)
    if 1 - (1 - routes / 4) ** view.rods >= 0.7:
        return "fly"
    return "stop"


_STOPS = (2, 3, 4, 6, 10)


def _best_stop(rules: Rules) -> int:
    return max(_STOPS, key=lambda k: odds.turn_gold(rules, k).mean)


def _about_the_best_stop() -> str:
    best = _best_stop(Rules())
    return f"Stopping at {best} earns most: {float(odds.turn_gold(Rules(), best).mean):.2f} gold a turn."


def _about_storm() -> str:
    rules = Rules()
    state = rules.positions()["far behind on Storm"](rules)
    stop, fly = (odds.win_chance(rules, rules.apply(state, action)) for action in ("stop", "fly"))
    return f"Fly on: that wins {percent(fly)} of games, and stopping wins only {percent(stop)}."


def _about_fewer_rods() -> str:
    coins = sorted({island.coins for island in Rules().map.values()})
    four, two = (max(coins, key=lambda k: odds.turn_gold(Rules(rods=rods), k).mean) for rods in (4, 2))
    return f"Stop sooner: the best place to stop falls from {four} coins with four rods to {two} with two."


def _about_reef() -> str:
    reef = odds.advice(Rules(charm=False), "reef")
    return f"Fly on: that is worth {float(reef.fly):.2f} gold on average, and stopping is worth {reef.stop}."


UNIT = Unit(
    "Plucky Pilots",
    {
        "one yellow": Prediction(
            "Each of four rods shows yellow one time in four. "
            "What is the chance that at least one shows yellow?",
            outcome=lambda: f"It is {odds.advance(1, 4)}, or {percent(odds.advance(1, 4))}.",
            answer=lambda: odds.advance(1, 4),
        ),
        "route or rods": Prediction(
            "You have four rods, and one route leaves your island. Which helps more to avoid a crash?",
            ("A second route", "Two more rods", "They help equally"),
            lambda: (
                f"A second route. A match then has the chance {percent(odds.advance(2, 4))}, "
                f"against {percent(odds.advance(1, 6))} with two more rods."
            ),
            answer=lambda: "A second route",
        ),
        "best stop": Prediction(
            "You choose a number k, and always stop on the first island with at least k coins. "
            "Which k earns most in the long run?",
            tuple(map(str, _STOPS)),
            _about_the_best_stop,
            answer=lambda: str(_best_stop(Rules())),
        ),
        "stop or fly": Prediction(
            "You are on Reef with four rods and no charm. Stopping pays 3, "
            "and the next island pays 4. What earns more in the long run?",
            ("Stop", "Fly on"),
            _about_reef,
            told=False,
            answer=lambda: "Fly on",
        ),
        "fewer rods": Prediction(
            "With two rods in place of four, what should a pilot do?",
            ("Stop sooner", "Fly farther"),
            _about_fewer_rods,
            answer=lambda: "Stop sooner",
        ),
        "far behind": Prediction(
            "You are on Storm with three rods, and can bank 6. "
            "You have 12 gold and your rival 25, in a race to 30. "
            "What wins more often?",
            ("Stop", "Fly on"),
            _about_storm,
            answer=lambda: "Fly on",
        ),
        "going first": Prediction(
            "Two perfect players race to 30 gold. What is the chance that the one who starts wins?",
            outcome=lambda: f"The first player wins {percent(odds.first_player_wins(Rules()))} of games.",
            answer=lambda: odds.first_player_wins(Rules()),
        ),
        "first of many": Prediction(
            "Where does the player who starts gain most from going first?",
            ("In a short race", "In a long race"),
            outcome=lambda: "In a short race, as simulation shows: one extra turn counts for more there.",
            told=False,
            answer=lambda: "In a short race",
        ),
    },
    [crash, match, expected_gold, rods_needed, charm, two_islands],
    Trial(
        "Throw four ordinary dice, as rods with six faces.",
        "At least one six",
        odds.advance(1, 4, 6),
        lambda rng: 6 in dice(rng, 4),
    ),
    code=[some_yellow, careful_pilot],
    explanations={
        "fifth rod": Explain(
            "You need one yellow. Each extra rod helps less than the one before. Why? "
            "Think about when a fifth rod is of any use.",
            "A fifth rod is of use only when the first four have all missed. "
            "That gets rarer with each rod, so each new rod rescues fewer throws.",
        ),
        "good decision": Explain(
            "Sam makes the choice with the higher expected value, and crashes. "
            "“So it was the wrong choice,” says a friend. Do you agree? Say why.",
            "No. An expected value is an average over many tries, and one try can go either way. "
            "Sam chose well with what could be known, and was unlucky. "
            "Over many such turns, Sam’s choice earns more.",
        ),
        "short look": Explain(
            "A pilot looks only one throw ahead, as if they had to stop on the next island. "
            "That short look says to fly. Could a look all the way ahead say to stop? Say why.",
            "No. The short look values flying as if you had to stop on the next island. Being free to go on "
            "can only add to that, so flying still beats stopping.",
        ),
    },
)
