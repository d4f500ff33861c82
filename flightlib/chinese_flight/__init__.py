"""Chinese Flight: race your planes round the ring and home, with jumps, a shortcut and captures.

Start with `table()` to play, `Rules` to change the game, and `odds` for its exact chances.
"""

from typing import TYPE_CHECKING

import lazy_loader

from ..core import catalogue
from . import bots, loaded_die, odds
from .bots import ChineseFlightCoaching
from .rules import POSITIONS, Move, Rules, State

if TYPE_CHECKING:
    from . import board, charts, panels
    from .look import table


__all__ = ["Move", "Rules", "State", "board", "bots", "charts", "loaded_die", "odds", "panels", "table"]
__dir__ = __all__.copy  # Tab lists only these
__getattr__, _, _ = lazy_loader.attach(__name__, ["board", "charts", "panels"], {"look": ["table"]})


catalogue.register(
    catalogue.Record(
        number=2,
        name="chinese_flight",
        title="Chinese Flight",
        rules=Rules,
        bots=bots.roster,
        positions=POSITIONS,
        look=catalogue.on_demand(f"{__name__}.look:ChineseFlightLook"),
        kernel=catalogue.on_demand(f"{__name__}.kernel:ChineseFlightKernel"),
        coaching=ChineseFlightCoaching,
    )
)
