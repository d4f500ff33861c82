"""New Boats, the expansion to Andreas Odendahl's Cooper Island, inside a small harbour game of our own.

`board`, `charts`, `panels`, `table` and `walkthrough` load the drawing libraries when they are first used.
"""

from typing import TYPE_CHECKING

from ..core.lazy import lazy
from . import bots, odds
from .numbers import Numbers, load_numbers
from .pieces import Action
from .rules import Rules

if TYPE_CHECKING:
    from . import board, charts, panels
    from .examples import walkthrough
    from .look import table

__getattr__ = lazy(
    __name__, board="board", charts="charts", panels="panels", table="look", walkthrough="examples"
)
__all__ = [
    "Action",
    "Numbers",
    "Rules",
    "board",
    "bots",
    "charts",
    "load_numbers",
    "odds",
    "panels",
    "table",
    "walkthrough",
]
