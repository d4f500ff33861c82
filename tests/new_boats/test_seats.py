"""Drawing lots for the first turn treats all seats alike. benchmarks/new_boats_seats.py measures the wins."""

import pytest

from flightlib import CHANCE, Match
from flightlib.new_boats import Rules

from .checks import play, played_out


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_game_has_an_equally_likely_twin_with_everyone_moved_one_seat_on(players):
    """So each seat has the same chance of winning, exactly."""
    rules = Rules(players, draw_lots=True)
    for seed in range(4):
        match, twin = played_out(Match(rules, seed), "captain"), Match(rules, seed, auto_chance=False)
        for state, step in zip(match.states, match.steps, strict=False):
            if twin.actor != CHANCE:
                assert twin.actor == (state.seat + 1) % players and twin.play_bot("captain") == step
                continue
            moved = step % players + 1 if state.phase == "lot" else step
            weights = rules.chances(twin.state)
            assert weights == rules.chances(state) and weights[moved] == weights[step]
            twin.throw(moved)
        assert set(twin.winners) == {(seat + 1) % players for seat in match.winners} != set()


def test_each_round_begins_with_a_lot_whose_winner_takes_income_and_works_first():
    rules = Rules(3, draw_lots=True)
    match = played_out(Match(rules, 1))
    lots = [step for state, step in zip(match.states, match.steps, strict=False) if state.phase == "lot"]
    assert len(lots) == 5 and len(set(lots)) > 1 and rules.chances(rules.start()) == {1: 1, 2: 1, 3: 1}
    for number, lot in enumerate(lots, 1):
        for phase in "income", "workers":
            seats = dict.fromkeys(s.seat for s in match.states if (s.round, s.phase) == (number, phase))
            assert list(seats) == [(lot - 1 + later) % 3 for later in range(3)]
    assert rules.describe(rules.start(), 2) == "Round 1: seat 2 draws the first turn"
    assert play(rules, rules.start(), "2").phase == "prices"


def test_the_lots_leave_the_prices_of_a_seed_as_they_were():
    def prices(rules):
        match = played_out(Match(rules, 7))
        return [
            step for state, step in zip(match.states, match.steps, strict=False) if state.phase == "prices"
        ]

    assert prices(Rules(draw_lots=True)) == prices(Rules())
