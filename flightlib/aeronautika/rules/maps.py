"""A map as it is typed in TOML, described in docs/files.md.

Hexes are (x, y) with x + y even. London is (0, 0), x counts the lines below it, and y runs to Paris.
"""

import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core.formats import toml
from ...core.text import count, listing, quote

Hex = tuple[int, int]
FORMAT = 1
DISTANCES = 5, 10
_MOST_ASIDE = 5
_MOST_BEHIND = 2
_MARKS = {"S": "start", "T": "tower", "C": "cloud", ".": "", "H": "", "F": "", "L": "", "R": ""}


@dataclass(frozen=True, repr=False)
class Map:
    """Each space with its mark, and the spaces from London to the tower."""

    marks: tuple[tuple[Hex, str], ...]
    distance: int

    def at_distance(self, distance: int) -> dict[Hex, str]:
        """The marks with spaces added or taken away just before the tower. The cloud moves half as far."""
        cut = 2 * self.distance - 1
        shift = 2 * (distance - self.distance)
        marks = {}
        for (x, y), mark in self.marks:
            mark = "." if mark == "C" else mark
            if y > cut:
                marks[x, y + shift] = mark
            elif y <= cut + shift:
                marks[x, y] = mark
            if cut - 1 <= y <= cut:
                marks |= {(x, y + more): "H" if mark == "H" else "." for more in range(2, shift + 1, 2)}
        return marks

    def cloud(self, distance: int) -> Hex:
        x, y = next(place for place, mark in self.marks if mark == "C")
        return x, max(2 + x % 2, y + 2 * ((distance - self.distance) // 2))

    def __str__(self) -> str:
        return "of the package" if self == CHANNEL else "of your own"

    def __repr__(self) -> str:
        return f"<Map {self}>"


def _build(data: Any) -> Map:
    toml.check_format(data, "map", FORMAT)
    picture = toml.table("the file", data, ["format", "spaces"], needed=["spaces"])["spaces"]
    if not isinstance(picture, str):
        raise ValueError(f"spaces must be a picture in triple quotes, not {quote(picture)}.")
    typed = _typed(picture)
    for mark, name in _MARKS.items():
        if name and (found := list(typed.values()).count(mark)) != 1:
            raise ValueError(f"spaces needs one {mark}, for the {name}, and has {found}.")
    places = {mark: place for place, mark in typed.items()}
    row, column = places["S"]
    tower_row, tower_column = places["T"]
    distance = (tower_column - column) // 2
    least, most = DISTANCES
    if tower_row != row or not least <= distance <= most:
        raise ValueError(f"T must be in the same line as S, and {least} to {most} spaces to its right.")
    marks = {}
    for (line, place), mark in typed.items():
        x, y = line - row, place - column
        where = f"The {mark!r} in line {line} of spaces, at character {place},"
        if (x + y) % 2:
            raise ValueError(
                f"{where} is out of step. Leave one gap between marks, and shift each line by one."
            )
        if abs(x) > _MOST_ASIDE or not -2 * _MOST_BEHIND <= y <= 2 * distance + 2:
            raise ValueError(
                f"{where} is too far out. A map reaches at most {count(_MOST_ASIDE, 'line')} to each side, "
                f"{_MOST_BEHIND} spaces behind S and 1 behind T."
            )
        marks[x, y] = mark
    if marks.get((0, 2 * distance + 2)) != ".":
        raise ValueError("T needs a dot behind it, for planes to fly round.")
    return Map(tuple(sorted(marks.items())), distance)


def _typed(picture: str) -> dict[Hex, str]:
    """The marks by line and character, each counted from 1."""
    lines = [line for line in picture.upper().split("\n") if line.strip()]
    typed = {}
    for row, line in enumerate(textwrap.dedent("\n".join(lines)).split("\n"), 1):
        for column, mark in enumerate(line.rstrip(), 1):
            if mark in _MARKS:
                typed[row, column] = mark
            elif mark != " ":
                known = listing(map(repr, _MARKS), "or")
                raise ValueError(f"line {row} of spaces has {mark!r}, which is no gap and none of {known}.")
    return typed


def _to_data(chart: Map) -> dict[str, Any]:
    marks = dict(chart.marks)
    xs = range(min(x for x, _ in marks), max(x for x, _ in marks) + 1)
    ys = range(min(y for _, y in marks), max(y for _, y in marks) + 1)
    lines = ["".join(marks.get((x, y), " ") for y in ys).rstrip() for x in xs]
    return {"format": FORMAT, "spaces": "\n".join(lines)}


MAP_FILE = toml.file_kind(Map, _build, _to_data)
CHANNEL: Map = MAP_FILE.parse(Path(__file__).with_name("channel.toml").read_bytes(), "channel.toml")
