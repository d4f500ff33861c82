"""Chinese Flight: race your planes round the ring and home, with jumps, a shortcut and captures.

`board`, `charts`, `panels` and `table` load the drawing libraries when they are first used.
"""

from typing import TYPE_CHECKING

from ..core.lazy import lazy
from . import bots, odds
from .rules import Move, Rules

if TYPE_CHECKING:
    from . import board, charts, panels
    from .look import table

__getattr__ = lazy(__name__, board="board", charts="charts", panels="panels", table="look")
__all__ = ["Move", "Rules", "board", "bots", "charts", "odds", "panels", "table"]
