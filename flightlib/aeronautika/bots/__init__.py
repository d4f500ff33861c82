"""Bots for Aeronautika. They see only their own seat's view."""

from ...core.bots import Bot, random
from ..rules import Rules
from .choosing import pilot

__all__ = ["pilot", "random"]


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    return [pilot]


def __dir__() -> list[str]:
    return __all__
