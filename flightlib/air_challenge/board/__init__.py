"""The board of Air Challenge, drawn as SVG."""

from .render import picture

__all__ = ["picture"]


def __dir__() -> list[str]:
    return __all__
