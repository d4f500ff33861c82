"""Learn probability by playing board games. The public names are listed in docs/api.md."""

from . import air_challenge, chinese_flight, plucky_pilots
from .core.contests import Standings, tournament
from .core.distribution import Distribution
from .core.estimate import Estimate
from .core.game import CHANCE, Game
from .core.match import Match
from .core.simulation import Result, simulate

__all__ = [
    "CHANCE",
    "Distribution",
    "Estimate",
    "Game",
    "Match",
    "Result",
    "Standings",
    "air_challenge",
    "chinese_flight",
    "plucky_pilots",
    "simulate",
    "tournament",
]
