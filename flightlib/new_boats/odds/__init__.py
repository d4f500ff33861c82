"""Exact odds for New Boats."""

from .exact import blind_value, card_values, information_value, peek_value

__all__ = ["blind_value", "card_values", "information_value", "peek_value"]


def __dir__() -> list[str]:
    return __all__
