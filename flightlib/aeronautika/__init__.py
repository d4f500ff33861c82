"""Aeronautika, by Jean du Poel: race biplanes from London round the Eiffel Tower and back, on one tank.

Start with `table()` to play, `Rules` to change the game, and `odds` for its exact chances.
"""

from typing import TYPE_CHECKING

import lazy_loader

from ..core import catalogue
from . import bots, odds
from .coaching import AeronautikaCoaching
from .rules import POSITIONS, Rules
from .rules.cards import Action
from .rules.play import apply_offered

if TYPE_CHECKING:
    from . import board, charts, panels
    from .look import table


__all__ = ["Action", "Rules", "board", "bots", "charts", "odds", "panels", "table"]
__dir__ = __all__.copy  # Tab lists only these
__getattr__, _, _ = lazy_loader.attach(__name__, ["board", "charts", "panels"], {"look": ["table"]})


catalogue.register(
    catalogue.Record(
        number=4,
        name="aeronautika",
        title="Aeronautika",
        rules=Rules,
        bots=bots.roster,
        positions=POSITIONS,
        look=catalogue.on_demand(f"{__name__}.look:AeronautikaLook"),
        coaching=AeronautikaCoaching,
        apply_offered=apply_offered,
    )
)
