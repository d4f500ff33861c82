"""The built site, used as a class uses it. These tests need Chromium, npm and at first the internet."""

import csv
import gzip
import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from flightlib import Match, classroom, plucky_pilots
from flightlib.classroom import syllabus
from flightlib.cli import main
from flightlib.core import catalogue

from .. import transcripts
from ..browser.coached import advise_and_review
from ..browser.lab import find_browser, load_game, moving, plotted, show_cell, small_controls, smallest_text
from .notebooks import notebook
from .visiting import (
    PHONE,
    SUB_PATH,
    device,
    errors_shown,
    open_lesson,
    printed_by,
    serving,
    wait_until_run,
)

OWN_CELLS = [
    "# Charms <b>: how lucky?\n\nSee also [lesson 2](02_chinese_flight.ipynb).",
    "from flightlib import classroom, plucky_pilots\n\ntable = plucky_pilots.table()\n"
    "lesson = classroom.Lesson(table, questions='mine.toml')\ntable",
    "lesson.desk()",
    "lesson.class_data()",
    "print('kept cell')",
    "print('old cell')",
]
QUESTIONS = (
    'format = 1\n[predictions.charm]\nquestion = "Likely?"\nchoices = ["Yes", "No"]\noutcome = "No."\n'
)
SPOILERS_ON_SHOW = """jupyterapp.shell.currentWidget.content.widgets
    .filter(({ model }) => model.getMetadata("tags")?.some((tag) => tag.startsWith("after:")))
    .filter(({ node }) => [...node.children].some((part) => part.checkVisibility()))
    .map(({ model }) => model.sharedModel.source)"""
# The clicks come from inside each page, so that two tabs really do write at the same time.
TALLY_TEN_TIMES = """(form) => {
    window.tallied = (async () => {
        for (let count = 0; count < 10; count++) {
            const before = form.textContent;
            [...form.querySelectorAll("button")].find((b) => b.textContent === "At least one six").click();
            while (form.textContent === before) await new Promise((done) => setTimeout(done, 5));
        }
    })();
}"""


def publish(root, cells):
    own = root / "own"
    own.mkdir(exist_ok=True)
    (own / "Zoë's charms.ipynb").write_text(notebook(*cells), "utf-8")
    (own / "mine.toml").write_text(QUESTIONS, "utf-8")
    assert main(["site", str(root / SUB_PATH), "--include", str(own)]) == 0


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    if not (find_browser() and shutil.which("npm")):
        reason = "The site's tests were skipped: they need Chromium and npm."
        (pytest.fail if os.environ.get("FLIGHTLIB_REQUIRE_BROWSER") else pytest.skip)(reason)
    folder = tmp_path_factory.mktemp("www")
    publish(folder, OWN_CELLS)
    return folder


@pytest.fixture(scope="module")
def site(root):
    with serving(root) as server:
        server.own = f"{server.url}Zoë's charms.html"
        yield server


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    """One student's browser, which keeps its cache from one lesson to the next."""
    return tmp_path_factory.mktemp("profile")


@pytest.fixture
def playwright(root):
    with sync_playwright() as started:
        yield started


def type_into(output, label, text):
    output.get_by_label(label).click()
    output.page.keyboard.type(text)
    output.page.keyboard.press("Enter")


def tap_to_move(table, button):
    table.page.wait_for_timeout(550)  # any sooner, and the table takes it for half of a double tap
    moving(table, button.tap)


def downloaded(button, folder):
    with button.page.expect_download() as download:
        button.click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


@pytest.mark.parametrize("lesson", syllabus.lessons()[1:], ids=lambda lesson: lesson.key)
def test_a_lesson_runs_with_no_error_and_prints_what_it_does_on_a_desktop(lesson, site, playwright, profile):
    site.sent.clear()
    with device(playwright, profile, quick=True) as browser:
        page = open_lesson(browser, f"{site.url}{lesson.notebook.stem}.html")
        check_lesson(page, lesson)
        assert browser.problems == []
    assert [path for path in site.sent if "spare" in Path(path).parts] == []


def check_lesson(page, lesson):
    assert errors_shown(page) == []
    expect(page.locator(".fl-board").first).to_be_visible()
    assert page.evaluate(SPOILERS_ON_SHOW) == []
    stored = json.loads(lesson.notebook.read_bytes())["cells"]
    assert printed(page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")) == printed(stored)


def printed(cells):
    streams = [[out for out in cell.get("outputs", []) if out.get("name") == "stdout"] for cell in cells]
    return ["".join("".join(out["text"]) for out in outputs) for outputs in streams]


def test_the_first_lesson_from_the_front_page_with_its_charts_files_and_code(site, playwright, tmp_path):
    site.sent.clear()
    code = classroom.make_code(plucky_pilots.Rules(gold_to_win=20), seed=77)
    with device(playwright, tmp_path / "profile", quick=True) as browser:
        page = browser.new_page()
        page.goto(site.url)
        assert page.evaluate("isSecureContext") is False
        for lesson in syllabus.lessons():
            picture = page.get_by_role("link", name=lesson.question).locator("img")
            assert picture.evaluate("(image) => image.naturalWidth") > 0
        type_into(page.locator("form"), "Got a class code?", code.lower())
        expect(page.locator("#site-loading")).to_contain_text("When should you stop?")
        wait_until_run(page)
        check_lesson(page, syllabus.lessons()[0])
        expect(show_cell(page, "lesson.desk()")).to_contain_text("seed 77")

        table = show_cell(page, "plucky_pilots.table")
        moving(table, table.get_by_role("button", name="Throw the rods").click)
        saved = Match.load(downloaded(table.get_by_role("button", name="Save", exact=True), tmp_path))
        assert (saved.seed, saved.rules.gold_to_win) == (77, 20)
        assert saved.steps[0] == classroom.open_code(code).throw()
        advise_and_review(table, plucky_pilots.Rules(players=3, gold_to_win=6))
        load_game(table, Match(plucky_pilots.Rules(), seed=3))

        panel = show_cell(page, "panels.turn_gold(")
        before = plotted(panel)
        panel.get_by_role("slider", name="Rods").press("ArrowRight")
        page.wait_for_function(
            "([plot, before]) => JSON.stringify(plot.data[0].y) !== JSON.stringify(before)",
            arg=[panel.locator(".js-plotly-plot").element_handle(), before],
        )
        panel.get_by_role("button", name="Simulate").click()
        panel.get_by_role("button", name="Stop", exact=True).click()
        expect(panel.get_by_role("button", name="Simulate")).to_be_visible()

        needs_code = page.get_by_role("heading", name="Write a pilot of your own")
        expect(needs_code).to_be_hidden()
        assert "import" not in page.inner_text("#main")
        page.get_by_label("Show the code").check()
        expect(needs_code).to_be_visible()
        assert "import" in page.inner_text("#main")
        assert errors_shown(page) == [] and browser.problems == []
    assert sum(len(gzip.compress(Path(path).read_bytes(), 6)) for path in site.sent) < 20_000_000


def test_a_student_plays_by_touch_answers_comes_back_and_hands_in(site, playwright, tmp_path):
    asked = syllabus.named("plucky_pilots").unit.exercises[1]
    rods, faces = asked.numbers_for("Zoë").values()
    address = f"{site.url}01_plucky_pilots.html"
    short_game = classroom.make_code(plucky_pilots.Rules(gold_to_win=10), seed=4)
    with device(playwright, tmp_path / "phone", PHONE) as phone:
        page = open_lesson(phone, f"{address}?code={short_game}")
        table = show_cell(page, "plucky_pilots.table")
        assert table.bounding_box()["width"] > 360 and page.evaluate("innerWidth") == 390
        assert small_controls(page.locator("#site-top")) == []
        assert smallest_text(table)[0] >= 11
        table.get_by_label("Player in seat 2").select_option("person")
        buttons = table.locator(".fl-actions [data-action]")
        new_game = table.locator(".fl-actions [data-action='new']")
        while not new_game.count():
            fly = table.locator(".fl-actions [data-action='play:fly']")
            tap_to_move(table, fly if fly.count() else buttons.first)
        tap_to_move(table, new_game)
        tap_to_move(table, table.get_by_role("button", name="Throw the rods"))
        steps = table.locator(".fl-transport small").inner_text()

        type_into(show_cell(page, "lesson.desk()"), "Your name", "Zoë")
        exercises = show_cell(page, "lesson.exercises()")
        type_into(exercises, "Answer 2", f"1-({faces - 1}/{faces})^{rods}")
        expect(exercises).to_contain_text("is right.")
        page.close()
        assert phone.problems == []

    with device(playwright, tmp_path / "phone", PHONE) as phone:
        page = open_lesson(phone, address)
        table = show_cell(page, "plucky_pilots.table")
        table.get_by_role("button", name="Go back to it").tap()
        expect(table.locator(".fl-transport small")).to_have_text(steps)
        show_cell(page, "lesson.desk()").get_by_role("button", name="Yes, that is me").tap()
        exercises = show_cell(page, "lesson.exercises()")
        expect(exercises).to_contain_text("is right.")
        downloaded(exercises.get_by_role("button", name="Download to hand in").first, tmp_path / "in")
        assert phone.problems == []
    assert main(["grade", str(tmp_path / "in"), "-o", str(tmp_path / "grades.csv")]) == 0
    (row,) = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["name"], row["score"]) == ("Zoë", "1")


def test_two_tabs_add_to_one_file_which_opens_where_nothing_is_kept(site, playwright, tmp_path):
    with device(playwright, tmp_path / "school", quick=True) as browser:
        first = open_lesson(browser, site.own)
        type_into(show_cell(first, "lesson.desk()"), "Your name", "Ann")
        expect(first.get_by_text("Working as Ann").first).to_be_visible()
        second = open_lesson(browser, site.own)
        show_cell(second, "lesson.desk()").get_by_role("button", name="Yes, that is me").click()
        expect(second.get_by_text("Working as Ann").first).to_be_visible()
        for page in first, second:
            show_cell(page, "class_data").locator(".fl-form").evaluate(TALLY_TEN_TIMES)
        for page in first, second:
            page.evaluate("tallied")
        desk = show_cell(first, "lesson.desk()")
        carried = downloaded(desk.get_by_role("button", name="Download to hand in"), tmp_path)
        batches = json.loads(carried.read_bytes())["lessons"]["plucky_pilots"]["batches"]
        assert "".join(batch["tally"] for batch in batches.values()) == "1" * 20
        expect(first.locator("#site-warning")).to_be_hidden()
        assert browser.problems == []

    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "home/Default").mkdir(parents=True)
    (tmp_path / "home/Default/Preferences").write_text(json.dumps(blocked))
    with device(playwright, tmp_path / "home") as browser:
        page = open_lesson(browser, site.own)
        expect(page.locator("#site-warning")).to_contain_text("not keeping your work")
        desk = show_cell(page, "lesson.desk()")
        with page.expect_file_chooser() as chooser:
            desk.get_by_role("button", name="Open my answer file").click()
        chooser.value.set_files(carried)
        expect(desk).to_contain_text("Working as Ann")
        with page.expect_event("dialog") as leaving:
            page.close(run_before_unload=True)
        assert leaving.value.type == "beforeunload"


def test_the_browsers_python_plays_the_same_games_and_fetches_what_it_lacks(site, playwright, tmp_path):
    with device(playwright, tmp_path, quick=True) as browser:
        page = open_lesson(browser, site.own)
        printed_by(
            page, Path(transcripts.__file__).read_text("utf-8").replace("__file__", "''").split("if __n")[0]
        )
        for game in catalogue.games():
            case = transcripts.recorded(game)["cases"][0]
            assert printed_by(page, f"print(digest({game!r}, {case!r}))").strip() == case["sha256"], game
        spares = "import numpy.random, python_calamine, unittest, plotly.graph_objects as go\n"
        spares += "print(numpy.random.default_rng(1).integers(1, 2), go.Figure(go.Pie()).data[0].type)"
        assert printed_by(page, spares) == "1 pie\n"
        page.get_by_role("link", name="lesson 2").click()
        expect(page).to_have_title("Chinese Flight · flightlib")
        assert browser.problems == []


def test_a_new_version_brings_new_cells_and_keeps_answers_and_edits(root, site, playwright, tmp_path):
    with device(playwright, tmp_path, quick=True) as browser:
        page = open_lesson(browser, site.own)
        expect(page).to_have_title("Charms <b> · flightlib")
        type_into(show_cell(page, "lesson.desk()"), "Your name", "Ben")
        page.get_by_label("Show the code").check()
        for words in "kept cell", "old cell":
            page.locator(".cm-line", has_text=words).click()
            page.keyboard.press("End")
            page.keyboard.type(f"; print('my {words}')")
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-OutputArea-output", has_text="my old cell")).to_be_visible()
        page.keyboard.type("print(6 * 7)")
        page.close()

        publish(root, [*OWN_CELLS[:-1], "print('new cell')"])
        page = open_lesson(browser, site.own)
        cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        assert printed(cells)[4:] == ["kept cell\nmy kept cell\n", "", "42\n", "new cell\n"]
        expect(page.locator(".site-earlier")).to_contain_text("print('my old cell')")
        expect(show_cell(page, "lesson.desk()")).to_contain_text("Continue as Ben?")

        page.get_by_role("button", name="More", exact=True).first.click()
        page.once("dialog", lambda question: question.accept())
        with page.expect_navigation():
            page.get_by_role("button", name="Undo my changes to the code").click()
        cells = wait_until_run(page).evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        assert printed(cells)[4:] == ["kept cell\n", "new cell\n"]
        assert browser.problems == []
