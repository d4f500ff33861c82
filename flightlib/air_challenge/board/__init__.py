"""The board of Air Challenge, drawn as SVG."""

from .render import picture

__all__ = ["picture"]
