"""A game's card counts in TOML, described in docs/files.md. Each entry sets one slider."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from ..settings import FileKind, setting
from ..validate import whole
from . import toml

FORMAT = 1


class Entry(NamedTuple):
    """A count, or a table of counts. Its parts add up to the slider, unless they are numbers of players."""

    most: int
    parts: tuple[str, ...] = ()
    by_players: bool = False


class Deck:
    """The counts in one file. Each game's subclass lists its `entries`."""

    entries: ClassVar[Mapping[str, Entry]]

    def __init__(self, data: Any) -> None:
        toml.check_format(data, "deck", FORMAT)
        data = toml.table("the file", data, ["format", *self.entries], needed=self.entries)
        self._counts = {name: _checked(name, data[name], entry) for name, entry in self.entries.items()}
        self._text = json.dumps({"format": FORMAT} | self._counts)

    @classmethod
    def file(cls) -> FileKind:
        return toml.file_kind(cls, cls, lambda deck: json.loads(deck._text))

    def slider(self, name: str, label: str, note: str) -> int:
        """The field for an entry. Its standard value comes from the rules' field `cards`."""
        return setting(
            self.count(name),
            label,
            "assumed",
            note,
            span=(0, self.entries[name].most),
            minor=True,
            follows=lambda rules: rules.cards.count(name, rules.players),
            read_from="cards",
        )

    def count(self, name: str, players: int = 2) -> int:
        counts = self._counts[name]
        if isinstance(counts, dict):
            counts = counts[str(players)] if self.entries[name].by_players else sum(counts.values())
        return int(counts)

    def shared(self, name: str, total: int) -> dict[str, int]:
        """So many cards, shared among an entry's parts as nearly as can be in the file's proportions."""
        weights = self._counts[name] if self.count(name) else dict.fromkeys(self._counts[name], 1)
        shares = dict.fromkeys(weights, 0)
        for _ in range(total):
            shares[max(shares, key=lambda part: weights[part] / (2 * shares[part] + 1))] += 1
        return shares

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return "from a file"

    def __repr__(self) -> str:
        return f"<Deck {self}>"


def _checked(name: str, value: Any, entry: Entry) -> Any:
    if entry.by_players and not isinstance(value, dict):
        value = dict.fromkeys(entry.parts, whole(name, value, 0, entry.most))
    if not entry.parts:
        return whole(name, value, 0, entry.most)
    keys = [part.lower().replace(" ", "_") for part in entry.parts]
    if isinstance(value, dict):
        value = {key.replace(" ", "_"): count for key, count in value.items()}
    found = toml.table(name, value, keys, needed=keys if entry.by_players else [])
    counts = {
        part: whole(f"{part} in {name}", found.get(key, 0), 0, entry.most)
        for part, key in zip(entry.parts, keys, strict=True)
    }
    if not entry.by_players and sum(counts.values()) > entry.most:
        raise ValueError(f"{name} adds up to {sum(counts.values())}, and the limit is {entry.most}.")
    return counts
