"""The rules of Air Challenge. Start reading at play.py."""

from .play import Rules

__all__ = ["Rules"]
