"""The rules of New Boats. Start reading at play.py."""

from .play import Rules

__all__ = ["Rules"]
