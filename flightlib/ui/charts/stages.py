"""Drawing in stages, so that long work can be dropped halfway and never holds up a click."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Stages = Generator[None, None, T]
"""Work that yields between its stages, and returns its result."""


def finish(stages: Stages[T]) -> T:
    """Go through all the stages at once."""
    try:
        while True:
            next(stages)
    except StopIteration as end:
        result: T = end.value
        return result
