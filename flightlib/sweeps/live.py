"""A sweep that follows the rule sliders, and sharpens while it is watched."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..core.bots import BotChoice, seat_bots
from ..core.settings import settings
from ..core.simulation import kernels
from ..core.simulation.comparisons import Results, SideBySide
from ..core.text import quote, suggestion
from ..ui.charts.explorer import SEED, Experiment, Explorer
from ..ui.charts.figures import simulated_name
from ..ui.sliders import Sliders
from . import chart, grid
from .results import Row

_SMALL, _LARGE, _COMPILED = 120, 10_000, 1_000_000  # games, over all the points
_SLIDERS = 3


def panel(
    sliders: Sliders, over: Mapping[str, Iterable[Any]], column: str = "win 0", bots: BotChoice = None
) -> Explorer:
    """A live chart of `column` over one rule or two. A large run starts from a button."""
    rules, swept = sliders.rules, grid.checked(sliders.rules, over)
    if len(swept) > 2:
        raise ValueError("A chart shows one rule or two. For more, use flightlib.sweep.")
    points = grid.points(swept)

    def start(rules: Any) -> SideBySide:
        return SideBySide([grid.rules_at(rules, swept, point) for point in points], SEED, bots)

    def draw(rules: Any, simulated: Sequence[Results]) -> object:
        rows = dict(zip(points, map(Row.of, simulated[-1].each), strict=True)) if simulated else {}
        seen = {point: row.estimates[column] for point, row in rows.items() if column in row.estimates}
        if rows and not seen:
            known = [name for row in rows.values() for name in row.estimates]
            raise ValueError(
                f"There is no column {quote(column)}. {suggestion(column, dict.fromkeys(known))}"
            )
        return chart.estimates(swept, column, seen, simulated_name(simulated[-1], "set") if simulated else "")

    others = [
        name
        for name, about in settings(rules).items()
        if name not in swept and not (about.minor or about.file)
    ]
    large = _COMPILED if kernels.has_kernel(rules, seat_bots(rules, bots)) else _LARGE
    sets = Experiment(
        start, "set", max(2, _SMALL // len(points)), max(100, round(large // len(points), -2)), first=2
    )
    return Explorer(sliders, draw, others[:_SLIDERS], experiment=sets)
