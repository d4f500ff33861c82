"""Each game, played to its end by clicking on its board."""

import re

import pytest
from playwright.sync_api import expect

from flightlib import Match, aeronautika, air_challenge, chinese_flight, new_boats, plucky_pilots

from .lab import PHONE, load_game, moving, play_by_clicking, plotted, run_code, smallest_text
from .test_touch import bare_table, tap

CUT_OFF = """(buttons) => buttons
    .filter((b) => b.scrollWidth > b.clientWidth + 1 || b.scrollHeight > b.clientHeight + 1)
    .map((b) => b.textContent)"""
TABLE = """import copy
from flightlib import {} as game
from flightlib.ui.widget import views
table = game.table()
controller = views(table)[0].controller
controller.look = copy.copy(controller.look)
controller.look.pace = 50  # no test needs time to follow the bots
table"""
PLANS = [new_boats.bots.aims_for(3), new_boats.bots.aims_for(1)]


@pytest.fixture
def page(lab):
    with lab.scratch() as page:
        yield page


def open_table(page, game):
    table = run_code(page, TABLE.format(game))
    assert table.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
    return table


def open_panel(page, name):
    return run_code(page, f"game.panels.{name}(table.sliders)")


def test_plucky_pilots_is_played_by_clicking_and_a_slider_moves_a_chart(page):
    table = open_table(page, "plucky_pilots")
    load_game(table, Match(plucky_pilots.Rules(gold_to_win=5), seed=4))
    expect(table.get_by_role("slider", name="Gold to win")).to_have_value("5")
    assert play_by_clicking(table).total() > 3
    expect(table.locator(".fl-headline")).to_contain_text("wins!")
    table.get_by_role("button", name="Review the game").click()
    assert plotted(table)[-1] in (0, 1)

    panel = open_panel(page, "stop_rules")
    before = plotted(panel)
    slider = panel.get_by_role("slider", name="Rods")
    box = slider.bounding_box()
    slider.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"], steps=5)
    page.mouse.move(box["x"] - 5, box["y"], steps=12)
    page.mouse.up()
    expect(panel.locator(".fl-reading")).to_contain_text("stop at 1, for 0.75 gold")
    expect(slider).to_have_value("1")
    page.wait_for_function(
        "(plot) => plot.data[0].y[0] === 0.75", arg=panel.locator(".fl-plot").element_handle()
    )
    assert before[0] > 0.99

    panel = open_panel(page, "throws")
    expect(panel.locator(".fl-legend")).to_contain_text("Simulated: 1,000 throws")
    expect(panel.locator(".fl-legend")).to_contain_text("Exact: 25.00%")
    assert page.locator(".fl-error:visible, .jp-RenderedText[data-mime-type$='stderr']").count() == 0


def test_a_game_is_finished_by_clicking_planes_and_landings(page):
    match = Match(chinese_flight.Rules(players=2, planes=2, launch_from=3), seed=12)
    while not match.over:
        match.play_bot()
    while len({move.start for move in match.actions}) < 2:
        match.undo()
    table = open_table(page, "chinese_flight")
    load_game(table, match)
    table.get_by_label("Player in seat 2").select_option("person")
    table.get_by_label("Show the odds").check()
    clicks = play_by_clicking(table)
    assert clicks["pick"] and clicks["play"] and clicks["throw"]
    expect(table.locator(".fl-headline")).to_contain_text("wins!")

    panel = open_panel(page, "position_after")
    panel.get_by_role("slider", name="Throws").fill("1")
    expect(panel.locator(".fl-reading")).to_contain_text("After 1 throw, 33.3% of planes are at the airport")
    panel = open_panel(page, "launch_wait")
    expect(panel.locator(".fl-legend")).to_contain_text("Simulated: 1,000 planes")
    assert plotted(panel)[0] == 4 / 6


def test_a_secret_die_is_judged_from_the_keyboard_and_a_new_one_is_drawn(page):
    table = run_code(page, "from flightlib.chinese_flight import loaded_die\nloaded_die.table()")
    assert table.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
    expect(table.locator(".fl-prompt")).to_contain_text("may be loaded")
    table.get_by_label("A throw of real dice").press_sequentially("3\n")
    table.get_by_role("button", name="Give your verdict").dblclick()
    expect(table.locator(".fl-prompt")).to_contain_text("Your verdict is final")
    page.keyboard.press("2")
    expect(table.locator(".fl-headline")).to_have_text(
        re.compile("Right: the die was loaded|Wrong: the die was fair")
    )
    expect(table.locator(".fl-facts")).to_contain_text("That is the p-value")
    page.keyboard.press("1")
    expect(table.locator(".fl-facts")).to_contain_text("0 in 0 throws")


def click_action(table, hand, action):
    """Pick the action's cards on the board, then click its target there."""
    picked = []
    for card in action.cards if action.kind != "emergency" else ():
        picked.append(next(place for place, held in enumerate(hand) if held == card and place not in picked))
        table.locator(f'.fl-board [data-action="pick:{" ".join(map(str, picked))}"]').last.click()
    moving(table, table.locator(f'.fl-board [data-action="play:{action}"]').first.click)


def test_two_people_play_a_game_by_clicking_cards_and_targets(page):
    match = Match(air_challenge.Rules(stars_to_win=3, runway_length=2), seed=2)
    table = open_table(page, "air_challenge")
    table.get_by_label("Player in seat 2").select_option("person")
    load_game(table, match)
    expect(table.get_by_role("slider", name="Stars to win")).to_have_value("3")
    showing, kinds = None, set()
    while not match.over:
        if match.actor != showing:
            expect(table.locator(".fl-board")).to_contain_text("Every hand is covered.")
            table.locator('[data-action="uncover"]').click()
        showing, hand = match.actor, match.state.hands[match.actor]
        action = match.play_bot()
        kinds.add(action.kind)
        click_action(table, hand, action)
    assert kinds >= {"permit", "move", "divert", "end"}
    expect(table.locator(".fl-headline")).to_have_text(f"Player {match.winners[0] + 1} wins!")

    panel = open_panel(page, "bayes")
    panel.get_by_role("slider", name="Answer, % a star").fill("100")
    expect(panel.locator(".fl-reading")).to_contain_text("from 36.1% to 0.0%")


def test_a_pilot_flies_to_london_by_clicking_cards_and_spaces(page):
    match = Match(aeronautika.Rules(players=1, distance=5), seed=1)
    table = open_table(page, "aeronautika")
    load_game(table, match)
    while not match.over:
        hand, picked = match.state.hands[0], []
        action = match.play_bot()
        mode = ["swap"] if action.kind == "swap" else []
        if mode:
            table.locator('.fl-board [data-action="pick:swap"]').click()
        for card in action.cards:
            picked.append(next(at for at, held in enumerate(hand) if held == card and at not in picked))
            pick = " ".join([*mode, *map(str, picked)])
            table.locator(f'.fl-board [data-action="pick:{pick}"]').last.click()
        assert table.locator(".fl-actions button").evaluate_all(CUT_OFF) == []
        moving(table, table.locator(f'.fl-board [data-action="play:{action}"]').click)
    expect(table.locator(".fl-headline")).to_have_text("Pilot 1 wins!")
    expect(table.locator(".fl-board")).to_contain_text(f"London, {10 * match.state.sky.pilots[0].turns} min")

    panel = open_panel(page, "fuel_used")
    assert abs(sum(plotted(panel)) - 1) < 1e-6
    panel.get_by_role("slider", name="Tank").fill("36")
    expect(panel.locator(".fl-reading")).to_contain_text("3.7% of deals need more than 36")


def play_on_the_board(table, match, press, move):
    """Two people play a whole game, each pressing what a bot would choose."""
    board, kinds = table.locator(".fl-board"), set()
    while not match.over:
        if match.state.card:
            expect(board).to_contain_text("seen by its owner only")
            press(table.locator('[data-action="uncover"]'))
        kinds.add((action := match.play_bot(PLANS[match.actor])).kind)
        if action.where and (piece := board.locator(f'[data-action="pick:{action.what}"]')).count():
            press(piece)
        move(board.locator(f'[data-action="play:{action}"]').first)
    assert kinds >= {"islet", "place", "build", "sail", "deliver"}
    assert [harbour.special for harbour in match.state.harbours] == ["Boat 3", "Boat 1"]
    expect(table.locator(".fl-headline")).to_have_text(f"Player {match.winners[0] + 1} wins!")
    totals = table.locator(".fl-breakdown tr").last.locator("td")
    expect(totals).to_have_text([str(harbour.helm) for harbour in match.state.harbours])


def test_two_people_play_a_game_by_clicking_on_the_board(page):
    match = Match(new_boats.Rules(rounds=3), seed=1)
    table = open_table(page, "new_boats")
    table.get_by_label("Player in seat 2").select_option("person")
    load_game(table, match)
    play_on_the_board(table, match, lambda target: target.click(), lambda target: moving(table, target.click))

    steps = run_code(page, "game.walkthrough()")
    steps.get_by_role("slider").press("End")
    expect(steps.locator(".fl-reading")).to_contain_text("The mountain rises")
    steps.get_by_label("Example").select_option("No copy: action E")
    expect(steps.get_by_role("slider")).to_have_value("1")
    steps.get_by_role("slider").press("ArrowRight")
    expect(steps.locator(".fl-reading")).to_contain_text("Copying Boat 1 is refused")


def test_a_game_is_played_to_its_end_by_touching_the_upright_board(lab):
    with bare_table(lab, "new_boats", PHONE, rounds=3) as (page, controller):
        table = page.locator(".fl-table")
        expect(page.locator(".fl-narrow")).to_be_visible()

        def touch(target):
            tap(page, controller, target)

        play_on_the_board(table, Match(new_boats.Rules(rounds=3), seed=3), touch, touch)
        size, words = smallest_text(table)
        assert size >= 11, words
