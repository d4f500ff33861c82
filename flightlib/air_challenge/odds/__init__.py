"""Odds for Air Challenge: of the deal, and of what one seat cannot see during play."""

from .dealing import card_count, hands, opening_flight, permit_wait, two_way
from .hidden import after_pass, draw_chance, holds_emergency, unseen
from .memory import emergency_estimate

__all__ = [
    "after_pass",
    "card_count",
    "draw_chance",
    "emergency_estimate",
    "hands",
    "holds_emergency",
    "opening_flight",
    "permit_wait",
    "two_way",
    "unseen",
]
__dir__ = __all__.copy  # Tab lists only these
