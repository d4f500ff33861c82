"""`flightlib sweep`: a sweep whose file always holds the rows that are finished."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..core import catalogue
from ..core.match import MAX_STEPS
from ..core.settings import Setting, settings
from ..core.text import count, listing, quote, suggestion
from .results import Sweep
from .running import Plan

_SWITCH = {"on": True, "true": True, "off": False, "false": False}


def run(options: argparse.Namespace) -> int:
    kind, path = catalogue.named(options.game).rules, Path(options.output)
    fixed = {name: _value(about, text) for name, about, text in _assignments(kind, options.set)}
    over = {name: _values(about, text) for name, about, text in _assignments(kind, options.over)}
    if both := fixed.keys() & over.keys():
        raise ValueError(f"{listing(sorted(both))} is in both --set and --over.")
    earlier = _earlier(path)
    seed = earlier.seed if earlier and options.seed is None else options.seed
    names = [name.strip() for name in options.bots.split(",")] if options.bots else [None]
    plan = Plan(kind(**fixed), over, options.games, seed, names if names[1:] else names[0], MAX_STEPS)
    table = earlier or Sweep(plan.setup, {})
    if differing := [key for key, value in plan.setup.items() if str(table._setup.get(key)) != str(value)]:
        raise ValueError(
            f"{path} holds a sweep with other {listing(differing)}. Choose another file with -o."
        )
    if not earlier:
        path.write_bytes(b"")  # finds a bad folder before any work is done
    done, total = len(table._rows) * plan.games, len(plan.points) * plan.games
    try:
        with (
            _executor(options.scheduler) as executor,
            tqdm(total=total, initial=done, unit=" games", unit_scale=True) as bar,
        ):
            for _ in plan.fill(table, executor, options.workers, bar.update):
                table.to_csv(path)
    except KeyboardInterrupt:
        if table._rows:
            table.to_csv(path)
        saved = f"{len(table._rows)} of {count(len(plan.points), 'row')}"
        print(f"Stopped, with {saved} in {path}. Run the same command again for the rest.", file=sys.stderr)
        return 130
    finally:
        if not table._rows:
            path.unlink(missing_ok=True)
    print(f"{table}\nEvery column is in {path}.")
    return 0


def _earlier(path: Path) -> Sweep | None:
    try:
        return Sweep.load(path) if path.exists() and path.stat().st_size else None
    except ValueError as error:
        raise ValueError(f"{error} It has been left as it is; choose another file with -o.") from None


def _assignments(kind: type, texts: Sequence[str]) -> Iterator[tuple[str, Setting, str]]:
    known, seen = settings(kind), set()
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise ValueError(
                f"{quote(text)} needs a rule, = and its values, such as players=2,3 or players=2..4."
            )
        if (name := name.strip().replace("-", "_")) not in known:
            raise ValueError(f"There is no rule {quote(name)}. {suggestion(name, known)}")
        if name in seen:
            raise ValueError(f"{name} is given twice.")
        seen.add(name)
        yield name, known[name], value.strip()


def _value(about: Setting, text: str) -> Any:
    """Text that fits nothing is passed on as it is, for the rule to refuse in its own words."""
    if about.span:
        return int(text) if text.removeprefix("-").isdecimal() else text
    return text if about.choices or about.file else _SWITCH.get(text.lower(), text)


def _values(about: Setting, text: str) -> Sequence[Any]:
    first, dots, last = text.partition("..")
    if dots and first.isdecimal() and last.isdecimal():
        return range(int(first), int(last) + 1)
    return [_value(about, part.strip()) for part in text.split(",") if part.strip()]


@contextmanager
def _executor(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise ValueError(
            "--scheduler needs Dask. In flightlib's folder, run: pip install '.[dask]'"
        ) from None
    with Client(address, timeout=10) as client:  # type: ignore[no-untyped-call]
        if not client.nthreads():
            print("The cluster has no worker yet. Waiting for one.", file=sys.stderr)
        yield client
