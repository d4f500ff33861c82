from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from flightlib.classroom import syllabus
from flightlib.classroom.course import UNITS
from flightlib.cli import command
from flightlib.core import catalogue

from ..classroom.test_pooling import workbook
from ..helpers import cell_source
from .lab import choose_theme, plotted, run_all, run_code, show_cell, type_into, wait_for_kernel

LESSON = """import ipywidgets
from flightlib import classroom, plucky_pilots
lesson = classroom.Lesson(plucky_pilots.table())"""
EVERYTHING = """import ipywidgets, flightlib
from flightlib.core import catalogue
tables = [getattr(flightlib, game).table(seed=1) for game in catalogue.games()]
panel = flightlib.new_boats.panels.peek_value(flightlib.ui.Sliders(flightlib.new_boats.Rules()))
ipywidgets.VBox([*tables, flightlib.classroom.Lesson(tables[0]).desk(), panel])"""
TOO_SMALL_OR_WIDE = """() => [...document.querySelectorAll(".fl-form *:not([hidden], option)")]
    .filter((element) => {
        const box = element.getBoundingClientRect();
        const target = element.matches("button, select, textarea, input[type=text], .fl-switch");
        return parseFloat(getComputedStyle(element).fontSize) < 11
            || (target && Math.min(box.width, box.height) < 44)
            || box.right > element.closest(".fl-form").getBoundingClientRect().right;
    }).map((element) => element.outerHTML)"""


def serious(page):
    """What axe-core finds in our widgets. It judges the contrast only of what is in sight."""
    # JupyterLab's body has no height, so axe would take all that is in it to be out of sight.
    page.evaluate("document.body.style.height = '100vh'")
    found = Axe().run(page, context=".fl").response["violations"]
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")]


def test_a_student_answers_wrongly_then_rightly_uploads_a_file_and_hands_in(lab, tmp_path, capsys):
    asked = UNITS["plucky_pilots"].exercises[1]
    rods, faces = asked.numbers_for("Zoë <b>").values()
    stub = cell_source("01_plucky_pilots.ipynb", "def some_yellow")
    cells = LESSON, "lesson.desk()", "lesson.class_data()", "lesson.exercises()", stub
    with lab.notebook(lab.write("answering.ipynb", *cells)) as page:
        run_all(page)
        desk = show_cell(page, "lesson.desk()")
        type_into(desk, "Your name", "Zoë <b>")
        exercises = show_cell(page, "lesson.exercises()")
        type_into(exercises, "Answer 2", f"{rods}/{faces}")
        expect(exercises).to_contain_text("It looks like adding overlapping chances")
        expect(exercises).to_contain_text("Hint: Work out the chance of no yellow")
        assert serious(page) == []
        type_into(exercises, "Answer 2", f"1-({faces - 1}/{faces})^{rods}")
        expect(exercises).to_contain_text("is right.")

        check = show_cell(page, 'check("some_yellow"')
        page.locator(".cm-line", has_text="def some_yellow").click()
        for key in "ArrowDown", "ArrowDown", "End", "Shift+Home":
            page.keyboard.press(key)
        page.keyboard.type("return 1 - (1 - 1/faces)**rods")
        page.keyboard.press("Shift+Enter")
        check.get_by_role("button", name="Record this answer for Zoë <b>").click()
        expect(check).to_contain_text("A right answer is recorded")

        data = show_cell(page, "lesson.class_data()")
        data.get_by_role("button", name="At least one six").click()
        rows = workbook([["Name", "Trials", "Successes"], ["<i>Ben</i>", 20, 9], ["Cai", 5, 6]])
        data.locator("input[type=file][accept*=xlsx]").set_input_files(
            {"name": "b.xlsx", "mimeType": "", "buffer": rows}
        )
        expect(data).to_contain_text("b.xlsx, row 3 is not counted")
        expect(data.locator(".fl-reading")).to_contain_text("Pooled: 47.6%")
        expect(data.locator(".xtick").nth(1)).to_have_text("<i>Ben</i>")
        assert serious(page) == []
        assert page.problems == []

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        run_all(page)
        expect(show_cell(page, "lesson.desk()")).to_contain_text("Working as Zoë <b>")
        page.context.clear_cookies(name="flightlib-session")
        page.reload()
        wait_for_kernel(page)
        run_all(page)
        expect(show_cell(page, "lesson.exercises()")).to_contain_text("Who is working?")
        show_cell(page, "lesson.desk()").get_by_role("button", name="Zoë <b>").click()
        expect(show_cell(page, "lesson.class_data()").locator(".fl-reading")).to_contain_text("Pooled: 47.6%")
        exercises = show_cell(page, "lesson.exercises()")
        expect(exercises).to_contain_text("is right.")
        with page.expect_download() as download:
            exercises.get_by_role("button", name="Download to hand in").last.click()
        download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    assert command.main(["grade", str(tmp_path / "in"), "-o", str(tmp_path / "grades.csv")]) == 0
    assert "Zoë <b>,Plucky Pilots,1,6,0," in (tmp_path / "grades.csv").read_text("utf-8")
    assert "# right\ndef some_yellow(rods, faces):" in (tmp_path / "grades.csv").read_text("utf-8")
    assert "1 student: adding overlapping chances" in capsys.readouterr().out


def test_axe_finds_nothing_serious_in_any_table_chart_or_desk_in_either_theme(lab):
    with lab.notebook(lab.write("everything.ipynb", "")) as page:
        page.set_viewport_size({"width": 1366, "height": 5000})
        output = run_code(page, EVERYTHING)
        expect(output.locator(".fl-table")).to_have_count(len(catalogue.games()))
        for table in output.locator(".fl-table").all():
            table.get_by_label("Show the odds").check()
            expect(table.locator(".fl-facts")).to_be_visible()
        output.locator(".fl-form").get_by_role("button", name="Make a code").click()
        expect(output.locator(".fl-code")).to_be_visible()
        panel = output.locator(".fl-explorer")
        panel.get_by_role("button", name="Numbers").click()
        assert plotted(panel)
        assert serious(page) == []
        choose_theme(page, "Dark")
        in_the_dark = serious(page)
        choose_theme(page, "Light")
        assert in_the_dark == []


def test_the_exported_pages_open_offline_with_their_charts_and_boards(lab, tmp_path, monkeypatch):
    # One lesson of each kind, since the whole course takes minutes to export.
    lessons = [syllabus.named(key) for key in ("plucky_pilots", "invent_a_game", "loaded_die", "explore")]
    monkeypatch.setattr(syllabus, "lessons", lambda: lessons)
    assert command.main(["export", str(tmp_path), "--games=1"]) == 0
    page = lab.new_page()
    page.goto((tmp_path / "index.html").as_uri())
    pages = sum(1 + (lesson.topic is None) + 2 * bool(lesson.unit) for lesson in lessons) + 2  # the test
    assert page.locator("a").count() == len(list(tmp_path.glob("*.html"))) - 1 == pages
    for stem, content in [(lesson.notebook.stem, lesson.unit) for lesson in lessons if lesson.unit]:
        page.goto((tmp_path / f"{stem}.html").as_uri())
        for prediction in content.predictions.values():
            assert prediction.outcome() not in page.inner_text("main")
        folds = page.locator("details:has(figure):not([open]) > summary")
        assert page.locator("details.after").count() > 0
        while folds.count():
            folds.first.click()
        expect(page.locator(".js-plotly-plot")).to_have_count(page.locator("script.figure").count())
        assert "$" not in page.inner_text("main")
        if not content.exercises:
            continue
        charts = (
            "figure" if syllabus.named(stem[3:]).topic else ".js-plotly-plot"
        )  # some topics draw pictures
        assert page.locator(charts).count() > 4 and page.locator("math").count() > 2
        assert page.locator("figure > svg").first.bounding_box()["height"] > 300
        problem = content.exercises[0].problem(**content.exercises[0].variants[0])
        page.goto((tmp_path / f"{stem}_worksheet.html").as_uri())
        assert problem.question in page.inner_text("main") and problem.working not in page.inner_text("main")
        page.goto((tmp_path / f"{stem}_solutions.html").as_uri())
        assert problem.solution in page.inner_text("main")
    assert page.problems == []
    page.context.close()


def test_real_keys_and_double_clicks_at_the_size_of_a_phone(lab):
    code = f"{LESSON}\nipywidgets.VBox([lesson.desk(), lesson.class_data(), lesson.exercises()])"
    with lab.notebook(lab.write("typing.ipynb", "")) as page:
        desk, data, exercises = run_code(page, code).locator(".fl-form").all()
        page.evaluate("jupyterapp.shell.collapseLeft()")
        page.set_viewport_size({"width": 390, "height": 844})
        type_into(desk, "Your name", "Ada")
        exercises.get_by_role("button", name="Hint").first.dblclick(delay=80)
        expect(exercises).to_contain_text("gives up this exercise’s mark")

        data.get_by_label("a line each").click()
        page.keyboard.type("Ana 20 7\nBen, ten, 2\nCai 5 1")
        data.get_by_role("button", name="Pool them").click()
        expect(data).to_contain_text("Typed lines: 2 rows")
        expect(data.get_by_label("a line each")).to_have_value("Ben, ten, 2")
        assert "Solution:" not in exercises.inner_text()
        assert page.evaluate(TOO_SMALL_OR_WIDE) == []

        exercises.get_by_label("Answer 3").click()
        page.keyboard.type("3.4")
        desk.get_by_role("button", name="Switch student").click()
        expect(desk.get_by_label("Your name")).to_be_focused()
        page.keyboard.type("Ben\n")
        expect(exercises).to_contain_text("Working as Ben")
        expect(exercises.get_by_label("Answer 3")).to_have_value("")
        assert page.problems == []
