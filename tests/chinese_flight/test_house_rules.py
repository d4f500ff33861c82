"""The five house rules, from prepared positions. Their odds are in test_odds.py."""

from fractions import Fraction

import pytest

from flightlib import Match, simulate
from flightlib.chinese_flight import Rules, odds

from .test_rules import after, flying, offered


def played(red, steps, green=(), **values):
    """The rules, and the state after some throws and moves."""
    rules = Rules(players=2, three_sixes=True, **values)
    state = rules.position([red, green])
    for step in steps:
        move = next((move for move in rules.actions(state) if str(move) == step), step)
        state = rules.apply(state, move)
    return rules, state


@pytest.mark.parametrize(("launch_from", "dice"), [(6, [2, 4, 6]), (5, [2, 4, 5, 6])])
def test_even_throws_launch_too(launch_from, dice):
    values = {"launch_from": launch_from, "launch_on_even": True}
    assert [die for die in range(1, 7) if offered([], [], die, **values)] == dice
    assert odds.launch_chance(Rules(**values)) == Fraction(len(dice), 6)
    assert after([], [], 2, "launch", **values).pilot == 0


@pytest.mark.parametrize(
    ("red", "first", "second", "left", "words"),
    [
        ([1, 21, 41], "1 to 7", "21 to 27", [41], "sends 2 planes back"),
        ([1, 21], "1 to 7", "7 to 13", [21], "sends a plane back"),
        ([1, 7], "1 to 7", "7 to 13", [7], "sends a plane back"),
        ([7, 13], "13 to 19", "7 to 13", [], "sends 2 planes back"),
        ([21], "launch", "launch all", [21], "sends 3 planes back"),
        ([0, 21], "launch", "launch", [0, 21], "sends 2 planes back"),
        ([1, 44], "44 to 50", "50 to 56", [1, 56], "ends the turn"),
    ],
)
def test_a_third_six_sends_back_what_the_first_two_moved(red, first, second, left, words):
    rules, state = played(red, [6, first, 6, second])
    assert f"Threw a third 6, which {words}" in rules.describe(state, 6)
    assert rules.apply(state, 6) == rules.position([left, []], 1)
    assert rules.apply(state, 5).die == 5


def test_only_sixes_in_a_row_in_one_turn_count_and_their_captures_stand():
    assert played([1], [6, "1 to 7", 6, "7 to 13", 5, "launch", 6], launch_from=5)[1].die == 6
    assert played([1], [6, "1 to 7", 6, "7 to 13", 2, "13 to 15", 1, 6])[1].die == 6
    assert flying(played([1], [6, "1 to 7", 6, "7 to 13", 6], green=[33, 40])[1]) == [[], [40]]


def test_a_forced_jump_is_the_farthest_that_no_pair_blocks():
    assert offered([1, 13], [], 1, forced_jumps=True) == ["1 to 6", "13 to 30"]
    assert offered([13], [4, 4], 1, forced_jumps=True) == ["13 to 18"]
    assert offered([13], [42, 42], 1, forced_jumps=True) == ["13 to 14"]
    assert offered([17], [46, 46], 1, forced_jumps=True) == ["17 to 30"]


def test_the_shortcut_captures_all_that_it_crosses_and_nothing_else():
    green = [52, 53, 53, 54]
    assert flying(after([17], green, 1, "17 to 30", shortcut_captures=True)) == [[30], [52, 54]]
    assert flying(after([25], green, 1, "25 to 30", shortcut_captures=True)) == [[30], green]
    assert flying(after([17], green, 1, "17 to 30", shortcut_captures=True, captures=False)) == [[30], green]
    rules = Rules(shortcut_captures=True)
    state = rules.position([[53], [13], [53], [53, 53]], pilot=1, die=1)
    move = rules.actions(state)[-1]
    assert rules.victims(state, move) == [(3, 53), (3, 53)]
    assert rules.describe(state, move).endswith("shortcut to 30, capturing 2 Blue planes")


def test_loading_weighs_the_six():
    rules = Rules(loading=5)
    assert rules.chances(rules.start()) == {1: 10, 2: 10, 3: 10, 4: 10, 5: 10, 6: 15}
    assert odds.launch_chance(rules) == Fraction(15, 65)


@pytest.mark.parametrize("bot", ["careful", "farthest", "random"])
@pytest.mark.parametrize("forced", [False, True])
def test_the_kernel_plays_whole_games_under_the_house_rules(bot, forced):
    house = {"three_sixes": True, "shortcut_captures": True, "launch_on_even": True, "loading": 15}
    rules = Rules(forced_jumps=forced, pairs_fly_together=forced, finish="bounce", **house)
    assert simulate(rules, 12, 1, bots=bot, compiled=True) == simulate(rules, 12, 1, bots=bot, compiled=False)


def test_a_game_saved_between_sixes_resumes_with_the_same_planes_at_stake(tmp_path):
    match = Match(Rules(three_sixes=True, loading=3), seed=1, auto_chance=False)
    for move in ("launch", "launch"):
        match.throw(6)
        match.play(move)
    match.save(tmp_path / "game.json")
    loaded = Match.load(tmp_path / "game.json")
    assert loaded.rules == match.rules and loaded.states[4] == match.state and match.state.at_stake == (0, 0)
