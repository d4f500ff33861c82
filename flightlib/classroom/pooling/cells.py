"""A count as a spreadsheet writes it, and a line as someone types it."""

import csv
import re
from decimal import Decimal
from functools import lru_cache

from ...core.text import quote

MOST_TRIALS = 10**9
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?[eE]\+?\d{1,2}")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[,.'’\s])\d{3}((?P=mark)\d{3})*(?!\d)")
_NUMBER = re.compile(r"['+-]?\d[\d.,'’\s]*([eE]\+?\d+)?")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


@lru_cache(maxsize=4096)
def count_in(column: str, cell: str, delimiter: str) -> int:
    """The whole number in a cell. The mark between cells helps to tell a decimal point from a thousand."""
    if not cell:
        raise ValueError(f"{column} is empty.")
    text = cell.removeprefix("'").removeprefix("+")
    if _SCIENTIFIC.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number == int(number):
            text = str(int(number))
    elif re.fullmatch(r"[1-9]\d{0,2}[.,]000", text) and delimiter != ",":
        raise ValueError(
            f"{column} is {cell}, which could mean {text[:-4]} or {text[:-4]}000. Write it plainly."
        )
    # In a file split by commas, a point is a decimal point.
    if (grouped := _GROUPED.match(text)) and (grouped["mark"], delimiter) != (".", ","):
        text = re.sub(r"\D", "", grouped[0]) + text[grouped.end() :]
    text = re.sub(r"[.,]0*$", "", text)
    if not text.isdecimal():
        raise ValueError(f"{column} must be a whole number of 0 or more, not {quote(cell)}.")
    if len(text) > 20 or int(text) > MOST_TRIALS:
        raise ValueError(f"{column} is above the limit of {MOST_TRIALS:,}.")
    return int(text)


def typed_line(line: str) -> tuple[list[str], str]:
    """The name, trials and successes in a line that has no header to go by, and the mark between them."""
    mark = next((mark for mark in "\t;|," if mark in line), " ")
    if mark == " ":
        return _between_spaces(line.split()), mark
    try:
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]
    except csv.Error:
        raise ValueError("it is too long.") from None
    if len(cells) == 2 and all(map(is_number, cells)):
        return ["", *cells], mark
    pairs = (at for at in range(1, len(cells) - 1) if is_number(cells[at]) and is_number(cells[at + 1]))
    start = next(pairs, 1)
    numbers = [cell for cell in cells[start:] if is_number(cell)]
    if mark == "," and len(numbers) > 2 and re.search(r",\s*\d{1,3},\d{3}\b", line):
        raise ValueError("a comma in it could mark a thousand. Write the number plainly.")
    cells += ["", ""]
    return [" ".join(cells[:start]), cells[start], cells[start + 1]], mark


def _between_spaces(words: list[str]) -> list[str]:
    """A name may end in a number, and a remark may follow the counts, so only one reading may make sense."""
    pairs = [at for at in range(len(words) - 1) if words[at].isdecimal() and words[at + 1].isdecimal()]
    sound = [at for at in pairs if Decimal(words[at]) >= Decimal(words[at + 1])]
    if len(sound) > 1:
        raise ValueError(
            "it is unclear which two numbers are meant. Put commas between name, trials and successes."
        )
    if not pairs and len(words) < 3:
        raise ValueError("it needs a name, the trials and the successes.")
    start = (sound or pairs or [len(words) - 2])[-1]
    return [" ".join(words[:start]), words[start], words[start + 1]]
