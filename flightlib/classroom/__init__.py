"""Predictions, exercises, class data and codes. `Lesson` loads the drawing libraries when first used."""

from typing import TYPE_CHECKING

from ..core.lazy import lazy
from .codes import make_code, open_code
from .parsing import parse_answer

if TYPE_CHECKING:
    from .lesson import Lesson

__getattr__ = lazy(__name__, Lesson="lesson")
__all__ = ["Lesson", "make_code", "open_code", "parse_answer"]
