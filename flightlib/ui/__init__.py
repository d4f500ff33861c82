"""The widgets that all games share. They know no game.

The names in `__all__` are public; the submodules are internal.
"""

from .charts.fairness import fairness
from .charts.view import Chart
from .sliders import Sliders
from .table.view import Table

__all__ = ["Chart", "Sliders", "Table", "fairness"]
