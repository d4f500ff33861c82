"""A first visit to the site, in real Chromium. Run: python -m benchmarks.site [01 02 ...]

The site comes from this machine, so no time is spent on a network. Sizes are as gzip would send them.
"""

import gzip
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from flightlib.cli.site.command import build
from tests.browser.lab import show_cell
from tests.site.visiting import SUB_PATH, device, serving, wait_until_run

from .latency import LESSONS, TIMER, measure_panel, report


def megabytes(paths):
    return sum(len(gzip.compress(Path(path).read_bytes(), 6)) for path in paths) / 1e6


def measure_opening(page, address, visit):
    began = time.perf_counter()
    page.goto(address)
    page.wait_for_function(
        "document.querySelector('body:has(#site-loading[hidden]) .fl-actions [data-action]')"
    )
    report(f"{visit} visit to a playable board", [1000 * (time.perf_counter() - began)], 10_000)
    wait_until_run(page)
    report(f"{visit} visit to the last cell", [1000 * (time.perf_counter() - began)], 30_000)


def measure_clicks(page):
    table = show_cell(page, ".table()")
    table.get_by_label("Show the odds").check()
    for seat in table.locator(".fl-seat select").all():
        seat.select_option("person")
        page.wait_for_timeout(200)
    page.wait_for_timeout(500)
    report("click to redraw, odds shown", [table.evaluate(TIMER, {}) for _ in range(40)], 100)


def measure_lesson(browser, server, notebook, plan):
    address = server.url + notebook.replace(".ipynb", ".html")
    server.sent.clear()
    page = browser.new_page()
    page.goto(server.url)
    print(f"the front page: {megabytes(server.sent):.2f} MB")
    measure_opening(page, address, "first")
    measure_clicks(page)
    for name in plan["panels"]:
        measure_panel(page, plan.get("estimate", 500), name, plan["slider"], plan["values"])
    plain = sum(Path(path).stat().st_size for path in server.sent) / 1e6
    print(f"the whole visit: {megabytes(server.sent):.1f} MB (target 20), or {plain:.1f} MB with no gzip")
    page.close()
    measure_opening(browser.new_page(), address, "second")


def main():
    chosen = {name: plan for name, plan in LESSONS.items() if name.startswith(tuple(sys.argv[1:]) or "")}
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(scratch) as server,
        sync_playwright() as playwright,
    ):
        build(Path(scratch, SUB_PATH))
        for notebook, plan in chosen.items():
            print(notebook)
            with device(playwright, Path(scratch, notebook)) as browser:
                measure_lesson(browser, server, notebook, plan)


if __name__ == "__main__":
    main()
