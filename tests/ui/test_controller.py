"""The table's logic without a notebook, and what a Look can add to a frame."""

import subprocess
import sys

import pytest

from flightlib import air_challenge, plucky_pilots
from flightlib.ui.sliders import in_labels
from flightlib.ui.table.controller import TableController
from flightlib.ui.table.own_board import PlainLook
from flightlib.ui.table.seated_game import take_seats

from ..helpers import click, refused, send, views
from ..toys import Piglet
from .test_table import play, sit


def controller(look=PlainLook, **options):
    rules = Piglet(goal=2)
    return TableController(rules, look(rules), take_seats(rules, None, None), 1, **options)


def finish(table):
    while not table.frame()["ended"]:
        table.handle("step")
    return table.frame()


def test_the_logic_loads_no_widget_library():
    code = (
        "import sys, flightlib.ui.table.controller; assert not {'ipywidgets', 'anywidget'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_table_that_cannot_be_managed_keeps_its_one_game_and_its_seats():
    table = controller(can_manage=False)
    for do in ("new", "back", "load", "recall", "name", "player", "save", "nonsense"):
        with pytest.raises(ValueError, match="does not take"):
            table.handle(do)
    for action in ("new", "branch"):
        with pytest.raises(ValueError, match="does not take"):
            table.handle("act", action=action)
    frame = finish(table)
    assert (frame["can_manage"], frame["buttons"]) == (False, [])


def test_a_look_adds_a_breakdown_and_knows_when_it_is_narrow():
    class Telling(PlainLook):
        def prompt(self, scene):
            return "upright" if scene.narrow else "wide"

        def breakdown(self, scene):
            return [("Total", [2, 0])]

    table = controller(Telling)
    before = table.frame()
    table.handle("narrow", on=True)
    assert (before["prompt"], before["breakdown"], table.frame()["prompt"]) == ("wide", [], "upright")
    frame = finish(table)
    assert frame["breakdown"] == [["Total", "2", "0"]]


def test_the_tray_says_whose_throw_it_shows():
    _, view = sit()
    assert view.frame["caption"] == ""
    while not view.frame["ticking"]:
        play(view, 1)
    while view.frame["ticking"]:
        play(view, 1)
    assert (view.frame["headline"], view.frame["caption"]) == ("Pilot 1’s turn", "Pilot 2’s last throw")


def test_a_review_leaves_the_odds_off():
    _, view = sit(plucky_pilots.Rules(gold_to_win=5))
    play(view, 200)
    assert click(view, "review")["odds"] is False
    view.reviewing.wait()
    assert view.review.error == "" and view.review.figure is not None
    assert click(view, "new")["odds"] is False and view.review.figure is None


def test_messages_call_a_rule_what_its_slider_does():
    table = air_challenge.table()
    sliders = views(table.sliders)[0]
    labels = {control["name"]: control["label"] for control in sliders.frame["controls"]}
    send(sliders, "set", values={"hand": 5})
    error = refused(sliders, "set", values={"hand_limit": 4})
    assert labels["hand_limit"] in error and "_" not in error
    plain = "Cannot load hand_limit.json: 'hand_limit' is missing, and a hand is too."
    assert in_labels(plain, table.rules) == plain
    assert in_labels("rods must be 1 to 6.", plucky_pilots.Rules()) == "“Rods” must be 1 to 6."
