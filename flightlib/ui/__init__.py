"""The widgets that all games share. They know no game.

The names in `__all__` are public; the submodules are internal.
"""

from typing import TYPE_CHECKING

import lazy_loader

if TYPE_CHECKING:
    from .charts.comparing import compare
    from .charts.explore import explore, fairness
    from .charts.live import live
    from .charts.view import Chart
    from .sliders import Sliders
    from .table.own_board import Board
    from .table.view import Table

__all__ = ["Board", "Chart", "Sliders", "Table", "compare", "explore", "fairness", "live"]
__dir__ = __all__.copy  # Tab lists only these
# Loaded when first used, so that drawing a board, or running a table's logic, needs no widget library.
__getattr__, _, _ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "charts.comparing": ["compare"],
        "charts.explore": ["explore", "fairness"],
        "charts.live": ["live"],
        "charts.view": ["Chart"],
        "sliders": ["Sliders"],
        "table.own_board": ["Board"],
        "table.view": ["Table"],
    },
)
