"""Lessons from top to bottom, as a student goes through them in JupyterLab."""

import json
import re

import pytest
from playwright.sync_api import expect

from flightlib.classroom import notebooks, syllabus

from .lab import type_into

# The others have the same widgets. nbval runs them, and test_course.py checks the order of their veils.
WALKED = ["plucky_pilots", pytest.param("yellows", marks=pytest.mark.everyday)]
NOTEBOOK = "jupyterapp.shell.currentWidget.content"
READABLE = f"""() => {NOTEBOOK}.widgets.map(
    ({{ node }}) => [...node.children].some((part) => part.checkVisibility()),
)"""
# On a slow machine a progress bar appears, and leaves blanks behind it.
ERRORS = f"""() => {NOTEBOOK}.widgets.flatMap(({{ model, node }}) => [
    ...(model.outputs?.toJSON() ?? [])
        .filter(({{ ename, name, text }}) => ename || (name === "stderr" && text.trim())),
    ...[...node.querySelectorAll(".fl-error:not([hidden])")].map((alert) => alert.textContent),
])"""


def cell_at(page, index):
    return page.locator(f".jp-Cell[data-windowed-list-index='{index}']")


def step_past(page, index):
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{NOTEBOOK}.activeCellIndex > {index}")


def make_guess(form):
    if form.get_by_label("Your guess").count():
        type_into(form, "Your guess", "0·5")
    else:
        form.get_by_role("button").first.click()
    expect(form).to_contain_text("You guessed")


@pytest.mark.parametrize("key", WALKED)
def test_no_answer_can_be_read_before_its_guess_and_nothing_fails(lab, key):
    lesson = syllabus.named(key)
    cells = json.loads(lesson.notebook.read_bytes())["cells"]
    waits_for = [notebooks.predictions_before(cell) for cell in cells]
    guessed = set()

    def expect_veils():
        readable = json.dumps([keys <= guessed for keys in waits_for], separators=(",", ":"))
        page.wait_for_function(f"JSON.stringify(({READABLE})().slice(0, {len(cells)})) === '{readable}'")

    with lab.notebook(lesson.notebook.name) as page:
        page.locator(".jp-Cell h1").click()
        for index, cell in enumerate(cells):
            if page.evaluate(f"{NOTEBOOK}.activeCellIndex") == index:
                step_past(page, index)
            asked = re.search(r'lesson\.predict\(\s*"([^"]+)"', "".join(cell["source"]))
            if asked is None:
                continue
            form = cell_at(page, index).locator(".fl-form")
            form.locator(".fl-question").wait_for()
            expect_veils()
            if key == "plucky_pilots":
                page.wait_for_timeout(700)  # the chart below it grows, and Jupyter scrolls
                expect(form).to_be_in_viewport(ratio=0.99, timeout=1000)
            make_guess(form)
            guessed.add(asked[1])
            expect_veils()
            if index + 1 < len(cells):
                step_past(page, index + 1)  # after a guess, Shift+Enter goes on with the next cell
        assert guessed >= frozenset().union(*waits_for)
        expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)
        assert page.evaluate(ERRORS) == [] and page.problems == []
