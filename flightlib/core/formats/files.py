"""Reading files as people save them, and writing files so that nothing is lost."""

import codecs
import os
import secrets
import shutil
import time
from contextlib import suppress
from os import PathLike
from pathlib import Path

FilePath = str | PathLike[str]

_WAITS = (0.05, 0.1, 0.2, 0.4, 0.75, 1.5)  # seconds between tries at a file that another program holds


def read_bytes(path: FilePath, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough for `decode` to refuse the file."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(limit + 1)


def decode(data: bytes, limit: int) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if len(data) > limit:
        raise ValueError(f"the file is larger than the limit of {limit // 1000:,} kB.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encodings = ["utf-16"] if wide else ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not text.strip():
            raise ValueError("the file is empty.")
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise ValueError("this is not a text file. Save it as plain text in UTF-8.")


def write_atomically(path: FilePath, data: bytes) -> None:
    """Leave either the old file or the whole new one, whatever interrupts the write."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        _replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or Excel holds either file. A scanner soon lets go."""
    for wait in _WAITS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    try:
        draft.replace(target)
    except PermissionError as error:
        advice = "it is in use or read-only. Close it in Excel, or whatever has it open, and try again"
        raise PermissionError(error.errno, advice) from None
