"""The table among Jupyter's habits: its keys, running a cell again, saving and reopening."""

from playwright.sync_api import expect

from flightlib import Match

from ..helpers import NASTY
from .lab import (
    moving,
    run_all,
    run_code,
    show_cell,
    wait_for_kernel,
)

TABLE = """from flightlib import plucky_pilots, ui
table = plucky_pilots.table(seats=["person"] * 2, seed=1)
table"""
FOLLOWER = """part = table.sliders.only("rods")
part"""
NOTES = """export default { render({ model, el }) {
  const root = h("div", {}, h("textarea"));
  el.append(root);
  return connect(model, root, () => {}).close;
} };"""

MOVES_NOW = (
    "() => document.querySelector('.fl-actions').innerText + document.querySelector('.fl-log').innerText"
)
FOCUS_A_MOVE = f"""(actions) => {{
    if (actions.querySelector("[data-action=uncover]")) return "";
    actions.querySelector("[data-action]").focus();
    return ({MOVES_NOW})();
}}"""


def counter(table):
    return table.locator(".fl-transport small")


def test_jupyter_keeps_its_keys_and_a_game_outlasts_a_rerun_a_restart_and_a_reopening(lab):
    name = lab.write("habits.ipynb", TABLE, FOLLOWER, "print('third', 'cell')", "")
    with lab.notebook(name) as page:
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        table = page.locator(".fl-stage")
        moving(table, table.get_by_role("button", name="Throw the rods").click)
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
            page.wait_for_timeout(200)
        expect(page.get_by_text("third cell")).to_be_visible()
        expect(counter(table)).to_have_text("step 1 of 1")

        step = table.get_by_role("button", name="Step", exact=True)
        step.scroll_into_view_if_needed()
        place = step.bounding_box()
        page.mouse.click(place["x"] + 9, place["y"] + 9, click_count=8)
        expect(counter(table)).to_have_text("step 9 of 9")
        for key in "ur":
            moving(table, lambda key=key: page.keyboard.press(key))
        expect(counter(table)).to_have_text("step 9 of 9")
        assert page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.model.type") == "code"

        page.keyboard.press("Control+Enter")
        expect(counter(table)).to_have_text("step 0 of 0")
        table.get_by_role("slider", name="Rods").press("ArrowRight")
        expect(page.locator(".fl-range input[name=rods]").last).to_have_value("5")
        moving(table, table.get_by_role("button", name="Go back to it").click)
        expect(counter(table)).to_have_text("step 9 of 9")
        expect(page.locator(".fl-range input[name=rods]").last).to_have_value("4")
        expect(table.get_by_role("button", name="Earlier game")).to_be_hidden()
        expect(page.locator(".fl-reopened").first).to_be_hidden()

        with page.expect_response(lambda reply: reply.request.method == "PUT" and name in reply.url):
            page.keyboard.press("Control+s")
        assert page.problems == []
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        page.reload()
        wait_for_kernel(page)
        expect(page.locator(".fl-reopened").first).to_be_visible()
        expect(page.get_by_text("model not found").first).to_be_hidden()

        run_all(page)
        table = show_cell(page, "plucky_pilots.table")
        expect(table.locator(".fl-notice")).to_be_visible()
        moving(table, table.get_by_role("button", name="Go back to it").click)
        expect(counter(table)).to_have_text("step 9 of 9")
        assert (
            page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('flightlib.game'))")[1:]
            == []
        )

        page.evaluate("() => { window.setItem = Storage.prototype.setItem }")
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
        moving(table, table.get_by_role("button", name="Step", exact=True).click)
        expect(table.get_by_text("This browser will not keep the game")).to_be_visible()
        page.evaluate("() => { Storage.prototype.setItem = setItem }")


def test_a_hand_takes_no_repeated_key_and_the_review_comes_into_view(lab):
    cards = """from flightlib import Match, air_challenge, plucky_pilots
air_challenge.table(seats=["person"] * 2, names=["Ada", "Bo"], seed=1)"""
    finished = """match = Match(plucky_pilots.Rules(gold_to_win=5), seed=1)
while not match.over:
    match.play_bot()
race = plucky_pilots.table()
race.match = match
race"""
    (lab.folder / "notes.js").write_text(NOTES)
    box = """from pathlib import Path
from flightlib.ui.widget import Widget, source
class Notes(Widget):
    _esm = source("notes", "js", Path.cwd())
Notes()"""
    with lab.notebook(lab.write("hands.ipynb", cards, finished, box)) as page:
        run_all(page)
        table = show_cell(page, "air_challenge.table")
        covered = table.locator("[data-action=uncover]")
        expect(covered).to_contain_text("Show Ada’s hand")
        covered.click()
        expect(covered).to_be_hidden()
        # Only a new list of buttons shows that a key was answered, and the test must not focus the hand's.
        while before := table.locator(".fl-actions").evaluate(FOCUS_A_MOVE):
            page.keyboard.press("Enter")
            page.wait_for_function(f"(before) => ({MOVES_NOW})() !== before", arg=before)
        for key in ["Enter", "1", "Enter", "1"]:
            page.keyboard.press(key)
            page.wait_for_timeout(100)
        expect(covered).to_contain_text("Show Bo’s hand")
        page.keyboard.press("h")
        expect(covered).to_be_hidden()

        table = show_cell(page, "race.match")
        table.get_by_role("button", name="Review the game").click()
        expect(table.locator(".js-plotly-plot")).to_be_in_viewport(ratio=0.9)
        table.get_by_role("button", name="Play again").click()
        expect(counter(table)).to_have_text("step 0 of 0")
        expect(table.get_by_label("Show the odds")).not_to_be_checked()

        notes = show_cell(page, "class Notes").locator("textarea")
        notes.click()
        page.keyboard.type("one\ntwo")
        expect(notes).to_have_value("one\ntwo")
        assert page.problems == []


def test_double_clicks_keys_files_names_and_the_projector(lab):
    with lab.scratch() as page:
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
        table.get_by_label("Projector").uncheck()
        page.wait_for_function("document.fullscreenElement === null")
