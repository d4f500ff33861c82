"""What the two projects, Invent a game and Explore, say of their games."""

import json
import re
from dataclasses import replace

import pytest

from flightlib import Estimate, check, plucky_pilots, solve
from flightlib.classroom import syllabus

from ...helpers import assert_agrees, printed, prose, value_of

LESSON = syllabus.named("invent_a_game")
ANSWERS = {key: prediction.answer() for key, prediction in LESSON.unit.predictions.items()}


@pytest.fixture(scope="module")
def notebook():
    names = {"__name__": "__main__"}
    for cell in json.loads(LESSON.notebook.read_bytes())["cells"]:
        if cell["cell_type"] == "code" and "lesson." not in "".join(cell["source"]):
            exec("".join(cell["source"]), names)
    return names


def test_the_predictions_have_the_games_own_answers(notebook):
    balloon, state = notebook["Balloon"], notebook["State"]
    assert round(solve(balloon(), bots=notebook["tie_at_2"]).win(0), 3) == ANSWERS["same plan"]
    best = solve(balloon())
    assert [best.best(state(scores, balloon=2)) for scores in [(0, 0), (4, 7)]] == ["tie", "pump"]
    assert best.win(0) == pytest.approx(notebook["W"][balloon().start()], abs=1e-9)
    gaps = {str(start): abs(solve(balloon(head_start=start)).win(0) - 0.5) for start in range(4)}
    assert min(gaps, key=gaps.get) == ANSWERS["head start"] and min(gaps.values()) > 0.001


def test_snakes_and_ladders_is_sound_for_any_number_of_players(notebook):
    assert all(check(notebook["SnakesAndLadders"](players), games=3) for players in range(1, 5))


@pytest.mark.slow
def test_explore_says_what_its_cells_find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, names = syllabus.named("explore").notebook, {"__name__": "__main__"}
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    standard, change, _, _ = (value_of("".join(cell["source"]), names) for cell in cells)
    text = prose(path.name)

    assert f"wins about {plucky_pilots.odds.first_player_wins(standard):.0%}" in text
    assert f"about {10 * change.b.win(0).value:.0f} games in 10" in text and "less fair" in change.verdict
    assert change.skill.low > 0 and round(change.a.mean("turns").value / 2) == 6

    wide, close = (names["games"].probability(names[event]) for event in ("thrashing", "close_finish"))
    assert 0.3 < wide.value < 1 / 3 and round(wide.value / close.value) == 3

    found = re.findall(r"sixes (\d+): seat 0 wins ([\d.]+)% .*? ([\d.]+)% to ([\d.]+)%", printed(path.name))
    wins = {int(sixes): Estimate(*(float(part) / 100 for part in parts), n=300) for sixes, *parts in found}
    assert_agrees(wins[80], solve(replace(names["race"], sixes=80), bots="careful").win(0))
    assert wins[80].high < 0.5 < wins[20].low and wins[40].low < wins[60].high
