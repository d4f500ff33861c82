"""Charts for New Boats, as plain plotly figures."""

from .comparing import p_value
from .peeks import coverage, peek_value

__all__ = ["coverage", "p_value", "peek_value"]


def __dir__() -> list[str]:
    return __all__
