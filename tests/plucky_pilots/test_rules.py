"""Each rule and ruling, played out with typed throws."""

import numpy as np
import pytest

from flightlib import CHANCE, Match
from flightlib.plucky_pilots import Rules

from .maps import toml_map

TO_REEF = "rrry; fly; yyyr; fly; bbbr"
TO_EMBER = TO_REEF + "; fly; yyyr; fly; rrrb; fly; yyr"


def after(script, **rules):
    match = Match(Rules(**rules), seed=0, auto_chance=False)
    for step in script.split("; "):
        match.throw(step) if match.actor == CHANCE else match.play(step)
    return match


def test_a_single_match_must_be_flown_and_then_the_pilot_chooses():
    match = after("rrry")
    assert (match.state.island, match.actions) == ("gull", ("stop", "fly"))


def test_several_matches_give_a_choice_of_route_and_no_way_to_stay():
    assert after("rrbg").actions == ("to gull", "to coral", "to palm")
    assert after("rrbg; to palm").state.island == "palm"


def test_stopping_pays_the_last_island_alone_and_the_plane_goes_back():
    state = after(TO_REEF + "; stop").state
    assert (state.gold, state.pilot, state.island) == ((3, 0), 1, "start")


def test_a_crash_pays_nothing_and_passes_the_turn_clockwise():
    state = after("rrry; stop; rrry; fly; rrbb", players=3).state
    assert (state.gold, state.pilot, state.island) == ((1, 0, 0), 2, "start")


def test_each_canister_costs_a_rod_until_the_turn_ends():
    assert after("bbby; fly; rrry").state.rods == 3
    assert after(TO_EMBER).state.rods == 2
    assert after(TO_EMBER + "; stop").state.rods == 4
    assert after("bbby; fly; rrry", canisters=False).state.rods == 4


def test_the_last_rod_or_a_dead_end_stops_the_flight_and_pays():
    assert after("b; fly; r", rods=1).state.gold == (2, 0)
    dead_end = toml_map('start = { routes = { red = "a" } }\na = { coins = 5 }')
    assert after("rrry", map=dead_end).state.gold == (5, 0)


def test_the_volcano_pays_and_takes_the_charm_and_twin_routes_are_no_choice():
    state = after(TO_EMBER + "; fly; bg").state
    assert (state.gold, state.charm, state.pilot) == ((10, 0), 0, 1)
    assert after(TO_EMBER + "; fly; bg", charm=False).state.charm is None


@pytest.mark.parametrize(
    ("throw", "wins"),
    [
        ("rrrr", 1),
        ("rbgy", 1),
        ("rrrb", 0),
        ("rrr", 0),
        ("rbg", 0),
        ("rrrrb", 1),
        ("rbgyx", 1),
        ("rbgx", 0),
        ("rxxxx", 0),
    ],
)
def test_the_charm_needs_four_alike_or_four_different_and_blanks_are_no_colour(throw, wins):
    assert (after(throw, rods=len(throw), faces=5).state.charm == 0) == wins
    assert after(throw, rods=len(throw), faces=5, charm=False).state.charm is None


def test_the_charm_is_taken_from_its_holder_and_serves_only_its_holder():
    assert after("rrrr; stop; rrrr").state.charm == 1
    state = after("rrrr; stop; rrry; fly; rrbb").state
    assert (state.pilot, state.charm) == (0, 0)


def test_a_throw_that_wins_the_charm_and_misses_can_use_it_at_once_or_keep_it():
    assert after("yyyy").actions == ("use charm", "crash")
    state = after("yyyy; crash").state
    assert (state.pilot, state.charm) == (1, 0)


def test_a_used_charm_goes_back_whatever_the_new_throw_shows():
    assert after("yyyy; use charm; rrrr").state.charm is None
    state = after("yyyy; use charm; yyyy").state
    assert (state.pilot, state.charm) == (1, None)
    assert after("yyyy; use charm; rrrr; fly; yyyy").state.charm == 0


def test_a_used_charm_keeps_the_rods_lost_and_the_volcano_wins_it_back():
    script = TO_EMBER.replace("rrry", "rrrr") + "; fly; rr; use charm"
    assert after(script).state.rods == 2
    assert after(script + "; gg").state.charm == 0


def test_reaching_or_passing_the_goal_wins_at_once_but_only_when_banked():
    assert not after(TO_EMBER, gold_to_win=8).over
    for goal in (5, 8):
        match = after(TO_EMBER + "; stop", gold_to_win=goal)
        assert (match.over, match.winners) == (True, (0,))
    assert match.rules.measures(match.state) == {"turns": 1, "gold": 8}


def test_the_count_of_turns_is_no_part_of_the_position():
    match = after("rrry; fly; rrbb; rrry; fly; rrbb")
    assert match.state.turns == 2
    assert len({match.state, match.rules.start()}) == 1


@pytest.mark.parametrize(
    "typed", ["red red blue yellow", "Y, b, R, r", " rybr ", ["yellow", "red", "blue", "red"]]
)
def test_a_throw_can_be_typed_in_many_ways(typed):
    assert str(Match(Rules(), auto_chance=False).throw(typed)) == "red red blue yellow"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("rrb", "has 4 rods, not 3"),
        ("", "not 0"),
        ("r r b pink", "'pink' is not on a rod"),
        ("rrbx", "no blank"),
        (7, "'7' is not"),
    ],
)
def test_a_mistyped_throw_says_why_and_changes_nothing(typed, message):
    match = Match(Rules(), auto_chance=False)
    with pytest.raises(ValueError, match=message):
        match.throw(typed)
    assert match.steps == ()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"rods": 0}, "rods must be a whole number from 1 to 6, not 0"),
        ({"players": 5}, "players must be a whole number from 1 to 4"),
        ({"faces": 4.5}, "faces must be a whole number from 4 to 8"),
        ({"rods": True}, "rods must be a whole number"),
        ({"gold_to_win": "30"}, "gold_to_win must be a whole number from 5 to 100"),
        ({"charm": "no"}, "charm must be true or false"),
        ({"map": {}}, "map must be a Map"),
        ({"map": toml_map('start = { routes = { red = "a" } }\na = { coins = 0 }')}, "no gold within reach"),
    ],
)
def test_a_bad_rule_value_is_named(values, message):
    with pytest.raises(ValueError, match=message):
        Rules(**values)


def test_numpy_integers_become_plain_ones():
    assert type(Rules(rods=np.int64(3)).rods) is int
