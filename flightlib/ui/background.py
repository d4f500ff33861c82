"""Slow work off the kernel's thread, where the newest request always wins."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Update = Callable[[], None]
Work = Iterator[Update | None]
"""Yields often: None to let itself be dropped, or a function that puts a result on screen."""

_QUIET = 0.06
# JupyterLab may deliver widget messages on a thread of their own, so all widget state shares one lock.
_lock = threading.RLock()
_last_touch = 0.0


@contextmanager
def interrupting() -> Iterator[None]:
    """Change widgets on a person's behalf. Background work stands aside until they pause."""
    global _last_touch
    _last_touch = time.monotonic()
    with _lock:
        try:
            yield
        finally:
            _last_touch = time.monotonic()


class Latest:
    """Runs one piece of work at a time. Work that has been replaced never reaches the screen."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._on_error = on_error
        self._work: Work | None = None
        self._idle = threading.Event()
        self._idle.set()

    def start(self, work: Work) -> None:
        with _lock:
            self._work = work
            if self._idle.is_set():
                self._idle.clear()
                threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        with _lock:
            self._work = None

    def wait(self) -> None:
        self._idle.wait()

    def _run(self) -> None:
        while True:
            with _lock:
                if (work := self._work) is None:
                    self._idle.set()
                    return
            if (rest := _last_touch + _QUIET - time.monotonic()) > 0:
                time.sleep(rest)
            else:
                self._advance(work)

    def _advance(self, work: Work) -> None:
        try:
            update = next(work)
            with _lock:
                if update and work is self._work:
                    update()
        except Exception as error:
            with _lock:
                if work is self._work:
                    self._work = None
                    if not isinstance(error, StopIteration):
                        self._on_error(error)
