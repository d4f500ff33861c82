"""The numbers of the harbour game, and their TOML format, described in docs/files.md."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from ...core.formats import toml
from ...core.formats.files import FilePath, read_bytes
from ...core.text import quote
from ...core.tuples import quick_replace
from ...core.validate import label, whole
from .pieces import BUILDINGS, GOODS, LANDING_SPACES, LANDSCAPES, MILESTONES, Gain

FORMAT = 1
_MOST = 20
_NAME_LIMIT = 16
# Each of these costs the player a decision, so there may be only a few.
_MOST_STEPS = 5
_STEPWISE = ("tiles", "stone_or_cloth", "copy", "income_tiles", "cultivate_tiles")
_BOATS = {
    "coins": "coin",
    "wood": "wood",
    "food": "food",
    "stone_or_cloth": "trade",
    "tiles": "tile",
    "helm": "helm",
}
_ISLETS = ("coins", "wood", "food", "stone_and_cloth", "gold", "helm")


class Amounts(NamedTuple):
    """The single numbers of the harbour game. harbour.toml explains each."""

    start_coins: int
    income_tiles: int
    cultivate_tiles: int
    copy_coins: int
    cubes_per_delivery: int
    gold_level: int
    milestone_helm: int


@quick_replace
class Landing(NamedTuple):
    """What a boat on this space costs, and the helm points that it gives."""

    wood: int
    coins: int
    helm: int


class Building(NamedTuple):
    """A large building card, with its anytime action."""

    name: str
    action: Gain


_COUNTS = {
    "amounts": Amounts._fields,
    "milestones": MILESTONES[1:],
    "bag": LANDSCAPES,
    "boats": tuple(_BOATS),
    "islets": _ISLETS,
    "worth": Gain._fields,
}


class Numbers:
    """The harbour game's numbers, from `load_numbers`. Many games share them, so they are read-only."""

    def __init__(self, data: object) -> None:
        tables = _checked(data)
        self._text = json.dumps(tables)
        self.amounts = Amounts(**tables["amounts"])
        self.worth = Gain(**tables["worth"])
        self.landing = tuple(Landing(**space) for space in tables["landing"].values())
        self.prices: tuple[MappingProxyType[int, int], ...] = tuple(
            MappingProxyType(dict(Counter(sorted(cards)))) for cards in tables["prices"].values()
        )
        self.milestones: Mapping[str, int] = MappingProxyType(tables["milestones"])
        self.bag: MappingProxyType[str, int] = MappingProxyType(
            {landscape: tiles for landscape, tiles in tables["bag"].items() if tiles}
        )

        boats = {f"{_BOATS[key]} boat": Gain(**{key: amount}) for key, amount in tables["boats"].items()}
        self.boats: Mapping[str, Gain] = MappingProxyType(boats)

        islets = {}
        for key, amount in tables["islets"].items():
            islets[key.replace("_", " ")] = Gain(**dict.fromkeys(key.split("_and_"), amount))
        self.islets: Mapping[str, Gain] = MappingProxyType(islets)

        buildings = {}
        for number, card in tables["buildings"].items():
            name = card.pop("name")
            buildings[int(number)] = Building(name, Gain(**card))
        self.buildings: Mapping[int, Building] = MappingProxyType(buildings)

    def to_data(self) -> dict[str, Any]:
        """A fresh copy of the tables, as a file or a saved game holds them."""
        return dict(json.loads(self._text))

    def __reduce__(self) -> tuple[type["Numbers"], tuple[dict[str, Any]]]:
        # A read-only mapping cannot be pickled, so another process gets the tables.
        return Numbers, (self.to_data(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Numbers) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return "of the package" if self == HARBOUR else "of your own"

    def __repr__(self) -> str:
        return f"<Numbers {self}>"


def load_numbers(path: FilePath) -> Numbers:
    """Read the harbour game's numbers, for `Rules(numbers=...)`. A fault raises ValueError naming the entry.

    Args:
        path: A TOML file, laid out as docs/files.md describes.
    """
    return toml.parse(Numbers, read_bytes(path, toml.SIZE_LIMIT), Path(path).name)


def _checked(data: Any) -> dict[str, Any]:
    """The same data, complete and in a fixed order."""
    toml.check_format(data, "harbour", FORMAT)
    tables = [*_COUNTS, "prices", "landing", "buildings"]
    data = toml.table("the file", data, ["format", *tables], "table", needed=tables)
    checked: dict[str, Any] = {name: _counts(f"[{name}]", data[name], keys) for name, keys in _COUNTS.items()}
    if not any(checked["bag"].values()):
        raise ValueError("[bag] needs at least one tile.")
    checked["prices"] = {
        good: _prices(good, cards) for good, cards in _entries("[prices]", data["prices"], GOODS).items()
    }
    spaces = _entries("[landing]", data["landing"], [str(n + 1) for n in range(LANDING_SPACES)])
    checked["landing"] = {n: _counts(f"landing space {n}", s, Landing._fields) for n, s in spaces.items()}
    cards = _entries("[buildings]", data["buildings"], [str(n + 1) for n in range(BUILDINGS)])
    checked["buildings"] = {n: _building(f"building {n}", card) for n, card in cards.items()}
    return {"format": FORMAT} | checked


def _entries(where: str, value: Any, keys: Collection[str]) -> dict[str, Any]:
    found = toml.table(where, value, keys, needed=keys)
    return {key: found[key] for key in keys}


def _counts(where: str, value: Any, keys: Collection[str]) -> dict[str, int]:
    counts = {}
    for key, number in _entries(where, value, keys).items():
        most = _MOST_STEPS if key in _STEPWISE and where != "[worth]" else _MOST
        counts[key] = whole(f"{key} in {where}", number, 0, most)
    return counts


def _prices(good: str, cards: Any) -> list[int]:
    if not isinstance(cards, list) or not 1 <= len(cards) <= _MOST:
        raise ValueError(f"{good} in [prices] must be a list of 1 to {_MOST} prices, not {quote(cards)}.")
    return [whole(f"a price of {good} in [prices]", price, 1, _MOST) for price in cards]


def _building(where: str, value: Any) -> dict[str, Any]:
    card = toml.table(where, value, ["name", *Gain._fields], needed=["name"])
    name = label(f"the name of {where}", card.pop("name"), _NAME_LIMIT)
    action = _counts(where, card, [key for key in Gain._fields if key in card])
    return {"name": name} | {key: number for key, number in action.items() if number}


NUMBERS_FILE = toml.file_kind(Numbers, Numbers, Numbers.to_data)
HARBOUR = load_numbers(Path(__file__).with_name("harbour.toml"))
