import json

import pytest

from flightlib import Match, plucky_pilots
from flightlib.core.match import to_bytes
from flightlib.plucky_pilots import Rules
from flightlib.ui import Table

from ..helpers import click, refused, send, views
from ..toys import Bluff, Piglet


def sit(rules=None, **arguments):
    table = (Table if isinstance(rules, Piglet | Bluff) else plucky_pilots.table)(rules, seed=1, **arguments)
    return table, views(table)[0]


def play(view, steps):
    """Press the first button, or let the page's timer move a bot."""
    for _ in range(steps):
        frame = view.frame
        if not frame["ended"]:
            send(view, "tick", token=frame["token"]) if frame["ticking"] else click(
                view, frame["buttons"][0]["id"]
            )


def download(view):
    sent = []
    view.send = lambda message, buffers: sent.append(buffers[0])
    send(view, "save", view="a")
    return sent[0]


def test_a_game_with_no_board_is_played_on_a_plain_table():
    table, view = sit(Piglet(goal=1))
    assert [button["label"] for button in view.frame["buttons"]] == ["flip", "hold"]
    assert "<b>((0, 0), 0, 0, False)</b>" in view.frame["board"]
    play(view, 200)
    assert view.frame["headline"] == f"Player {table.match.winners[0] + 1} wins!"


def test_a_second_click_on_the_same_picture_plays_nothing():
    table, view = sit(Piglet(), seats=["person"] * 2)
    token = view.frame["token"]
    for _ in range(2):
        send(view, "act", action="play:hold", token=token)
    assert table.match.steps == ("hold",)


def test_the_timer_moves_bots_but_never_a_person_unless_auto_play_is_on():
    table, view = sit(Rules(gold_to_win=5))
    send(view, "tick", token=view.frame["token"])
    assert table.match.steps == ()
    send(view, "auto", on=True)
    while view.frame["ticking"]:
        send(view, "tick", token=view.frame["token"])
    assert table.match.over and not view.frame["auto"]


def test_bots_alone_wait_for_step_and_undo_takes_one_step_back():
    table, view = sit(seats=["random", "best chance"])
    assert not view.frame["ticking"]
    for do in ["step"] * 3 + ["undo"]:
        send(view, do)
    assert len(table.match.steps) == 2


def test_undo_goes_back_past_the_bot_to_the_persons_last_decision():
    table, view = sit()
    send(view, "type", text="rrry")
    click(view, "play:stop")
    play(view, 4)
    steps = table.match.steps
    send(view, "undo")
    assert table.match.actions == ("stop", "fly")
    play(view, 5)
    assert table.match.steps == steps
    send(view, "undo")
    send(view, "undo")
    assert table.match.steps == ()


def test_scrubbing_shows_the_past_and_branching_keeps_the_original():
    table, view = sit()
    opening = view.frame["prompt"]
    play(view, 12)
    steps = table.match.steps
    frame = send(view, "scrub", position=0)
    assert (frame["prompt"], frame["log"], frame["ticking"], table.match.steps) == (opening, [], False, steps)
    assert send(view, "step")["position"] == 1
    assert send(view, "scrub", position=12)["headline"].endswith("turn")
    send(view, "scrub", position=5)
    assert click(view, "present")["position"] == 12
    send(view, "scrub", position=5)
    click(view, "branch")
    assert table.match.steps == steps[:5]
    send(view, "back")
    assert table.match.steps == steps


def test_changing_a_rule_sets_the_game_aside_says_so_and_can_be_taken_back():
    table, view = sit()
    sliders = views(table.sliders)[0]
    send(sliders, "set", values={"faces": 5})
    assert view.frame["notice"] == ""
    play(view, 6)
    steps = table.match.steps
    for rods in (5, 6):
        send(sliders, "set", values={"rods": rods})
        assert (table.rules.rods, table.match.steps) == (rods, ())
        assert "Your earlier game (faces 5) is kept" in view.frame["notice"]
    assert send(view, "dismiss")["notice"] == ""
    send(sliders, "set", values={"rods": 4})
    assert (table.match.steps, view.frame["aside"]) == (steps, 0)


def test_every_game_set_aside_can_be_reached_again_with_its_rules():
    table, view = sit()
    games = []
    for rods in (2, 3, 5):
        table.sliders.rules = Rules(rods=rods)
        play(view, 3)
        games.append((rods, table.match.steps))
    send(view, "new")
    found = [send(view, "back") and (table.sliders.rules.rods, table.match.steps) for _ in range(4)]
    assert found == [*games[::-1], games[-1]]


def test_seats_and_names_are_saved_and_outlast_the_players_slider():
    table, view = sit()
    send(view, "name", seat=1, name=" Zoë ")
    send(view, "player", seat=1, player="stop at 3")
    for players in (1, 2):
        table.sliders.rules = Rules(players=players, rods=3)
    play(view, 9)
    other, other_view = sit()
    frame = send(other_view, "load", download(view), name="game.json")
    assert [(seat["name"], seat["player"]) for seat in frame["seats"]] == [
        ("Pilot 1", "person"),
        ("Zoë", "stop at 3"),
    ]
    assert (other.match.steps, other.sliders.rules.rods) == (table.match.steps, 3)


def test_a_match_from_code_can_be_put_on_the_table():
    table, view = sit()
    match = Match(Rules(rods=5), seed=8)
    table.match = match
    play(view, 1)
    assert table.match.steps[:-1] == match.steps
    with pytest.raises(ValueError, match="needs a Match of plucky_pilots"):
        table.match = Match(Piglet())


def test_bad_input_shows_its_cause_and_leaves_the_game_untouched():
    table, view = sit()
    send(view, "type", text="rrry")
    click(view, "play:fly")
    before = table.match.steps
    assert "'pink' is not on a rod" in refused(view, "type", text="pink")
    assert "cut short" in refused(view, "load", download(view)[:200], name="x.json")
    assert "is empty" in refused(view, "load", name="x.json")
    assert "a game of 'Piglet'" in refused(view, "load", to_bytes(Match(Piglet())), name="x.json")
    assert "1 to 24 printable" in refused(view, "name", seat=0, name="x" * 25)
    assert table.match.steps == before
    assert send(view, "step")["length"] == 3


def test_an_error_in_a_bot_shows_in_the_widget_and_stops_the_timer():
    def faulty(rules, view, actions, rng):
        return 1 / 0

    table, view = sit(Piglet(), seats=["person", faulty])
    click(view, "play:hold")
    token = view.frame["token"]
    assert refused(view, "tick", token=token).startswith("ZeroDivisionError: division by zero (in faulty")
    assert view.frame["token"] == token
    send(view, "player", seat=1, player="random")
    play(view, 1)
    assert len(table.match.steps) == 2


def test_one_person_sees_their_own_hand_alone_and_dealing_needs_no_click():
    table, view = sit(Bluff())
    mine, theirs = table.match.state.hands
    assert mine != theirs
    for _ in range(3):
        assert mine in view.frame["board"] and theirs not in json.dumps(view.frame)
        play(view, 1)


def test_with_several_people_a_hand_stays_covered_until_its_owner_asks():
    table, view = sit(Bluff(), seats=["person"] * 2)
    hands = table.match.state.hands
    for seat in (0, 1):
        assert not any(card in json.dumps(view.frame) for card in hands)
        shown = json.dumps(click(view, "uncover"))
        assert hands[seat] in shown and hands[1 - seat] not in shown
        click(view, "play:bet")
    assert not any(card in json.dumps(send(view, "undo")) for card in hands)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seats": ["person"]}, "one entry for each of 2 seats"),
        ({"seats": ["person", "clever"]}, "no bot called"),
        ({"names": "AB"}, "names must be a list"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        plucky_pilots.table(**arguments)


def test_no_change_of_seats_or_games_opens_a_hand_unasked():
    def open_hands():
        return [card for card in table.match.state.hands if card in view.frame["board"]]

    table = Table(Bluff())
    view, first_seed = views(table)[0], table.match.seed
    send(view, "player", seat=1, player="person")
    assert table.match.seed != first_seed and not open_hands()
    for action in "uncover", "play:bet", "uncover":
        click(view, action)
    assert open_hands()
    send(view, "new")
    assert send(view, "back")["length"] == 3 and not open_hands()
    send(view, "player", seat=1, player="random")
    assert not open_hands()
