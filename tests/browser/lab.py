"""Real JupyterLab in real Chromium, for the browser tests, the benchmark and the screenshots.

On a long page, `wait_for` is much quicker than `expect`, which describes the whole page at each miss.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect, sync_playwright

from flightlib.core.match import to_bytes

PATIENCE = 40_000
expect.set_options(timeout=PATIENCE)
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
TABLET = {"width": 820, "height": 1180}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
IS_READY = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
CLOSE_NOTEBOOK = """async () => {
    const notebook = jupyterapp.shell.currentWidget;
    await notebook.sessionContext.shutdown();
    notebook.dispose();
}"""
# It leaves a kernel with no names, no widgets and no work in the background.
TIDYING = """import gc, ipywidgets, flightlib.ui.background as background
for thing in gc.get_objects():
    if type(thing) is background.Latest:
        thing.stop()
ipywidgets.Widget.close_all()
%reset -f"""


def find_browser(quick=False):
    """The browser named in FLIGHTLIB_BROWSER, or else Chromium or Chrome on the PATH.

    `quick` prefers Chromium's headless shell, which reads no settings and moves a mouse after each tap."""
    names = [
        os.environ.get("FLIGHTLIB_BROWSER", ""),
        "chromium-headless-shell" if quick else "",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
    ]
    return next(filter(None, map(shutil.which, names)), None)


class Lab:
    """A running `flightlib lab` and a browser."""

    def __init__(self, folder, server, browser):
        self.folder, self.url, self.token, self.browser = folder, server["url"], server["token"], browser
        self.touch_browser = browser
        self.kept_pages = {}

    def new_page(self, touch=None, **options):
        """A page of the size of a `LAPTOP`, or a touch screen such as `PHONE`.

        Its `problems` are console errors and requests to other machines."""
        browser = self.touch_browser if touch else self.browser
        context = browser.new_context(
            viewport=touch or LAPTOP, has_touch=bool(touch), is_mobile=bool(touch), **options
        )
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.problems = []
        page.on("pageerror", lambda error: page.problems.append(f"error: {error}"))
        page.on(
            "console", lambda line: line.type == "error" and page.problems.append(f"console: {line.text}")
        )

        def check(url):
            if urlsplit(url).scheme not in ("blob", "data", "file") and urlsplit(url).hostname != "127.0.0.1":
                page.problems.append(f"request: {url}")

        page.on("request", lambda request: check(request.url))
        page.on("websocket", lambda socket: check(socket.url))
        return page

    @contextmanager
    def open(self, notebook=None, dark=False, touch=None):
        """A first visit, with nothing loaded yet. `notebook` and `scratch` are much quicker."""
        forget_answers(self)
        page = self.new_page(touch)
        path = f"lab/tree/{notebook}?reset&" if notebook else "?"
        page.goto(f"{self.url}{path}token={self.token}")
        wait_for_kernel(page)
        choose_theme(page, "Dark" if dark else "Light")
        try:
            yield page
        finally:
            page.evaluate(CLOSE_NOTEBOOK)
            page.context.close()

    def write(self, name, *cells):
        """Make a notebook, and give its name. A cell that is given as text is code."""
        cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        kernel = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), self.folder / name)
        return name

    @contextmanager
    def _kept_page(self, name, address, touch=None):
        """Tests take turns on a page, and one that fails takes the page with it."""
        page = self.kept_pages.pop(name, None)
        if page is None:
            # Playwright would wait for each piece to stop gliding.
            page = self.new_page(touch, reduced_motion="reduce")
            page.goto(f"{self.url}{address}?reset&token={self.token}")
            page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        page.set_viewport_size(touch or LAPTOP)
        page.evaluate("localStorage.clear()")
        try:
            yield page
        except BaseException:
            page.context.close()
            raise
        self.kept_pages[name] = page

    @contextmanager
    def notebook(self, name):
        """A notebook with a new kernel, where nobody has worked yet."""
        forget_answers(self)
        with self._kept_page("notebooks", "lab/workspaces/notebooks") as page:
            page.evaluate("jupyterapp.shell.expandLeft()")
            command(page, "docmanager:open", path=name)
            wait_for_kernel(page)
            page.problems.clear()
            yield page
            page.evaluate(CLOSE_NOTEBOOK)

    @contextmanager
    def scratch(self, touch=None):
        """One empty cell, for `run_code`. Its kernel is shared, so a `Lesson` needs `notebook` instead."""
        mode = "doc" if touch else "lab"
        name = f"scratch-{mode}"
        if name not in self.kept_pages:
            self.write(f"{name}.ipynb", "")
        with self._kept_page(name, f"{mode}/workspaces/{name}/tree/{name}.ipynb", touch) as page:
            wait_for_kernel(page)
            yield page
            run_first_cell(page, TIDYING)
            assert page.problems == []


def wait_for_kernel(page):
    page.wait_for_function(IS_READY)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def choose_theme(page, shade):
    theme = f"JupyterLab {shade}"
    if page.locator("body").get_attribute("data-jp-theme-name") != theme:
        command(page, "apputils:change-theme", theme=theme)
        page.locator(f"body[data-jp-theme-name='{theme}']").wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")


def command(page, name, **arguments):
    page.evaluate("([name, args]) => { jupyterapp.commands.execute(name, args) }", [name, arguments])


def show_cell(page, text):
    """Scroll to the output of the code cell that contains this text, and return it.

    Any prediction that the cell waits for is made first."""
    tags = page.evaluate(
        """(text) => jupyterapp.shell.currentWidget.content.widgets.map(({ model }) => model)
            .find((cell) => cell.type === "code" && cell.sharedModel.source.includes(text))
            ?.getMetadata("tags") ?? []""",
        text,
    )
    for tag in tags:
        if tag.startswith("after:"):
            show_cell(page, f'predict("{tag.removeprefix("after:")}"')
    index = page.evaluate(
        """async (text) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const has = ({ model }) => model.type === "code" && model.sharedModel.source.includes(text);
            const index = notebook.widgets.findIndex(has);
            await notebook.scrollToItem(index, "start");
            return index;
        }""",
        text,
    )
    output = page.locator(f".jp-Cell[data-windowed-list-index='{index}'] .jp-OutputArea-output:has(.fl)")
    output = output.last  # the question of who is working may stand before it
    output.locator(".fl").first.wait_for()
    if "predict(" in page.evaluate(
        "(i) => jupyterapp.shell.currentWidget.content.widgets[i].model.sharedModel.source", index
    ):
        guess(output)
    if output.locator(".fl-covered").count():
        expect(output.locator(".fl-reading")).to_be_hidden()
        output.get_by_role("button", name="Reveal the chart").click()
        expect(output.locator(".fl-cover")).to_be_hidden()
    output.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    return output


def guess(output):
    """Make a prediction, unless one is on record, so that its chart appears."""
    output.locator(".fl-question").wait_for()
    if output.locator(".fl-form button").count():
        if output.get_by_label("Your guess").count():
            output.get_by_label("Your guess").fill("50%")
        output.locator(".fl-form button").first.click()
    expect(output.locator(".fl-form")).to_contain_text("You guessed")


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


@contextmanager
def serving(scratch: Path, *arguments):
    """Start the product as a user does, with its settings in `scratch`. Gives its process and address."""
    homes = {f"JUPYTER_{kind}_DIR": str(scratch / kind.lower()) for kind in ("CONFIG", "DATA", "RUNTIME")}
    log = scratch / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "flightlib", *arguments, "--no-browser"],
            env=os.environ | homes | {"IPYTHONDIR": str(scratch / "ipython")},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not (address := re.search(r"is running at:\s.*?(http\S+)\n", log.read_text(), re.DOTALL)):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield process, address[1]
    finally:
        process.terminate()
        process.wait()


@contextmanager
def running_lab(scratch: Path, quick=False):
    folder = scratch / "lessons"
    options = ["--allow-root", "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"]
    with serving(scratch, "lab", str(folder), *options) as (process, _), sync_playwright() as playwright:
        server = json.loads(next((scratch / "runtime").glob("jpserver-*.json")).read_text())
        browser = playwright.chromium.launch(executable_path=find_browser(quick), args=QUIET)
        lab = Lab(folder, server, browser)
        if quick:
            lab.touch_browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        lab.pid = process.pid
        yield lab
        browser.close()
        lab.touch_browser.close()


def run_first_cell(page, code):
    page.evaluate(
        """async (code) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = notebook.widgets.findIndex(({ model }) => model.type === "code");
            notebook.activeCell.model.sharedModel.setSource(code);
            await jupyterapp.commands.execute("notebook:run-cell");
        }""",
        code,
    )


def run_code(page, code):
    """Put this code in the notebook's first code cell, run it, and return its output."""
    run_first_cell(page, code)
    return show_cell(page, code)


def moving(table, action):
    """Do something at the table, and wait for the step counter to show it."""
    counter = table.locator(".fl-transport small")
    before = counter.inner_text()
    action()
    expect(counter).not_to_have_text(before)


def load_game(table, match):
    """Load a match through the table's own button."""
    saved = {"name": "game.json", "mimeType": "application/json", "buffer": to_bytes(match)}
    table.locator("input[accept='.json']").set_input_files(saved)
    expect(table.get_by_role("slider", name="Step of the game")).to_have_value(str(len(match.steps)))


def play_by_clicking(table):
    """Click on the board, or else the first button, until the game ends. Count the board's clicks by kind."""
    clicks = Counter()
    buttons = table.locator(".fl-actions [data-action]")
    while (action := buttons.first.get_attribute("data-action")) not in ("review", "new"):
        target = table.locator(f'.fl-board [data-action="{action}"]')
        clicks[action.partition(":")[0]] += target.count()
        target = target.locator("> *:not(title)").last if target.count() else buttons.first
        if action.startswith("pick"):
            target.click()
            expect(buttons.first).not_to_have_attribute("data-action", action)
        else:
            moving(table, target.click)
    return clicks


def plotted(output):
    """The values of the first trace, as plotly.js has drawn them."""
    plot = output.locator(".js-plotly-plot")
    plot.locator(".main-svg").first.wait_for()
    return plot.evaluate("(plot) => plot.data[0].y")


def smallest_text(element):
    """The smallest text on show inside an element: its height in pixels, and its words."""
    return element.evaluate(
        """(root) => {
            // A die is smaller while it tumbles.
            for (const animation of root.getAnimations({ subtree: true })) animation.cancel();
            const found = [];
            const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
            while (walker.nextNode()) {
                const { data, parentElement: holder } = walker.currentNode;
                if (!data.trim() || !holder.getClientRects().length) continue;
                const { a, b } = holder.getScreenCTM?.() ?? { a: 1, b: 0 };
                found.push([parseFloat(getComputedStyle(holder).fontSize) * Math.hypot(a, b), data]);
            }
            return found.sort((one, other) => one[0] - other[0])[0];
        }"""
    )


def small_controls(element):
    """The names of the controls on show that are too small for a finger."""
    return element.locator("button, select, summary, input:not([type=checkbox]), .fl-switch").evaluate_all(
        """(controls) => controls.filter((control) => {
            const { width, height } = control.getBoundingClientRect();
            return width > 0 && Math.min(width, height) < 43.5;
        }).map((control) => control.ariaLabel ?? control.textContent)"""
    )


def type_into(output, label, text):
    output.get_by_label(label).click()
    output.page.keyboard.press("ControlOrMeta+a")
    output.page.keyboard.type(text)
    output.page.keyboard.press("Enter")


def forget_answers(lab):
    """A lesson would otherwise ask who is there."""
    for pattern in "answers*.json", ".flightlib-working.json", ".flightlib-class-*", ".flightlib-faces-*":
        for path in lab.folder.glob(pattern):
            path.unlink()
