"""Predictions, exercises, class data and codes. `Lesson` loads the drawing libraries when first used."""

from typing import TYPE_CHECKING

import lazy_loader

from .marking.parsing import parse_answer
from .students.codes import make_code, open_code

if TYPE_CHECKING:
    from .lesson import Lesson
    from .widgets.revising import Revision

__all__ = ["Lesson", "Revision", "make_code", "open_code", "parse_answer"]
__dir__ = __all__.copy  # Tab lists only these
__getattr__, _, _ = lazy_loader.attach(__name__, [], {"lesson": ["Lesson"], "widgets.revising": ["Revision"]})
