"""The saved-game format, described in docs/files.md. Reading one never runs code from the file."""

import dataclasses
import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypedDict

from ..catalogue import Rulebook, game_name, games, newer_fields, with_current_names
from ..game import Game
from ..settings import rebuilt, settings
from ..text import listing, quote
from ..validate import label, switch, whole
from . import documents

FORMAT = "flightlib-match"
VERSION = 1
SIZE_LIMIT = 2_000_000
NAME_LIMIT = 24

_KEYS = ("game", "rules_version", "rules", "seed", "auto_chance", "max_steps", "seats", "steps")


class SavedSeat(TypedDict):
    """Who sat in a seat at the table: `player` is 'person' or a bot's name."""

    name: str
    player: str


@dataclass(frozen=True)
class Save:
    """The contents of a saved game."""

    rules: Game
    seed: int
    auto_chance: bool
    max_steps: int
    steps: list[str]
    seats: list[SavedSeat]
    position: str


def write(save: Save) -> bytes:
    """The bytes of a saved game."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "game": game_name(save.rules),
        "rules_version": getattr(save.rules, "rules_version", 1),
        "rules": rule_values(save.rules),
        "seed": save.seed,
        "auto_chance": save.auto_chance,
        "max_steps": save.max_steps,
        "seats": save.seats,
    }
    if save.position:
        document["position"] = save.position
    document["steps"] = save.steps
    data = (json.dumps(document, indent=1, ensure_ascii=False) + "\n").encode()
    if len(data) > SIZE_LIMIT:
        raise ValueError(f"This game is too long to save: the limit is {SIZE_LIMIT // 1000:,} kB.")
    return data


def read(data: bytes, game: Game | type | None) -> Save:
    """A saved game with everything checked but its steps, which only a replay can check."""
    document = documents.read(data, FORMAT, VERSION, "a game saved by flightlib", SIZE_LIMIT)
    _check_keys(document, ["format", "version", *_KEYS, *document.keys() & {"position"}], "the file")
    rules = _rules(document, game)
    steps = document["steps"]
    if not isinstance(steps, list):
        raise ValueError(f"steps must be a list, not {quote(steps)}.")
    for number, step in enumerate(steps, 1):
        if not isinstance(step, str):
            raise ValueError(f"step {number} must be text, not {quote(step)}.")
    seed = whole("seed", document["seed"], 0)
    auto_chance = switch("auto_chance", document["auto_chance"])
    seats = _seats(document["seats"], rules)
    return Save(rules, seed, auto_chance, document["max_steps"], steps, seats, document.get("position", ""))


def _check_keys(found: Collection[str], wanted: list[str], where: str) -> None:
    if missing := [key for key in wanted if key not in found]:
        raise ValueError(f"{listing(map(repr, missing))} is missing from {where}.")
    if unknown := [key for key in found if key not in wanted]:
        raise ValueError(f"{listing(map(quote, unknown))} does not belong in {where}.")


def _rules(document: dict[str, Any], game: Game | type | None) -> Any:
    name = document["game"]
    values = document["rules"]
    if game is None:
        if str(name) not in games():
            raise ValueError(f"{quote(name)} is not one of flightlib's games. If it is yours, pass game=.")
        game = games()[name].rules
    elif name != game_name(game):
        raise ValueError(f"it is a game of {quote(name)}, not of {game_name(game)!r}.")
    documents.check_version(
        "rules_version", document["rules_version"], getattr(game, "rules_version", 1), "rules"
    )
    if not isinstance(values, dict):
        raise ValueError(f"rules must be a table of values, not {quote(values)}.")
    try:
        return _rebuild(game, values)
    except (TypeError, RecursionError) as error:
        raise ValueError(f"its rule values do not fit {game_name(game)}: {error}") from None


def _rebuild(game: Any, values: dict[str, object]) -> Any:
    if not dataclasses.is_dataclass(game):
        game = game() if isinstance(game, type) else game
        game = rebuilt(game, {name: value for name, value in values.items() if name in settings(game)})
        if rule_values(game) != values:
            raise ValueError(f"it was played with {quote(values, 100)}; pass a game with those values.")
        return game
    kind = game if isinstance(game, type) else type(game)
    values = with_current_names(kind, values)
    about = settings(game) if issubclass(kind, Rulebook) else {}
    newer = {name: about[name].default for name in newer_fields(kind, values) if name in about}
    others = [field.name for field in dataclasses.fields(game) if field.name in values]
    _check_keys(values, [name for name in [*about, *others] if name not in newer], "its rules")
    files = {name: setting.file for name, setting in about.items() if setting.file}
    given = {key: files[key].from_data(v) if key in files else _frozen(v) for key, v in values.items()}
    if isinstance(game, type):
        return game(**given)
    return dataclasses.replace(game, **newer, **given)


def rule_values(game: object) -> dict[str, object]:
    """The rule values that JSON holds faithfully. Any others come from the `game` given when loading."""
    if dataclasses.is_dataclass(game):
        names = [field.name for field in dataclasses.fields(game) if field.init]
    else:
        names = [name for name in getattr(game, "__dict__", ()) if not name.startswith("_")]
        names += settings(game)
    about = settings(game)
    files = {name: setting.file for name, setting in about.items() if setting.file}
    kept = {}
    for name in names:
        value = getattr(game, name)
        if name in files:
            kept[name] = files[name].to_data(value)
        elif name in about or _plain(value):
            kept[name] = value
    return dict(json.loads(json.dumps(kept)))


def _plain(value: object) -> bool:
    if type(value) is tuple:
        return all(map(_plain, value))
    return value is None or type(value) in (bool, int, float, str)


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _seats(seats: object, rules: Game) -> list[SavedSeat]:
    if not isinstance(seats, list) or len(seats) not in (0, rules.players):
        raise ValueError(f"seats must be empty, or list all {rules.players} of them.")
    for number, seat in enumerate(seats, 1):
        _check_keys(seat if isinstance(seat, dict) else {}, ["name", "player"], f"seat {number}")
        label(f"the name in seat {number}", seat["name"], NAME_LIMIT)
        if not isinstance(seat["player"], str):
            raise ValueError(f"the player in seat {number} must be text, not {quote(seat['player'])}.")
    return seats
