"""The board of New Boats, drawn as SVG."""

from .render import picture

__all__ = ["picture"]
