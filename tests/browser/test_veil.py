"""The veil and the box for written answers, in a teacher's own notebook on an invented game."""

import json
import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from ..classroom.course.test_own_questions import SAMPLE
from .lab import command, run_all, show_cell, type_into

FIRST = """from flightlib import classroom, plucky_pilots
table = plucky_pilots.table()
lesson = classroom.Lesson(table, questions="mine.toml")
table"""
AFTER = {"tags": ["after:charm"]}


@pytest.fixture
def notebook(lab):
    shutil.copy(SAMPLE, lab.folder / "mine.toml")
    return lab.write(
        "mine.ipynb",
        FIRST,
        "lesson.desk()",
        'lesson.predict("charm")',
        new_markdown_cell("A secret in prose.", metadata=AFTER),
        new_code_cell('print("A secret", "in print.")', metadata=AFTER),
        new_markdown_cell("No such prediction.", metadata={"tags": ["after:nothing"]}),
        'lesson.explain("fifth_rod")',
    )


def placeholder(cell):
    return cell.evaluate("(cell) => getComputedStyle(cell, '::after').content")


def explain_before_giving_a_name(lab, page, output):
    """It is saved as it is typed, and goes to the student who claims it."""
    text = "It is needed\nonly if a, b, d and x all miss."
    output.get_by_label("Your answer").click()
    page.keyboard.type(text, delay=40)
    expect(output).to_contain_text("✓ Saved")
    saved = json.loads((lab.folder / "answers.json").read_bytes())
    assert saved["lessons"]["plucky_pilots"]["explanations"] == {"fifth_rod": text}
    page.keyboard.type(" So")
    output.get_by_role("button", name="Compare with a model answer").click()
    expect(output).to_contain_text("A model answer: It matters only")
    type_into(show_cell(page, "lesson.desk()"), "Your name", "Ada")
    page.get_by_role("button", name="Yes, it is mine").click()
    expect(output.get_by_label("Your answer")).to_have_value(f"{text} So")


def test_the_veil_and_an_explanation_follow_the_switch_the_student_the_cells_and_the_kernel(lab, notebook):
    with lab.notebook(notebook) as page:
        prose = page.locator(".jp-RenderedMarkdown", has_text="A secret in prose.")
        printed = page.locator(".jp-OutputArea-output", has_text="A secret in print.")
        cell = page.locator(".jp-Cell", has=prose)
        command(page, "notebook:run-cell")
        expect(prose).to_be_hidden()
        assert "Run the cell with lesson.predict" in placeholder(cell)
        run_all(page)
        printed.wait_for(state="attached")
        expect(printed).to_be_hidden()
        expect(page.locator(".jp-RenderedMarkdown", has_text="No such prediction")).to_be_visible()
        assert "made your prediction above" in placeholder(cell)

        desk = show_cell(page, "lesson.desk()")
        desk.get_by_label("Show every chart").click()
        expect(printed).to_be_visible()
        desk.get_by_label("Show every chart").click()
        expect(printed).to_be_hidden()
        explain_before_giving_a_name(lab, page, show_cell(page, "lesson.explain"))
        show_cell(page, 'predict("charm")')
        expect(prose).to_be_visible()
        desk.get_by_role("button", name="Switch student").click()
        type_into(desk, "Your name", "Ben")
        expect(prose).to_be_hidden()

        command(page, "notebook:insert-cell-above")
        expect(page.locator(".jp-Cell")).to_have_count(8)
        expect(printed).to_be_hidden()
        expect(page.get_by_text("Is the charm likelier")).to_be_visible()

        output = show_cell(page, "lesson.explain")
        box = output.get_by_label("Your answer")
        box.fill("Only")
        expect(output).to_contain_text("✓ Saved")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        assert page.problems == []
        box.click()
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.type(" there.")
        expect(prose).to_be_visible()
        expect(output).to_contain_text("Not saved yet")
        run_all(page)
        show_cell(page, "lesson.explain")
        expect(box).to_have_value("Only there.")
        expect(output).to_contain_text("✓ Saved")
