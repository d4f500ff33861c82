"""Who sits at a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...core.bots import Bot, BotChoice, bot_name, find_bot, on_offer
from ...core.formats.saves import NAME_LIMIT
from ...core.game import Game
from ...core.match import Match, saved_seats
from ...core.text import count
from ...core.validate import label

PERSON = "person"


@dataclass(frozen=True)
class Seat:
    """A person (no bot) or a bot. An empty name stands for the seat's default."""

    name: str = ""
    bot: Bot | None = None

    @property
    def player(self) -> str:
        return bot_name(self.bot) if self.bot else PERSON


def take_seats(rules: Game, players: Sequence[BotChoice] | None, names: Sequence[str] | None) -> list[Seat]:
    """Seats from the table's arguments. By default a person plays first, against the sensible bot."""
    for what, given in (("seats", players), ("names", names)):
        if given is not None and (isinstance(given, str) or len(given) != rules.players):
            raise ValueError(
                f"{what} must be a list with one entry for each of {count(rules.players, 'seat')}."
            )
    if players is None:
        players = [PERSON] + [None] * (rules.players - 1)
    seats = []
    for number, player in enumerate(players):
        name = label("A name", names[number], NAME_LIMIT) if names else ""
        seats.append(Seat(name, None if player == PERSON else find_bot(rules, player)))
    return seats


def seats_as_saved(match: Match, own_bots: Mapping[str, Bot], default_names: Sequence[str]) -> list[Seat]:
    """The seats of a loaded game, if it has any. A bot that is not at hand gives way to the sensible one."""
    bots: dict[str, Bot | None] = {**own_bots, **on_offer(match.rules), PERSON: None}
    sensible = find_bot(match.rules, None)
    seats = []
    for saved, default in zip(saved_seats(match), default_names, strict=False):
        # A default name must stay one, since under other rules it may belong to another seat.
        name = "" if saved["name"] == default else saved["name"]
        seats.append(Seat(name, bots.get(saved["player"], sensible)))
    return seats
