import pytest

from flightlib import CHANCE, Match
from flightlib.plucky_pilots import Rules

from ..toys import Endless, Piglet


def test_a_match_rests_at_a_decision_unless_told_to_rest_at_chance():
    assert Match(Rules(), seed=1).actor in (0, 1)
    match = Match(Rules(), seed=1, auto_chance=False)
    assert (match.actor, match.actions, match.steps) == (CHANCE, (), ())
    assert match.throw() == Match(Rules(), seed=1).steps[0]


def test_an_illegal_action_says_why_and_changes_nothing():
    match = Match(Piglet(), seed=1)
    with pytest.raises(ValueError, match="cannot play 'jump' now. Choose 'flip' or 'hold'"):
        match.play("jump")
    with pytest.raises(ValueError, match="A decision comes next"):
        match.throw()
    with pytest.raises(ValueError, match="nothing to undo"):
        match.undo()
    assert match.states == (Piglet().start(),)


def test_a_game_that_fails_in_mid_move_is_left_where_it_was():
    class Broken(Piglet):
        def chances(self, state):
            raise KeyError("oops")

    match = Match(Broken(), seed=1)
    with pytest.raises(KeyError):
        match.play("flip")
    assert match.steps == ()


def test_real_dice_can_be_entered_as_values_or_text():
    match = Match(Endless(), seed=1, auto_chance=False)
    assert [match.throw(2), match.throw(" 1 ")] == [2, 1]
    with pytest.raises(ValueError, match="3 cannot come up here. It can be 1 or 2"):
        match.throw(3)
    assert match.steps == (2, 1)


def test_a_different_decision_after_undo_meets_the_same_throw():
    for seed in range(20):
        match = Match(Piglet(), seed)
        match.play("flip")
        flip = match.steps[-1]
        match.undo()
        match.play("hold")
        match.play("flip")
        assert match.steps[-1] == flip


def test_reaching_max_steps_is_neither_a_win_nor_a_draw():
    match = Match(Endless(), seed=1, max_steps=50)
    assert (match.over, match.unfinished, match.winners, len(match.steps)) == (True, True, (), 50)
    with pytest.raises(ValueError, match="unfinished at its limit of 50 steps"):
        match.throw()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Match(Rules), r"Make a game from it: Rules\(\)"),
        (lambda: Match(3), "int is not a game: it has no players, start"),
        (lambda: Match(Rules(), seed=-1), "seed must be a whole number"),
        (lambda: Match(Rules(), seed="x"), "seed must be a whole number"),
        (lambda: Match(Rules(), max_steps=0), "max_steps must be"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
