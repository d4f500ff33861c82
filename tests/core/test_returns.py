"""What students really write: it is either read rightly, or refused with its cause by every entry point."""

import dataclasses
import itertools
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from flightlib import CHANCE, Match, check, records, simulate, slider, solve, tournament

from ..helpers import ROOT, assert_agrees


@dataclass(frozen=True)
class Toss:
    """Seat 0 calls, and wins if the outcome is 1."""

    players = 2

    def start(self):
        return "call"

    def actor(self, state):
        return {"call": 0, "toss": CHANCE}.get(state)

    def actions(self, state):
        return ["toss"]

    def chances(self, state):
        return {1: 1, 2: 3}

    def apply(self, state, step):
        return step

    def winners(self, state):
        return [0] if state == 1 else [1]


def toss(**methods):
    return type("Mine", (Toss,), methods)()


@pytest.mark.parametrize(
    "chances",
    [
        lambda: [1, 2, 2, 2],
        lambda: (face if face == 1 else 2 for face in range(1, 5)),
        lambda: {1: Fraction(1, 4), 2: Fraction(3, 4)},
        lambda: {1: 0.25, 2: 0.75},
        lambda: {1: Decimal("0.25"), 2: Decimal("0.75")},
        lambda: {1: 1.0, 2: 3.0},
        lambda: dict(zip([1, 2], np.array([1, 3]), strict=True)),
        lambda: dict(zip([1, 2], np.array([0.25, 0.75]), strict=True)),
    ],
    ids=range(8),
)
def test_any_way_of_writing_the_chances_gives_the_same_games(chances):
    game = toss(chances=lambda self, state: chances())
    assert check(game)
    assert solve(game).win(0) == 0.25
    assert simulate(game, 200, seed=1) == simulate(Toss(), 200, seed=1)
    match = Match(game, auto_chance=False)
    match.play("toss")
    assert match.throw("2") == 2


@pytest.mark.parametrize("chance", [1 / 6, 0.1, 0.3, 2**-0.5, 1e-12])
def test_rounded_floats_still_add_up(chance):
    game = toss(chances=lambda self, state: {1: chance} | dict.fromkeys(range(2, 9), (1 - chance) / 7))
    assert solve(game).win(0) == pytest.approx(chance, rel=1e-12)
    assert_agrees(simulate(game, 2000, seed=1).win(0), chance)


def test_pairs_of_dice_can_come_straight_from_product():
    game = toss(
        chances=lambda self, state: itertools.product(range(1, 7), repeat=2),
        winners=lambda self, state: [sum(state) != 7],
    )
    assert solve(game).win(0) == pytest.approx(1 / 6)


def test_an_outcome_of_weight_0_never_comes_up():
    game = toss(chances=lambda self, state: {1: 0, 2: 5})
    assert simulate(game, 20, seed=1).win(0).value == solve(game).win(0) == 0


class Bare:
    square: int


class Plain:
    def __init__(self, square):
        self.square = square


class Undecorated(Toss):
    goal: int = slider(5, 1, 9)


WRONG = {
    "True or False for each player": toss(winners=lambda self, state: [state == 1, state == 2]),
    "True or False": toss(winners=lambda self, state: np.array([state == 1, state == 2])),
    "names a seat twice": toss(winners=lambda self, state: [0, 0]),
    "2 is no seat": toss(winners=lambda self, state: [state]),
    "'Ann' is no seat": toss(winners=lambda self, state: ["Ann"]),
    "None is no seat": toss(winners=lambda self, state: [None]),
    "-1 is no seat": toss(winners=lambda self, state: [-1]),
    "returned None, which is no list": toss(winners=lambda self, state: None),
    "returned 2 in the state 'call', which is no seat": toss(actor=lambda self, state: 2),
    "returned -2 in": toss(actor=lambda self, state: -2),
    "returned 'Ann' in": toss(actor=lambda self, state: "Ann"),
    "the weight -1, which is no chance": toss(chances=lambda self, state: {1: 3, 2: -1}),
    "the weight nan": toss(chances=lambda self, state: {1: float("nan")}),
    "the weight '1/2'": toss(chances=lambda self, state: {1: "1/2", 2: "1/2"}),
    "add up to 0.99": toss(chances=lambda self, state: dict.fromkeys([1, 2, 3], 0.33)),
    "add up to 0.8333": toss(chances=lambda self, state: dict.fromkeys(range(5), Fraction(1, 6))),
    "returned a set": toss(chances=lambda self, state: {1, 2}),
    "returned None. It must": toss(chances=lambda self, state: None),
    "offers no outcome": toss(chances=lambda self, state: []),
    "cannot be hashed": toss(chances=lambda self, state: [[1, 2]]),
    "Is a return missing": toss(apply=lambda self, state, step: None),
    "@dataclass.frozen=True. missing": toss(start=lambda self: Bare(0)),
    "@dataclass": toss(apply=lambda self, state, step: dataclasses.replace(Plain(0), square=1)),
    "has the slider goal, but is no dataclass": Undecorated(),
}
RUNS = [
    lambda game: simulate(game, 20, seed=1),
    lambda game: records(game, 20, seed=1),
    lambda game: tournament(game, ["random", "random"], 20, seed=1),
    solve,
]


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_game_gives_its_cause_and_no_number(cause):
    with pytest.raises(ValueError, match=cause):
        raise ValueError(check(WRONG[cause]).problem)
    for run in RUNS:
        with pytest.raises(ValueError, match=cause):
            run(WRONG[cause])


def test_a_state_class_with_no_equality_is_named_before_the_solver_fills_the_memory():
    game = toss(start=lambda self: Plain(0))
    assert "@dataclass" in check(game).problem
    with pytest.raises(ValueError, match="@dataclass"):
        solve(game)


def documented_hooks():
    table = (ROOT / "docs/own-game.md").read_text("utf-8").split("| Optional member")[1].split("\n\n")[0]
    return re.findall(r"^\| `(\w+)\(", table, re.MULTILINE)


def test_the_manual_lists_every_hook():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "flightlib").rglob("*.py"))
    assert set(re.findall(r'hook\([\w.]+, "(\w+)"\)', source)) == set(documented_hooks())


@pytest.mark.parametrize("name", documented_hooks())
def test_a_field_is_not_a_hook(name):
    game = dataclasses.make_dataclass("Mine", [(name, int, 3)], bases=(Toss,), frozen=True)()
    assert check(game)
    assert simulate(game, 20, seed=1) == simulate(Toss(), 20, seed=1)
    assert solve(game).win(0) == 0.25
    assert Match(game, seed=1).log() == []


def test_a_whole_float_is_a_whole_number():
    assert simulate(Toss(), games=1e2, seed=1.0) == simulate(Toss(), 100, 1)
    for number in (2.5, float("inf"), float("nan"), 1e19):
        with pytest.raises(ValueError, match="seed must be a whole number"):
            simulate(Toss(), seed=number)
