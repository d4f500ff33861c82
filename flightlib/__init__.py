"""Learn probability by playing board games. The public names are listed in docs/api.md."""

from . import aeronautika, air_challenge, chinese_flight, classroom, new_boats, plucky_pilots, sweeps
from .core.checking import Report, check
from .core.contests import Standings, tournament
from .core.distribution import Distribution
from .core.estimate import Estimate
from .core.game import CHANCE, Game
from .core.match import Match
from .core.results import Result
from .core.settings import slider
from .core.simulation import simulate
from .core.solving import Solution, solve
from .sweeps.running import sweep
from .sweeps.table import Sweep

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
    "Sweep",
    "aeronautika",
    "air_challenge",
    "check",
    "chinese_flight",
    "classroom",
    "new_boats",
    "plucky_pilots",
    "simulate",
    "slider",
    "solve",
    "sweep",
    "sweeps",
    "tournament",
]
