"""The rules of Plucky Pilots. Start reading at play.py."""

from .play import Rules

__all__ = ["Rules"]
