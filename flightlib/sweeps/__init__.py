"""Simulating a game at every combination of some rule values. `panel` loads the drawing libraries."""

from typing import TYPE_CHECKING

import lazy_loader

if TYPE_CHECKING:
    from .chart import panel

__all__ = ["panel"]
__dir__ = __all__.copy  # Tab lists only these
__getattr__, _, _ = lazy_loader.attach(__name__, [], {"chart": ["panel"]})
