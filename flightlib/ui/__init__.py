"""The widgets that all games share. They know no game.

The names in `__all__` are public; the submodules are internal.
"""

from .chart import Chart
from .fairness import fairness
from .sliders import Sliders
from .table import Table

__all__ = ["Chart", "Sliders", "Table", "fairness"]
