"""A prediction: guess, see the class's guesses, discuss, vote again, and then see the answer."""

import math
import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from ....core.text import count, percent
from ....ui.charts.axes import round_up
from ...marking import scoring
from ...marking.notation import ASKS_FOR_A_CHANCE
from ...marking.parsing import readings
from ...marking.questions import Prediction
from ...students.answers import Answers, LessonAnswers
from ...widgets import form
from ...widgets.form import Part, group, words
from ..classes import Record
from .activity import Activity, Classroom, Control, Json, Screen, Slide, vote_of

Votes = Mapping[str, str]
"""What each student sent, by their id."""
Names = Callable[[Iterable[str]], list[str]]
_SERIES = ("First vote", "Second vote")
_MOST_BINS = 20
_FAR = 3
"""A guess that lies this many times the middle half's width beyond it goes into an end bin."""


class _State(Record):
    again: bool = False
    shown: bool = False
    revealed: bool = False
    second: Mapping[str, str] = {}


class Predict(Activity):
    """The first guess goes into the answer file, as it does in a notebook. The second stays with the room."""

    def __init__(self, room: Classroom, key: str, name: str, prediction: Prediction) -> None:
        super().__init__(room, key)
        self._name = name
        self._prediction = prediction
        self._state = _State(self.file())

    def stage(self) -> str:
        return "second" if self._state.again else "first"

    def prepare(self, do: str) -> None:
        if do == "reveal" or self._state.revealed:
            _ = self._truth  # it may take a solver

    def revealed(self) -> str:
        return self._name if self._state.revealed else ""

    def cover(self) -> None:
        self._state.change(shown=False, revealed=False)

    def teacher_show(self, key: str) -> None:
        self._state.change(shown=key != "hide")

    def teacher_again(self, key: str) -> None:
        if not self._state.revealed:
            self._state.change(again=key != "back", shown=False)

    def teacher_reveal(self, key: str) -> None:
        self._state.change(shown=True, revealed=key != "hide")

    def student_guess(self, student: Answers, key: str, value: str) -> None:
        if self._state.revealed:
            raise ValueError("The answer has been shown, so it is too late to guess.")
        if self._prediction.choices and key not in self._prediction.choices:
            raise ValueError("Press one of the choices.")
        checked = LessonAnswers()
        scoring.record_guess(checked, self._name, self._prediction, key or value)
        guess = checked.predictions[self._name]
        if self._state.again and not self._second(student):
            self._state.change(second={**self._state.second, student.id: guess})
        elif not self._state.again and not self._first(student):
            with self.changing(student) as work:
                if self._name in work.predictions:  # it answers an earlier wording
                    work.other_guesses.setdefault(self._name, []).append(work.predictions[self._name])
                work.predictions[self._name] = guess

    def screen(self, student: Answers) -> Screen:
        first = self._first(student)
        again = self._state.again
        guess = self._second(student) if again else first
        parts = [
            words("Vote again" if again else "Predict", "heading"),
            words(self._prediction.question, "question"),
            words("Your first guess was: " + first, "quiet") if again and first else None,
        ]
        if guess:
            parts.append(group("sent", words("Your guess is in", "quiet"), words(guess, "big")))
        if self._state.revealed:
            parts.append(group("feedback", words(self._truth[0], "answer")))
        elif not guess:
            parts += [self._asking(), words("A wrong guess costs nothing.", "quiet")]
        else:
            parts.append(words("Now look at the big screen.", "quiet"))
        return Screen(parts)

    def slide(self) -> Slide:
        state = self._state
        choices = self._prediction.choices
        rounds = [self._round(self._first), self._round(self._second)][: 2 if state.again else 1]
        slide = Slide("Vote again" if state.again else "Predict", self._prediction.question, choices)
        slide.progress = self.progress(rounds[-1], "have voted again" if state.again else "have guessed")
        guessed = [student for student in self.everyone() if self._name in self.work_of(student).predictions]
        if unfit := len(guessed) - len(rounds[0]):
            slide.note = f"Left out: {count(unfit, 'answer')} to an earlier wording."
        answer = self._truth[1] if state.revealed else None
        if state.shown and choices:
            slide.chart = bars(choices, rounds, self.names, answer)
        elif state.shown:
            number = answer if isinstance(answer, float) else None
            slide.chart = histogram(rounds, self.names, number, self._prediction.question)
        if state.revealed:
            slide.answer = self._truth[0]
            slide.controls = [Control("Hide the answer", "reveal", "hide")]
        elif state.shown:
            slide.controls = [
                Control("Hide the guesses", "show", "hide"),
                Control("Discuss, and vote again", "again", enabled=not state.again),
                Control("Show the answer", "reveal", primary=True),
            ]
        else:
            back = [Control("Back to the first vote", "again", "back")] if state.again else []
            slide.controls = [*back, Control("Show the guesses", "show", primary=True)]
        return slide

    @cached_property
    def _truth(self) -> tuple[str, float | str | None]:
        """The answer in words, and as the right choice or a number if the lesson gives that."""
        given = self._prediction.answer
        answer = given() if given else None
        if answer is not None and not isinstance(answer, str):
            answer = float(answer)
        return self._prediction.outcome() or "This question has no set answer.", answer

    def _first(self, student: Answers) -> str:
        return self._if_it_fits(self.work_of(student).predictions.get(self._name, ""))

    def _second(self, student: Answers) -> str:
        return self._if_it_fits(vote_of(student, self._state.second))

    def _if_it_fits(self, guess: str) -> str:
        """The question may have been reworded since, with other choices or none."""
        if self._prediction.choices:
            return self._prediction.shown(guess) if guess in self._prediction.choices else ""
        try:
            readings(guess)
        except ValueError:
            return ""
        return guess

    def _round(self, guess_of: Callable[[Answers], str]) -> Votes:
        return {student.id: guess for student in self.everyone() if (guess := guess_of(student))}

    def _asking(self) -> Part:
        if choices := self._prediction.choices:
            return group(
                "choices", *(form.button(choice, "guess", choice, primary=True) for choice in choices)
            )
        return form.entry("Your guess", "Lock it in", "guess", hint="number or percentage")


def bars(choices: Sequence[str], rounds: Sequence[Votes], names: Names, right: object) -> Json:
    rows = []
    for choice in choices:
        voters = [[student for student, vote in votes.items() if vote == choice] for votes in rounds]
        counts = [len(students) for students in voters]
        rows.append({"label": choice, "counts": counts, "names": names(voters[-1]), "right": choice == right})
    return {"kind": "bars", "rows": rows, "series": _SERIES if len(rounds) > 1 else []}


def histogram(rounds: Sequence[Votes], names: Names, answer: float | None, question: str) -> Json:
    """Until it is revealed, `answer` is None, so that not even the axis gives it away."""
    chances = _are_chances(rounds, answer, question)
    values = [_values(votes, chances) for votes in rounds]
    everything = [value for one_round in values for value in one_round.values()]
    edges = [step / 20 for step in range(21)] if chances else _edges(everything, answer)
    shown = percent if chances else _plain

    def place(value: float) -> float:
        """From 0 at the left end to 1 at the right."""
        return min(1.0, max(0.0, (value - edges[0]) / (edges[-1] - edges[0])))

    bins: list[list[list[str]]] = [[[] for _ in rounds] for _ in edges[1:]]
    for number, one_round in enumerate(values):
        for student, value in one_round.items():
            # A bin holds its lower edge, and 0.15 / 0.05 falls just short of 3.
            bins[min(len(bins) - 1, int(place(value) * len(bins) + 1e-9))][number].append(student)
    labels = [f"{edge:.0%}" if chances else _plain(edge) for edge in edges]
    if any(value < edges[0] for value in everything):
        labels[0] = "less"
    if any(value > edges[-1] for value in everything):
        labels[-1] = "more"
    medians = [shown(statistics.median(one_round.values())) for one_round in values if one_round]
    return {
        "kind": "histogram",
        "bins": [{"counts": list(map(len, voters)), "names": names(voters[-1])} for voters in bins],
        "edges": labels,
        "series": _SERIES if len(rounds) > 1 else [],
        "mark": None if answer is None else {"at": place(answer), "label": shown(answer)},
        "caption": f"The middle guess: {', then '.join(medians)}" if medians else "",
    }


def _edges(values: Sequence[float], answer: float | None) -> list[float]:
    """Of bins of one round width. One joker's million must not squeeze everybody else into one bin."""
    kept = list(values)
    if len(kept) >= 4:
        lower, _, upper = statistics.quantiles(kept, n=4, method="inclusive")
        reach = _FAR * max(upper - lower, abs(upper) / 2, 1)
        kept = [value for value in kept if lower - reach <= value <= upper + reach]
    kept += [0, answer or 0]
    least = min(kept)
    most = max(least + 1, *kept)
    width = round_up((most - least) / (_MOST_BINS - 2))
    if all(value == int(value) for value in values):
        width = max(width, 1)
    return [step * width for step in range(math.floor(least / width), math.floor(most / width) + 2)]


def _are_chances(rounds: Sequence[Votes], answer: float | None, question: str) -> bool:
    """The question must say so, or the class by its percent signs. A gain of 0.5 coins is no chance."""
    if answer is not None and not 0 <= answer <= 1:
        return False
    signs = [readings(text)[0].percent for votes in rounds for text in votes.values()]
    return bool(ASKS_FOR_A_CHANCE.search(question)) or 3 * sum(signs) > len(signs)


def _values(votes: Votes, chances: bool) -> dict[str, float]:
    values = {}
    for student, text in votes.items():
        guess = readings(text)[0]
        # Asked for a chance, somebody who types 68 means 68%.
        lacks_sign = chances and guess.value > 1 and not guess.percent
        value = guess.value / 100 if lacks_sign else guess.value
        values[student] = max(-1e15, min(value, 1e15))
    return values


def _plain(number: float) -> str:
    return f"{number:,.0f}" if 1000 <= abs(number) < 1e7 else f"{number:.4g}"
