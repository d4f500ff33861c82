"""The table, what it keeps secret, the simulated charts, and the numbers in the lesson's prose."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from flightlib import Match
from flightlib import aeronautika as game
from flightlib.aeronautika import Rules, odds
from flightlib.aeronautika.rules.cards import FLY_BLIND, GULLS
from flightlib.aeronautika.rules.sky import Phase
from flightlib.ui import Sliders

from ..helpers import NASTY, board_actions, click, prose, send, svg_text, views
from .checks import aero_rules, aero_twins


def table_at(match, seats=None):
    table = game.table(match.rules, seats=seats)
    table.match = match
    return views(table)[0]


def test_picking_a_card_shows_where_it_leads_and_an_unplayable_one_says_why():
    view = table_at(Match(Rules(players=1), 1, position="three litres left"))
    hand = view.seated.match.state.hands[0]
    assert "Full speed G costs 5 litres, and you have 3." in svg_text(view.frame["board"])
    assert (
        "you can land only in London or on a field" in click(view, f"pick:{hand.index('Down GL')}")["prompt"]
    )
    lit = board_actions(click(view, f"pick:{hand.index('Constant GL')}")["board"])
    assert {a for a in lit if a.startswith("play")} == {
        f"play:fly Constant GL {way}" for way in ("straight", "left first", "left after")
    }


def test_a_person_is_asked_for_a_gull_only_once_armed_and_passes_are_not_logged():
    match = Match(Rules(players=2), 0)
    while not (match.actor == 0 and match.state.sky.phase is Phase.GULL and len(match.actions) > 1):
        match.play_bot()
    view = table_at(match)
    assert view.frame["headline"] == "Pilot 2’s turn" and "Play no gull" not in str(view.frame["log"])
    view.seated.arm()
    while view.seated.match.state.sky.phase is not Phase.GULL:
        view.seated.match.undo()
    view.draw()
    assert view.frame["prompt"].endswith("Play a gull?") and view.frame["buttons"][0]["label"].startswith(
        tuple(GULLS)
    )


@given(aero_rules, st.integers(0, 999), st.integers(0, 60))
def test_swapping_cards_that_a_seat_cannot_see_changes_nothing_that_it_is_shown(rules, seed, moves):
    view = views(game.table(rules, seed=seed))[0]
    match = view.seated.match
    for _ in range(moves):
        match.over or view.seated.step()
    real = send(view, "odds", on=True) | {"token": 0}
    for index, state in enumerate(match.states[:-1]):
        if state.sky.drawing:
            match._steps[index] = "Leak" if match.steps[index] != "Leak" else "Reserve"
    match._states = [next(iter(aero_twins(rules, state, 0)), state) for state in match.states]
    assert send(view, "odds", on=True) | {"token": 0} == real
    view.coaching.stop()
    view.working_out.stop()


def test_the_pilot_can_take_over_a_blind_flight():
    for seed in range(99):
        match = Match(Rules(gulls=3, okays=0), seed)
        while not match.over and FLY_BLIND not in match.actions:
            match.play_bot()
        if (
            not match.over
            and (match.play(FLY_BLIND) or match.state.sky.phase is Phase.BLIND_FLY)
            and match.actions[1:]
        ):
            break
    assert match.state.sky.phase is Phase.BLIND_FLY and match.play_bot().kind == "fly"


def test_a_race_in_which_everyone_is_out_says_so_and_names_stay_text():
    view = views(game.table(Rules(players=2), seats=["random"] * 2, names=["A", NASTY], seed=1))[0]
    while not view.seated.match.over:
        view.seated.step()
    view.draw()
    assert (view.frame["headline"], view.frame["prompt"]) == (
        "A draw",
        "Every pilot is out of the race, so nobody wins.",
    )
    assert "<b>" not in view.frame["board"] and any(NASTY in text for text in svg_text(view.frame["board"]))


def test_the_simulated_waits_agree_with_the_exact_curves():
    for panel in game.panels.take_off, game.panels.card_within:
        exact, simulated = panel(Sliders(Rules(hand=4))).figure.data
        reach = np.maximum(simulated.error_y.array, simulated.error_y.arrayminus)
        assert (np.abs(np.subtract(exact.y, simulated.y)) <= 1.7 * reach).all()


def test_the_shaded_tail_is_the_chance_of_running_dry_and_no_bar_is_cut_off():
    for cards in 1, 5, 20:
        chart = game.charts.fuel_used(Rules(), cards, tank=cards)
        bars, tail, _ = chart.data
        assert abs(sum(tail.y) - (1 - odds.fuel_used(Rules(), cards).cdf(cards))) < 1e-9
        assert max(bars.y) <= chart.layout.yaxis.range[1]


def test_the_numbers_in_the_prose():
    text, rules = prose("06_aeronautika.ipynb"), Rules()
    prices = np.bincount([litres for card, litres in rules.prices for _ in range(rules.deck[card])])
    assert list(prices) == [23, 18, 4, 10, 7] and f"{prices.sum()} movement cards" in text
    assert f"The shortest flight takes {odds.shortest_flight(rules)} cards" in text
    assert f"two delays bring that to {rules.fuel + rules.max_delays}." in text
    assert (rules.up_cards + rules.power_climb_cards, sum(rules.deck.values())) == (13, 78)
