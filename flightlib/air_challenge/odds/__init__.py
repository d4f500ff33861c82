"""Exact odds for Air Challenge."""

from .exact import after_pass, card_count, draw_chance, holds_emergency, opening_flight, permit_wait, unseen

__all__ = [
    "after_pass",
    "card_count",
    "draw_chance",
    "holds_emergency",
    "opening_flight",
    "permit_wait",
    "unseen",
]
