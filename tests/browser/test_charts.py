"""Charts in a real page: downloads, Jupyter's keys, and a phone's and a tablet's screen."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from .lab import PHONE, TABLET, run_code, small_controls, smallest_text

OWN_QUESTION = """
import time
import ipywidgets
from flightlib import chinese_flight, plucky_pilots, ui
def throw(rules, rng):
    time.sleep(0.0005)
    return all(rng.randrange(rules.faces) for rod in range(rules.rods))
def no_yellow(rules):
    return (1 - 1 / rules.faces) ** rules.rods
ipywidgets.VBox([
    ui.explore(ui.Sliders(plucky_pilots.Rules()), no_yellow, throw, "rods", title="No yellow"),
    chinese_flight.panels.position_after(ui.Sliders(chinese_flight.Rules())),
])
""".strip()
CROWDED = """
import ipywidgets
from flightlib import air_challenge, chinese_flight, new_boats, plucky_pilots, sweeps, ui
pilots = ui.Sliders(plucky_pilots.Rules(gold_to_win=12))
flight = ui.Sliders(chinese_flight.Rules(players=2, planes=1))
ipywidgets.VBox([
    plucky_pilots.panels.gold_or_win(pilots),
    sweeps.panel(pilots, {"rods": range(1, 7), "faces": range(4, 9)}),
    chinese_flight.panels.rule_effects(flight),
    chinese_flight.panels.landings(flight),
    air_challenge.panels.permit_wait(ui.Sliders(air_challenge.Rules())),
    new_boats.panels.best_boat(ui.Sliders(new_boats.Rules(rounds=2))),
])
""".strip()
# For each of those charts, something that is there only once it has been drawn with its values.
LAST_MARKS = [".hm image", ".hm image", ".errorbar", ".fl-picture svg", ".errorbar", ".errorbar"]
# Text that is cut off or touches other text. An x axis's title keeps clear of the whole row of ticks.
CLASHES = """(chart) => {
    const frame = chart.getBoundingClientRect();
    const found = [];
    const texts = [...chart.querySelectorAll(".fl-plot .main-svg text")].filter((text) => text.textContent);
    const boxes = texts.map((text) => text.getBoundingClientRect());
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    texts.forEach((text, i) => {
        if (boxes[i].width && shared(boxes[i], frame, "left", "right") < boxes[i].width - 1) {
            found.push(text.textContent);
        }
        texts.slice(0, i).forEach((other, j) => {
            const sameRow = text.matches(".xtitle") && other.matches(".xtick text");
            const across = sameRow || shared(boxes[i], boxes[j], "left", "right") > 1;
            if (across && shared(boxes[i], boxes[j], "top", "bottom") > 3) {
                found.push(`${text.textContent} | ${other.textContent}`);
            }
        });
    });
    return found;
}"""


def downloaded(page, chart, button):
    with page.expect_download() as waiting:
        chart.get_by_role("button", name=button).click()
    return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()


def test_a_chart_of_ones_own_can_be_downloaded_and_shift_enter_leaves_its_run_alone(lab):
    with lab.scratch() as page:
        own, board = run_code(page, OWN_QUESTION).locator(".fl-chart").all()
        own.scroll_into_view_if_needed()
        expect(own).to_contain_text("300 trials simulated")
        own.get_by_role("button", name="Numbers", exact=True).click()
        name, data = downloaded(page, own, "Download the numbers")
        rows = list(csv.reader(data.decode("utf-8-sig").splitlines()))
        assert (name, rows[2][:2], len(rows[0])) == ("no-yellow.csv", ["2", "0.5625"], 5)
        name, data = downloaded(page, own, "Download the picture")
        assert name == "no-yellow.png" and data.startswith(b"\x89PNG") and len(data) > 20_000
        name, data = downloaded(page, board, "Download the picture")
        assert name.endswith(".svg") and ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg"

        own.get_by_role("button", name="Simulate 10,000 trials").click()
        expect(own.get_by_role("button", name="Stop")).to_be_visible()
        active = "jupyterapp.shell.currentWidget.content.activeCellIndex"
        before = page.evaluate(active)
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"{active} > {before}")
        own.scroll_into_view_if_needed()
        so_far = own.locator(".fl-row small").inner_text()
        expect(own.locator(".fl-row small")).not_to_have_text(so_far)
        own.get_by_role("button", name="Stop").click()
        expect(own.get_by_role("button", name="Simulate 10,000 trials")).to_be_visible()


def swipe_up(page, element):
    """Drag a finger 200 px up from the middle of an element."""
    box = element.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    finger = page.context.new_cdp_session(page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for moved in range(20, 220, 20):
        finger.send(
            "Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y - moved}]}
        )
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("screen", [PHONE, TABLET], ids=["phone", "tablet"])
def test_the_most_crowded_charts_can_be_read_and_scrolled_by_touch(lab, screen):
    with lab.scratch(screen) as page:
        panels = run_code(page, CROWDED).locator(".fl-explorer")
        expect(panels).to_have_count(len(LAST_MARKS))
        faults = []
        for panel, mark in zip(panels.all(), LAST_MARKS, strict=True):
            chart = panel.locator(".fl-chart")
            chart.evaluate("(chart) => chart.scrollIntoView()")
            chart.locator(mark).first.wait_for(state="attached")
            faults += chart.evaluate(CLASHES) + small_controls(panel)
            size, words = smallest_text(panel)
            if size < 11:
                faults.append(f"{words} at {size} px")
            if mark == ".hm image" and chart.locator(mark).bounding_box()["width"] < 290:
                faults.append("a crushed heat map")
        assert faults == []

        plot = panels.nth(1).locator(".fl-plot")
        plot.evaluate("(plot) => plot.scrollIntoView({ block: 'center' })")
        box = plot.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(plot.locator(".hovertext")).to_contain_text("% to ")
        top = box["y"]
        swipe_up(page, plot)
        page.wait_for_function(
            "([plot, top]) => plot.getBoundingClientRect().top < top - 100", arg=[plot.element_handle(), top]
        )
