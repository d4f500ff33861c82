"""Every game on every size of screen. table.js runs on a bare page here, with a stand-in for its widget."""

import json
from contextlib import contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from flightlib.core import catalogue
from flightlib.ui.table.coach import TableCoach
from flightlib.ui.table.controller import TableController
from flightlib.ui.table.seated_game import take_seats
from flightlib.ui.table.view import TableView
from flightlib.ui.widget import source

from .lab import PHONE, TABLET, small_controls, smallest_text
from .layout import faults, height_of

# The stage's second part stands for the sliders.
PAGE = """<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 4px"><div class="widget-box fl-stage"><div></div><div style="height: 6em"></div></div>"""
STAND_IN = """async ([script, frame]) => {
    const module = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    const state = { frame: JSON.parse(frame) };
    const events = new EventTarget();
    window.show = (text, coach) => {
        Object.assign(state, { frame: JSON.parse(text), coach });
        events.dispatchEvent(new Event("change:frame"));
    };
    const model = {
        get: (name) => state[name],
        on: (event, handler) => events.addEventListener(event, handler),
        off: (event, handler) => events.removeEventListener(event, handler),
        async send({ id, ...message }) {
            show(await answer(message));
            state.answered = id;
            events.dispatchEvent(new Event("change:answered"));
        },
    };
    module.default.render({ model, el: document.querySelector(".fl-stage > div") });
}"""
# What JupyterLab's bars and file browser leave for a cell's output, at 1366x768.
IN_JUPYTER = {"width": 930, "height": 640}
PROJECTORS = [{"width": 1920, "height": 1080}, {"width": 1024, "height": 768}]


@contextmanager
def bare_table(lab, game, screen, can_manage=True, **changes):
    record = catalogue.named(game)
    rules = record.rules(**changes)
    seats = take_seats(rules, ["person"] * rules.players, None)
    controller = TableController(rules, record.look(), seats, 3, can_manage=can_manage)

    def answer(message):
        controller.handle(message.pop("do"), **message)
        return json.dumps(controller.frame())

    page = lab.new_page(screen, reduced_motion="reduce")
    page.expose_function("answer", answer)
    page.set_content(PAGE)
    page.add_style_tag(content=str(TableView._css))
    # A later widget's sheet repeats the shared rules, which then win any tie.
    page.add_style_tag(content=str(source("sliders", "css")))
    page.evaluate(STAND_IN, [str(TableView._esm), json.dumps(controller.frame())])
    try:
        yield page, controller
        assert page.problems == []
    finally:
        page.context.close()


def tap(page, controller, target):
    """Tap, and wait until the page shows what came of it."""
    token = controller.frame()["token"]
    target.tap()
    page.wait_for_function("(token) => document.querySelector('.fl-table').flKey !== `${token}`", arg=token)


@pytest.mark.parametrize("screen", [PHONE, TABLET], ids=["phone", "tablet"])
@pytest.mark.parametrize("game", catalogue.games())
def test_a_game_can_be_read_and_played_by_touch(lab, game, screen):
    with bare_table(lab, game, screen) as (page, controller):
        table = page.locator(".fl-table")
        tap(page, controller, table.get_by_role("button", name="Step", exact=True))
        for _ in range(3):
            # Two taps in quick succession on one spot would count as a double click.
            table.locator(".fl-title").tap()
            tap(page, controller, table.locator(".fl-actions [data-action]").first)
            size, words = smallest_text(table)
            assert size >= 11, words
            assert small_controls(table) == [] and faults(page) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]


def test_a_tap_shows_a_tip_and_a_table_can_do_without_its_management(lab):
    with bare_table(lab, "plucky_pilots", PHONE, can_manage=False) as (page, _):
        expect(page.locator(".fl-narrow")).to_be_visible()
        island = page.locator(".fl-board [data-why]").last
        island.tap(force=True)
        expect(page.locator(".fl-tip")).to_be_in_viewport()
        expect(page.locator(".fl-tip")).to_have_text(island.get_attribute("data-why"))
        expect(page.get_by_role("button", name="Save")).to_be_hidden()
        expect(page.get_by_label("Player in seat 1")).to_be_disabled()


def with_odds(controller):
    """The frame with the odds on, and the coach's first figures for it."""
    controller.handle("odds", on=True)
    scene = controller.scene()
    frame = controller.frame(replace(scene, worked_out=controller.look.work_out(scene)))
    shown = []
    job = TableCoach(controller.look).job(controller.seated, scene, False, shown.append)
    next(filter(None, job))()
    return frame, shown[0] | {"token": frame["token"], "coached": frame["coached"]}


def busy_moments(controller):
    """A decision well into the game, and the same with its first pick made: each without odds, then with."""
    while controller.frame()["length"] < 45 or len(controller.scene().actions) < 2:
        controller.handle("step")
        if controller.seated.covered:
            controller.handle("act", action="uncover")
    picks = [button["id"] for button in controller.frame()["buttons"] if button["id"].startswith("pick")]
    for pick in ["pick:", *picks[:1]]:
        controller.handle("act", action=pick)
        controller.handle("odds", on=False)
        yield controller.frame(), None
        yield with_odds(controller)


def assert_calm(page, moments, together, height):
    for frame, figures in moments:
        page.evaluate("([frame, figures]) => show(frame, figures)", [json.dumps(frame), figures])
        assert faults(page) == []
        assert height_of(page, together) <= height
        assert page.locator(".fl-advice .fl-chip").count() >= (2 if figures else 0)
    coach = page.locator(".fl-coach summary")
    coach.click()
    expect(page.locator(".fl-advice button").first).to_be_visible()
    assert faults(page) == []
    coach.click()


@pytest.mark.parametrize("game", catalogue.games())
def test_in_jupyter_and_on_a_projector_the_whole_table_is_in_sight_and_nothing_overlaps(lab, game):
    with bare_table(lab, game, None) as (page, controller):
        moments = list(busy_moments(controller))
        page.locator(".fl-stage").evaluate(
            "(stage, width) => (stage.style.width = `${width}px`)", IN_JUPYTER["width"]
        )
        assert_calm(page, moments, ".fl-table", IN_JUPYTER["height"])
        for screen in PROJECTORS:
            page.set_viewport_size(screen)
            page.get_by_label("Projector").check()
            page.wait_for_function("document.fullscreenElement")
            assert_calm(page, moments, ".fl-stage > *", screen["height"])
            page.get_by_label("Projector").uncheck()
            page.wait_for_function("!document.fullscreenElement")
        assert not controller.frame()["narrow"]


@pytest.mark.parametrize("game", catalogue.games())
def test_on_a_phone_the_board_and_the_next_move_are_in_sight_and_nothing_overlaps(lab, game):
    with bare_table(lab, game, PHONE) as (page, controller):
        expect(page.locator(".fl-narrow")).to_be_visible()
        assert_calm(page, busy_moments(controller), ".fl-board, .fl-actions > :first-child", PHONE["height"])
        assert height_of(page, ".fl-title, .fl-board") <= height_of(page, ".fl-board") + 50
