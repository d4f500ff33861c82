"""The rules of Chinese Flight. Start reading at play.py."""

from .play import Move, Rules

__all__ = ["Move", "Rules"]
