"""Calling a student's function so that no slip of theirs stops the notebook, and saying what went wrong."""

import dis
import inspect
import io
import linecache
import re
import sys
import textwrap
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from types import FrameType
from typing import Any

MOST_LINES_IN_A_CALL = 100_000
MOST_LINES = 30_000_000
"""In all the calls for one case, of which an experiment needs thousands."""
_MOST_PRINTED = 10_000_000  # characters
Function = Callable[..., object]
_WOULD_HALT = {"input", "exit", "quit", "breakpoint"}


class Slip(BaseException):
    """Why a function gave no answer. It is no `Exception`, so that the function's own `except` lets it by."""


class Guard:
    """Counts the lines that run in a function, and in the others of its notebook that it calls."""

    def __init__(self, function: Function) -> None:
        self._names = inspect.unwrap(function).__globals__
        self._printed = io.StringIO()
        self._lines = 0
        self._limit = 0
        self._last_line = 0

    def call(self, function: Function, *arguments: object) -> object:
        self._limit = min(self._lines + MOST_LINES_IN_A_CALL, MOST_LINES)
        debugger = sys.gettrace()
        sys.settrace(self._enter)
        try:
            value = function(*arguments)
        finally:
            sys.settrace(debugger)
        if value is None and self._printed.tell():
            raise Slip("printed something, but returned nothing. Write return in place of print.")
        if value is None:
            raise Slip("returned nothing. Every way through the function must end with a return.")
        return value

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn any error into a `Slip`, and keep what thousands of calls print off the page."""
        try:
            with redirect_stdout(self._printed):
                yield
        except RecursionError:
            raise Slip("calls itself again and again. It needs a case in which it just returns.") from None
        except (Exception, SystemExit) as error:
            steps = traceback.walk_tb(error.__traceback__)
            own = [
                (frame.f_code.co_filename, line) for frame, line in steps if frame.f_globals is self._names
            ]
            if not own:
                raise Slip(f"could not be checked. {error}") from None
            raise Slip(f"stopped at {_line(*own[-1])}, with {type(error).__name__}: {error}"[:500]) from None

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals is not self._names:
            return None
        if halting := _WOULD_HALT.intersection(frame.f_code.co_names):
            raise Slip(
                f"uses {min(halting)}(), which would halt the notebook. "
                "A function is given all that it needs in its parameters, and ends with return."
            )
        return self._count

    def _count(self, frame: FrameType, event: str, argument: object) -> Any:
        self._lines += 1
        is_spent = self._lines > self._limit or self._printed.tell() > _MOST_PRINTED
        # Stop where a loop turns back, which is outside any `try` in its body.
        if is_spent and event == "line" and frame.f_lineno <= self._last_line:
            raise Slip(
                f"went on too long, and was stopped at {_line(frame.f_code.co_filename, frame.f_lineno)}. "
                "Can that loop ever end? If it can, look for a shorter way."
            )
        self._last_line = frame.f_lineno
        return self._count


def _line(file: str, number: int) -> str:
    text = linecache.getline(file, number).strip()
    return f"line {number}, “{text}”" if text else f"line {number}"


def is_stub(function: Function) -> bool:
    """Whether its body is only `...` or `pass`, perhaps with a docstring."""
    steps = dis.get_instructions(inspect.unwrap(function))
    return all(step.opname in ("RESUME", "NOP") or step.argval in (None, ...) for step in steps)


def has_caret(function: Function) -> bool:
    return any(step.argrepr == "^" for step in dis.get_instructions(inspect.unwrap(function)))


def source_of(function: Function) -> str:
    """Its text, after that of the notebook's other functions that it names. Empty if Python has none."""
    names = inspect.unwrap(function).__globals__
    functions = [function]
    texts = []
    for found in functions:
        with suppress(OSError):
            texts.append(textwrap.dedent(inspect.getsource(found)).strip())
            for other in map(names.get, re.findall(r"\w+", texts[-1])):
                if inspect.isfunction(other) and other.__globals__ is names and other not in functions:
                    functions.append(other)
    return "\n\n".join(reversed(texts))
