"""The upright board can be read and played by touch, under any rules."""

import re
from dataclasses import replace
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from flightlib.new_boats import Rules, board
from flightlib.new_boats.board import examples
from flightlib.new_boats.rules.pieces import Gain
from flightlib.ui.table.look import scene_of

from ..helpers import board_actions, click, send
from .checks import (
    RULES,
    boat_rules,
    boat_secrets,
    numbers,
    play,
    played_out,
    position,
    sample_data,
    table_at,
)


def placed(node, x=0.0, y=0.0, scale=1.0):
    """Each element, with where its origin lies and how much it is scaled."""
    transform = node.get("transform", "")
    if move := re.search(r"translate\((\S+) (\S+?)\)", transform):
        x, y = x + scale * float(move[1]), y + scale * float(move[2])
    if zoom := re.search(r"scale\((\S+?)\)", transform):
        scale *= float(zoom[1])
    yield node, x, y, scale
    for child in node:
        yield from placed(child, x, y, scale)


def size_of_target(node):
    """The width and height of the light behind it, which is a box or a hex."""
    light = node[1]
    if light.tag.endswith("rect"):
        return float(light.get("width")), float(light.get("height"))
    corners = [float(number) for number in re.findall(r"-?[\d.]+", light.get("d"))]
    return max(corners[::2]) - min(corners[::2]), max(corners[1::2]) - min(corners[1::2])


def assert_fits_a_phone(picture):
    root = ElementTree.fromstring(picture)
    _, _, width, height = map(float, root.get("viewBox").split())
    assert width <= 360
    for node, x, y, scale in placed(root):
        if node.tag.endswith("text"):
            assert scale * float(node.get("font-size")) >= 11.5, node.text
            assert (
                0 < x + scale * float(node.get("x")) < width and 0 < y + scale * float(node.get("y")) < height
            )
        if node.get("data-action"):
            across, down = size_of_target(node)
            assert scale * min(across, down) >= 44, node.get("data-action")
            assert x + across / 2 <= width, node.get("data-action")


def assert_every_pick_fits(rules, state):
    names = ["W" * 24] * rules.players
    scene = replace(
        scene_of(rules, state, state.seat), actions=rules.actions(state), names=names, narrow=True
    )
    picks = [action for action in board_actions(board.draw(scene)) if action.startswith("pick:")]
    for pick in ["pick:", *picks]:
        assert_fits_a_phone(board.draw(replace(scene, picked=pick.removeprefix("pick:"))))


@settings(max_examples=4)
@given(boat_rules, st.integers(0, 999))
def test_text_and_targets_are_large_enough_under_any_rules(rules, seed):
    match = played_out(boat_secrets(rules, seed))
    one_of_each = {(state.phase, state.task): state for state in match.states}
    for state in one_of_each.values():
        assert_every_pick_fits(match.rules, state)


def test_and_with_the_largest_numbers():
    data = sample_data()
    most = {name: 5 if name in ("tiles", "stone_or_cloth", "copy") else 20 for name in Gain._fields}
    largest = numbers(
        boats={name: most[name] for name in data["boats"]},
        islets=dict.fromkeys(data["islets"], 20),
        milestones=dict.fromkeys(data["milestones"], 20),
        landing={where: {"wood": 20, "coins": 20, "helm": 20} for where in data["landing"]},
        buildings={"1": {"name": "W" * 16, **most}},
    )
    rules = Rules(4, storage=8, workers=4, numbers=largest)
    rich = {"coins": 999, "helm": 999, "storage": ("wood",) * 8, "land": {10: "forest 20 wood"}}
    assert_every_pick_fits(rules, position(rules, rival=rich, **rich))
    income = ["Boat 3", "islet", "forest", "forest", "meadow", "mountain", "settlement"]
    state = position(rules, income, boats=("Boat 3", "trade boat"), **rich)
    assert_every_pick_fits(rules, state)
    assert_every_pick_fits(rules, play(rules, state, "sail Boat 3; 1"))


def test_a_rivals_harbour_is_opened_and_left_by_buttons():
    view = table_at(position(RULES, rival={"coins": 17}))
    frame = send(view, "narrow", on=True)
    assert_fits_a_phone(frame["board"])
    assert "pick:look 1" in {button["id"] for button in frame["buttons"]}
    (back,) = click(view, "pick:look 1")["buttons"]
    assert "17 coins." in view.frame["board"] and "play:cultivate" in click(view, back["id"])["board"]


def test_the_walkthrough_has_an_upright_picture_of_every_stage():
    for name in examples.EXAMPLES:
        for step in 1, 2, 3:
            drawing = examples._draw(Rules(), name, step)
            assert_fits_a_phone(drawing.narrow)
            assert board_actions(drawing.narrow) == board_actions(drawing.picture) - {"pick:look 1"}
