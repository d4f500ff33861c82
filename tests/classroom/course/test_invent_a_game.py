"""The answers of lesson 9 are those of the game that its notebook writes."""

import json

import pytest

from flightlib import check, solve
from flightlib.classroom import syllabus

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
