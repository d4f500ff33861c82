"""Which notebook cell is running, so that what it makes can take the place of what it made last time."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython

T = TypeVar("T")


@dataclass(eq=False)
class Run:
    """One run of one cell."""

    cell: str
    """The cell's id or, where the notebook sends none, its source."""
    request: object
    counts: Counter[str] = field(default_factory=Counter)


_runs: dict[str, Run] = {}
_made: dict[tuple[str, str, int], Any] = {}


def running() -> Run | None:
    """The run in progress. There is none in a script, or while a widget answers a click."""
    shell = get_ipython()
    result = shell.displayhook.exec_result if shell else None
    if result is None:
        return None
    cell = result.info.cell_id or result.info.raw_cell
    if cell not in _runs or _runs[cell].request is not result.info:
        _runs[cell] = Run(cell, result.info)
    return _runs[cell]


def outdates(new: Run | None, old: Run | None) -> bool:
    """Whether these are a later and an earlier run of one cell."""
    return new is not None and old is not None and new is not old and new.cell == old.cell


def replaced(new: T, kind: str) -> T | None:
    """Note that the running cell has made `new`, and return what stood in its place after the last run.

    The cell's first thing of a `kind` replaces the first of last time, its second the second, and so on.
    """
    run = running()
    if run is None:
        return None
    run.counts[kind] += 1
    place = (run.cell, kind, run.counts[kind])
    earlier: T | None = _made.get(place)
    _made[place] = new
    return earlier
