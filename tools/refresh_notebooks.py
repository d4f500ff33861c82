"""Run the notebooks, and store what a reader sees with no kernel. Run: python -m tools.refresh_notebooks

Text is stored as the kernel gives it, and nbval checks it. A stored widget would open as "model not found",
so each is stored as its still: a picture of a board or a chart, and the words of a question.
"""

import base64
import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import nbformat
from markupsafe import Markup
from nbclient import NotebookClient
from PIL import Image, ImageOps
from playwright.sync_api import Browser, Locator, expect, sync_playwright
from plotly.offline import get_plotlyjs

from flightlib.classroom import notebooks, syllabus
from flightlib.classroom.students.answers import FOLDER_VARIABLE
from flightlib.classroom.teacher import printing, still
from flightlib.ui.svg import tag
from flightlib.ui.widget import WIDGET_OUTPUT
from tests.browser.lab import find_browser

DRAWN = {WIDGET_OUTPUT, "text/html", "image/svg+xml"}
IGNORE = "nbval-ignore-output"
WIDTH = 780
SHARPNESS = 1.25
GAMES = 100
TIDY = """() => {
    for (const fold of document.querySelectorAll("details")) {
        if (fold.querySelector("figure")) fold.open = true;
        else if (fold.closest("figure, ol")) fold.remove();
    }
    for (const ticks of document.querySelectorAll(".choices")) ticks.remove();
    for (const outcome of document.querySelectorAll("section > p:has(> b)")) {
        outcome.outerHTML = `<div><details><summary>The answer</summary>${outcome.innerHTML}</details></div>`;
    }
}"""


def store_text(path: Path) -> nbformat.NotebookNode:
    notebook = nbformat.reads(notebooks.contents(path).decode(), as_version=4)
    about = {key: value for key, value in notebook.metadata.items() if key == "flightlib"}
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True)
    client.execute(cwd=path.parent)
    notebook.metadata = about | {
        "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        if cell.cell_type == "code":
            tags = [name for name in cell.metadata.get("tags", []) if name != IGNORE]
            if any(DRAWN & output.get("data", {}).keys() for output in cell.outputs):
                tags.append(IGNORE)
                cell.outputs = [output for output in cell.outputs if output.output_type == "stream"]
            cell.metadata = {"tags": tags} if tags else {}
    return notebook


def store_stills(notebook: nbformat.NotebookNode, browser: Browser) -> None:
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    with still.python() as shell:
        sections = [
            tag("section", *(part.markup for part in still.shown_by(cell, shell, GAMES))) for cell in cells
        ]
    library = tag("script", Markup(get_plotlyjs()))
    page = browser.new_page(viewport={"width": WIDTH + 32, "height": 1000}, device_scale_factor=SHARPNESS)
    page.set_content(printing.page("", *sections, library, still.chart_script()))
    page.evaluate(TIDY)
    expect(page.locator(".js-plotly-plot")).to_have_count(page.locator("script.figure").count())
    for cell, section in zip(cells, page.locator("main > section").all(), strict=True):
        if IGNORE in cell.metadata.get("tags", []):
            for part in section.locator(":scope > :not(pre, details), :scope > details > figure").all():
                cell.outputs += outputs_of(part)
    page.close()


def outputs_of(part: Locator) -> Iterator[nbformat.NotebookNode]:
    if part.evaluate("(part) => part.matches('.shown')"):
        yield picture(part, part.inner_text().partition("\n")[0] or "A picture")
    elif part.evaluate("(part) => part.matches('figure')"):
        titles = part.locator("figcaption").all_inner_texts()
        if any(titles):
            yield words(tag("p", tag("b", titles[0])), titles[0])
        yield picture(part.locator(":scope > :not(figcaption)").first, "".join(titles) or "The board")
        for reading in part.locator(".reading").all_inner_texts():
            yield words(tag("p", reading), reading)
    else:
        markup = part.evaluate("(part) => part.outerHTML").replace("aside>", "blockquote>")
        yield words(markup, part.inner_text())


def words(markup: str, plain: str) -> nbformat.NotebookNode:
    return nbformat.v4.new_output("display_data", {"text/html": str(markup), "text/plain": plain})


def picture(part: Locator, name: str) -> nbformat.NotebookNode:
    """With a palette, it takes a third of the room."""
    image = Image.open(io.BytesIO(part.screenshot())).convert("RGB")
    image = image.crop(ImageOps.invert(image).getbbox())
    is_plot = part.locator(".js-plotly-plot").count()
    small = image.quantize(48 if is_plot else 160, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.putpalette([255 if level > 250 else level for level in small.getpalette()])  # white stays white
    data = io.BytesIO()
    small.save(data, "png", optimize=True)
    return nbformat.v4.new_output(
        "display_data",
        {"image/png": base64.b64encode(data.getvalue()).decode(), "text/plain": name},
        metadata={"image/png": {"width": round(image.width / SHARPNESS), "alt": name}},
    )


def main() -> None:
    paths = [Path(name).resolve() for name in sys.argv[1:]] or sorted(syllabus.FOLDER.glob("**/[!.]*.ipynb"))
    with tempfile.TemporaryDirectory() as answers:
        os.environ[FOLDER_VARIABLE] = answers
        stored = {path: store_text(path) for path in paths}
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_browser(quick=True))
            for path, notebook in stored.items():
                with chdir(path.parent):
                    store_stills(notebook, browser)
                nbformat.write(notebook, path)
                print(f"{path.name}: {path.stat().st_size // 1000} kB", flush=True)


if __name__ == "__main__":
    main()
