"""Plucky Pilots: fly from island to island on the throw of four rods, and stop before you crash.

`charts`, `panels` and `table` load the drawing libraries when they are first used.
"""

from typing import TYPE_CHECKING

from ..core.lazy import lazy
from . import bots, odds
from .maps import Island, Map, load_map
from .rules import Rules

if TYPE_CHECKING:
    from . import board, charts, panels
    from .look import table

__getattr__ = lazy(__name__, board="board", charts="charts", panels="panels", table="look")
__all__ = ["Island", "Map", "Rules", "board", "bots", "charts", "load_map", "odds", "panels", "table"]
