"""How soon `ui.explore` shows its first estimate. Run: python -m benchmarks.explore

The time runs from the call to the frame that holds the estimate, in a fresh Python in which a table has been
made, as in a lesson. The first chart pays for loading plotly. The page's own drawing is not counted.
"""

import threading
import time

from flightlib import Match, plucky_pilots, ui

TARGET = 0.5


def no_yellow(rules):
    return (1 - 1 / rules.faces) ** rules.rods


def throw(rules, rng):
    return all(rng.randrange(rules.faces) != 0 for _ in range(rules.rods))


def whole_game(rules, rng):
    match = Match(rules, rng.randrange(10**9))
    while not match.over:
        match.play_bot()
    return len(match.steps)


def first_estimate(sliders, **question):
    shown = threading.Event()
    began = time.perf_counter()
    view = ui.explore(sliders, **question).view
    view.observe(lambda change: "simulated" in change.new.get("status", "") and shown.set(), "frame")
    view.receive({"do": "visible", "visible": True})
    if not shown.wait(60):
        raise SystemExit(f"No estimate came. {view.error}")
    seconds = time.perf_counter() - began
    if view.frame["run"] == "Stop":
        view.receive({"do": "run"})
    return seconds


if __name__ == "__main__":
    sliders = plucky_pilots.table().sliders
    questions = {
        "first chart, a throw at each of 6 points": {"exact": no_yellow, "trial": throw, "over": "rods"},
        "the same again": {"exact": no_yellow, "trial": throw, "over": "rods"},
        "a whole game as each trial": {"trial": whole_game},
    }
    for name, question in questions.items():
        print(f"{name:42} {first_estimate(sliders, **question):5.2f} s   (target {TARGET} s)")
