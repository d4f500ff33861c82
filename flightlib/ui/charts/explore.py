"""A live chart of a user's own question."""

import inspect
import math
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real
from typing import Any

from ...core.game import Game
from ...core.settings import Setting, revised
from ...core.text import quote, suggestion
from ...core.validate import whole
from ..sliders import Sliders, settings_of
from . import sizes
from .explorer import SEED, Experiment, Explorer
from .refusals import try_exact
from .stages import Stages
from .trials import Averages, Repeats, Trial, as_number
from .view import Content

_MOST_POINTS = 15
_SMALL_RUN = 300
_MOST_TRIALS = 10**7


def explore(
    sliders: Sliders,
    exact: Callable[[Any], object] | None = None,
    trial: Trial | None = None,
    over: str | None = None,
    *,
    title: str = "",
    label: str = "",
    trials: int = 10_000,
    low: float = -math.inf,
    high: float = math.inf,
) -> Explorer:
    """Turn one or two plain functions into a live chart, with sliders, Simulate, Stop, Pin and Numbers.

    Args:
        sliders: The sliders to follow, such as `table.sliders`.
        exact: A function `exact(rules)` that gives a number.
        trial: A function `trial(rules, rng)` that plays one trial, with the `random.Random` that it is given.
            If it gives True or False, the chart shows the share of True. If it gives a number, the mean.
        over: The rule to put along the x axis. With none, the chart shows the trials mounting up.
        title: The chart's title.
        label: What the y axis measures.
        trials: How many trials the Simulate button goes up to, at each point.
        low: The least that a trial can give. The interval of a mean stops there.
        high: The most that a trial can give.

    >>> from flightlib import plucky_pilots, ui
    >>> def no_yellow(rules):
    ...     return (1 - 1 / rules.faces) ** rules.rods
    >>> def throw(rules, rng):
    ...     return all(rng.randrange(rules.faces) != 0 for rod in range(rules.rods))
    >>> chart = explore(ui.Sliders(plucky_pilots.Rules()), exact=no_yellow, trial=throw, over="rods")
    >>> chart.figure.data[0].y[:2]
    (0.75, 0.5625)
    """
    _check(sliders, exact, trial, over)
    trials = whole("trials", trials, 20, _MOST_TRIALS)
    if not (isinstance(low, Real) and isinstance(high, Real) and low < high):
        raise ValueError(f"low must be a number below high, not {quote(low)} with {quote(high)}.")
    about = settings_of(sliders)
    # Redrawing for each new estimate must not work the exact values out again.
    latest: tuple[Game, dict[object, float], str] | None = None

    def cases(rules: Game) -> dict[object, Game]:
        return _cases(rules, over, about[over]) if over else {None: rules}

    def exact_values(rules: Game) -> Stages[tuple[dict[object, float], str]]:
        """The value at each point that has one, and why any other has none."""
        nonlocal latest
        if exact is None:
            return {}, ""
        if latest is None or latest[0] is not rules:
            values = {}
            refusal = ""
            for point, case in cases(rules).items():
                value, why_not = try_exact(partial(exact, case))
                if why_not:
                    refusal = why_not
                else:
                    values[point] = as_number(value, "exact")
                yield
            latest = (rules, values, refusal)
        return latest[1], latest[2]

    def draw(rules: Game, simulated: Sequence[Averages] = ()) -> Stages[Content]:
        # Imported late, so that a table appears without waiting for plotly.
        from .own_question import Answers, as_trials_mount, by_rule

        values, refusal = yield from exact_values(rules)
        answers = Answers(values, refusal, simulated, title, label)
        if over is None:
            return as_trials_mount(answers, sizes.large_run(rules, trials))
        return by_rule(answers, about[over], list(cases(rules)), getattr(rules, over))

    experiment = None
    if trial is not None:
        experiment = Experiment(
            lambda rules: Repeats(trial, list(cases(rules).values()), SEED, (low, high)),
            "trial",
            small=min(_SMALL_RUN, trials // 2),
            large=trials,
        )
    fields = [name for name, setting in about.items() if name == over or not (setting.minor or setting.file)]
    return Explorer(sliders, draw, fields, experiment=experiment, slow=True)


def _check(sliders: object, exact: object, trial: object, over: object) -> None:
    if not isinstance(sliders, Sliders):
        raise ValueError(
            f"explore needs sliders, such as table.sliders or ui.Sliders(rules), not {quote(sliders)}."
        )
    if exact is None and trial is None:
        raise ValueError("Give explore a function to draw: exact=, trial= or both.")
    if exact is not None:
        _check_function("exact", exact, ["rules"])
    if trial is not None:
        _check_function("trial", trial, ["rules", "rng"])
    known = [name for name, setting in settings_of(sliders).items() if not setting.file]
    if over is not None and over not in known:
        raise ValueError(f"There is no slider {quote(over)}. {suggestion(over, known)}")


def _check_function(name: str, function: object, arguments: list[str]) -> None:
    if not callable(function):
        raise ValueError(f"{name} must be a function, not {quote(function)}. Give its name, with no ().")
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise ValueError(f"The function for {name} must take ({', '.join(arguments)}).") from None


def _cases(rules: Game, field: str, about: Setting) -> dict[object, Game]:
    """The rules at values from one end of a slider to the other, but for any that they refuse."""
    values: Sequence[object] = about.choices or (False, True)
    if about.span:
        first, last = about.span
        step = max(1, math.ceil((last - first) / _MOST_POINTS))
        values = sorted({*range(first, last, step), last, getattr(rules, field)})
    cases = {}
    for value in values:
        try:
            cases[value] = revised(rules, **{field: value})
        except ValueError:
            continue
    return cases
