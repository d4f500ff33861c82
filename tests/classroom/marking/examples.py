"""A code exercise of each kind."""

from dataclasses import replace

from flightlib import plucky_pilots
from flightlib.classroom.marking import code
from flightlib.classroom.marking.misconceptions import ADDING, OPPOSITE, UNEQUAL, Misconception
from flightlib.plucky_pilots.rules.play import Phase

FORGOT_THE_LAST = Misconception("leaving out the last throw", "The six is a throw too.")
TOO_BOLD = Misconception("always flying on", "Stop once the island has 4 coins.")


@code.formula(
    "Write some_six(n), the probability of at least one six with n dice.",
    hint="First find the probability of no six.",
    cases={"n": [1, 2, 5]},
    mistakes={ADDING: lambda n: n / 6, OPPOSITE: lambda n: (5 / 6) ** n},
)
def some_six(n: int) -> float:
    return 1 - (5 / 6) ** n


@code.experiment(
    "Write total(rng, dice), which throws that many dice and returns their total.",
    hint="rng.randint(1, 6) throws one die.",
    cases={"dice": [1, 2]},
    mistakes={UNEQUAL: lambda rng, dice: rng.randint(dice, 6 * dice)},
)
def total(rng, dice):
    return sum(rng.randint(1, 6) for die in range(dice))


@code.experiment(
    "Write wait(rng), the number of throws up to the first six.",
    hint="Use while.",
    mistakes={FORGOT_THE_LAST: lambda rng: wait.model(rng) - 1},
)
def wait(rng):
    throws = 1
    while rng.randint(1, 6) != 6:
        throws += 1
    return throws


def landings():
    rules = plucky_pilots.Rules()
    landed = replace(rules.start(), phase=Phase.LANDED)
    return {f"On {name.title()}": (rules, replace(landed, island=name)) for name in ("gull", "reef", "storm")}


@code.bot(
    "Write careful, a bot that stops with 4 coins or more.",
    hint="The coins are rules.map[view.island].coins.",
    positions=landings,
    mistakes={TOO_BOLD: lambda rules, view, actions, rng: "fly"},
)
def careful(rules, view, actions, rng):
    return "stop" if rules.map[view.island].coins >= 4 else "fly"
