"""Each rule and ruling, from prepared positions. Red's square p is Green's square p + 26."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from flightlib import CHANCE, Match, simulate
from flightlib.chinese_flight import Rules

from ..helpers import ROOT
from ..strategies import rule_values


def offered(red, green, die, after_six=False, **values):
    rules = Rules(players=2, **values)
    return [str(move) for move in rules.actions(rules.position([red, green], 0, die, after_six))]


def after(red, green, die, move, after_six=False, **values):
    rules = Rules(players=2, **values)
    state = rules.position([red, green], 0, die, after_six)
    return rules.apply(state, next(m for m in rules.actions(state) if str(m) == move))


def flying(state):
    return [[progress for progress in fleet if progress >= 0] for fleet in state.planes]


@pytest.mark.parametrize("launch_from", range(1, 7))
def test_a_high_enough_throw_launches_and_earns_another(launch_from):
    assert [die for die in range(1, 7) if offered([], [], die, launch_from=launch_from)] == [
        *range(launch_from, 7)
    ]
    state = after([], [], launch_from, "launch", launch_from=launch_from)
    assert (flying(state), state.pilot, state.die) == ([[0], []], 0, 0)


def test_only_a_six_or_a_launch_throws_again_and_three_sixes_cost_nothing():
    assert after([3], [], 5, "3 to 8", launch_from=5).pilot == 1
    match = Match(Rules(), auto_chance=False)
    for move in ("launch", "0 to 6", "6 to 12", "12 to 18"):
        match.throw(6)
        match.play(move)
    assert (match.state.pilot, match.state.planes[0][-1]) == (0, 18)


def test_only_a_six_straight_after_a_six_may_launch_all():
    assert offered([0], [], 6, after_six=True) == ["launch", "launch all", "0 to 6", "0 to 10"]
    assert flying(after([0], [], 6, "launch all", after_six=True)) == [[0, 0, 0, 0], []]
    assert "launch all" not in offered([0], [], 6) + offered([0], [], 5, after_six=True, launch_from=5)
    assert not after([], [], 5, "launch", after_six=True, launch_from=5).after_six
    assert after([1], [], 6, "1 to 7").after_six
    assert not after([1], [], 2, "1 to 3", after_six=True).after_six


@pytest.mark.parametrize(
    ("start", "values", "ends"),
    [
        (0, {}, [1]),
        (1, {}, [2, 6]),
        (9, {}, [10, 14]),
        (13, {}, [14, 18, 30]),
        (17, {}, [18, 22, 30]),
        (45, {}, [46, 50]),
        (49, {}, [50]),
        (53, {}, [54]),
        (13, {"jumps": False}, [14]),
        (17, {"jumps": False}, [18, 30]),
        (13, {"shortcut": False}, [14, 18]),
    ],
)
def test_jumps_and_the_shortcut_are_choices(start, values, ends):
    assert offered([start], [], 1, **values) == [f"{start} to {end}" for end in ends]


def test_every_square_landed_on_captures_and_no_square_passed_does():
    green = [40, 44, 4, 42]
    assert flying(after([11], green, 3, "11 to 30")) == [[30], [42]]
    assert flying(after([11], green, 3, "11 to 14")) == [[14], [4, 42, 44]]
    assert flying(after([11], green, 3, "11 to 30", captures=False)) == [[30], sorted(green)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_planes_meet_where_the_board_says(players):
    rules = Rules(players=players, planes=1, jumps=False, shortcut=False)
    colours = [0, 2] if players == 2 else range(players)
    for mine in range(56):
        for theirs in range(56):
            planes = [[theirs], *[[]] * (players - 2), [mine]]
            state = rules.position(planes, players - 1, die=1)
            meet = mine < 50 and 1 <= theirs <= 50 and (13 * colours[-1] + 3 + mine) % 52 == (2 + theirs) % 52
            assert (rules.apply(state, rules.actions(state)[0]).planes[0] == (-1,)) == meet


def test_a_plane_in_its_column_captures_nothing_and_is_never_captured():
    assert flying(after([50], [25, 26], 1, "50 to 51")) == [[51], [25, 26]]
    assert flying(after([24], [51, 52], 1, "24 to 25")) == [[25], [51, 52]]
    assert flying(after([17], [53], 1, "17 to 30")) == [[30], [53]]
    assert flying(after([], [26], 6, "launch")) == [[0], [26]]
    assert offered([49], [25, 25], 4) == ["49 to 53"]


def test_a_pair_cannot_be_landed_on_or_passed_by_throw_or_by_jump():
    assert [bool(offered([1], [30, 30], die)) for die in range(1, 6)] == [True, True, False, False, False]
    assert offered([1], [30, 30], 1) == offered([1], [32, 32, 32], 1) == ["1 to 2"]
    assert offered([1, 4, 4], [], 4)[0] == "1 to 5"


def test_the_shortcut_passes_over_pairs_but_cannot_land_on_one():
    assert offered([17], [46, 46], 1) == ["17 to 18", "17 to 30"]
    assert offered([17], [4, 4], 1) == ["17 to 18", "17 to 22"]


def test_without_pairs_a_stack_blocks_nothing_and_is_captured_whole():
    assert flying(after([1], [30, 30], 3, "1 to 4", pairs=False)) == [[4], []]
    assert offered([1], [30, 30], 4, pairs=False) == ["1 to 5"]


def test_a_pair_may_fly_together_where_that_is_switched_on():
    assert (
        offered([3, 3], [], 1) == offered([3, 3], [], 1, pairs=False, pairs_fly_together=True) == ["3 to 4"]
    )
    assert offered([3, 3], [], 1, pairs_fly_together=True) == ["3 to 4", "pair 3 to 4"]
    assert flying(after([3, 3], [30], 1, "pair 3 to 4", pairs_fly_together=True)) == [[4, 4], []]


@pytest.mark.parametrize(
    ("finish", "moves"), [("any", ["54 to 56"]), ("bounce", ["54 to 53"]), ("exact", [])]
)
def test_an_overshoot_never_jams_the_game(finish, moves):
    assert offered([54], [], 5, finish=finish) == moves
    assert offered([54], [], 2, finish=finish) == ["54 to 56"]
    assert (
        simulate(Rules(players=2, planes=2, finish=finish), games=30, seed=1, bots="random").unfinished == 0
    )


@pytest.mark.parametrize(
    ("red", "green", "die"), [([], [], 5), ([1], [28, 28], 3), ([54, 56, 56, 56], [], 6)]
)
def test_a_throw_that_no_plane_can_use_passes_the_turn(red, green, die):
    rules = Rules(players=2, finish="exact")
    assert rules.position([red, green], 0, die) == rules.position([red, green], 1)
    assert rules.describe(rules.position([red, green]), die) == f"Threw a {die}, which no plane can use"


def test_the_first_with_every_plane_home_wins_at_once():
    rules = Rules(players=2, planes=2)
    assert rules.actor(after([50, 55], [], 1, "55 to 56", planes=2)) == CHANCE
    won = after([50, 56], [], 6, "50 to 56", planes=2)
    assert (rules.actor(won), rules.winners(won), rules.measures(won)) == (None, (0,), {"turns": 1})


def test_the_die_is_fair_for_every_seat():
    throws = Counter()
    for seed in range(8):
        match = Match(Rules(), seed)
        while not match.over:
            match.play_bot("farthest")
        throws.update(
            (s.pilot, step) for s, step in zip(match.states, match.steps, strict=False) if not s.die
        )
    assert Rules().chances(Rules().start()) == dict.fromkeys(range(1, 7), 1)
    assert len(throws) == 24 and chisquare(list(throws.values())).pvalue > 0.001


@given(
    rule_values(Rules, planes=st.just(4)),
    st.lists(st.integers(0, 7), min_size=8, max_size=8, unique=True),
    st.integers(0, 51),
)
def test_pairs_nose_to_tail_never_deadlock(rules, order, shift):
    """Every plane is in a pair, and the pairs fill neighbouring squares. The foremost can still move."""
    squares = [shift + order[i] for i in range(2 * rules.players)]
    fleets = [
        [(s - 13 * rules.colour(seat) - 2) % 52 for s in squares[2 * seat :][:2]] * 2
        for seat in range(rules.players)
    ]
    assert any(rules.position(fleets, seat, die=1).die for seat in range(rules.players))


def test_a_blockade_that_a_bot_never_lifts_is_reported_as_unfinished():
    class Blocked(Rules):
        def start(self):
            return self.position([[4, 4, 55], [29, 56, 56]])

    def stubborn(rules, view, actions, rng):
        return actions[-1]

    result = simulate(Blocked(players=2, planes=3), games=3, seed=1, bots=stubborn, max_steps=4)
    assert (result.unfinished, result.draws.value) == (3, 0)


def test_moves_are_put_in_words():
    rules = Rules(players=2, finish="bounce")
    state = rules.position([[11, 55], [44]], die=3)
    assert [rules.describe(state, move) for move in rules.actions(state)][2:] == [
        "Fly from 11 to 14, jump to 18, shortcut to 30, capturing Green",
        "Fly from 55 to 54, bouncing off home",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Rules(finish="over"), "finish must be 'any', 'bounce' or 'exact'"),
        (lambda: Rules(players=1), "players must be a whole number from 2 to 4"),
        (lambda: Rules().position([[1], [2]]), "must be 4 lists"),
        (lambda: Rules(players=2).position([[57], []]), "progress must be a whole number from -1 to 56"),
        (lambda: Match(Rules(), auto_chance=False).throw("7"), "'7' cannot come up here"),
    ],
)
def test_bad_values_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_version_1_sample_opens_whole():
    match = Match.load(ROOT / "tests/samples/chinese_flight-v1.json")
    assert match.rules == Rules(players=3, finish="bounce", pairs_fly_together=True)
    assert {step.planes > 1 and step.start < 0 for step in match.steps if not isinstance(step, int)} == {
        True,
        False,
    }
    again = Match(match.rules, match.seed, auto_chance=False)
    for step in match.steps:
        again.play(step) if again.actions else again.throw()
    assert (len(match.steps), again.states) == (300, match.states)
