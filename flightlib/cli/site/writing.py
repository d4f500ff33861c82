"""Putting the site into a folder. Only a file that is still as an earlier build left it is ever replaced."""

import contextlib
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from ...core.formats.files import write_atomically
from .archives import Files

RECORD = ".flightlib-site.json"
_FORMAT = "flightlib-site"
_VERSION = 1
_NAMED = 5

Checksums = dict[str, list[str]]
"""For each path, what we may have left there. While a build is under way, that is the old or the new."""


def check(folder: Path, paths: Iterable[str]) -> None:
    """Refuse the folder if someone else's file is at any of these paths."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"cannot put the site in {folder}: it is a file.")
    ours = _recorded(folder)
    in_the_way = sorted({obstacle for path in paths if (obstacle := _obstacle(folder, path, ours))})
    if in_the_way:
        listed = ", ".join(in_the_way[:_NAMED])
        if len(in_the_way) > _NAMED:
            listed += f" and {len(in_the_way) - _NAMED} more"
        raise ValueError(
            f"the site would replace what flightlib did not write, or what has been changed since, in "
            f"{folder}: {listed}. Nothing was written. Move that away, or choose another folder."
        )


def write(folder: Path, files: Files) -> None:
    """Write these files, and remove those of an earlier build that are no longer wanted."""
    new = {path: [_checksum(data)] for path, data in files.items()}
    changed = [path for path in files if not _is_ours(folder, path, new)]
    check(folder, changed)
    old = _recorded(folder)
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, {path: old.get(path, []) + new.get(path, []) for path in old | new})
    # The pages go last, so that a visitor never gets one whose parts are still missing.
    for path in sorted(changed, key=lambda path: path.endswith(".html")):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / path, files[path])
    for path in old.keys() - new.keys():
        if _is_ours(folder, path, old):
            _remove(folder, Path(path))
    _record(folder, new)


def _obstacle(folder: Path, path: str, ours: Checksums) -> str | None:
    for parent in Path(path).parents[:-1]:
        if (folder / parent).is_file() or (folder / parent).is_symlink():
            return parent.as_posix()
    taken = (folder / path).exists() or (folder / path).is_symlink()
    return path if taken and not _is_ours(folder, path, ours) else None


def _is_ours(folder: Path, path: str, ours: Checksums) -> bool:
    file = folder / path
    if not file.is_file() or file.is_symlink() or not file.resolve().is_relative_to(folder.resolve()):
        return False
    return _checksum(file.read_bytes()) in ours.get(path, [])


def _remove(folder: Path, path: Path) -> None:
    (folder / path).unlink()
    with contextlib.suppress(OSError):
        for parent in path.parents[:-1]:
            (folder / parent).rmdir()


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _record(folder: Path, checksums: Checksums) -> None:
    document = {"format": _FORMAT, "version": _VERSION, "sha256": checksums}
    write_atomically(folder / RECORD, json.dumps(document, sort_keys=True).encode())


def _recorded(folder: Path) -> Checksums:
    if not (folder / RECORD).exists():
        return {}
    try:
        document = json.loads((folder / RECORD).read_bytes())
        if (document["format"], document["version"]) == (_FORMAT, _VERSION):
            return {path: list(checksums) for path, checksums in document["sha256"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise ValueError(f"{folder / RECORD} is damaged, or is from a newer flightlib. Choose another folder.")
