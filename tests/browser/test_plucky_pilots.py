import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from flightlib import Match
from flightlib.plucky_pilots import Rules

from ..helpers import NASTY
from .lab import load_game, moving, play_by_clicking, plotted, run_all, run_code, show_cell


def test_the_server_wants_its_token(lab):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{lab.url}api/contents")


def test_a_newcomer_lands_on_the_start_notebook_and_plays(lab):
    with lab.open() as page:
        expect(page.get_by_role("heading", name="Welcome to flightlib")).to_be_visible()
        page.get_by_text("import plucky_pilots").click()
        page.keyboard.press("Shift+Enter")
        table = show_cell(page, "plucky_pilots.table()")
        box = table.locator(".fl-stage").bounding_box()
        assert box["height"] < page.locator(".jp-Notebook:visible").bounding_box()["height"]
        table.get_by_label("Show the odds").check()
        expect(table.locator(".fl-facts")).to_contain_text("4.00 gold")
        table.get_by_role("slider", name="Rods").press("ArrowLeft")
        expect(table.locator(".fl-facts")).to_contain_text("2.12 gold")
        assert page.problems == []


def test_the_lesson_runs_a_game_is_played_by_clicking_and_a_slider_moves_a_chart(lab):
    with lab.open("01_plucky_pilots.ipynb") as page:
        run_all(page)
        table = show_cell(page, "plucky_pilots.table()")
        load_game(table, Match(Rules(gold_to_win=5), seed=4))
        expect(table.get_by_role("slider", name="Gold to win")).to_have_value("5")
        assert play_by_clicking(table).total() > 3
        expect(table.locator(".fl-headline")).to_contain_text("wins!")
        table.get_by_role("button", name="Review the game").click()
        assert plotted(table)[-1] in (0, 1)

        panel = show_cell(page, "panels.stop_rules")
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

        panel = show_cell(page, "panels.throws")
        expect(panel.locator(".fl-legend")).to_contain_text("Simulated: 1,000 throws")
        expect(panel.locator(".fl-legend")).to_contain_text("Exact: 25.00%")
        assert page.locator(".fl-error:visible, .jp-RenderedText[data-mime-type$='stderr']").count() == 0
        assert page.problems == []


def test_double_clicks_keys_files_names_and_the_projector(lab):
    with lab.open("00_start.ipynb", dark=True) as page:
        table = run_code(
            page, "import flightlib; flightlib.plucky_pilots.table(seats=['person'] * 2, seed=1)"
        )
        counter = table.locator(".fl-transport small")

        # The pause lets the table redraw between the halves of the double click, as it does for a person.
        table.get_by_role("button", name="Throw the rods").dblclick(delay=90)
        table.get_by_label("Show the odds").check()
        expect(table.locator(".fl-facts")).to_be_visible()
        expect(counter).to_have_text("step 1 of 1")

        table.locator(".fl-actions [data-action]").first.focus()
        for key in ["Enter", "2"]:
            moving(table, lambda key=key: page.keyboard.press(key))
        table.get_by_label("A throw of real dice").press_sequentially("y y y y")
        moving(table, lambda: page.keyboard.press("Enter"))
        expect(table.locator(".fl-log li").first).to_contain_text("Yellow, yellow, yellow, yellow")
        for _ in range(2):
            moving(table, lambda: page.keyboard.press("u"))
        expect(counter).to_have_text("step 2 of 2")
        assert page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.model.type") == "code"

        table.get_by_label("Name in seat 1").fill(NASTY)
        page.keyboard.press("Enter")
        expect(table.locator(".fl-headline")).to_have_text(f"{NASTY}’s turn")

        with page.expect_download() as download:
            table.get_by_role("button", name="Save").click()
        assert len(Match.load(download.value.path()).steps) == 2
        cut = {
            "name": "cut.json",
            "mimeType": "application/json",
            "buffer": download.value.path().read_bytes()[:99],
        }
        table.locator("input[accept='.json']").set_input_files(cut)
        expect(table.get_by_role("alert")).to_contain_text("cut.json: the file is cut short")
        expect(counter).to_have_text("step 2 of 2")

        width = table.locator(".fl-board").bounding_box()["width"]
        table.get_by_label("Projector").check()
        page.wait_for_function("document.fullscreenElement !== null")
        assert table.locator(".fl-board").bounding_box()["width"] > 1.3 * width
        assert page.problems == []
