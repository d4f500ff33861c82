"""The table, what it keeps secret, and the numbers in the lesson's prose."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flightlib import Match
from flightlib import air_challenge as game
from flightlib.air_challenge import Rules, bots
from flightlib.air_challenge.rules.cards import GROUPS

from ..helpers import NASTY, board_actions, click, prose, refused, send, svg_text, views
from .checks import air_rules, air_twins, position


def table_at(*hands, seats=None, **airport):
    table = game.table(Rules(players=len(hands)), seats=seats, seed=1)
    view = views(table)[0]
    view.seated.match._states, view.seated.match._steps = [position(table.rules, *hands, **airport)], []
    view.draw()
    return view


def with_odds(view):
    """The frame with its slow odds, and without the token that differs from one drawing to the next."""
    controller = view.controller
    controller.show_odds = True
    scene = controller.scene()
    controller.show_odds = False  # so that no coach starts work
    frame = controller.frame(replace(scene, worked_out=controller.look.work_out(scene)))
    return frame | {"token": 0}


def targets(view):
    return {action for action in board_actions(view.frame["board"]) if action.startswith("play")} - {
        "play:end"
    }


def test_cards_are_picked_first_and_the_target_shows_the_arrows_wasted():
    view = table_at("22EL", "", south="a3")
    assert not targets(view)
    assert "Emergency only answers a Diversion of your own aircraft." in svg_text(view.frame["board"])
    assert click(view, "pick:0")["prompt"] == "2 arrows picked. A move needs more."
    assert [button["label"] for button in view.frame["buttons"]] == ["Add 2 arrows", "Put back"]
    assert "move, wasting 1" in svg_text(click(view, "pick:0 1")["board"])
    assert targets(view) == {"play:move South 1 with 2+2"}
    click(view, "pick:3")
    assert targets(view) == {"play:permit North 1", "play:permit North 2"}


@given(st.integers(0, 999), st.integers(0, 60))
def test_every_legal_action_can_be_reached_by_the_buttons_and_by_the_board(seed, moves):
    table = game.table(Rules(hand_limit=7), seats=["person"] * 2, seed=seed)
    view = views(table)[0]
    for _ in range(moves):
        view.seated.match.over or view.seated.step()
    if view.seated.match.over:
        view.seated.undo()
    click(view, "uncover")
    for offers in (
        (lambda frame: {b["id"] for b in frame["buttons"]}),
        (lambda frame: board_actions(frame["board"])),
    ):
        seen, waiting = {"pick:"}, ["pick:"]
        while waiting:
            new = offers(click(view, waiting.pop())) - seen - {""}
            seen |= new
            # Picking later copies of the same cards leads to the same actions, so the first ones suffice.
            hand = view.seated.match.state.hands[view.seated.turn]
            waiting += [p for p in new if p.startswith("pick") and first_copies(hand, p)]
        assert {a for a in seen if a.startswith("play")} == {f"play:{a}" for a in table.match.actions}


def first_copies(hand, pick):
    places = [int(place) for place in pick[5:].split()]
    return all(place == 0 or hand[place - 1] != hand[place] or place - 1 in places for place in places)


@given(air_rules, st.integers(0, 999), st.integers(0, 80), st.data())
def test_swapping_cards_that_a_seat_cannot_see_changes_nothing_that_it_is_shown(rules, seed, moves, data):
    seat = data.draw(st.integers(0, rules.players - 1))
    view = views(
        game.table(
            rules, seats=["person" if n == seat else "planner" for n in range(rules.players)], seed=seed
        )
    )[0]
    match = view.seated.match
    for _ in range(moves):
        match.over or view.seated.step()
    real = with_odds(view)
    # The past is swapped too: every earlier state, and every card that another seat was given.
    for index, (state, step) in enumerate(zip(match.states, match.steps, strict=False)):
        if step in rules.deck and rules.thrower(state) != seat:
            match._steps[index] = "emergency" if step != "emergency" else "1 arrow"
    truth = match.state
    match._states = [next(air_twins(rules, state, seat)) for state in match.states]
    assert with_odds(view) == real
    if match.actor == seat:
        choices = [
            bots.planner(rules, rules.view(s, seat), rules.actions(s), Random(1))
            for s in (truth, match.state)
        ]
        assert choices[0] == choices[1]


def test_being_asked_looks_the_same_with_and_without_emergency():
    for seats in ["person", "planner"], ["person", "person"]:
        frames = []
        for hand in "E1", "11":
            view = table_at("D", hand, seats=seats, north="b2")
            click(view, "uncover")
            click(view, "play:divert North 1")
            frames.append(with_odds(view))
        assert frames[0] == frames[1]
    assert [b["label"] for b in click(view, "uncover")["buttons"] if b["id"]] == ["Let it be diverted"]


def test_the_live_odds_name_what_is_needed_and_what_they_assume():
    view = table_at("1", "22", north="a3")
    *facts, assumed = with_odds(view)["facts"]
    assert [(label, figure.split()[0]) for label, figure in facts] == [
        ("Player 2 holds Emergency", f"{1 - 65 / 71 * 64 / 70:.0%}"),
        ("Next draw has a permit", f"{1 - 53 / 71 * 52 / 70:.0%}"),
        ("Next draw has a card of 2 or 3 arrows", f"{1 - 45 / 71 * 44 / 70:.0%}"),
    ]
    assert "95% intervals. Assumed: rivals play" in assumed[0]


def test_the_table_shows_the_estimate_and_never_the_simple_model():
    view = views(game.table(seats=["person", "planner"], seed=1))[0]
    match = view.seated.match
    while len(match.steps) < 60 or match.actor != 0:
        view.seated.step()
    estimate = game.odds.emergency_estimate(match, 0, 1)
    simple = float(game.odds.holds_emergency(match.rules, match.rules.view(match.state, 0), 1))
    send(view, "odds", on=True)
    view.coaching.stop()
    view.working_out.wait()
    assert view.frame["facts"][0][1].startswith(f"{estimate:.0%} (") and estimate > simple + 0.05
    assert view.controller.look.facts(replace(view.controller.scene(), memory=None)) == []


def test_an_impossible_deck_is_refused_and_the_sliders_stay_usable():
    table = game.table(seed=1)
    sliders = views(table.sliders)[0]
    send(sliders, "set", values={"take_off_permits": 0})
    assert "no permit" in refused(sliders, "set", values={"landing_permits": 0})
    assert send(sliders, "set", values={"players": 4})["changes"] == "players 4, take-off permits 0"
    assert (table.rules.diversions, send(sliders, "reset")["changes"], table.rules) == (4, "", Rules())


def test_names_stay_text():
    board = views(game.table(names=["A", NASTY]))[0].frame["board"]
    assert NASTY in svg_text(board) and "<b>" not in board
    assert "Every hand is covered." in svg_text(game.board.picture(Rules(), Match(Rules(), 1).state))


@pytest.mark.parametrize("notebook", ["04_air_challenge.ipynb", "02_counting_hands.ipynb"])
def test_the_lessons_list_the_deck_that_is_played(notebook):
    deck = Rules().deck
    groups = [GROUPS[name] for name in ("any permit", "any arrows", "diversion", "emergency")]
    listed = re.findall(r"\. \| (\d+) \|", prose(notebook))
    assert [int(number) for number in listed] == [sum(deck[card] for card in group) for group in groups]
    assert list(deck.values()) == [14, 14, 12, 8, 6, 9, 9]
