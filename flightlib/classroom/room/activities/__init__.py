"""What a class can do in a room. Each activity draws its own screens, and saves what it is sent."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...marking.questions import FaceTrial, Trial, Unit
from ...students.answers import Answers
from ...widgets.form import button, group, words
from .activity import Activity, Classroom, Screen, Slide
from .class_game import ClassGame
from .dice import Dice, Faces
from .exercises import Exercises
from .explain import Explaining
from .predict import Predict
from .same_luck import SameLuck

LOBBY = "lobby"
EXPLAIN = "explain "


class Lobby(Activity):
    """The projector shows the address and who has joined, which every frame holds anyway."""

    def screen(self, student: Answers) -> Screen:
        welcome = group("sent", words("You are in", "quiet"), words(student.name, "big"))
        wait = words("Keep this page open, and look at the big screen.", "question")
        return Screen([welcome, wait, button(f"I am not {student.name}", "leave")])

    def slide(self) -> Slide:
        return Slide("Join")


class Offer(NamedTuple):
    """`question` tells apart the activities that share a tab."""

    tab: str
    make: Callable[[Classroom, str], Activity]
    question: str = ""


def offers(unit: Unit | None, has_game: bool = True) -> dict[str, Offer]:
    """By the keys under which their records are stored."""
    found = {LOBBY: Offer("Join", Lobby)}
    if unit:
        for name, prediction in unit.predictions.items():
            make = partial(Predict, name=name, prediction=prediction)
            found[f"predict {name}"] = Offer("Predict", make, prediction.question)
    if unit and isinstance(unit.trial, Trial):
        found["dice"] = Offer("Real dice", partial(Dice, trial=unit.trial))
    if unit and isinstance(unit.trial, FaceTrial):
        found["dice"] = Offer("Real dice", partial(Faces, trial=unit.trial))
    if has_game:
        found["class game"] = Offer("Class v bot", ClassGame)
        found["same luck"] = Offer("Same luck", SameLuck)
    if unit and unit.exercises:
        found["exercises"] = Offer("Exercises", partial(Exercises, exercises=unit.exercises))
    if unit:
        for name, explain in unit.explanations.items():
            if explain.question:
                writing = partial(Explaining, name=name, explain=explain)
                found[EXPLAIN + name] = Offer("Explain", writing, explain.question)
    return found
