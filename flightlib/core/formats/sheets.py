"""Tables as people save them (CSV in any dialect, or xlsx), and CSV that a spreadsheet opens safely."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase, digits
from typing import Any

from ..text import listing
from .files import decode

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_UNPACKED, _MOST_CELLS = 15, 5_000_000  # times the size limit, and in a workbook

Rows = Iterator[list[str]]
Numbered = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    """The header in lower case, and each row below it that is not empty, with its number."""

    header: list[str]
    rows: list[Numbered]
    name: str = ""
    """In a workbook, the sheet's."""
    delimiter: str = ""


def read(data: bytes | str, needed: Sequence[str], limit: int) -> list[Sheet]:
    """The table whose header has these columns; from a workbook, that of each sheet which has one."""
    if isinstance(data, bytes) and data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("this is an old or password-protected Excel file. Save it as xlsx or CSV.")
    if isinstance(data, bytes) and data.startswith(b"PK\x03\x04") and len(data) <= limit:
        readings = [(name, "", rows) for name, rows in _workbook(data, limit)]
    else:
        text = decode(data.encode(errors="replace") if isinstance(data, str) else data, limit)
        # Last of all by spaces, as when it was typed.
        readings = [*(("", mark, _split(text, mark)) for mark in _DELIMITERS), ("", " ", _spaced(text))]
    sheets, nearest = [], list(needed)
    for name, delimiter, rows in readings:
        for number, row in zip(range(1, _HEADER_WITHIN + 1), rows, strict=False):
            header = [" ".join(cell.lower().split()).strip("\ufeff'\":") for cell in row]
            nearest = min(nearest, [column for column in needed if column not in header], key=len)
            if set(needed) <= set(header):
                sheets.append(
                    Sheet(header, _body(header, needed, enumerate(rows, number + 1)), name, delimiter)
                )
                break
        if sheets and not name:
            break
    if not sheets:
        raise ValueError(
            f"no column is headed {listing(map(repr, nearest), 'or')}. The header needs {listing(needed)}."
        )
    return sheets


def _body(header: list[str], needed: Sequence[str], rows: Iterable[Numbered]) -> list[Numbered]:
    if twice := [repr(column) for column in needed if header.count(column) > 1]:
        raise ValueError(f"more than one column is headed {listing(twice)}, so it is unclear which is meant.")
    return [(number, row) for number, row in rows if "".join(row).strip()]


def _split(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise ValueError(
            f"a cell before line {reader.line_num} is too long. Is a quotation mark left open?"
        ) from None


def _spaced(text: str) -> Rows:
    """Words that follow each other, such as those of a name, stay in one cell below the header."""
    for line in text.split("\n"):
        numbered = any(word[0].isdigit() for word in line.split())
        yield re.split(r"\s+(?=\d)|(?<=\d)\s+", line.strip()) if numbered else line.split()


def _workbook(data: bytes, limit: int) -> Iterator[tuple[str, Rows]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)), limit)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            cells = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield name, ([*map(_text, row)] for row in cells)
    except (CalamineError, zipfile.BadZipFile, EOFError, RuntimeError, zlib.error) as error:
        raise ValueError(f"this is not a readable xlsx workbook ({error}).") from None


def _check_size(package: zipfile.ZipFile, limit: int) -> None:
    """A small workbook can unpack to a huge one, and a far-off cell makes the reader fill all up to it."""
    if "xl/workbook.xml" not in package.namelist():
        raise ValueError("this is not an xlsx workbook. Save it as xlsx or CSV.")
    if sum(part.file_size for part in package.infolist()) > _UNPACKED * limit:
        raise ValueError(f"the workbook unpacks to more than the limit of {_UNPACKED * limit // 10**6} MB.")
    area = 0
    for part in package.namelist():
        if part.startswith("xl/worksheets/"):
            cells = b" ".join(re.findall(rb'r="([A-Z]{1,3}\d+)"[^>/]*>', package.read(part)))
            letters, rows = (
                set(cells.translate(None, other.encode()).split()) for other in (digits, ascii_uppercase)
            )
            columns = [
                sum((c - 64) * 26**power for power, c in enumerate(reversed(name))) for name in letters
            ]
            area += max(columns, default=0) * max(map(int, rows), default=0)
    if area > _MOST_CELLS:
        raise ValueError(
            f"its cells spread over more than the limit of {_MOST_CELLS:,}. Delete any far-off ones."
        )


@lru_cache(maxsize=1024, typed=True)
def _text(cell: Any) -> str:
    if isinstance(cell, float):
        # Four decimals, so that 1.234 in a number cell is never taken for a thousand and more.
        return (
            str(int(cell)) if cell.is_integer() else f"{cell:.4f}" if round(cell, 3) == cell else repr(cell)
        )
    return str(cell)


def write(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV with the byte-order mark that Excel needs. Text that looks like a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[-=+@]|[\t\r]", cell) else cell
            for cell in row
        ]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")
