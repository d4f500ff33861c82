"""A plotly figure of the user's own, tied to sliders."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...core.settings import Setting
from ...core.text import quote, suggestion
from ...core.validate import whole
from ..sliders import Sliders
from . import figures
from .explorer import Explorer, make_options

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_COLOURS = [figures.EXACT, figures.SIMULATED, "#2aa17a", "#9a6fd6", figures.WARNING, figures.MUTED]
_AXIS = {"automargin": True, "zeroline": False}
_HOUSE_STYLE = {
    "colorway": _COLOURS,
    "legend": figures.LEGEND,
    "xaxis": _AXIS,
    "yaxis": _AXIS,
}


def live(draw: Callable[..., "Figure"], /, **controls: tuple[int, int] | Sequence[str]) -> Explorer:
    """Show the plotly figure that a function returns, and draw it again whenever a control moves.

    Args:
        draw: The function.
        controls: For any of its parameters, the lowest and highest whole numbers of a slider, or a list of
            words to choose from. Each starts at the parameter's default.

    >>> import plotly.graph_objects as go
    >>> def no_six(dice=4):
    ...     return go.Figure(go.Bar(x=["No six"], y=[(5 / 6) ** dice]))
    >>> chart = live(no_six, dice=(1, 10))
    """
    if not callable(draw):
        raise ValueError(f"live takes the function itself, with no brackets after it, not {quote(draw)}.")
    parameters = inspect.signature(draw).parameters
    options = {}
    for name, allowed in controls.items():
        if name not in parameters:
            raise ValueError(f"The function has no parameter {quote(name)}. {suggestion(name, parameters)}")
        options[name] = _control(parameters[name], allowed)

    def styled(**values: object) -> "Figure":
        figure = draw(**values)
        if not hasattr(figure, "update_layout"):
            raise ValueError(f"The function must return a plotly figure, but it returned {quote(figure)}.")
        return figure.update_layout(template={"layout": _HOUSE_STYLE})

    styled.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in options]
    )
    return Explorer(Sliders(make_options({})), styled, (), options)


def _control(parameter: inspect.Parameter, allowed: object) -> Setting:
    name = parameter.name
    label = name.replace("_", " ").capitalize() if len(name) > 1 else name
    match allowed:
        case [int(low), int(high)]:
            about = Setting(low, label, span=(low, whole(f"The top of {name}", high, low + 1)))
        case [str(first), *others] if all(isinstance(other, str) for other in others):
            about = Setting(first, label, choices=(first, *map(str, others)))
        case _:
            raise ValueError(
                f"{name} takes two whole numbers, as in {name}=(1, 10), or a list of words, and not "
                f"{quote(allowed)}. For a probability, slide a percentage and divide it by 100."
            )
    if parameter.default is parameter.empty:
        return about
    return replace(about, default=about.checked(name, parameter.default))
