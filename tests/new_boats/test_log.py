"""The log accounts for every point and every lost cube, and the end shows where the points came from."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flightlib import Match
from flightlib import new_boats as game
from flightlib.new_boats import Action, Rules
from flightlib.new_boats.rules.pieces import Phase

from ..helpers import click, send, svg_text, views
from .checks import RULES, boat_rules, boat_secrets, numbers, play, played_out, position, table_at


def frame_of(match):
    table = game.table(match.rules, seats=["random"] * match.rules.players)
    table.match = match
    return views(table)[0].frame


def logged_points(frame):
    """What a reader gets by adding up the numbers with a plus sign."""
    totals = Counter()
    for line in frame["log"]:
        times = re.search(r"\(×(\d+)\)$", line["words"])
        for sentence in line["words"].split(". "):
            other = re.search(r"for seat (\d)", sentence)
            for points in re.findall(r"\+(\d+) helm point", sentence):
                totals[int(other[1]) - 1 if other else line["seat"]] += int(points) * int(
                    times[1] if times else 1
                )
    return [totals[seat] for seat in range(len(frame["seats"]))]


@settings(max_examples=40)
@given(boat_rules, st.integers(0, 999), st.sampled_from(["random", "captain"]), st.booleans())
def test_the_log_at_the_table_and_the_breakdown_add_up_to_the_score(rules, seed, bot, prepared):
    match = played_out(boat_secrets(rules, seed) if prepared else Match(rules, seed), bot)
    frame, scores = frame_of(match), [harbour.helm for harbour in match.state.harbours]
    starts = [harbour.helm for harbour in match.states[0].harbours]
    assert [start + points for start, points in zip(starts, logged_points(frame), strict=True)] == scores
    assert "House rule" not in str(frame["log"])
    *rows, total = [[int(cell) for cell in row[1:]] for row in frame["breakdown"]]
    assert [sum(row[seat] for row in rows) for seat in range(rules.players)] == total == scores


def test_the_breakdown_puts_each_point_under_its_source():
    match = played_out(Match(Rules(4, 7), 3, position="Boat 3 income"), "captain")
    amounts, expected = match.rules.numbers, Counter({("Head start", seat): 9 for seat in range(4)})
    for state, step in zip(match.states, match.steps, strict=False):
        if not isinstance(step, Action):
            continue
        if step.kind == "deliver":
            expected["Deliveries", state.seat] += match.rules.delivery(state, step.what)[1]
        if step.kind == "build":
            expected["Building boats", state.seat] += amounts.landing[step.where - 1].helm
        if step.kind == "use":
            expected["Boat 3’s cards", state.seat] += amounts.buildings[state.card.number].action.helm
        if step == Action("islet", "helm"):
            expected["Islets", state.seat] += 5
        if step.what == "helm boat":
            expected["Boats’ actions", state.seat] += 1
        if step.what == "Boat 4" and state.mine.islet == "helm":
            expected["Boats’ actions", state.seat] += 5
    for seat, (old, new) in enumerate(zip(match.states[0].harbours, match.state.harbours, strict=True)):
        expected["Milestones", seat] = len(new.milestones) - len(old.milestones)
    rows = frame_of(match)["breakdown"][:-1]
    assert Counter({(row[0], seat): int(row[seat + 1]) for row in rows for seat in range(4)}) == expected
    assert len(rows) == 7


def test_building_and_milestone_points_are_logged():
    state = position(RULES, boats=("coin boat",), storage=("wood",) * 2, coins=1)
    assert RULES.describe(state, Action("build", "helm boat", 2)) == (
        "Build the helm boat on space 2 for 2 wood and 1 coin: +1 helm point. It acts: +1 helm point. "
        "Milestone (2 boats): +1 helm point"
    )


def test_a_milestone_that_flips_as_the_next_income_begins_names_its_seat():
    rules = Rules(numbers=numbers(amounts={"income_tiles": 0}, milestones={"spaces": 1}))
    match = Match(rules, 1)
    assert logged_points(frame_of(match)) == [1, 0]
    assert rules.describe(match.state, Action("islet", "coins")).endswith("seat 2 (1 space): +1 helm point")


FOUR, FIVE = ("stone",) * 4, ("stone",) * 5
WOODS = {10: "forest 2 wood"}


@pytest.mark.parametrize(
    "script, action, lost, values",
    [
        ("", "islet food", "2 food", {"income": ["islet"], "storage": FOUR}),
        ("", "islet stone and cloth", "1 cloth", {"income": ["islet"], "storage": FOUR}),
        ("", "sail wood boat", "1 wood", {"income": ["wood boat"], "boats": ("wood boat",), "storage": FIVE}),
        ("", "copy trade boat", "1 cube", {"boats": ("trade boat",), "storage": FIVE}),
        (
            "",
            "sail Boat 4",
            "1 gold",
            {"income": ["Boat 4"], "boats": ("Boat 4",), "islet": "gold", "storage": FOUR},
        ),
        (
            "",
            "sail Boat 2",
            "2 cubes",
            {"income": ["Boat 2"], "boats": ("Boat 2", "coin boat"), "land": WOODS, "storage": FIVE},
        ),
        ("", "build food boat on 1", "1 food", {"land": WOODS, "storage": FIVE}),
        (
            "",
            "build Boat 4 on 1 with coin",
            "2 food",
            {"land": WOODS, "coins": 1, "islet": "food", "storage": FOUR},
        ),
        (
            "sail Boat 3; 5",
            "use",
            "2 stone",
            {"income": ["Boat 3"], "boats": ("Boat 3",), "coins": 2, "storage": FOUR},
        ),
        (
            "sail Boat 3; 12; use",
            "copy food boat",
            "1 food",
            {"income": ["Boat 3"], "boats": ("Boat 3", "food boat"), "coins": 2, "storage": FIVE},
        ),
    ],
)
def test_cubes_that_do_not_fit_are_warned_of_and_then_logged(script, action, lost, values):
    state = position(RULES, **values)
    view = table_at(play(RULES, state, script) if script else state)
    if action.startswith("build"):
        click(view, f"pick:{action.removeprefix('build ').partition(' on ')[0]}")
    (button,) = [button for button in view.frame["buttons"] if button["id"] == f"play:{action}"]
    assert f"{lost} will be lost" in button["note"] and f"{lost[0]} lost" in svg_text(view.frame["board"])
    assert f"Lost to full storage: {lost}" in str(click(view, f"play:{action}")["log"])


def test_wood_that_pays_from_storage_makes_room_for_the_boats_cube():
    state = position(RULES, storage=("wood", "wood", "stone", "stone", "stone"))
    assert "Lost" not in RULES.describe(state, Action("build", "food boat", 1))
    assert "food" in play(RULES, state, "build food boat on 1").harbours[0].storage


def test_overpaid_wood_is_warned_of_and_then_logged():
    view = table_at(position(RULES, land={10: "forest 3 wood"}))
    assert "Overpays by 1 wood" in click(view, "pick:coin boat")["buttons"][0]["note"]
    assert "Overpaid by 1 wood" in str(click(view, "play:build coin boat on 1")["log"])


def test_a_price_is_said_to_fall_only_when_it_does():
    state = position(RULES, storage=("wood", "gold"))
    assert (
        RULES.describe(state, Action("deliver", "gold"))
        == "Deliver gold: +4 helm points. Its price falls to 3"
    )
    assert RULES.describe(state, Action("deliver", "wood")) == "Deliver wood: +1 helm point"


def test_the_prompt_asks_only_for_what_can_be_done():
    full = dict.fromkeys(range(1, 20), "meadow 1 food")
    view = table_at(play(RULES, position(RULES, ["Boat 1"], boats=("Boat 1",), land=full), "sail Boat 1"))
    assert view.frame["prompt"] == "No space is free for the tile."
    assert click(view, "pick:look 1")["prompt"] == "This is the harbour of Player 2."
    assert (
        table_at(position(RULES), seats=["captain", "person"]).frame["prompt"] == "Round 1: the workers act."
    )
    over = send(table_at(position(RULES)._replace(phase=Phase.OVER)), "odds", on=True)
    assert over["facts"] == [["Boat 3 draws no more cards in this game.", ""]]
