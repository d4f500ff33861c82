"""The rules of Aeronautika. Start reading at play.py."""

from .play import Rules

__all__ = ["Rules"]
