"""Exact odds for Chinese Flight."""

from .exact import (
    capture_risk,
    duel,
    expected_throws,
    expected_turns,
    landings,
    launch_chance,
    launch_wait,
    position_after,
    transition_matrix,
    turns_to_home,
)

__all__ = [
    "capture_risk",
    "duel",
    "expected_throws",
    "expected_turns",
    "landings",
    "launch_chance",
    "launch_wait",
    "position_after",
    "transition_matrix",
    "turns_to_home",
]


def __dir__() -> list[str]:
    return __all__
