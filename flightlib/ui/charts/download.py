"""A chart's numbers as a file that a spreadsheet can calculate with."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ...core.formats import sheets

_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?%?")
_INTERVAL = "95% interval"


def to_csv(table: Sequence[Sequence[str]]) -> bytes:
    """The table as CSV. A percentage becomes a share of 1, and an interval becomes two columns."""
    columns: list[list[object]] = []
    before = ""
    for heading, *cells in zip(*table, strict=True):
        if heading == _INTERVAL:
            ends = [cell.partition(" to ") for cell in cells]
            columns.append([f"{before} (95% low)", *_typed([low for low, _, _ in ends])])
            columns.append([f"{before} (95% high)", *_typed([high for _, _, high in ends])])
        else:
            columns.append([heading, *_typed(cells)])
        before = heading
    return sheets.write(zip(*columns, strict=True))


def _typed(cells: Sequence[str]) -> list[object]:
    """Numbers as numbers. Anything else stays text, which `sheets.write` keeps from running as a formula."""
    return [_number(cell) if _NUMBER.fullmatch(cell) else cell for cell in cells]


def _number(cell: str) -> int | float:
    digits = Decimal(cell.replace(",", "").removesuffix("%"))
    if cell.endswith("%"):
        return float(digits / 100)
    return float(digits) if "." in cell else int(digits)
