"""The rules of Plucky Pilots. Start reading at play.py."""

from .play import Rules, State

__all__ = ["Rules", "State"]
