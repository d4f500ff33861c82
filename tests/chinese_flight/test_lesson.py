"""The board, the charts, and the numbers in the lesson's prose."""

import itertools
import re

import pytest

from flightlib import Match, simulate
from flightlib import chinese_flight as game
from flightlib.chinese_flight import Rules, charts, odds
from flightlib.chinese_flight.board.art import UNIT, spot
from flightlib.chinese_flight.odds.solo import throws_to_launch
from flightlib.chinese_flight.rules.track import square

from ..helpers import NASTY, board_actions, cell_names, click, printed, prose, repeated, send, svg_text, views


def table_at(planes, /, die=None, after_six=False, **values):
    """A table whose first seat, a person, is to play from this position."""
    table = game.table(Rules(players=len(planes), **values), seed=1)
    view = views(table)[0]
    view.seated.match._states = [table.rules.position(planes, 0, die, after_six)]
    view.draw()
    return view


def test_the_drawn_ring_is_the_ring_of_the_rules():
    spots = {}
    for colour, progress in itertools.product(range(4), range(1, 51)):
        assert spots.setdefault(square(colour, progress), spot(colour, progress)) == spot(colour, progress)
    assert len(set(spots.values())) == 52
    for colour, progress in itertools.product(range(4), range(56)):
        assert 0.9 * UNIT < abs(spot(colour, progress + 1) - spot(colour, progress)) < 1.6 * UNIT


def test_a_move_is_a_click_on_the_plane_and_then_on_its_landing():
    view = table_at([[11, 40], [44]], die=3)
    assert board_actions(view.frame["board"]) == {"pick:11", "pick:40"}
    assert "Red: 2 planes at the airport. A launch needs a 6." in svg_text(view.frame["board"])
    board = click(view, "pick:11")["board"]
    assert board_actions(board) - {"pick:11", "pick:40"} == {
        "play:11 to 14",
        "play:11 to 18",
        "play:11 to 30",
    }
    assert svg_text(board).count("capture") == 2
    assert board_actions(click(view, "pick:")["board"]) == {"pick:11", "pick:40"}
    click(view, "pick:11")
    assert "captured" in svg_text(click(view, "play:11 to 30")["board"])


def test_a_whole_stack_can_be_moved_from_the_board():
    view = table_at([[3, 3], []], die=6, after_six=True, pairs_fly_together=True)
    assert {"play:launch", "play:launch all"} <= board_actions(click(view, "pick:-1")["board"])
    assert {"play:3 to 9", "play:pair 3 to 9"} <= board_actions(click(view, "pick:3")["board"])


def test_the_die_is_shown_even_when_no_move_follows():
    frame = send(table_at([[], []]), "type", text="4")
    assert "The last throw: 4" in frame["tray"] and frame["tray"].count("<circle") == 4
    assert (frame["headline"], frame["prompt"]) == ("Green’s turn", "Red could not use the 4.")


def test_risks_appear_behind_the_switch_with_what_they_assume():
    view = table_at([[3], [28]], planes=1)
    assert "17%" not in svg_text(view.frame["board"])
    send(view, "odds", on=True)
    view.working_out.wait()
    assert "17%" in svg_text(view.frame["board"])
    assert "Assumed: rivals capture" in str(view.frame["facts"])
    send(view, "type", text="5")
    view.working_out.wait()
    assert view.frame["buttons"][0]["note"] == "33.3% risk there, if hunted"


def test_names_stay_text():
    board = views(game.table(Rules(players=2), names=[NASTY, "B"]))[0].frame["board"]
    assert f"{NASTY}: 4 planes at the airport." in svg_text(board)
    assert "<b>" not in board


def test_every_position_of_a_crowded_game_is_drawn():
    match = Match(Rules(captures=False, pairs=False, launch_from=1), seed=1)
    for _ in range(60):
        match.play_bot("random")
        stacks = sum(len(set(fleet)) for fleet in match.state.planes)
        assert (
            sum("plane" in words for words in svg_text(game.board.picture(match.rules, match.state)))
            == stacks
        )


def test_the_wait_has_no_memory_exactly_and_in_the_simulation():
    waits = repeated(throws_to_launch(Rules()), 3000)
    exact, seen = charts.launch_wait(Rules(), waited=6, simulated=[waits]).data
    assert (
        exact.y
        == charts.launch_wait(Rules()).data[0].y
        == pytest.approx([5**k / 6 ** (k + 1) for k in range(18)])
    )
    tally = waits.outcomes
    assert seen.y[0] == tally[7] / sum(n for wait, n in tally.items() if wait > 6)
    assert "no plane ever waits" in charts.launch_wait(Rules(launch_from=1), waited=1).layout.meta["reading"]


def test_the_simulated_charts_plot_what_was_simulated():
    rules = Rules(players=3, planes=1)
    result = simulate(rules, 50, seed=1)
    assert charts.seats(rules, [result]).data[0].y == tuple(result.win(seat).value for seat in range(3))
    curve = charts.game_length(rules, [result]).data[1]
    lengths = list(result.tally("turns").elements())
    assert curve.y == tuple(sum(turns <= limit for turns in lengths) / 50 for limit in curve.x)


def test_the_numbers_in_the_prose():
    text, rules = prose("03_chinese_flight.ipynb"), Rules()
    assert odds.expected_throws(Rules(finish="exact"), 53) == pytest.approx(6)
    assert odds.expected_throws(rules) - odds.expected_throws(rules, 0) == pytest.approx(6)
    assert odds.expected_throws(rules, 54) == pytest.approx(7 / 6)
    assert odds.landings(Rules(jumps=False, shortcut=False))[30] == pytest.approx(1 / 3.5, abs=1e-4)
    assert f"That is {odds.launch_wait(rules)[3]:.1%}, the height" in text
    assert f"has {len(odds.transition_matrix(rules))} states" in text
    assert odds.launch_chance(Rules(loading=15)) == pytest.approx(1 / 3)
    two = odds.position_after(rules, 2)
    assert (two[-1], two[0]) == pytest.approx((25 / 36, 5 / 36))
    assert odds.launch_wait(rules)[2] / (1 - odds.launch_chance(rules)) == pytest.approx(5 / 30)


def test_the_lessons_own_chain_agrees_with_the_game():
    where = cell_names("03_chinese_flight.ipynb", "def where")["where"]
    for board, rules in [("real", Rules()), ("plain", Rules(jumps=False, shortcut=False))]:
        for throws in 1, 6, 12, 30:
            figure, exact = where(throws, board), odds.position_after(rules, throws)
            assert list(figure.data[0].y) == pytest.approx([exact.get(square, 0) for square in range(56)])
            waiting, home = float(exact[-1]), float(exact[56])
            assert f"{waiting:.1%} at the airport, {home:.1%} home" in figure.layout.title.text
    text = printed("03_chinese_flight.ipynb")
    assert f"{25 / 36:.1%} of planes are at the airport" in text and "next throw is 1/6" in text
    assert f"takes {odds.expected_throws(Rules()):.1f} from the airport" in text


def chased(lead, green):
    rules = Rules(players=2, planes=1)
    red = green - 26 + lead
    return odds.capture_risk(rules, rules.position([[red], [green]], pilot=1), 0)[red]


def test_what_the_lesson_says_of_being_chased():
    text = prose("03_chinese_flight.ipynb")
    for lead in 1, 5, 6, 7:
        assert re.search(rf"\| {lead} \|[^|]+\|[^|]+ or {chased(lead, 28):.1%} \|", text)
    assert f"at a lead of 19, your risk is only {chased(19, 28):.1%}" in text
    for green in range(27, 37):
        jumps_five = green in (29, 33)
        assert chased(5, green) == pytest.approx(chased(1, green) * (2 if jumps_five else 1))


def test_a_six_is_never_due_exactly_or_in_the_simulation():
    waits = repeated(throws_to_launch(Rules()), 3000)
    exact, seen = charts.next_throw(Rules(), [waits]).data
    assert exact.y == pytest.approx([1 / 6] * 13)
    tally = waits.outcomes
    assert seen.y[10] == tally[11] / sum(n for wait, n in tally.items() if wait > 10)
    assert charts.next_throw(Rules(loading=15)).data[0].y == pytest.approx([1 / 3] * 13)
    assert "no plane ever waits" in charts.next_throw(Rules(launch_from=1)).layout.meta["reading"]
