"""Plucky Pilots: fly from island to island on the throw of four rods, and stop before you crash.

Start with `table()` to play, `Rules` to change the game, and `odds` for its exact chances.
"""

from typing import TYPE_CHECKING

import lazy_loader

from ..core import catalogue
from . import bots, odds
from .bots import PluckyPilotsCoaching
from .rules import POSITIONS, Rules, State
from .rules.maps import Island, Map, load_map

if TYPE_CHECKING:
    from . import board, charts, panels
    from .look import table
    from .panels.invented import InventedThrows


__all__ = [
    "InventedThrows",
    "Island",
    "Map",
    "Rules",
    "State",
    "board",
    "bots",
    "charts",
    "load_map",
    "odds",
    "panels",
    "table",
]
__dir__ = __all__.copy  # Tab lists only these
__getattr__, _, _ = lazy_loader.attach(
    __name__, ["board", "charts", "panels"], {"look": ["table"], "panels.invented": ["InventedThrows"]}
)


catalogue.register(
    catalogue.Record(
        number=1,
        name="plucky_pilots",
        title="Plucky Pilots",
        rules=Rules,
        bots=bots.roster,
        positions=POSITIONS,
        look=catalogue.on_demand(f"{__name__}.look:PluckyPilotsLook"),
        kernel=catalogue.on_demand(f"{__name__}.kernel:PluckyPilotsKernel"),
        coaching=PluckyPilotsCoaching,
    )
)
