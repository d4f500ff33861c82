"""The live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from dataclasses import replace

from ...core.text import quote
from ...ui.charts.declaring import panels_of
from ...ui.charts.explorer import Explorer
from ...ui.sliders import Sliders
from .. import charts
from ..charts.counts import BATCHES
from ..odds.counts import longest_streak_in
from .invented import InventedThrows

__getattr__, __dir__, __all__ = panels_of(charts)


def streaks(sliders: Sliders, invented: InventedThrows | None = None) -> Explorer:
    """The longest streak in a row of 50 rods, with a student's own marked on it.

    Args:
        sliders: The rule sliders to follow.
        invented: Throws that set the slider of the student's own streak, once they are all in.
    """
    panel = __getattr__("streaks")(sliders)
    if invented is not None:

        def mark() -> None:
            panel.options.rules = replace(panel.options.rules, yours=len(longest_streak_in(invented.results)))

        _checked(invented).follow(mark)
        mark()
    return panel


def streak_rows(sliders: Sliders, invented: InventedThrows | None = None) -> Explorer:
    """Simulated rows of 50 rods, each with its longest streak marked.

    Args:
        sliders: The rule sliders to follow.
        invented: Throws to show above the simulated ones, once they are all in.
    """
    if invented is None:
        return __getattr__("streak_rows")(sliders)
    throws = _checked(invented)
    panel = __getattr__("streak_rows")(sliders, lambda: throws.results)

    def deal_again() -> None:
        """A new invented row meets new simulated ones."""
        panel.options.rules = replace(panel.options.rules, batch=panel.options.rules.batch % BATCHES + 1)

    throws.follow(deal_again)
    return panel


def _checked(invented: object) -> InventedThrows:
    if not isinstance(invented, InventedThrows):
        raise ValueError(f"invented must be an InventedThrows, not {quote(invented)}.")
    return invented
