"""Reading files as people save them, and writing files so that nothing is lost."""

import codecs
import os
import secrets
import shutil
from os import PathLike
from pathlib import Path

FilePath = str | PathLike[str]


def read_bytes(path: FilePath, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough for `decode` to refuse the file."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(limit + 1)


def decode(data: bytes, limit: int) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if len(data) > limit:
        raise ValueError(f"the file is larger than the limit of {limit // 1000:,} kB.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if wide else ["utf-8-sig", "cp1252"]:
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
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
