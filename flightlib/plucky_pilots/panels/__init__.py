"""The lessons' live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from .counts import average_gold, rare_throws, sample_space, streak_rows, streaks, yellow_share, yellows
from .flights import advance, advice, first_player, gold_or_win, stop_rules, throws, turn_gold

__all__ = [
    "advance",
    "advice",
    "average_gold",
    "first_player",
    "gold_or_win",
    "rare_throws",
    "sample_space",
    "stop_rules",
    "streak_rows",
    "streaks",
    "throws",
    "turn_gold",
    "yellow_share",
    "yellows",
]


def __dir__() -> list[str]:
    return __all__
