"""Declaring a chart once. The declaration gives both its figure and its live panel."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter
from types import ModuleType
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from ...core.game import Game
from ...core.settings import Setting
from ...core.text import quote, suggestion
from ..sliders import Sliders, require_sliders
from .explorer import Explorer, Option, Slow, make_options
from .plot import Plot, finish, plotted
from .repeat import Progress, Repeat, named_by
from .view import for_user

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

P = ParamSpec("P")
Panel = Callable[..., Explorer]


@dataclass(frozen=True)
class _Declaration:
    draw: Callable[..., object]
    fields: Sequence[str]
    repeat: Repeat | None
    slow: Slow
    fixed: Sequence[str]
    options: Mapping[str, Option]


_DECLARED: list[_Declaration] = []


def chart(
    fields: Sequence[str] = (),
    repeat: Repeat | None = None,
    *,
    slow: Slow = False,
    fixed: Sequence[str] = (),
    **options: Option,
) -> Callable[[Callable[Concatenate[Plot, P], object]], Callable[P, "Figure"]]:
    """Turn a function that fills in a `Plot` into one that gives the figure, and give it a panel too.

    Args:
        fields: The rules whose sliders stand beside the panel.
        repeat: What it simulates. The results so far reach the function as `simulated`.
        slow: Whether the panel draws in the background, or a function from the rules to that.
        fixed: The function's parameters that the panel takes too, though they have no control.
        options: The panel's own controls, each named after the parameter that it sets.
    """

    def declare(draw: Callable[Concatenate[Plot, P], object]) -> Callable[P, "Figure"]:
        _DECLARED.append(_Declaration(draw, fields, repeat, slow, fixed, options))
        _, *parameters = inspect.signature(draw).parameters.values()
        signature = inspect.Signature(parameters, return_annotation="Figure")

        @functools.wraps(draw)
        def figure(*arguments: P.args, **named: P.kwargs) -> "Figure":
            given = signature.bind(*arguments, **named)
            given.apply_defaults()
            values = given.arguments
            plot = finish(plotted(draw, repeat, values))
            if plot.refusal and repeat and not plot.source:
                *_, reached = filter(
                    None, repeat.grow(Progress(named_by(repeat.start, values)), repeat.small)
                )
                plot = finish(plotted(draw, repeat, values | {"simulated": reached.history}))
            return for_user(plot.content())

        figure.__signature__ = signature  # type: ignore[attr-defined]
        return figure

    return declare


def panels_of(charts: ModuleType) -> tuple[Callable[[str], Panel], Callable[[], list[str]], list[str]]:
    """The `__getattr__`, `__dir__` and `__all__` of a module with the panels of the charts in this one."""
    module = charts.__name__.removesuffix("charts") + "panels"
    own = [each for each in _DECLARED if each.draw.__module__.startswith(charts.__name__)]
    panels = {each.draw.__name__: _panel(each, module) for each in own}

    def named(name: str) -> Panel:
        if name not in panels:
            raise AttributeError(f"There is no panel {quote(name)}. {suggestion(name, panels)}")
        return panels[name]

    return named, lambda: sorted(panels), sorted(panels)


def _panel(declared: _Declaration, module: str) -> Panel:
    """A function that takes the sliders, if the chart has rules, and where each control is to start."""
    own = inspect.signature(declared.draw).parameters
    parameters = []
    help_lines = [(inspect.getdoc(declared.draw) or "").partition("\n\n")[0], "", "Args:"]
    if "rules" in own:
        parameters.append(Parameter("sliders", Parameter.POSITIONAL_OR_KEYWORD, annotation=Sliders))
        help_lines.append("    sliders: The rule sliders to follow, such as `table.sliders`.")
    for name in declared.fixed:
        parameters.append(own[name])
        help_lines.append(f"    {name}: As for the figure of this name.")
    for name, about in declared.options.items():
        if callable(about):
            default = None
            help_lines.append(f"    {name}: Where that control starts. By default, it suits the rules.")
        else:
            default = about.default
            help_lines.append(f"    {name}: Where “{about.label}” starts ({about.accepts}).")
        parameters.append(Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=default))
    signature = inspect.Signature(parameters, return_annotation=Explorer)

    def panel(*arguments: object, **named: object) -> Explorer:
        given = dict(signature.bind(*arguments, **named).arguments)
        sliders = given["sliders"] if "rules" in own else Sliders(make_options({}))
        require_sliders(sliders, "A panel")
        options = dict(declared.options)
        for name, option in declared.options.items():
            if given.get(name) is not None:
                options[name] = _starting_at(option, name, given[name], sliders.rules)
        draw = functools.partial(
            declared.draw, **{name: given[name] for name in declared.fixed if name in given}
        )
        return Explorer(sliders, draw, declared.fields, options, declared.repeat, declared.slow)

    panel.__name__ = panel.__qualname__ = declared.draw.__name__
    panel.__module__ = module
    panel.__doc__ = "\n".join(help_lines)
    panel.__signature__ = signature  # type: ignore[attr-defined]
    return panel


def _starting_at(option: Option, name: str, value: object, rules: Game) -> Option:
    """The option with another default. A number gives way if the rules later leave no room for it."""
    now = option(rules) if callable(option) else option
    choices = {choice.lower(): choice for choice in now.choices}
    start = now.checked(name, choices.get(str(value).lower(), value))

    def started(rules: Game) -> Setting:
        about = option(rules) if callable(option) else option
        if about.span:
            return replace(about, default=min(start, about.span[1]))
        return replace(about, default=start) if not about.choices or start in about.choices else about

    return started
