"""Many games in batches: on this thread, on every core, or on any executor.

A game's luck depends on the seed and its number alone, so no way of sharing the work changes a result.
"""

import itertools
import signal
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..bots import Bot, bot_name
from ..chance import Luck
from ..game import Game
from ..text import quote
from ..validate import whole
from . import kernels
from .results import Result, count_columns, count_game, play_out

MOST_GAMES = 10**9
# Games in a batch: enough to outweigh handing it over, and few enough to stop promptly.
_COMPILED, _READABLE, _SENT_AWAY = 5000, 40, 4
_TRIAL, _LONG = 0.1, 2.0  # seconds: for finding out the pace, and that make help worth starting
_WORTH_COMPILING = 5000  # games, on an executor whose pace cannot be tried
_IN_FLIGHT = 1024


class Case(NamedTuple):
    """Some rules, a bot for each seat, and the numbers of the games to play."""

    rules: Game
    bots: tuple[Bot, ...]
    games: range


@dataclass(frozen=True)
class Batch:
    """Calling it plays its games. `index` is the place of its case."""

    index: int
    case: Case
    seed: int
    max_steps: int
    compiled: bool

    def __call__(self) -> tuple[int, Result]:
        rules, bots, games = self.case
        result = Result(self.seed, tuple(map(bot_name, bots)))
        if self.compiled:
            count_columns(
                result, rules, kernels.load(rules, bots)(self.seed, games.start, len(games), self.max_steps)
            )
        else:
            for game in games:
                count_game(result, rules, *play_out(rules, bots, Luck(self.seed, game), self.max_steps))
        return self.index, result


def cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine's."""
    import loky

    return int(loky.cpu_count())


def checked_executor(executor: Any) -> Executor | None:
    """A Dask client stands for its executor."""
    executor = executor.get_executor() if hasattr(executor, "get_executor") else executor
    if executor is None or isinstance(executor, Executor):
        return executor
    raise ValueError(
        f"executor must be a concurrent.futures executor or a Dask client, not {quote(executor)}."
    )


class Schedule:
    """Games to play. Iterating gives each batch's result with the place of its case, as it finishes."""

    def __init__(
        self,
        cases: Sequence[Case],
        seed: int,
        max_steps: int,
        workers: int | None = None,
        compiled: bool | None = None,
        executor: Executor | None = None,
    ) -> None:
        self._cases, self._seed, self._max_steps = list(cases), seed, whole("max_steps", max_steps, 1, 2**31)
        self._workers = None if workers is None else whole("workers", workers, 1, 256)
        self._compiled, self._executor = compiled, executor
        self._left = sum(len(case.games) for case in cases)
        self._can_compile = all(kernels.has_kernel(case.rules, case.bots) for case in cases)
        if compiled and not self._can_compile:
            raise ValueError(
                "Only Plucky Pilots and Chinese Flight, with built-in bots, have a compiled kernel."
            )

    def __iter__(self) -> Generator[tuple[int, Result], None, None]:
        allowed = self._can_compile and self._compiled is not False
        if not self._left:
            return
        if self._executor:
            compiled = allowed and (bool(self._compiled) or self._left >= _WORTH_COMPILING)
            size = _SENT_AWAY * (_COMPILED if compiled else _READABLE)
            yield from _gathered(self._executor, self._batches(size, compiled), _IN_FLIGHT)
            return
        compiled = allowed and (bool(self._compiled) or kernels.is_loaded(self._cases[0].rules))
        if not compiled and (self._workers or 1) == 1:
            yield from self._while_short()
        if self._left:
            yield from self._with_help(allowed)

    def _batches(self, size: int, compiled: bool) -> Iterator[Batch]:
        for index in range(len(self._cases)):
            while games := (case := self._cases[index]).games:
                self._cases[index], self._left = (
                    case._replace(games=games[size:]),
                    self._left - len(games[:size]),
                )
                yield Batch(index, case._replace(games=games[:size]), self._seed, self._max_steps, compiled)

    def _while_short(self) -> Iterator[tuple[int, Result]]:
        """Play here, unless the pace shows that compiling or starting processes would pay."""
        began, total = time.monotonic(), self._left
        for batch in self._batches(5, compiled=False):
            yield batch()
            spent = time.monotonic() - began
            if spent > _TRIAL and spent * self._left / (total - self._left) > _LONG:
                return

    def _with_help(self, compiled: bool) -> Iterator[tuple[int, Result]]:
        ours = all(kernels.is_ours(case.rules, case.bots) for case in self._cases)
        workers = self._workers or (cores() if ours else 1)
        batches = self._batches(_COMPILED if compiled else _READABLE, compiled)
        if workers == 1:
            yield from (batch() for batch in batches)
        elif compiled:
            with ThreadPoolExecutor(workers) as threads:
                yield from _gathered(threads, batches, 2 * workers)
        else:
            import loky

            # loky needs no `__main__` guard on Windows and macOS, and can send a notebook's own bots.
            yield from _gathered(
                loky.get_reusable_executor(workers, initializer=_leave_ctrl_c), batches, 2 * workers
            )


def _leave_ctrl_c() -> None:
    """Ctrl-C reaches a terminal's every process. It is for the one that started the work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(batch: Batch) -> tuple[int, Result]:
    return batch()


def _gathered(executor: Executor, batches: Iterable[Batch], most: int) -> Iterator[tuple[int, Result]]:
    """Only so many batches are out at once, so memory stays flat."""
    pending: set[Future[tuple[int, Result]]] = set()
    try:
        while pending := pending | {
            executor.submit(_play, b) for b in itertools.islice(batches, most - len(pending))
        }:
            # Windows cannot interrupt a wait that has no time limit.
            done, pending = wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        for future in pending:
            future.cancel()
