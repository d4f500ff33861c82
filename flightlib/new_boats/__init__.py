"""New Boats, the expansion to Andreas Odendahl's Cooper Island, inside a small harbour game of our own.

Start with `table()` to play, `Rules` to change the game, and `odds` for its exact chances.
"""

from typing import TYPE_CHECKING

import lazy_loader

from ..core import catalogue
from . import bots, odds
from .coaching import NewBoatsCoaching
from .rules import POSITIONS, Rules
from .rules.numbers import Numbers, load_numbers
from .rules.pieces import Action
from .rules.play import apply_offered

if TYPE_CHECKING:
    from . import board, charts, panels
    from .board.examples import walkthrough
    from .look import table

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
__dir__ = __all__.copy  # Tab lists only these
__getattr__, _, _ = lazy_loader.attach(
    __name__, ["board", "charts", "panels"], {"look": ["table"], "board.examples": ["walkthrough"]}
)


catalogue.register(
    catalogue.Record(
        number=5,
        name="new_boats",
        title="New Boats",
        rules=Rules,
        bots=bots.roster,
        positions=POSITIONS,
        look=catalogue.on_demand(f"{__name__}.look:NewBoatsLook"),
        coaching=NewBoatsCoaching,
        apply_offered=apply_offered,
    )
)
