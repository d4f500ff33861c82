"""Reading TOML that people have typed, with messages that name the entry at fault."""

import tomllib
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ..settings import FileKind
from ..text import listing, quote, suggestion
from ..validate import whole
from .files import FilePath, decode, read_bytes

T = TypeVar("T")
SIZE_LIMIT = 100_000


def parse(build: Callable[[Any], T], data: bytes, name: str) -> T:
    """What `build` makes of a file's contents. Any fault is a ValueError that names the file."""
    try:
        # Text copied from a web page brings no-break spaces, which TOML does not count as spaces.
        return build(tomllib.loads(decode(data, SIZE_LIMIT).replace("\u00a0", " ")))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"Cannot load {name}: it is not valid TOML. {error}.") from None
    except RecursionError:
        raise ValueError(f"Cannot load {name}: its brackets are nested too deeply.") from None
    except ValueError as error:
        raise ValueError(f"Cannot load {name}: {error}") from None


def _load(build: Callable[[Any], T], path: FilePath) -> T:
    return parse(build, read_bytes(path, SIZE_LIMIT), Path(path).name)


def file_kind(kind: type[T], build: Callable[[Any], T], to_data: Callable[[T], Any]) -> FileKind:
    """A rule value that `build` makes from a TOML file's contents, and from the same data in a save."""
    return FileKind(kind, SIZE_LIMIT, partial(parse, build), to_data, build, partial(_load, build))


def check_format(data: Any, what: str, newest: int) -> None:
    """A file that gives no `format` is of the first."""
    if not isinstance(data, dict):
        return
    for key, value in data.items():
        if key.lower() == "format" and whole("format", value, 1) > newest:
            raise ValueError(f"it needs a newer flightlib ({what} format {value}; this one reads {newest}).")


def table(
    where: str, value: Any, keys: Collection[str], noun: str = "entry", needed: Collection[str] = ()
) -> dict[str, Any]:
    """A table with known keys, in whatever case they were typed."""
    if not isinstance(value, dict):
        raise ValueError(f"{where} must be a table in braces, not {quote(value)}.")
    found = {}
    for key, item in value.items():
        if key.lower() not in keys:
            raise ValueError(f"{where} has the unknown {noun} {quote(key)}. {suggestion(key, keys)}")
        if key.lower() in found:
            raise ValueError(f"{where} has {key.lower()!r} twice.")
        found[key.lower()] = item
    if missing := [repr(key) for key in needed if key not in found]:
        raise ValueError(f"{where} has no {listing(missing, 'or')} {noun}.")
    return found
