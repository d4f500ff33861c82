"""Aeronautika, by Jean du Poel: race biplanes from London round the Eiffel Tower and back, on one tank.

`board`, `charts`, `panels` and `table` load the drawing libraries when they are first used.
"""

from typing import TYPE_CHECKING

from ..core.lazy import lazy
from . import bots, odds
from .cards import Action
from .rules import Rules

if TYPE_CHECKING:
    from . import board, charts, panels
    from .look import table

__getattr__ = lazy(__name__, board="board", charts="charts", panels="panels", table="look")
__all__ = ["Action", "Rules", "board", "bots", "charts", "odds", "panels", "table"]
