"""Exact odds for Aeronautika: of drawing the cards that a pilot needs, and of the fuel for a flight."""

from .draws import can_take_off, card_within
from .fuel import cheapest_flight, fuel_used, shortest_flight

__all__ = ["can_take_off", "card_within", "cheapest_flight", "fuel_used", "shortest_flight"]


def __dir__() -> list[str]:
    return __all__
