"""The board at the end of a game, and upright on a phone."""

import itertools

import pytest

from flightlib import plucky_pilots as game
from flightlib.plucky_pilots import Rules
from flightlib.plucky_pilots.board.layout import upright

from ..helpers import board_actions, send, svg_text, views
from ..svg_sizes import assert_fits_a_phone
from .maps import chain, toml_map
from .test_lesson import table_after

LONG = "An island with a name of forty letters.."
CROWDED = toml_map(
    f'start.routes = {{ red = "a", blue = "{LONG}", green = "{"島" * 40}", yellow = "d" }}\n'
    f'a = {{ coins = 1, routes = {{ red = "d", blue = "e" }} }}\n'
    f'"{LONG}" = {{ coins = 1, routes.red = "a" }}\n'
    f'"{"島" * 40}".coins = 1\nd = {{ coins = 1, routes.red = "e" }}\ne = {{ coins = 99, volcano = true }}'
)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(gold_to_win=10),
        Rules(players=4, rods=6, gold_to_win=100, map=CROWDED),
        Rules(players=1, rods=3, faces=5, gold_to_win=5, charm=False, map=toml_map(chain(60))),
    ],
    ids=["standard", "crowded", "long"],
)
def test_on_a_phone_the_text_is_large_and_every_target_is_a_button_too(rules):
    view = views(game.table(rules, seats=["person"] * rules.players, seed=3))[0]
    send(view, "narrow", on=True)
    for step in range(30):
        frame = send(view, "odds", on=step % 3 > 0)
        assert_fits_a_phone(frame["board"])
        if frame["ended"]:
            break
        assert board_actions(frame["board"]) <= {button["id"] for button in frame["buttons"]}
        send(view, "step")


@pytest.mark.parametrize("islands", [Rules().map, CROWDED], ids=["standard", "crowded"])
def test_upright_islands_are_apart_and_inside_the_picture(islands):
    plan = upright(islands, False)
    assert all(abs(a - b) >= 80 for a, b in itertools.combinations(plan.places.values(), 2))
    assert all(59 < p.real < 301 and 31 < p.imag < plan.height - 28 for p in plan.places.values())


def test_a_finished_board_gives_no_advice():
    view = table_after("rrry", "fly", "yyyr", "stop", "rrry", "stop", gold_to_win=5)
    assert "On Reef with 4 rods: stop." in svg_text(send(view, "odds", on=True)["board"])
    while not view.frame["ended"]:
        send(view, "step")
    words = " ".join(svg_text(view.frame["board"]))
    assert "stop" not in words and "To fly there" not in words


def test_landing_on_a_worthless_dead_end_is_no_crash():
    islands = toml_map('start.routes = { red = "a", blue = "b" }\na.coins = 0\nb.coins = 5')
    words = svg_text(table_after("rrry", map=islands).frame["board"])
    assert "+0 gold" in words and "crash" not in words


def test_the_throw_that_the_charm_bought_says_so_and_cannot_be_stopped():
    frame = table_after("rrrr", "fly", "bbbr", "use charm").frame
    assert frame["buttons"][1]["note"] == "The charm has bought this throw."
