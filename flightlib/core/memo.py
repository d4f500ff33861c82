"""Remembering one answer. A step, a bot and the move itself all ask about the same position in turn."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[[Any, Any], Any])
T = TypeVar("T")


def last_answer(work: F) -> F:
    """For `work(rules, state)`, whose answer must be immutable, since every caller gets the same object.

    Telling objects apart by identity is far quicker than hashing them.
    """
    last: tuple[Any, Any, Any] = None, None, None

    @wraps(work)
    def recall(rules: object, state: Any) -> Any:
        nonlocal last
        known_rules, known_state, answer = last  # one reading, since another thread may replace it
        if known_state is not state or known_rules is not rules:
            answer = work(rules, state)
            last = rules, state, answer
        return answer

    return cast(F, recall)


def for_rules(work: Callable[[Any], T]) -> Callable[[Any], T]:
    """For `work(rules)`. The answers for a few sets of rules are kept, and the last needs no hashing."""
    kept = lru_cache(maxsize=16)(work)
    last: tuple[Any, Any] = None, None

    def recall(rules: Any) -> T:
        nonlocal last
        known_rules, answer = last
        if known_rules is not rules:
            answer = kept(rules)
            last = rules, answer
        return answer  # type: ignore[no-any-return]

    return recall
