"""Pooling a class's trials from sheets with the columns name, trials and successes; and `flightlib pool`."""

import argparse
import re
import sys
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from ..core.formats import sheets
from ..core.formats.files import read_bytes
from ..core.garbage import uncollected
from ..core.stats.estimate import Estimate
from ..core.text import count, printable, quote
from .answers import is_answer_file
from .questions import name_key

COLUMNS = ("name", "trials", "successes")
SIZE_LIMIT, MOST_TRIALS = 10_000_000, 10**9
_TOTAL = re.compile(r"((grand|class|sub) ?)?(totals?|sum)\W*")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[,.'’\s])\d{3}((?P=mark)\d{3})*(?!\d)")


class Entry(NamedTuple):
    name: str
    trials: int
    successes: int


@dataclass
class Pool:
    """`faults` are the rows that could not be counted, and `notes` whatever else needs a look."""

    entries: list[Entry] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _first: dict[str, str] = field(default_factory=dict)

    @property
    def trials(self) -> int:
        return sum(entry.trials for entry in self.entries)

    @property
    def successes(self) -> int:
        return sum(entry.successes for entry in self.entries)

    @property
    def estimate(self) -> Estimate:
        return Estimate.proportion(self.successes, self.trials)

    def add(self, entry: Entry, place: str) -> None:
        key = name_key(entry.name)
        if not key:
            self.notes.append(f"{place} has no name. It is counted.")
        elif key in self._first:
            self.notes.append(
                f"{place} repeats the name {quote(entry.name)} from {self._first[key]}. Both are counted."
            )
        self._first.setdefault(key, place)
        self.entries.append(entry)

    def extend(self, other: "Pool") -> None:
        """Add another pool's rows, as if they had been read into this one."""
        for key in other._first.keys() & self._first.keys() - {""}:
            self.notes.append(
                f"{other._first[key]} repeats a name from {self._first[key]}. Both are counted."
            )
        self._first = other._first | self._first
        self.entries += other.entries
        self.faults += other.faults
        self.notes += other.notes


def read(data: bytes | str, source: str) -> Pool:
    """A bad row is reported and left out. A file that cannot be read at all raises ValueError."""
    try:
        if isinstance(data, bytes) and is_answer_file(data):
            raise ValueError("this is an answer file. Upload it in the lesson, under “Try it for real”.")
        found = sheets.read(data, COLUMNS, SIZE_LIMIT)
    except ValueError as error:
        raise ValueError(f"Cannot read {source}: {error}") from None
    pool = Pool()
    for sheet in found:
        where = f"{source}, sheet {quote(sheet.name)}" if len(found) > 1 else source
        columns, width = [sheet.header.index(column) for column in COLUMNS], len(sheet.header)
        wanted = itemgetter(*columns)
        for number, row in sheet.rows:
            place = f"{where}, row {number}"
            name, trials, successes = cells = [*map(str.strip, wanted(row + [""] * (width - len(row))))]
            if _TOTAL.fullmatch(name.lower()) or (
                not name and len(pool.entries) > 1 and _adds_up(pool, cells)
            ):
                pool.notes.append(f"{place} looks like a total, so it is not counted.")
            elif trials.lower() == "trials":
                pool.notes.append(f"{place} repeats the header, so it is not counted.")
            else:
                try:
                    if len(row) > width and "".join(row[width:]).strip():
                        raise ValueError(
                            f"it has more cells than the header. Does one contain {sheet.delimiter!r}?"
                        )
                    if "\n" in name and sheet.delimiter and sheet.delimiter in name:
                        raise ValueError("its name runs over several rows. Is a quotation mark left open?")
                    pool.add(_entry(name, trials, successes, sheet.delimiter), place)
                except ValueError as error:
                    pool.faults.append(f"{place} is not counted: {error}")
    return pool


def _adds_up(pool: Pool, cells: list[str]) -> bool:
    """A row with no name is a total if it has the sums so far. Quick tests rule out most rows first."""
    larger = (
        cells[1].isdecimal()
        and len(cells[1]) < 12
        and int(cells[1]) > pool.entries[-1].trials + pool.entries[-2].trials - 1
    )
    return (
        larger and int(cells[1]) >= len(pool.entries) and cells[1:] == [str(pool.trials), str(pool.successes)]
    )


def _entry(name: str, trials: str, successes: str, delimiter: str) -> Entry:
    entry = Entry(
        " ".join(name.split()), _count("trials", trials, delimiter), _count("successes", successes, delimiter)
    )
    if entry.successes > entry.trials:
        raise ValueError(f"{entry.successes:,} successes are more than its {count(entry.trials, 'trial')}.")
    if not entry.trials:
        raise ValueError("it has no trials.")
    return entry


@lru_cache(maxsize=4096)
def _count(column: str, cell: str, delimiter: str) -> int:
    text = cell.removeprefix("'").removeprefix("+")
    if not text.isdecimal():
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d{1,2}", text):
            number = Decimal(text.replace(",", "."))
            text = str(int(number)) if number == int(number) else text
        elif re.fullmatch(r"[1-9]\d{0,2}[.,]000", text) and delimiter != ",":
            raise ValueError(
                f"{column} is {cell}, which could mean {text[:-4]} or {text[:-4]}000. Write it plainly."
            )
        # In a file split by commas, a point is a decimal point.
        if (grouped := _GROUPED.match(text)) and (grouped["mark"], delimiter) != (".", ","):
            text = re.sub(r"\D", "", grouped[0]) + text[grouped.end() :]
        text = re.sub(r"[.,]0*$", "", text)
    if not text.isdecimal():
        raise ValueError(
            f"{column} must be a whole number of 0 or more, not {quote(cell)}."
            if cell
            else f"{column} is empty."
        )
    if len(text) > 20 or int(text) > MOST_TRIALS:
        raise ValueError(f"{column} is above the limit of {MOST_TRIALS:,}.")
    return int(text)


@uncollected()
def run(options: argparse.Namespace) -> int:
    pool = Pool()
    for name in options.files:
        try:
            pool.extend(read(read_bytes(name, SIZE_LIMIT), Path(name).name))
        except (ValueError, OSError) as error:
            pool.faults.append(
                f"Cannot read {name}: {error.strerror}." if isinstance(error, OSError) else str(error)
            )
    if not pool.entries and not pool.faults:
        pool.faults.append("There is no row to count below the header.")
    sys.stderr.write("".join(f"{printable(line)}\n" for line in pool.faults + pool.notes))
    if pool.entries:
        share = pool.estimate
        print(f"{pool.successes} successes in {pool.trials} trials, from {count(len(pool.entries), 'row')}")
        print(f"share {share.value:.3f}, 95% Wilson interval {share.low:.3f} to {share.high:.3f}")
    return 1 if pool.faults else 0
