"""Telling the files that flightlib wrote, and nobody has changed, from a teacher's own.

A page carries its checksum in a last comment. A CSV file has no room for one, so a record lies beside it.
"""

import hashlib
import json
import re
from pathlib import Path

from ...core.formats.files import write_atomically

RECORD = ".flightlib-written.json"
_VERSION = 1
_UNSEALED_PAGES = Path(__file__).with_name("static") / "unsealed-pages.txt"
"""The checksums of the pages that the first release exported, leaving out their scripts."""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def sealed(page: bytes) -> bytes:
    return page + f"<!-- flightlib {_digest(page)} -->\n".encode()


def is_our_page(path: Path) -> bool:
    if not path.is_file():
        return False
    data = path.read_bytes()
    if data == sealed(data.rpartition(b"<!-- flightlib ")[0]):
        return True
    # What the scripts hold depends on the version of plotly, but their number does not.
    bare = re.sub(rb"<script.*?</script>", b"<script>", data, flags=re.DOTALL)
    return _digest(bare) in _UNSEALED_PAGES.read_text("utf-8").split()


def _records(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["sha256"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def is_on_record(path: Path) -> bool:
    return path.name in _records(path.parent)


def matches_record(path: Path, data: bytes) -> bool:
    return _records(path.parent).get(path.name) == _digest(data)


def write_on_record(path: Path, data: bytes) -> None:
    write_atomically(path, data)
    records = _records(path.parent) | {path.name: _digest(data)}
    write_atomically(
        path.parent / RECORD, json.dumps({"version": _VERSION, "sha256": records}, indent=1).encode()
    )
