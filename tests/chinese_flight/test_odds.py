from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache

import icepool
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import geom

from flightlib import CHANCE, Match, simulate, tournament
from flightlib.chinese_flight import Rules, odds
from flightlib.chinese_flight.odds.risk import hunt
from flightlib.chinese_flight.odds.solo import Solo, Wait

from ..helpers import assert_agrees
from ..strategies import rule_values

any_rules = rule_values(Rules)
SETTINGS = [
    Rules(),
    Rules(finish="bounce", launch_from=4),
    Rules(finish="exact", jumps=False, captures=False),
]


def stops(rules, p, die):
    """The oracle: one throw for a lone plane, written from the game's description."""
    if p == -1:
        return [0] if die >= rules.launch_from else []
    if p + die > 56:
        return {"any": [56], "bounce": [112 - p - die], "exact": []}[rules.finish]
    path = [p + die]
    if rules.jumps and path[0] in range(2, 50, 4) and not (path[0] == 18 and rules.shortcut):
        path.append(path[0] + 4)
    return path + [30] * (path[-1] == 18 and rules.shortcut)


def flow(rules, start=-1, throws=260):
    """The oracle: the chance of each (progress, turn number) before each throw, pushed forward one by one."""
    now = {(start, 1): 1.0}
    for _ in range(throws):
        yield now
        ahead = Counter()
        for (p, turn), chance in now.items():
            for die in range(1, 7) if p != 56 and chance > 1e-17 else ():
                path = stops(rules, p, die)
                again = bool(path) and (die == 6 or p == -1 or path[-1] == 56)
                ahead[(path or [p])[-1], turn + (not again)] += chance / 6
        now = ahead


def test_the_check_values():
    default, bounce = Rules(), Rules(finish="bounce")
    for value, expected in [
        (odds.expected_throws(default), 18.387553),
        (odds.expected_throws(default, 0), 12.387553),
        (odds.expected_throws(bounce, 0), 16.574492),
        (odds.expected_turns(default), 15.625138),
        (odds.expected_turns(bounce), 18.885921),
        (odds.duel(default), 0.524388),
        (odds.duel(bounce), 0.519453),
        (odds.expected_throws(Rules(jumps=False, shortcut=False), 0), 16.476190),
    ]:
        assert value == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize("launch_from", range(1, 7))
def test_the_wait_for_a_launch_is_scipys_geometric(launch_from):
    rules, theirs = Rules(launch_from=launch_from), geom((7 - launch_from) / 6)
    wait = odds.launch_wait(rules)
    assert [float(wait[k]) for k in range(40)] == pytest.approx(theirs.pmf(range(40)), abs=1e-14)
    assert wait.mean == pytest.approx(6 / (7 - launch_from))
    assert float(odds.launch_chance(rules, 5)) == pytest.approx(sum(theirs.pmf(range(6))))


@settings(max_examples=8)
@given(any_rules, st.integers(-1, 55))
def test_a_lone_trip_agrees_with_the_oracle(rules, start):
    turns, throws = Counter(), 0
    for n, now in enumerate(flow(rules, start)):
        for (p, turn), chance in now.items():
            turns[turn] += chance * (p == 56)
            throws += n * chance * (p == 56)
    ours = odds.turns_to_home(rules, start)
    assert [float(ours[n]) for n in range(80)] == pytest.approx([turns[n] for n in range(80)], abs=1e-11)
    assert odds.expected_turns(rules, start) == pytest.approx(sum(n * chance for n, chance in turns.items()))
    assert odds.expected_throws(rules, start) == pytest.approx(throws)


@settings(max_examples=8)
@given(any_rules)
def test_landings_agree_with_the_oracle(rules):
    throws_from, every, last = Counter(), Counter(), Counter()
    for now in flow(rules):
        for (p, _), chance in now.items():
            throws_from[p] += chance * (p != 56)
    for p, visits in throws_from.items():
        for die in range(1, 7) if visits else ():
            every.update(dict.fromkeys(stops(rules, p, die), visits / 6))
            last.update(dict.fromkeys(stops(rules, p, die)[-1:], visits / 6))
    assert odds.landings(rules) == pytest.approx({p: every[p] for p in range(57)}, abs=1e-9)
    assert odds.landings(rules, stopovers=False) == pytest.approx({p: last[p] for p in range(57)}, abs=1e-9)


@given(any_rules, st.integers(0, 25))
def test_the_position_after_n_throws_agrees_with_icepool(rules, throws):
    def throw(p, die):
        return p if p == 56 else (stops(rules, p, die) or [p])[-1]

    theirs = icepool.Die([-1]).map(throw, icepool.d6, repeat=throws)
    expected = {p: float(theirs.probability(p)) for p in theirs if theirs.quantity(p)}
    assert dict(odds.position_after(rules, throws)) == pytest.approx(expected)
    assert odds.transition_matrix(rules).sum(axis=1) == pytest.approx(np.ones(58))


def test_a_plane_at_home_has_nothing_left_to_do():
    assert (odds.expected_throws(Rules(), 56), dict(odds.turns_to_home(Rules(), 56))) == (0, {0: 1})


@pytest.mark.parametrize("rules", SETTINGS, ids=range(3))
def test_simulation_agrees_with_the_exact_odds(rules):
    trips = simulate(Solo(rules), 1000, seed=1)
    assert_agrees(trips.throws, odds.expected_throws(rules))
    assert_agrees(trips.mean("turns"), odds.expected_turns(rules))
    assert_agrees(simulate(Wait(rules), 1000, seed=1).mean("throws"), odds.launch_wait(rules).mean)
    assert_agrees(
        simulate(replace(rules, players=2, planes=1), 1000, seed=1, bots="farthest").win(0), odds.duel(rules)
    )


@pytest.mark.parametrize("rules", SETTINGS[1:], ids=range(2))
def test_the_duel_agrees_with_value_iteration_on_the_oracle(rules):
    wins = np.full((58, 58), 0.5)
    rival = np.arange(-1, 57)
    for _ in range(400):
        wins[57, :], wins[:, 57], new = 1, 0, np.zeros((58, 58))
        for p in range(-1, 56):
            for die in range(1, 7):
                path = stops(rules, p, die)
                hit = (
                    np.isin(rival, [(s + 26) % 52 for s in path if 1 <= s <= 50])
                    & (rival >= 1)
                    & (rival <= 50)
                )
                left, end = np.where(hit & rules.captures, 0, rival + 1), (path or [p])[-1] + 1
                new[p + 1] += wins[end, left] if path and (die == 6 or p == -1) else 1 - wins[left, end]
        if np.abs(new / 6 - wins)[:57, :57].max() < 1e-10:
            break
        wins = new / 6
    assert odds.duel(rules) == pytest.approx(wins[0, 0], abs=1e-8)


@pytest.mark.parametrize(
    ("red", "green", "risk"),
    [
        ([3], [28], Fraction(1, 6)),
        ([8], [28], Fraction(2, 6)),  # a 6, or a 2 and a jump
        ([9], [28], Fraction(1, 36)),  # a 6 with no jump, then a 1
        ([29], [], Fraction(1, 36)),  # a launch, then a 3
        ([2], [29], 0),
        ([3, 3], [28], 0),
    ],
)
def test_capture_risks_worked_by_hand(red, green, risk):
    rules = Rules(players=2, planes=len(red))
    ours = odds.capture_risk(rules, rules.position([red, green], 1), 0)[red[0]]
    assert ours == pytest.approx(float(risk), abs=1e-11)


def naive_risk(rules, state, owner, progress):
    """Every run of throws through the real rules, with nothing merged or forgotten. Also what it left out."""

    @cache
    def risk(state, extras):
        if progress not in state.planes[owner]:
            return np.array([1.0, 0.0])
        if state.pilot == owner or rules.actor(state) is None:
            return np.zeros(2)
        if extras > 4:
            return np.array([0.0, 1.0])
        if rules.actor(state) == CHANCE:
            return sum(risk(rules.apply(state, die), extras) for die in range(1, 7)) / 6
        after = rules.apply(state, hunt(rules, state, owner))
        return risk(after, extras + (after.pilot == state.pilot))

    return risk(state, 0)


@settings(max_examples=12)
@given(
    rule_values(Rules, captures=st.just(True), launch_from=st.integers(5, 6)),
    st.integers(0, 999),
    st.integers(20, 90),
)
def test_capture_risk_agrees_with_a_plain_walk_of_the_rules(rules, seed, moves):
    match = Match(rules, seed)
    for _ in range(moves):
        match.over or match.play_bot("random")
    state = match.states[-2]
    owner = (state.pilot - 1) % rules.players
    for progress, ours in odds.capture_risk(rules, state, owner).items():
        found, unexplored = naive_risk(rules, state, owner, progress)
        assert unexplored < 0.03
        assert found - 1e-10 <= ours <= found + unexplored + 1e-10


def test_capture_risk_counts_only_the_rivals_who_move_first_and_how_they_hinder_each_other():
    rules = Rules(planes=1, jumps=False, shortcut=False)
    # Blue is 1 behind Red, and Green is 1 behind Blue.
    planes = [[5], [55], [29], [17]]
    assert odds.capture_risk(rules, rules.position(planes, 3), 0)[5] == pytest.approx(1 / 6)
    # Green hits Red with a 2. With a 1 it hits Blue, who then needs a launch and 18 more: four sixes.
    # Otherwise Blue needs a 1, unless Green ends the game first with four sixes and a 3 or more.
    expected = 1 / 6 + 1 / 6 * (1 / 6) ** 4 + (4 / 6 - (1 / 6) ** 4 * 4 / 6) * 1 / 6
    assert odds.capture_risk(rules, rules.position(planes, 2), 0)[5] == pytest.approx(expected)
    # If Yellow moves before them, it wins with any throw.
    assert odds.capture_risk(rules, rules.position(planes, 0), 0) == {5: 0}
    assert odds.capture_risk(replace(rules, captures=False), rules.position(planes, 2), 0) == {5: 0}


def test_the_careful_bot_beats_random_clearly():
    standings = tournament(Rules(players=2), ["careful", "random"], games=100, seed=1)
    assert standings.win("careful").low > 0.75


def test_the_careful_bot_gives_up_a_jump_that_would_land_in_danger():
    rules = Rules(players=2, planes=4)
    match = Match(rules, auto_chance=False)
    for green, choice in (([], "41 to 46"), ([17, 18, 19], "41 to 42")):
        match._states = [rules.position([[41, 56, 56, 56], green], die=1)]
        assert str(match.play_bot("careful")) == choice
