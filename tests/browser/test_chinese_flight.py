import re

from playwright.sync_api import expect

from flightlib import Match
from flightlib.chinese_flight import Rules

from .lab import load_game, play_by_clicking, plotted, run_all, run_code, show_cell


def test_the_lesson_runs_and_a_game_is_finished_by_clicking_planes_and_landings(lab):
    match = Match(Rules(players=2, planes=2, launch_from=3), seed=12)
    while not match.over:
        match.play_bot()
    while len({move.start for move in match.actions}) < 2:
        match.undo()
    with lab.open("02_chinese_flight.ipynb") as page:
        run_all(page)
        table = show_cell(page, "chinese_flight.table()")
        assert table.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
        load_game(table, match)
        table.get_by_label("Player in seat 2").select_option("person")
        table.get_by_label("Show the odds").check()
        clicks = play_by_clicking(table)
        assert clicks["pick"] and clicks["play"] and clicks["throw"]
        expect(table.locator(".fl-headline")).to_contain_text("wins!")

        panel = show_cell(page, "panels.position_after")
        panel.get_by_role("slider", name="Throws").fill("1")
        expect(panel.locator(".fl-reading")).to_contain_text(
            "After 1 throw, 33.3% of planes are at the airport"
        )
        panel = show_cell(page, "panels.launch_wait")
        expect(panel.locator(".fl-legend")).to_contain_text("Simulated: 1,000 planes")
        assert plotted(panel)[0] == 4 / 6
        assert page.problems == []


def test_a_secret_die_is_judged_from_the_keyboard_and_a_new_one_is_drawn(lab):
    with lab.open("09_loaded_die.ipynb") as page:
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
        assert page.problems == []
