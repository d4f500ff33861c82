"""Learn probability by playing board games. The public names are listed in docs/api.md."""

from . import plucky_pilots
from .core.distribution import Distribution
from .core.estimate import Estimate
from .core.game import CHANCE, Game
from .core.match import Match
from .core.simulation import Result, simulate

__all__ = ["CHANCE", "Distribution", "Estimate", "Game", "Match", "Result", "plucky_pilots", "simulate"]
