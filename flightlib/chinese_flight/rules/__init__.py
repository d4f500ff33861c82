"""The rules of Chinese Flight. Start reading at play.py."""

from .play import Rules
from .state import Move, State

__all__ = ["Move", "Rules", "State"]
