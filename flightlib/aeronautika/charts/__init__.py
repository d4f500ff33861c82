"""Charts for Aeronautika, as plain plotly figures."""

from .flying import card_within, fuel_used, take_off

__all__ = ["card_within", "fuel_used", "take_off"]


def __dir__() -> list[str]:
    return __all__
