"""Letting things show themselves in a notebook, although nothing in `core` can draw."""

from collections.abc import Callable

_painters: list[Callable[[object], str | None]] = []


def paint_with(painter: Callable[[object], str | None]) -> None:
    """Name the function that turns a thing into HTML. The package does so once, as it is imported."""
    _painters[:] = [painter]


class Displayable:
    """Shows as a picture or a table in a notebook, and keeps its `repr` everywhere else."""

    def _repr_html_(self) -> str | None:
        return _painters[0](self) if _painters else None
