import json
import urllib.request

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from flightlib.classroom import notebooks
from flightlib.classroom.course import GAMES, unit
from flightlib.cli import command

from ..classroom.test_pooling import workbook
from .lab import plotted, run_all, run_code, serving, show_cell


def serious(page):
    """What axe-core finds in our widgets."""
    found = Axe().run(page, context=".fl").response["violations"]
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")]


def type_into(output, label, text):
    output.get_by_label(label).fill(text)
    output.get_by_label(label).press("Enter")


def test_a_student_answers_wrongly_then_rightly_uploads_a_file_and_hands_in(lab, tmp_path, capsys):
    asked = unit("plucky_pilots").exercises[1]
    rods, faces = asked.numbers_for("Zoë <b>").values()
    with lab.open("01_plucky_pilots.ipynb") as page:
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

        data = show_cell(page, "lesson.class_data()")
        data.get_by_role("button", name="At least one six").click()
        rows = workbook([["Name", "Trials", "Successes"], ["<i>Ben</i>", 20, 9], ["Cai", 5, 6]])
        data.locator("input[type=file]").set_input_files({"name": "b.xlsx", "mimeType": "", "buffer": rows})
        expect(data).to_contain_text("b.xlsx, row 3 is not counted")
        expect(data.locator(".fl-reading")).to_contain_text("Pooled: 47.6%")
        expect(data.locator(".xtick").nth(1)).to_have_text("<i>Ben</i>")
        assert serious(page) == []
        assert page.problems == []

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        run_all(page)
        exercises = show_cell(page, "lesson.exercises()")
        expect(exercises).to_contain_text("is right.")
        with page.expect_download() as download:
            exercises.get_by_role("button", name="Download to hand in").click()
        download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    assert command.main(["grade", str(tmp_path / "in"), "-o", str(tmp_path / "grades.csv")]) == 0
    assert "Zoë <b>,Plucky Pilots,1,6,0," in (tmp_path / "grades.csv").read_text("utf-8")
    assert "1 student: adding overlapping chances" in capsys.readouterr().out


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_axe_finds_nothing_serious_in_any_table_chart_or_desk(lab, dark):
    with lab.open("00_start.ipynb", dark=dark) as page:
        for game in GAMES:
            code = f"from flightlib import classroom, {game} as game\ntable = game.table(seed=1)\ntable"
            table = run_code(page, code)
            table.get_by_label("Show the odds").check()
            assert serious(page) == [], game
        run_code(page, "classroom.Lesson(table).desk()").get_by_role("button", name="Make a code").click()
        expect(page.locator(".fl-code")).to_be_visible()
        assert serious(page) == []
        panel = run_code(page, "game.panels.peek_value(table.sliders)")
        panel.get_by_role("button", name="Numbers").click()
        assert plotted(panel) and serious(page) == []


def test_play_opens_a_lesson_with_no_code_behind_a_token(lab, tmp_path):
    with serving(tmp_path, "play", "air-challenge", f"--folder={tmp_path}", "--Voila.ip=127.0.0.1") as (
        _,
        address,
    ):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert "/login" in direct.open(address.partition("?")[0]).url
        page = lab.new_page()
        page.goto(address)
        page.get_by_role("button", name="Less", exact=True).click()
        expect(page.get_by_text("You guessed: Less")).to_be_visible()
        expect(page.locator(".fl-board svg")).to_be_visible()
        assert "import" not in page.inner_text("body") and "Shift + Enter" not in page.inner_text("body")
        assert page.problems == []
        page.context.close()
    assert json.loads((tmp_path / "answers.json").read_bytes())["lessons"]["air_challenge"]["predictions"]


def test_the_exported_pages_open_offline_with_their_charts_and_boards(lab, tmp_path):
    assert command.main(["export", str(tmp_path)]) == 0
    page = lab.new_page()
    page.goto((tmp_path / "index.html").as_uri())
    assert page.locator("a").count() == len(list(tmp_path.iterdir())) - 1 == 4 * len(GAMES) + 1
    for game in GAMES:
        stem, content = notebooks.original_of(game).stem, unit(game)
        page.goto((tmp_path / f"{stem}.html").as_uri())
        expect(page.locator(".js-plotly-plot")).to_have_count(page.locator("script.figure").count())
        assert page.locator(".js-plotly-plot").count() > 4 and page.locator("math").count() > 2
        assert page.locator("figure > svg").first.bounding_box()[
            "height"
        ] > 300 and "$" not in page.inner_text("main")
        problem = content.exercises[0].problem(**content.exercises[0].variants[0])
        page.goto((tmp_path / f"{stem}_worksheet.html").as_uri())
        assert problem.question in page.inner_text("main") and problem.working not in page.inner_text("main")
        page.goto((tmp_path / f"{stem}_solutions.html").as_uri())
        assert problem.solution in page.inner_text("main")
    assert page.problems == []
    page.context.close()
