"""Judging the functions that students write, right and wrong."""

import math
import random
import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flightlib.classroom.marking import code, running
from flightlib.classroom.marking.misconceptions import ADDING, OPPOSITE, UNEQUAL
from flightlib.classroom.students.answers import Program, Result

from .examples import FORGOT_THE_LAST, TOO_BOLD, careful, some_six, total, wait


def judged(exercise, function):
    return exercise.run(function)[1]


@pytest.mark.parametrize(
    "function",
    [
        lambda dice: 1 - Fraction(5, 6) ** dice,
        lambda n: np.float64(6**n - 5**n) / 6**n,
        lambda n: np.array(-np.expm1(n * np.log(5 / 6))),
        lambda n, faces=6: 1 - (Decimal(faces - 1) / faces) ** n,
        lambda n: print("working") or sum(math.comb(n, k) * 5 ** (n - k) for k in range(1, n + 1)) / 6**n,
    ],
)
def test_a_right_formula_passes_in_any_kind_of_number(function):
    assert judged(some_six, function).right


def endless(n):
    while n > 0:
        n += 1


def endless_and_deaf(n):
    while True:
        try:
            n = n / 0
        except:  # noqa: E722
            n = 1


def endless_and_loud(n):
    throws = []
    while True:
        throws.append("six" * 100)
        print(throws)


def asks(n):
    while True:
        try:
            return int(input())
        except:  # noqa: E722
            print("Again")


def recursive(n):
    return recursive(n - 1) * 5 / 6


def helper(n):
    share = n / (n - 2)
    return share


def uses_helper(n):
    return helper(n)


def leaves(n):
    raise SystemExit


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda n: n / 6, "some_six(n=2) gave 0.333333, but it should give 0.305556."),
        (lambda n: 100 - 100 * (5 / 6) ** n, "looks like a percentage"),
        (
            lambda n: round(1 - (5 / 6) ** n, 7),
            "gave 0.1666667, but it should give 0.166667. That looks round",
        ),
        (lambda n: f"{1 - (5 / 6) ** n}", "and not text"),
        (lambda n: [1 - (5 / 6) ** n], "Return one number"),
        (lambda n: math.nan, "gave nan"),
        (lambda n: 10**400, "but it should give"),
        (lambda n: (k for k in range(n)), "gave a generator"),
        (lambda n: print(n), "Write return in place of print"),
        (lambda n: None if n == 5 else 1, "some_six(n=5) returned nothing"),
        (lambda: 1, "Begin with “def some_six(n):”"),
        (lambda n, p: 1, "Begin with"),
        (lambda n: sys.exit(), "uses exit()"),
        (leaves, "“raise SystemExit”, with SystemExit"),
        (asks, "uses input()"),
        (recursive, "calls itself again and again"),
        (endless, "Can that loop ever end?"),
        (endless_and_loud, "Can that loop ever end?"),
        (endless_and_deaf, "Can that loop ever end?"),
        (
            uses_helper,
            f"line {helper.__code__.co_firstlineno + 1}, “share = n / (n - 2)”, with ZeroDivisionError",
        ),
    ],
)
def test_a_slip_is_named_and_raises_nothing(function, said, capsys):
    tracer = sys.gettrace()
    assert said in judged(some_six, function).failure
    assert sys.gettrace() is tracer and capsys.readouterr().out == ""


def test_a_misconception_must_fit_every_case():
    assert judged(some_six, lambda n: Fraction(n, 6)).misconception == ADDING
    assert judged(some_six, lambda n: 5**n / 6**n).misconception == OPPOSITE
    assert judged(some_six, lambda n: 5 / 6).misconception is None


def test_the_answer_to_an_only_case_is_not_given_away():
    only = code.formula("", hint="", cases={"n": [2]})(some_six.model)
    assert judged(only, lambda n: 0.5).failure == "some_six(n=2) gave 0.5, but that is not right."


def test_a_formula_may_empty_the_list_that_it_is_given():
    @code.formula("", hint="", cases={"counts": [[1, 2]], "size": [4]})
    def share(counts, size):
        return sum(counts) / size

    def emptying(counts, size):
        return (counts.pop() + counts.pop()) / size

    assert judged(share, emptying).right and judged(share, emptying).right
    assert "gave a dict" in judged(share, lambda counts, size: {"share": 0.75}).failure
    assert "parameters" in judged(share, lambda size, counts: 1).failure


def test_the_source_comes_with_the_helpers_that_it_calls_and_a_solution_without_its_declaration():
    source = some_six.run(uses_helper)[0].source
    assert source.startswith("def helper(n):") and source.endswith(
        "def uses_helper(n):\n    return helper(n)"
    )
    assert some_six.solution == "def some_six(n):\n    return 1 - (5 / 6) ** n"


def test_only_an_empty_body_is_a_stub():
    def dots(n):
        """Words."""
        ...

    def passes(n):
        pass

    assert [running.is_stub(one) for one in (dots, passes, helper, lambda n: 0)] == [True, True, False, False]


def test_an_experiment_is_judged_by_counting_however_it_is_written():
    program, judgement = total.run(lambda luck, n: np.sum(luck.choices([1.0, 2, 3, 4, 5, 6], k=n)))
    assert judgement.right and program.results["rng, dice=2"].trials == 0
    assert program.results["rng, dice=2"].chances["7"] == 1 / 6
    flat = judged(total, lambda rng, dice: rng.choice(range(dice, 6 * dice + 1)))
    assert flat == (
        "total(rng, dice=2) gives 7 with probability 0.0909091, but that should be 0.166667.",
        UNEQUAL,
    )
    nearly = judged(total, lambda rng, dice: sum(rng.choices(range(1, 7), [1000] * 5 + [1001], k=dice)))
    assert not nearly.right
    assert "can give 0, which should never" in judged(total, lambda rng, dice: rng.randint(0, 6)).failure
    assert "Take it from rng" in judged(total, lambda rng, dice: random.randint(1, 6)).failure


def test_an_experiment_may_shuffle_what_it_is_given():
    @code.experiment("", hint="", cases={"deck": [["ace", "two", "two"]]})
    def ace(rng, deck):
        return rng.choice(deck) == "ace"

    def dealing(rng, deck):
        rng.shuffle(deck)
        return int(deck.pop() == "ace")

    assert judged(ace, dealing).right


def test_what_cannot_be_counted_is_simulated():
    one = replace(total, make_cases=lambda: {"rng, dice=1": [1]})
    program, judgement = one.run(lambda rng, dice: math.ceil(6 * rng.random()))
    assert judgement.right and program.results["rng, dice=1"].trials == 50_000
    assert "(simulated; 95% interval" in judged(one, lambda rng, dice: round(1 + 5 * rng.random())).failure


def test_an_endless_wait_is_compared_with_a_simulation_of_the_model():
    def waiting(first):
        return lambda rng: first + int(math.log(rng.random()) / math.log(5 / 6))

    def for_a_while(rng):
        return next((n for n in range(1, 100) if rng.choices([True, False], [1, 5])[0]), 100)

    counted, judgement = wait.run(for_a_while)
    assert judgement.right and (counted.results["rng"].trials, wait.trials(counted)) == (0, 50_000)
    assert judged(wait, waiting(1)).right
    assert judged(wait, waiting(0)).misconception == FORGOT_THE_LAST


@given(st.integers(0, 10**6), st.sampled_from([1000, 5000, 50_000]))
def test_luck_does_not_fail_a_right_experiment(seed, trials):
    chances = [(6 - abs(value - 7)) / 36 for value in range(2, 13)]
    seen = np.random.default_rng(seed).multinomial(trials, chances) / trials
    results = {
        "rng, dice=1": Result({str(face): 1 / 6 for face in range(1, 7)}),
        "rng, dice=2": Result(dict(zip(map(str, range(2, 13)), seen, strict=True)), trials),
    }
    assert total.judge(Program("", results)).right


def test_a_few_trials_prove_nothing():
    assert not wait.judge(Program("", {"rng": Result({"1": 1.0}, trials=1)})).right


def test_a_bot_must_make_the_models_moves():
    def stops_at(coins):
        return lambda rules, view, actions, rng: actions[rules.map[view.island].coins < coins]

    assert [judged(careful, stops_at(coins)).right for coins in (1, 3, 4, 7)] == [False, False, True, False]
    assert judged(careful, stops_at(7)) == (
        "On Storm, careful chose 'fly', which is not the right move there.",
        TOO_BOLD,
    )
    assert not judged(careful, lambda rules, view, actions, rng: rng.choice(actions)).right
    assert "must return 'stop' or 'fly'" in judged(careful, lambda rules, view, actions, rng: True).failure
