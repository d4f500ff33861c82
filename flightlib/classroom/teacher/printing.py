"""Pages to print, in black on white: worksheets, their solutions, and boards."""

import re
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from ...ui.svg import join, tag
from ..marking.questions import FaceTrial, Prediction, Problem, Trial, Unit

VERSIONS = ("A", "B")
STATIC = Path(__file__).with_name("static")
_BLANK = "_" * 18
_LINES = 4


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
        guesses = ((tag("p", guess.question), _choices(guess)) for guess in unit.predictions.values())
        parts += [tag("h2", "Predict"), questions(guesses)]
    if unit.trial:
        parts.append(tag("div", tag("h2", "Try it for real"), *_tally(unit.trial), class_="together"))
    if unit.explanations:
        lines = tag("div", *[tag("div")] * _LINES, class_="lines")
        prompts = ((tag("p", explain.question), lines) for explain in unit.explanations.values())
        parts += [tag("h2", "Explain"), questions(prompts)]
    sheets = [_sheet(f"{unit.title}: worksheet", *parts)] if parts else []
    for version in _versions(unit):
        asked = (
            (tag("p", problem.question), tag("p", f"Answer: {_BLANK}", class_="space"))
            for problem in problems(unit, version)
        )
        sheets.append(_sheet(f"{unit.title}: exercises {version}", questions(asked)))
    return page(f"{unit.title}: worksheet", *sheets)


def _versions(unit: Unit) -> tuple[str, ...]:
    return VERSIONS if unit.exercises else ()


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
    for version in _versions(unit):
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


def board(title: str, picture: Markup, share: float) -> str:
    """`share` is how much of the picture is printed, from the top."""
    width, height = re.findall(r'viewBox="0 0 (\S+) ([^"]+)"', picture)[0]
    top = picture.replace(f"0 0 {width} {height}", f"0 0 {width} {float(height) * share:g}", 1)
    return page(f"{title}: board", tag("h1", title), tag("figure", top), style="board")
