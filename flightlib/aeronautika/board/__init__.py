"""The board of Aeronautika, drawn as SVG."""

from .render import picture

__all__ = ["picture"]


def __dir__() -> list[str]:
    return __all__
