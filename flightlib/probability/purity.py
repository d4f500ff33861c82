"""A count is right only if the trial takes all its luck from `rng`, and remembers nothing. This checks."""

import dis
import io
import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..core.chance import fresh

MOST_DRAWS_IN_A_TRIAL = 1_000_000
_TRIES = 20
_DRAWS_FOR_TRIES = 1_000
_OTHER_GENERATORS = {"Random", "SystemRandom", "RandomState", "default_rng", "secrets", "urandom", "uuid4"}
_PYTHONS = "the random module"
_NUMPYS = "numpy.random"
_GAMES = "a game with no seed"
_USE_RNG = "Take it from rng, as in rng.randint(1, 6) or rng.choice(cards)."


class Metered(random.Random):
    """A generator that counts its draws, and stops a trial that goes on and on."""

    def __init__(self, seed: int) -> None:
        super().seed(seed)
        self.draws = 0
        self._limit = MOST_DRAWS_IN_A_TRIAL

    def for_trial(self) -> "Metered":
        self._limit = self.draws + MOST_DRAWS_IN_A_TRIAL
        return self

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def getrandbits(self, k: int, /) -> int:
        self.draws += 1
        if self.draws > self._limit:
            raise ValueError(
                f"One trial has taken {MOST_DRAWS_IN_A_TRIAL:,} draws, and has not ended. "
                "Can its loop ever stop? If it can, give it a limit."
            )
        return super().getrandbits(k)

    def seed(self, *arguments: object, **named: object) -> None:
        raise ValueError("rng.seed() would make every trial the same. Use .simulated(seed=1) instead.")


@contextmanager
def watching(trial: Callable[[random.Random], object], functions: Sequence[object]) -> Iterator[None]:
    """Raise a ValueError that names the cause if the trial is not pure, at a few tries or inside the block.

    `functions` are those of the user's own that the trial calls.
    """
    before = _surroundings(functions)
    draws = 0
    for seed in range(_TRIES):
        rng = Metered(seed)
        outcome = trial(rng)
        before = _unchanged(before, functions)
        twin = Metered(seed)
        if trial(twin) != outcome or twin.draws != rng.draws:
            raise ValueError(
                "The same luck gave two different answers. Take all the luck from rng, keep nothing "
                "from one call to the next, and answer with numbers, words or lists of them."
            )
        draws += rng.draws
        if draws > _DRAWS_FOR_TRIES:
            break
    yield
    _unchanged(before, functions)


def _unchanged(before: dict[str, object], functions: Sequence[object]) -> dict[str, object]:
    now = _surroundings(functions)
    for name in before:
        if now.get(name) == before[name]:
            continue
        if name in (_PYTHONS, _NUMPYS, _GAMES):
            raise ValueError(f"The function takes luck from {name}, which cannot be counted. {_USE_RNG}")
        raise ValueError(
            f"The function changes {name}, which lasts from one call to the next, so its trials are not "
            f"independent. Make {name} afresh inside the function, and take all the luck from rng."
        )
    return now


def _surroundings(functions: Sequence[object]) -> dict[str, object]:
    """A record of all that the functions can reach and could change, by name."""
    found: dict[str, object] = {_PYTHONS: random.getstate(), _GAMES: vars(fresh).get("seed")}
    if numpys := sys.modules.get(_NUMPYS):
        found[_NUMPYS] = pickle.dumps(numpys.get_state(legacy=False))
    contents, code = within_reach([("its own object", function) for function in functions])
    for function in code:
        used = _names(function.__code__)[1] if isinstance(function, FunctionType) else set()
        if other := min(used & _OTHER_GENERATORS, default=""):
            raise ValueError(
                f"{function.__name__} takes luck from {other}, which cannot be counted. {_USE_RNG}"
            )
    return found | contents


def within_reach(named: Iterable[tuple[str, object]]) -> tuple[dict[str, object], list[FunctionType | type]]:
    """A record of these values and of all that they lead to, by name; and the user's own code among that.

    Two records are equal if nothing has been edited in between, provided that the code has been kept alive.
    """
    found: dict[str, object] = {}
    waiting = list(named)
    seen: dict[int, FunctionType | type] = {}
    while waiting:
        name, value = waiting.pop()
        record = io.BytesIO()
        recorder = _Recorder(record)
        with suppress(TypeError, AttributeError, pickle.PicklingError):  # an open file, say, has no record
            recorder.dump(value)
        found[name] = (found.get(name), record.getvalue(), getattr(value, "__code__", None))
        for code in recorder.code:
            if id(code) not in seen:
                seen[id(code)] = code
                waiting += _used_by(code)
    return found, list(seen.values())


class _Recorder(pickle.Pickler):
    """Writes down a value's contents. Functions and classes have none, and the user's own are collected."""

    def __init__(self, record: io.BytesIO) -> None:
        super().__init__(record)
        self.code: list[FunctionType | type] = []

    def reducer_override(self, value: object) -> Any:
        if value is int:
            return NotImplemented
        if isinstance(value, FunctionType | type):
            if not _is_library(value):
                self.code.append(value)
            return int, (id(value),)
        # Our own rules and widgets fill caches as they are used, which changes no answer.
        is_ours = any(kind.__module__.startswith("flightlib.") for kind in type(value).__mro__)
        if is_ours or isinstance(value, ModuleType):
            return int, (id(value),)
        return NotImplemented


def _is_library(code: FunctionType | type) -> bool:
    module = str(code.__module__)
    installed = "site-packages" in str(getattr(sys.modules.get(module), "__file__", ""))
    package = module.partition(".")[0]
    return package != "__main__" and (installed or package in (*sys.stdlib_module_names, "flightlib"))


def _used_by(code: FunctionType | type) -> list[tuple[str, object]]:
    if isinstance(code, type):
        members = [(name, value) for name, value in vars(code).items() if name[:2] != "__" or callable(value)]
        members.append(("its bases", code.__bases__))
        return [(f"{code.__name__}.{name}", getattr(value, "__func__", value)) for name, value in members]
    outer, _ = _names(code.__code__)
    reached = [(name, code.__globals__.get(name)) for name in sorted(outer)]
    for name, cell in zip(code.__code__.co_freevars, code.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            reached.append((name, cell.cell_contents))
    reached.append((f"a default value of {code.__name__}", (code.__defaults__, code.__kwdefaults__)))
    return reached + [(f"{code.__name__}.{name}", value) for name, value in vars(code).items()]


@lru_cache(maxsize=256)
def _names(code: CodeType) -> tuple[set[str], set[str]]:
    """The global names in a function, and those together with the attributes that it uses."""
    outer = {step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL")}
    used = set(code.co_names)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            outer |= _names(inner)[0]
            used |= _names(inner)[1]
    return outer, used
