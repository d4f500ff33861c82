"""What the interfaces' benchmarks share. They use only what every released version has."""

import json
import os
import re
import time
from pathlib import Path
from random import Random

import flightlib
from flightlib import Match

SETTINGS = json.loads(os.environ.get("FLIGHTLIB_BENCHMARK", '{"seed": 1, "only": ""}'))
GAMES = {name: part for name in flightlib.__all__ if hasattr(part := getattr(flightlib, name), "Rules")}
LESSONS = {path.stem[3:]: path for path in sorted(Path("notebooks").glob("[0-9][0-9]_*.ipynb"))}


def wanted(name):
    return bool(re.search(SETTINGS["only"], name))


def luck(name):
    """The same for one piece of work in every version."""
    return Random(f"{SETTINGS['seed']} {name}")


def report(kind, name, value):
    with Path(SETTINGS["found"]).open("a") as found:
        print(json.dumps([kind, name, value]), file=found)


def milliseconds(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def finished(rules, name):
    match = Match(rules, luck(name).randrange(1000))
    while not match.over:
        match.play_bot()
    return match


def at_a_choice(rules, name):
    """Some way into a game, where the first seat has more than one move."""
    for seed in luck(name).sample(range(1000), 100):
        match = Match(rules, seed)
        while not match.over:
            if len(match.steps) > 20 and match.actor == 0 and len(match.actions) > 1:
                return match
            match.play_bot()
    raise ValueError("No game had such a choice.")
