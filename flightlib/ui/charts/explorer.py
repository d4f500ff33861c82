"""A chart that follows the rule sliders, with a simulation streaming in beside the exact values."""

import dataclasses
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from ...core.bots import roster
from ...core.settings import Setting, Settings, changes, settings, shown
from ...core.simulation.simulate import Run
from ...core.text import count
from ..background import Latest, Work
from ..sliders import Sliders
from ..widget import Box
from .view import ChartView

_REDRAW = 0.25
_GROWTH = 1.15
SEED = 1


@dataclass(frozen=True)
class Experiment:
    """A simulation that runs `small` trials by itself, and up to `large` from a button."""

    start: Callable[..., Run[Any]]
    trial: str
    small: int
    large: int
    first: int = 10
    """The number of trials behind the first estimate on screen."""


def bot_option(rules: Any) -> dict[str, Setting]:
    """A choice of the bot that plays a chart's simulated games."""
    names = tuple(roster(rules))
    return {"bot": Setting(names[0], "Bots", choices=names)}


class Explorer(Box):
    """Calls `draw(rules, **options)`, with `simulated=` the results so far if there is an experiment.

    `options(rules)` gives the settings that belong to this chart alone. A `slow` chart is drawn in the
    background. A chart that has scrolled out of sight waits until it is seen again.
    """

    def __init__(
        self,
        sliders: Sliders,
        draw: Callable[..., Any],
        fields: Sequence[str],
        options: Callable[[Any], dict[str, Setting]] = lambda rules: {},
        experiment: Experiment | None = None,
        slow: bool = False,
    ) -> None:
        self._draw, self._options_for, self._experiment, self._slow = draw, options, experiment, slow
        self._sliders = sliders.only(*fields)
        self._options = Sliders(_options(options(sliders.rules), {}))
        self._view = ChartView()
        self._view.on_visible, self._view.on_run = self._on_visible, self._on_run
        self._latest = Latest(self._fail)
        self._visible, self._stale, self._running = True, True, False
        self._simulation: Run[Any] | None = None
        self._history: list[Any] = []
        super().__init__("fl-explorer", self._view, Box("fl-side", self._options, self._sliders))
        self._sliders.follow(self._on_rules)
        self._options.follow(lambda _: self._refresh())
        with self._view.showing_errors():
            self._draw_exact()

    @property
    def figure(self) -> Any:
        """What is on show, once any work in the background has finished."""
        if self._stale:
            self._on_visible(True)
        self._latest.wait()
        return self._view.figure

    def covered(self) -> Self:
        """Hide the chart behind a button, so that a prediction can come first."""
        self._view.covered = True
        return self

    def _on_rules(self, rules: Any) -> None:
        wanted = self._options_for(rules)
        if wanted == settings(self._options.rules):
            self._refresh()
        else:
            self._options.rules = _options(wanted, vars(self._options.rules))

    def _on_visible(self, visible: bool) -> None:
        self._visible = visible
        if visible and self._stale:
            self._refresh()

    def _on_run(self) -> None:
        if self._running:
            self._latest.stop()
            self._running = False
            self._view.report(**self._status())
        elif self._experiment:
            self._start(self._experiment.large)

    def _refresh(self) -> None:
        self._latest.stop()
        self._simulation, self._history, self._running = None, [], False
        self._stale = not self._visible
        if self._stale:
            return self._view.report(stale=True)
        try:
            self._draw_exact()
        except Exception as error:
            return self._fail(error)
        if self._slow or self._experiment:
            self._start(self._experiment.small if self._experiment else 0)

    def _draw_exact(self) -> None:
        if self._slow:
            self._view.report(stale=True, status="Working out the exact values…", run="")
        else:
            self._show(self._drawing()([]), [], None, running=False)

    def _drawing(self) -> Callable[[list[Any]], Any]:
        """Draws for the controls as they stand now, even if they move in the meantime."""
        draw = partial(self._draw, self._sliders.rules, **vars(self._options.rules))
        return lambda history: draw(simulated=history) if self._experiment else draw()

    def _start(self, trials: int) -> None:
        simulation = None
        if self._experiment:
            # A copy, because stopped work may still be finishing a game of its own.
            fresh = partial(self._experiment.start, self._sliders.rules, **vars(self._options.rules))
            simulation = self._simulation.fork() if self._simulation else fresh()
            self._running = True
            if not self._view.frame.get("stale"):
                self._view.report(**self._status())
        self._latest.start(self._work(self._drawing(), simulation, self._history, trials))

    def _work(self, draw: Callable[..., Any], run: Run[Any] | None, history: list[Any], trials: int) -> Work:
        if self._slow and not history:
            yield partial(self._show, draw([]), [], None, running=run is not None)
        due, first = 0.0, self._experiment.first if self._experiment else 0
        hurried = self._experiment and trials > self._experiment.small
        while run and run.games < trials:
            goal = min(trials, math.ceil(history[-1].games * _GROWTH) if history else first)
            # A small run never loads a kernel, so numba delays nothing that was not asked for.
            run.rush(goal - run.games) if hurried else run.play()
            if run.games >= goal:
                history = [*history, run.result()]
                if run.games == trials or time.monotonic() >= due:
                    yield partial(self._show, draw(history), history, run.fork(), running=run.games < trials)
                    due = time.monotonic() + _REDRAW
            yield None

    def _show(self, figure: Any, history: list[Any], run: Run[Any] | None, running: bool) -> None:
        self._history, self._simulation, self._running = history, run, running
        options = self._options.rules
        label = [
            f"{about.label.lower()} {shown(getattr(options, n))}" for n, about in settings(options).items()
        ]
        label.append(changes(self._sliders.rules) or "standard rules")
        self._view.show(figure, ", ".join(label), **self._status())

    def _fail(self, error: Exception) -> None:
        self._running = False
        self._view.show(None)
        self._view.show_error(error)

    def _status(self) -> dict[str, Any]:
        if not self._experiment:
            return {}
        done, large = self._history[-1].games if self._history else 0, self._experiment.large
        run = "Stop" if self._running else f"Simulate {count(large, self._experiment.trial)}" * (done < large)
        return {"run": run, "status": f"{count(done, self._experiment.trial)} simulated" * bool(done)}


def _options(wanted: dict[str, Setting], earlier: dict[str, Any]) -> Any:
    """A value for each option: the earlier one where that is still allowed, else its default."""
    fields = [(name, Any, dataclasses.field(metadata={"setting": about})) for name, about in wanted.items()]
    values = {}
    for name, about in wanted.items():
        try:
            values[name] = about.checked(name, earlier.get(name, about.default))
        except ValueError:
            values[name] = about.default
    return dataclasses.make_dataclass("Options", fields, bases=(Settings,), frozen=True)(**values)
