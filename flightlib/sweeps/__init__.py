"""Simulating a game at every combination of some rule values. `panel` loads the drawing libraries."""

from typing import TYPE_CHECKING

from ..core.lazy import lazy

if TYPE_CHECKING:
    from .live import panel

__getattr__ = lazy(__name__, panel="live")
__all__ = ["panel"]
