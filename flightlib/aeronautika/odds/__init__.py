"""Exact odds for Aeronautika."""

from .exact import can_take_off, card_within, cheapest_flight, fuel_used, shortest_flight

__all__ = ["can_take_off", "card_within", "cheapest_flight", "fuel_used", "shortest_flight"]
