"""What a user waits for, in real JupyterLab and Chromium. Run: python -m benchmarks.latency [01 02 ...]

Each figure runs from the event in the page to the first frame painted after the change.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.browser.lab import running_lab, show_cell

TIMER = (Path(__file__).parent / "timer.js").read_text()
LESSONS = {
    "01_plucky_pilots.ipynb": {
        "slider": "Rods",
        "values": [5, 3, 6, 2, 1],
        "panels": ["throws", "advance", "turn_gold", "stop_rules", "advice"],
        "also": ["gold_or_win", "first_player"],
    },
    "03_chinese_flight.ipynb": {
        "slider": "Launch from",
        "values": [5, 3, 4, 2, 1],
        "panels": ["launch_wait", "turns_to_home", "position_after", "duel", "seats", "game_length"],
        "more": [("rule_effects", "Planes", [3, 2, 4, 1])],
    },
    "04_air_challenge.ipynb": {
        "slider": "Landing permits",
        "values": [3, 15, 6, 20, 1],
        "panels": ["card_count", "permit_wait", "opening_flight"],
        "more": [
            ("bayes", "Emergencies", [2, 9, 4, 12, 7]),
            ("draw_rate", "Diversions", [2, 9, 4, 12, 7]),
            *(
                (name, "Stars to win", [6, 12, 8, 14, 9])
                for name in ("seats", "game_length", "aircraft_size")
            ),
        ],
    },
    "06_aeronautika.ipynb": {
        "slider": "Hand",
        "values": [5, 3, 7, 4, 8],
        "panels": ["take_off", "card_within", "landing_rate", "delaying", "gull_costs"],
        "more": [("fuel_used", "Constant cards", [12, 20, 9, 24, 15])],
        "estimate": 1000,
    },
    "08_new_boats.ipynb": {
        "slider": "Boat 3’s fee",
        "values": [5, 3, 7, 4, 0],
        "panels": ["peek_value", "coverage", "telling_apart", "worth_by_round", "best_boat"],
        "estimate": 1000,
    },
}


def report(what, samples, target, unit="ms"):
    middle, worst = statistics.median(samples), max(samples)
    verdict = "ok" if worst < target else "median ok" if middle < target else "MISSED"
    print(
        f"{what:52} median {middle:6.0f}  worst {worst:6.0f}  target {target:5} {unit}  {verdict}", flush=True
    )


def cold(setup, statement):
    """Milliseconds for a statement in a new process, where no answer is cached."""
    code = f"import timeit; print(1000 * timeit.timeit({statement!r}, {setup!r}, number=1))"
    return [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3)]


def measure_table(page):
    began = time.perf_counter()
    page.evaluate(
        "void (window.allRun = jupyterapp.commands.execute('notebook:run-all-cells').then(() => null))"
    )
    table = show_cell(page, ".table()")
    table.locator(".fl-board svg").first.wait_for()
    report("Run All to a board", [1000 * (time.perf_counter() - began)], 5000)
    page.evaluate("window.allRun")
    report("Run All to its last cell", [1000 * (time.perf_counter() - began)], 20_000)
    table.get_by_label("Show the odds").check()
    for seat in table.locator(".fl-seat select").all():
        seat.select_option("person")
        page.wait_for_timeout(200)
    page.wait_for_timeout(500)
    report("click to redraw, odds shown", [table.evaluate(TIMER, {}) for _ in range(60)], 100)


def measure_panel(page, target, name, slider, values):
    panel = show_cell(page, f"panels.{name}(")
    panel.locator(".fl-picture svg, .main-svg").first.wait_for()
    for switch in panel.get_by_label("Show real flights").all():
        switch.check()
    page.wait_for_timeout(1500)
    exact, simulated = [], []
    for value in values:
        times = panel.evaluate(TIMER, {"slider": slider, "value": value})
        exact.append(times["exact"])
        simulated += [times["simulated"]] if "simulated" in times else []
        page.wait_for_timeout(300)
    report(f"slider to exact chart: {name}", exact, 300)
    if simulated:
        report(f"slider to first simulated estimate: {name}", simulated, target)
    panel.get_by_role("button", name="Reset the rules").click()


def main():
    chosen = {name: plan for name, plan in LESSONS.items() if name.startswith(tuple(sys.argv[1:]) or "")}
    solve = "game.odds.first_player_wins(game.Rules())"
    report("two-player Plucky Pilots at 30 gold", cold("import flightlib.plucky_pilots as game", solve), 2000)
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        for notebook, plan in chosen.items():
            print(notebook)
            with lab.open(notebook) as page:
                measure_table(page)
                panels = [(name, plan["slider"], plan["values"]) for name in plan["panels"]]
                for measured in panels + plan.get("more", []):
                    measure_panel(page, plan.get("estimate", 500), *measured)
                for name in plan.get("also", []):
                    show_cell(page, f"panels.{name}(")
                    page.wait_for_timeout(3000)
                kernels = [p for p in psutil.Process(lab.pid).children() if "ipykernel" in str(p.cmdline())]
                report(
                    "kernel memory after all of that", [k.memory_info().rss / 1e6 for k in kernels], 300, "MB"
                )


if __name__ == "__main__":
    main()
