"""The names of the pieces, and what a position is made of."""

from enum import StrEnum
from typing import NamedTuple

GOODS = WOOD, FOOD, STONE, CLOTH, GOLD = "wood", "food", "stone", "cloth", "gold"
LANDSCAPES = FOREST, MEADOW, MOUNTAIN, SETTLEMENT = "forest", "meadow", "mountain", "settlement"
SPECIAL = BOAT_1, BOAT_2, BOAT_3, BOAT_4 = "Boat 1", "Boat 2", "Boat 3", "Boat 4"
MILESTONES = ("boats", "spaces", "level", "deliveries")
BOATS_FOR_MILESTONE = 2
LANDING_SPACES, BUILDINGS = 6, 15
NO_COPY = "A special boat shows the no-copy symbol: neither action E nor building 12 can copy it."

# What a player can owe the game, beside a landscape tile to place. Chance settles the first three.
INCOME_DRAW, TILE_DRAW, CARD_DRAW = DRAWS = "income draw", "tile draw", "card draw"
ISLET, ANY_TILE, ANY_CUBE, STONE_OR_CLOTH = "islet", "any tile", "any cube", "stone or cloth"
PEEK, COPY = "peek", "copy"


class Phase(StrEnum):
    """Clean-up needs no decision, so no position rests in it."""

    PRICES = "prices"
    INCOME = "income"
    WORKERS = "workers"
    OVER = "over"


class Gain(NamedTuple):
    """What a normal boat, an islet or a building gives. The first five are cubes for storage."""

    wood: int = 0
    food: int = 0
    stone: int = 0
    cloth: int = 0
    gold: int = 0
    coins: int = 0
    helm: int = 0
    tiles: int = 0
    stone_or_cloth: int = 0
    copy: int = 0


class Space(NamedTuple):
    """A hex of the peninsula. At level 0 it is uncharted."""

    landscape: str = ""
    level: int = 0
    cube: str = ""


Land = tuple[Space, ...]


class Harbour(NamedTuple):
    """All that one player has."""

    land: Land
    coins: int
    helm: int = 0
    storage: tuple[str, ...] = ()
    boats: tuple[str, ...] = ("",) * LANDING_SPACES
    islets: tuple[str, ...] = ()  # those placed
    islet: str = ""  # the one placed in this round
    milestones: tuple[str, ...] = ()  # those face down
    deliveries: int = 0
    workers: int = 0

    @property
    def special(self) -> str:
        """The special boat, if one has been built."""
        for boat in self.boats:
            if boat in SPECIAL:
                return boat
        return ""

    @property
    def normal(self) -> list[str]:
        """The normal boats that have been built."""
        return [boat for boat in self.boats if boat and boat not in SPECIAL]


class Card(NamedTuple):
    """A large building. In the view of a seat that has not seen it, its number is 0."""

    number: int
    shown: bool = False


class State(NamedTuple):
    """The whole game, and also a seat's view of it."""

    harbours: tuple[Harbour, ...]
    round: int = 1
    phase: Phase = Phase.PRICES
    seat: int = 0
    prices: tuple[int, ...] = ()
    income: tuple[str, ...] = ()  # what is left of this player's income, to take in any order
    todo: tuple[str, ...] = ()  # what is left of the action in hand, in order
    card: Card | None = None  # drawn by Boat 3
    under: tuple[Card, ...] = ()  # put at the bottom of the stack, the earliest first

    @property
    def mine(self) -> Harbour:
        """The harbour of the player whose turn it is."""
        return self.harbours[self.seat]

    @property
    def stage(self) -> list[str]:
        """The special boats that are still at the landing stage."""
        taken = [harbour.special for harbour in self.harbours]
        return [boat for boat in SPECIAL if boat not in taken]


class Action(NamedTuple):
    """`kind` is islet, place, discard, sail, take, use, return, build, copy, cultivate or deliver.

    `what` is the islet, landscape, boat or cube, `where` is a hex or a landing space, counted from 1, and
    `surcharge` is 'coin' or 'wood'.
    """

    kind: str
    what: str = ""
    where: int = 0
    surcharge: str = ""

    def __str__(self) -> str:
        parts = self.where and f"on {self.where}", self.surcharge and f"with {self.surcharge}"
        return " ".join(part for part in (self.kind, self.what, *parts) if part)


USE, RETURN, CULTIVATE = Action("use"), Action("return"), Action("cultivate")
