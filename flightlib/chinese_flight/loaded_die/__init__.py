"""Is this die loaded? A race against a die with a secret, and the tests that weigh the evidence."""

from typing import TYPE_CHECKING

import lazy_loader

from ...probability.significance import chi_square
from .evidence import critical_value, p_value, power

if TYPE_CHECKING:
    from . import panels
    from .race import table

__all__ = ["chi_square", "critical_value", "p_value", "panels", "power", "table"]
__dir__ = __all__.copy  # Tab lists only these
__getattr__, _, _ = lazy_loader.attach(__name__, ["panels"], {"race": ["table"]})
