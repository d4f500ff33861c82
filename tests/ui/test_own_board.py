from xml.etree import ElementTree

import pytest

from flightlib import Match, ui
from flightlib.ui.table.look import Scene

from ..helpers import NASTY, board_actions, click, svg_text, views
from ..published import ChutesAndLadders
from ..toys import Bluff, Piglet


class DrawnPiglet(Piglet):
    def draw_board(self, view, board):
        scores, _, pot, _ = view
        board.track(range(9))
        board.grid(1, 2)
        board.mark((0, 0), NASTY, NASTY)
        board.mark((0, 1), pot)
        board.click((0, 0), "flip")
        board.click((0, 1), "hold")
        board.token(0, scores[0])
        board.dice(NASTY)


def empty():
    return ui.Board(Scene(ChutesAndLadders(), 0, ["Ann"]))


def test_only_what_is_legal_can_be_clicked_and_a_click_plays_it():
    table = ui.Table(DrawnPiglet(), seed=1)
    view = views(table)[0]
    assert board_actions(view.frame["board"]) == {"play:flip", "play:hold"}
    assert svg_text(view.frame["board"]).count(NASTY) == 2
    assert board_actions(click(view, "play:flip")["board"]) == {"throw"}
    click(view, "throw")
    assert len(table.match.steps) == 2 and "Player 1 is on 0." in table.match._repr_html_()


def test_a_board_is_drawn_from_the_view_and_not_the_state():
    class Drawn(Bluff):
        def draw_board(self, view, board):
            board.dice(*view.hands)

    table = ui.Table(Drawn(), seed=1)
    assert svg_text(views(table)[0].frame["board"]) == [Match(Drawn(), 1).state.hands[0], "?"]


def test_a_track_winds_so_that_each_square_touches_the_next():
    board = empty()
    board.track(range(1, 101))
    texts = ElementTree.fromstring(board._picture()).iterfind(".//{*}text")
    places = {int(text.text): complex(float(text.get("x")), float(text.get("y"))) for text in texts}
    gaps = [abs(places[square + 1] - places[square]) for square in range(1, 100)]
    assert gaps == pytest.approx([gaps[0]] * 99, abs=0.02)
    assert places[1].real == places[100].real < places[10].real and places[1].imag > places[100].imag


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda board: board.token(0, 5), "no square 5. Lay it with track"),
        (lambda board: board.mark([0, 0]), "no square"),
        (lambda board: board.track([]), "at least one place"),
        (lambda board: board.track([1, 1]), "the square 1 twice"),
        (lambda board: board.track(range(10**12)), "at most 900 squares"),
        (lambda board: board.grid(0, 3), "rows must be a whole number from 1 to 30"),
        (lambda board: (board.track([1]), board.token(1, 1)), "seat must be a whole number from 0 to 0"),
        (lambda board: board.dice(*range(7)), "up to 6 dice"),
    ],
)
def test_a_slip_in_drawing_is_explained(draw, message):
    with pytest.raises(ValueError, match=message):
        draw(empty())
