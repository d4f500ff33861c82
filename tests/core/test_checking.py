import random
from dataclasses import dataclass

import pytest

from flightlib import check
from flightlib.core import catalogue

from ..published import ChutesAndLadders, Pig
from ..toys import Bluff, Endless, Piglet


def piglet(**methods):
    return type("Mine", (Piglet,), methods)()


@dataclass(unsafe_hash=True)
class Tally:
    count: int = 0


class Bare:
    pass


def bump(self, state, step):
    state.count += 1
    return state


@pytest.mark.parametrize(
    "game",
    [Pig(20), ChutesAndLadders(), Bluff(), *(record.rules() for record in catalogue.games().values())],
    ids=type,
)
def test_sound_games_pass(game):
    report = check(game, games=1)
    assert report and repr(report) == "No mistake found in 1 random game."


@pytest.mark.parametrize(
    ("game", "explanation"),
    [
        (Piglet, "Make a game from it: Piglet()"),
        (Bare(), "it has no players, start"),
        (piglet(players="2"), "players must be a whole number"),
        (piglet(start=lambda self: ([0, 0], 0, 0, False)), "cannot be hashed"),
        (piglet(start=lambda self: Bare()), "A copy of your state is not equal to it"),
        (
            piglet(start=lambda self: Tally(), actor=lambda self, state: 0, apply=bump),
            "changed the state that it was given",
        ),
        (
            piglet(apply=lambda self, state, step: ((0, 0), 0, random.random(), False)),
            "Do not use random numbers",
        ),
        (piglet(apply=lambda self, state, step: None), "Is a return missing?"),
        (
            piglet(apply=lambda self, state, step: state[9]),
            "stopped with IndexError: tuple index out of range, on line",
        ),
        (piglet(actor=lambda self, state: 2), "a seat from 0 to 1"),
        (piglet(actions=lambda self, state: []), "actions() offers nothing"),
        (piglet(actions=lambda self, state: {"flip"}), "must return a list"),
        (piglet(actions=lambda self, state: ["flip", "flip"]), "the same action twice"),
        (piglet(actions=lambda self, state: [1, "1"]), "look the same as text"),
        (piglet(chances=lambda self, state: "heads"), "must return a list of equally likely outcomes"),
        (piglet(chances=lambda self, state: {"heads": 0.5}), "add up to 0.5, and not to 1"),
        (piglet(chances=lambda self, state: {"heads": 1, "tails": 0}), "the weight 0,"),
        (piglet(winners=lambda self, state: 0), "must return a list of seats"),
        (piglet(view=lambda self, state, seat: state), "Give it describe"),
        (Endless(), "had not ended after 20,000 steps"),
    ],
    ids=range(20),
)
def test_a_mistake_is_explained(game, explanation):
    report = check(game)
    assert not report
    assert explanation in report.problem
