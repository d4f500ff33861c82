"""Learn probability by playing board games. The public names are listed in docs/api.md."""

from . import aeronautika, air_challenge, chinese_flight, new_boats, plucky_pilots
from .core.checking import Report, check
from .core.contests import Standings, tournament
from .core.distribution import Distribution
from .core.estimate import Estimate
from .core.game import CHANCE, Game
from .core.match import Match
from .core.settings import slider
from .core.simulation import Result, simulate
from .core.solving import Solution, solve

__all__ = [
    "CHANCE",
    "Distribution",
    "Estimate",
    "Game",
    "Match",
    "Report",
    "Result",
    "Solution",
    "Standings",
    "aeronautika",
    "air_challenge",
    "check",
    "chinese_flight",
    "new_boats",
    "plucky_pilots",
    "simulate",
    "slider",
    "solve",
    "tournament",
]
