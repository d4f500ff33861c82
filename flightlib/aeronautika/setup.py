"""The rule values of Aeronautika, and the deck that they describe."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..core.settings import Settings, setting
from ..core.words import count
from .cards import GULLS, KIND_OF, KINDS, OKAY, RESERVE, lettered
from .channel import HIGH, NORMAL
from .routes import NEVER, routes


def _cards(default: int, kind: str) -> int:
    return setting(default, f"{kind} cards", "assumed", "In the deck.", span=(0, 24), minor=True)


def _litres(default: int, kind: str, note: str = "For each card.") -> int:
    return setting(default, f"{kind} litres", "rulebook", note, span=(0, 6), minor=True)


@dataclass(frozen=True)
class Setup(Settings):
    """The fields of `Rules`."""

    players: int = setting(4, "Players", "rulebook", "The box has six planes; solo is ours.", span=(1, 6))
    fuel: int = setting(20, "Fuel", "rulebook", "Litres at the start.", span=(10, 40))
    hand: int = setting(6, "Hand", "rulebook", "Cards held.", span=(3, 8))
    distance: int = setting(8, "Distance", "assumed", "Spaces from London to the tower.", span=(5, 10))
    cloud: bool = setting(False, "Cloud", "rulebook", "The luxury edition's cloud bank.")
    fourth_level: bool = setting(False, "Fourth level", "rulebook", "It takes effect with six players.")
    max_delays: int = setting(2, "Delays", "rulebook", "Each adds a litre.", span=(0, 4), minor=True)
    reserves: int = setting(1, "Reserves a player", "rulebook", "In the deck.", span=(0, 3), minor=True)
    gulls: int = setting(1, "Gulls of each kind", "assumed", "In the deck.", span=(0, 3), minor=True)
    okays: int = setting(1, "OKAYs of each kind", "assumed", "In the deck.", span=(0, 3), minor=True)
    up_cards: int = _cards(10, "Up")
    power_climb_cards: int = _cards(3, "Power climb")
    constant_cards: int = _cards(18, "Constant")
    headwind_cards: int = _cards(4, "Headwind")
    tailwind_cards: int = _cards(6, "Tailwind")
    full_speed_cards: int = _cards(4, "Full speed")
    down_cards: int = _cards(10, "Down")
    nose_dive_cards: int = _cards(3, "Nose dive")
    gust_cards: int = _cards(4, "Gust")
    up_litres: int = _litres(3, "Up")
    power_climb_litres: int = _litres(4, "Power climb")
    constant_litres: int = _litres(1, "Constant")
    headwind_litres: int = _litres(2, "Headwind")
    tailwind_litres: int = _litres(0, "Tailwind")
    full_speed_litres: int = _litres(
        4, "Full speed", "At normal altitude: 1 more when low, 1 less when high."
    )
    down_litres: int = _litres(0, "Down")
    nose_dive_litres: int = _litres(0, "Nose dive")
    gust_litres: int = _litres(0, "Gust")

    def __post_init__(self) -> None:
        super().__post_init__()
        if fault := self._fault():
            raise ValueError(fault)

    @cached_property
    def deck(self) -> dict[str, int]:
        """The cards in use, by name."""
        moving = {card: n for kind in KINDS for card, n in lettered(kind, self._of(kind, "cards")).items()}
        others = dict.fromkeys(GULLS, self.gulls) | dict.fromkeys(OKAY.values(), self.okays)
        return moving | {RESERVE: self.reserves * self.players} | others

    @cached_property
    def prices(self) -> tuple[tuple[str, int], ...]:
        """Each movement card in the deck, with its litres at normal altitude."""
        return tuple((card, self.litres(card)) for card in KIND_OF if self.deck[card])

    def litres(self, card: str, altitude: int = NORMAL) -> int:
        """A movement card's cost."""
        kind = KIND_OF[card]
        return (
            max(0, self._litres[kind] + NORMAL - min(altitude, HIGH))
            if kind == "Full speed"
            else self._litres[kind]
        )

    @cached_property
    def _litres(self) -> dict[str, int]:
        return {kind: self._of(kind, "litres") for kind in KINDS}

    def _of(self, kind: str, what: str) -> int:
        return int(getattr(self, f"{kind.lower().replace(' ', '_')}_{what}"))

    def _fault(self) -> str:
        cards, dealt = sum(self.deck.values()), self.players * self.hand
        if cards < dealt:
            return (
                f"The deck is too small to deal: it has {count(cards, 'card')}, and the hands need {dealt}."
            )
        if not self.up_cards + self.power_climb_cards:
            return "No flight is possible: the deck has no card that climbs."
        if not self.down_cards + self.nose_dive_cards:
            return "No flight is possible: the deck has no card that descends."
        least, tank = least_litres(self.distance, self.prices, self.reserves > 0), self.fuel + self.max_delays
        if least >= NEVER:
            return "No flight is possible: these cards cannot get round the tower and land in London."
        if least > tank:
            return (
                f"No flight is possible: the cheapest needs {least} litres, "
                f"and the tank holds at most {tank}."
            )
        return ""


@lru_cache(maxsize=256)
def least_litres(distance: int, prices: tuple[tuple[str, int], ...], reserve: bool) -> int:
    """The litres for a flight on which the ideal card, and Reserve too, is always at hand."""
    net = routes(distance)
    costs = {card: np.maximum(0, net.litres(card, litres) - reserve) for card, litres in prices}
    return int(net.least(costs, net.home, wait=1)[net.start])
