"""Remembering one answer. A step, a bot and the move itself all ask about the same position in turn."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[[Any, Any], Any])


def last_answer(work: F) -> F:
    """For `work(rules, state)`. Telling objects apart by identity is far quicker than hashing them."""
    last: tuple[Any, Any, Any] = None, None, None

    @wraps(work)
    def recall(rules: Any, state: Any) -> Any:
        nonlocal last
        known = last  # one reading, since another thread may replace it
        if known[1] is not state or known[0] is not rules:
            last = known = rules, state, work(rules, state)
        return known[2]

    return cast(F, recall)
