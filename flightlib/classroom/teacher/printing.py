"""Pages to print, in black on white: worksheets, test papers, their solutions, and boards."""

import itertools
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from ...core.text import count
from ...ui.svg import join, tag
from ..course import BACKGROUND, LIKE_AN_EXAM
from ..marking.questions import Exercise, FaceTrial, Prediction, Problem, Trial, Unit

VERSIONS = ("A", "B")
STATIC = Path(__file__).with_name("static")
_BLANK = "_" * 18
_LINES = 4
_TEST_QUESTIONS = 16
_MARKS = {"from your teacher": 3, "easy": 2, "medium": 3, "hard": 4}
"""One is for the answer, and the rest for the method."""


def page(title: str, *body: object, style: str | None = None) -> str:
    head = Markup(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        '<link rel="icon" href="data:,">'
    )
    sheet = tag("style", Markup((STATIC / "export.css").read_text("utf-8")))
    whole = tag(
        "html",
        tag("head", head, tag("title", title), sheet),
        tag("body", tag("main", *body), class_=style),
        lang="en",
    )
    return f"<!doctype html>\n{whole}\n"


def problems(unit: Unit, version: str) -> list[Problem]:
    """Version A has each exercise's first numbers and B its last, so that neighbours' sheets differ."""
    place = 0 if version == VERSIONS[0] else -1
    return [exercise.problem(**exercise.variants[place]) for exercise in unit.exercises]


def questions(items: Iterable[Iterable[object]]) -> Markup:
    return tag("ol", *(tag("li", *parts) for parts in items), class_="questions")


def worksheet(unit: Unit) -> str:
    """The predictions, the trial and the Explain questions, and then a sheet for each version's exercises."""
    parts = []
    if unit.predictions:
        guesses = ((tag("p", one.cover or one.question), _choices(one)) for one in unit.predictions.values())
        parts += [tag("h2", "Predict"), questions(guesses)]
    if unit.trial:
        parts.append(tag("div", tag("h2", "Try it for real"), *_tally(unit.trial), class_="together"))
    if unit.explanations:
        lines = tag("div", *[tag("div")] * _LINES, class_="lines")
        prompts = ((tag("p", explain.question), lines) for explain in unit.explanations.values())
        parts += [tag("h2", "Explain"), questions(prompts)]
    sheets = [_sheet(f"{unit.title}: worksheet", *parts)] if parts else []
    for version in VERSIONS if unit.exercises else ():
        asked = (
            (tag("p", problem.question), tag("p", f"Answer: {_BLANK}", class_="space"))
            for problem in problems(unit, version)
        )
        sheets.append(_sheet(f"{unit.title}: exercises {version}", questions(asked)))
    return page(f"{unit.title}: worksheet", *sheets)


def _sheet(title: str, *body: object) -> Markup:
    return tag("section", tag("h1", title), tag("p", f"Name: {_BLANK * 2}"), *body)


def _choices(guess: Prediction, ticked: object = None) -> Markup:
    boxes = (tag("span", "☑ " if choice == ticked else "☐ ", choice) for choice in guess.choices)
    return tag("p", *boxes, class_="choices") if guess.choices else tag("p", f"My guess: {_BLANK}")


def task(trial: Trial | FaceTrial) -> str:
    if isinstance(trial, FaceTrial):
        return f"{trial.task} Aim for {trial.throws} throws."
    return f"{trial.task} Repeat about 20 times, and count: “{trial.success}”."


def _tally(trial: Trial | FaceTrial) -> list[Markup]:
    if isinstance(trial, FaceTrial):
        results = [f"Face {face}" for face in trial.faces]
        totals = f"Throws in all: {_BLANK}"
    else:
        results = [trial.success, "Anything else"]
        totals = f"Trials: {_BLANK}\u2003 Successes: {_BLANK}"
    header = tag("tr", tag("th", "Result"), tag("th", "Tally"), tag("th", "Count"))
    rows = (tag("tr", tag("td", result), tag("td"), tag("td")) for result in results)
    return [tag("p", task(trial)), tag("table", header, *rows, class_="tally"), tag("p", totals)]


def solutions(unit: Unit) -> str:
    """The worksheet's questions in the same order, each with its answer."""
    parts = []
    if unit.predictions:
        outcomes = ((tag("p", guess.question), outcome(guess)) for guess in unit.predictions.values())
        is_standard = any(guess.proviso for guess in unit.predictions.values())
        heading = "Predictions, under the standard rules" if is_standard else "Predictions"
        parts += [tag("h2", heading), questions(outcomes)]
    if unit.trial:
        parts += [tag("h2", "Try it for real"), tag("p", f"{unit.trial.task} {_expected(unit.trial)}")]
    if unit.explanations:
        models = (
            (tag("p", explain.question), tag("p", tag("b", explain.model)))
            for explain in unit.explanations.values()
        )
        parts += [tag("h2", "Explain"), questions(models)]
    if unit.code:
        programs = ((tag("p", code.question), tag("pre", code.solution)) for code in unit.code)
        parts += [tag("h2", "Write the code"), questions(programs)]
    sheets = [tag("section", tag("h1", f"{unit.title}: solutions"), *parts)] if parts else []
    for version in VERSIONS if unit.exercises else ():
        worked = (
            (tag("p", problem.question), tag("p", tag("b", problem.solution)), _slips(problem))
            for problem in problems(unit, version)
        )
        sheets.append(
            tag("section", tag("h1", f"{unit.title}: solutions to exercises {version}"), questions(worked))
        )
    return page(f"{unit.title}: solutions", *sheets)


def outcome(guess: Prediction) -> Markup:
    """Any choices, with the right one ticked, and then the answer in words."""
    answer = guess.answer() if guess.answer else None
    said = guess.outcome()
    if not said and answer is not None and not isinstance(answer, str):
        said = f"The answer is {float(answer):g}."
    return join([_choices(guess, answer) if guess.choices else None, tag("p", tag("b", said))])


def _expected(trial: Trial | FaceTrial) -> str:
    if isinstance(trial, FaceTrial):
        return trial.solution
    return f"“{trial.success}” has the chance {trial.exact}, or {float(trial.exact):.1%}."


def _slips(problem: Problem) -> Markup:
    slips = [
        f"{problem.shown(value)} suggests {name.title}"
        for name, value in problem.mistakes.items()
        if value != problem.answer
    ]
    slips += [
        f"anything {side} suggests {name.title}"
        for side, name in (("too high", problem.too_high), ("too low", problem.too_low))
        if name
    ]
    return tag("p", f"Look out: {'; '.join(slips)}.", class_="quiet") if slips else join([])


def paper_sections(lessons: Mapping[str, Unit]) -> dict[str, Unit]:
    """The lessons, which come by their keys, give a question in turn until there are enough."""
    queues = [_by_turns(key, lessons[key], place) for place, key in enumerate(lessons)]
    turns = (one for turn in itertools.zip_longest(*queues) for one in turn if one)
    taken = list(itertools.islice(turns, max(_TEST_QUESTIONS, len(lessons))))
    if not taken:
        raise ValueError("there are no exercises to put in a test.")
    asked = {key: [one for one in unit.exercises if one in taken] for key, unit in lessons.items()}
    return {key: replace(lessons[key], exercises=asked[key]) for key in lessons if asked[key]}


def _by_turns(key: str, unit: Unit, place: int) -> list[Exercise]:
    """A teacher's own, those like an exam's, and then each level in turn, which `place` staggers."""
    exam = [one for name in LIKE_AN_EXAM.get(key, []) for one in unit.exercises if one.key == name]
    own, *levels = ([one for one in unit.exercises if one.level == level] for level in _MARKS)
    levels = [[one for one in level if one not in exam and _has_two_answers(one)] for level in levels]
    first = place % len(levels)
    turns = itertools.zip_longest(*levels[first:], *levels[:first])
    return own + exam + [one for turn in turns for one in turn if one]


def _has_two_answers(exercise: Exercise) -> bool:
    return len({paper_problem(exercise, version).answer for version in VERSIONS}) > 1


def paper_problem(exercise: Exercise, version: str) -> Problem:
    """Where there are enough numbers, the versions differ in their answers, and from the worksheets."""
    variants = exercise.variants
    first, *others = (exercise.problem(**numbers) for numbers in [*variants[1:-1], variants[0], variants[-1]])
    if version == VERSIONS[0]:
        return first
    answer = float(first.answer)
    apart = (other for other in others if abs(float(other.answer) - answer) > 2 * first.margin(answer))
    return next(apart, others[-1])


def paper(sections: Mapping[str, Unit]) -> str:
    """It names no lesson, since choosing the method is part of the test."""
    total = sum(_MARKS[one.level] for section in sections.values() for one in section.exercises)
    rubric = (
        f"Answer every question, and show your working. You may use a calculator. Give each answer exactly, "
        f"or to three significant figures. There are {total} marks."
    )
    sheets = []
    for version in VERSIONS:
        parts = [tag("p", rubric)]
        first = 1
        for key, section in sections.items():
            if key in BACKGROUND:
                parts.append(tag("aside", tag("p", BACKGROUND[key])))
            asked = (_with_room(exercise, version) for exercise in section.exercises)
            parts.append(tag("ol", *asked, start=first, class_="questions"))
            first += len(section.exercises)
        sheets.append(_sheet(f"Test: version {version}", *parts))
    return page("Test", *sheets, style="test")


def _with_room(exercise: Exercise, version: str) -> Markup:
    marks = _MARKS[exercise.level]
    line = tag("p", f"Answer: {_BLANK} [{marks} marks]", class_="space", style=f"height: {8 + 8 * marks}mm")
    return tag("li", tag("div", paper_problem(exercise, version).question), line)


def mark_scheme(sections: Mapping[str, Unit]) -> str:
    rubric = (
        "Give the method marks for any sound method, even if a slip spoils the answer. Unless an answer must "
        "be exact, also accept it rightly rounded to two significant figures or more."
    )
    sheets = []
    for version in VERSIONS:
        marked = (
            _marking(paper_problem(exercise, version), _MARKS[exercise.level], section.title)
            for section in sections.values()
            for exercise in section.exercises
        )
        sheets.append(
            tag("section", tag("h1", f"Mark scheme: version {version}"), tag("p", rubric), questions(marked))
        )
    return page("Mark scheme", *sheets)


def _marking(problem: Problem, marks: int, lesson: str) -> list[Markup]:
    return [
        tag("div", problem.question, f" ({lesson})", class_="quiet"),
        tag("div", tag("b", f"Method, {count(marks - 1, 'mark')}. "), problem.working or "Any sound method."),
        tag("p", tag("b", f"Answer, 1 mark: {problem.shown(problem.answer)}. "), _accepted(problem)),
        _slips(problem),
    ]


def _accepted(problem: Problem) -> str:
    """The margin of docs/answers.md, rounded inwards."""
    answer = float(problem.answer)
    margin = problem.margin(answer)
    outside = (value for value in problem.rough if abs(float(value) - answer) > margin)
    others = "".join(f" Also accept {problem.shown(value)}." for value in outside)
    if margin == 0 or (problem.tolerance is None and answer.is_integer()):
        return f"It must be exact.{others}"
    places = max(0, 1 - math.floor(math.log10(margin)))
    low = math.ceil((answer - margin) * 10**places) / 10**places
    high = math.floor((answer + margin) * 10**places) / 10**places
    shape = f".{max(0, places - 2)}%" if problem.kind == "chance" else f".{places}f"
    return f"Accept {low:{shape}} to {high:{shape}}.{others}"


def board(title: str, picture: Markup, share: float) -> str:
    """`share` is how much of the picture is printed, from the top."""
    width, height = re.findall(r'viewBox="0 0 (\S+) ([^"]+)"', picture)[0]
    top = picture.replace(f"0 0 {width} {height}", f"0 0 {width} {float(height) * share:g}", 1)
    return page(f"{title}: board", tag("h1", title), tag("figure", top), style="board")
