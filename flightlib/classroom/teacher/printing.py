"""Pages to print, in black on white: worksheets, their solutions, and boards."""

import re
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from ...ui.svg import join, tag
from ..questions import Problem, Trial, Unit

VERSIONS = ("A", "B")
STATIC = Path(__file__).with_name("static")
_BLANK = "_" * 18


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
    assert isinstance(unit.trial, Trial)
    guesses = questions(
        (
            tag("p", guess.question),
            tag("p", "\u2003 ".join(f"☐ {choice}" for choice in guess.choices) or f"My guess: {_BLANK}"),
        )
        for guess in unit.predictions.values()
    )
    rows = (tag("tr", tag("td", name), tag("td")) for name in (unit.trial.success, "Anything else"))
    first = _sheet(
        f"{unit.title}: worksheet",
        tag("h2", "Predict"),
        guesses,
        tag("h2", "Try it for real"),
        tag("p", f"{unit.trial.task} Repeat about 20 times."),
        tag("table", *rows, class_="tally"),
        tag("p", f"Trials: {_BLANK}\u2003 Successes: {_BLANK}"),
    )
    sheets = [first]
    for version in VERSIONS:
        asked = (
            (tag("p", p.question), tag("p", f"Answer: {_BLANK}", class_="space"))
            for p in problems(unit, version)
        )
        sheets.append(_sheet(f"{unit.title}: exercises {version}", questions(asked)))
    return page(f"{unit.title}: worksheet", *sheets)


def _sheet(title: str, *body: object) -> Markup:
    return tag("section", tag("h1", title), tag("p", f"Name: {_BLANK * 2}"), *body)


def solutions(unit: Unit, prompts: Iterable[Markup]) -> str:
    """`prompts` are the notebook's *Explain* questions."""
    assert isinstance(unit.trial, Trial)
    outcomes = questions(
        (
            tag("p", guess.question),
            tag("p", tag("b", guess.outcome())),
        )
        for guess in unit.predictions.values()
    )
    trial = tag(
        "p",
        f"{unit.trial.task} “{unit.trial.success}” has the chance {unit.trial.exact}, "
        f"or {float(unit.trial.exact):.1%}.",
    )
    first = (
        tag("h1", f"{unit.title}: solutions"),
        tag("h2", "Predictions, under the standard rules"),
        outcomes,
    )
    old = iter(prompts)
    explained = questions(
        (tag("p", explain.question) if explain.question else next(old), tag("p", tag("b", explain.model)))
        for explain in unit.explanations.values()
    )
    sheets = [tag("section", *first, tag("h2", "Try it for real"), trial, tag("h2", "Explain"), explained)]
    for version in VERSIONS:
        worked = (
            (tag("p", p.question), tag("p", tag("b", p.solution)), _slips(p)) for p in problems(unit, version)
        )
        sheets.append(
            tag("section", tag("h1", f"{unit.title}: solutions to exercises {version}"), questions(worked))
        )
    return page(f"{unit.title}: solutions", *sheets)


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
