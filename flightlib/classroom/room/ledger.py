"""A small file of the room's own, which is on the disk before any change to it is acknowledged."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...core.formats import documents
from ...core.formats.files import decode, read_bytes, write_atomically

FORMAT = "flightlib-room"
VERSION = 1
_SIZE_LIMIT = 5_000_000


class Ledger:
    """Named entries, each of the same type as its default. Nothing is written until one changes."""

    def __init__(self, path: Path, defaults: Mapping[str, Any]) -> None:
        self.path = path
        self._saved = json.dumps({"format": FORMAT, "version": VERSION, **defaults})
        self._entries: dict[str, Any] = json.loads(self._saved)
        if path.exists():
            self._entries.update(self._read())
            self._saved = json.dumps(self._entries)

    def __getitem__(self, name: str) -> Any:
        return self._entries[name]

    @contextmanager
    def changing(self) -> Iterator[dict[str, Any]]:
        """Change entries and save them. If either fails, all is as it was."""
        try:
            yield self._entries
            text = json.dumps(self._entries)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, text.encode())
        except BaseException:
            self._entries = json.loads(self._saved)
            raise
        self._saved = text

    def set(self, **values: Any) -> None:
        with self.changing() as entries:
            entries.update(values)

    def _read(self) -> dict[str, Any]:
        try:
            text = decode(read_bytes(self.path, _SIZE_LIMIT), _SIZE_LIMIT)
            stored = documents.read(text, FORMAT, VERSION, "a file of a flightlib room")
            for name, default in self._entries.items():
                if type(stored.get(name, default)) is not type(default):
                    raise ValueError(f"{name!r} is damaged.")
        except ValueError as error:
            raise ValueError(
                f"Cannot read {self.path}: {error} Move it away to go on. The answer files are not affected."
            ) from None
        return stored
