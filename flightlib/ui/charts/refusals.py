"""What a chart does when a changed rule leaves it with no exact figure."""

from collections.abc import Callable
from typing import TypeVar

from ...core.exactness import NotExact

T = TypeVar("T")

TITLE = "This chart is made of exact figures alone"


def reason(refusal: NotExact) -> str:
    """The refusal in one line, without the advice to simulate, which the chart follows by itself."""
    first_sentence = str(refusal).partition(". ")[0]
    return first_sentence.removesuffix(".") + "."


def try_exact(work: Callable[[], T]) -> tuple[T | None, str]:
    """The exact figure and no reason, or else None and the reason why there is no such figure."""
    try:
        return work(), ""
    except NotExact as refusal:
        return None, reason(refusal)


def is_refused(work: Callable[[], object]) -> bool:
    """Whether there is no such exact figure."""
    return try_exact(work)[1] != ""
