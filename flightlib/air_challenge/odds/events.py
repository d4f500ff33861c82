"""Two events about the opening deal, counted over its equally likely outcomes."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from ...core.cards import Hand
from ...core.exactness import require_standard
from ...core.text import quote, suggestion
from ...core.validate import whole
from ..rules import Rules
from ..rules.cards import AIRCRAFT, ARROWS, CARDS, DIVERSION, EMERGENCY, PERMITS

_FOLLOWS = ("deck", "aircraft_deck", "answer_chance", "winners", "actions")


@dataclass(frozen=True)
class Event:
    """It happens if the hand holds any of `kinds`, or else if the first aircraft has these `stars`."""

    kinds: frozenset[str] = frozenset()
    stars: int = 0
    opposite: bool = False
    """Whether the event is that this does not happen."""

    def happens(self, hand: Hand, first_aircraft: int) -> bool:
        found = first_aircraft == self.stars or not self.kinds.isdisjoint(hand)
        return found != self.opposite


EVENTS = {
    "a permit": Event(frozenset(PERMITS)),
    "an Emergency": Event(frozenset({EMERGENCY})),
    "a Diversion": Event(frozenset({DIVERSION})),
    "an arrow card": Event(frozenset(ARROWS)),
    "a 3-arrow card": Event(frozenset({"3 arrows"})),
    "a landing permit": Event(frozenset({"landing permit"})),
    "no permit": Event(frozenset(PERMITS), opposite=True),
    "only arrow cards": Event(frozenset(CARDS) - frozenset(ARROWS), opposite=True),
    "a 3-star aircraft first": Event(stars=3),
}


@dataclass(frozen=True)
class TwoWay:
    """The four inner counts of a two-way table."""

    both: int
    only_first: int
    only_second: int
    neither: int

    @property
    def first(self) -> int:
        return self.both + self.only_first

    @property
    def second(self) -> int:
        return self.both + self.only_second

    @property
    def either(self) -> int:
        """The outcomes with at least one of the events."""
        return self.both + self.only_first + self.only_second

    @property
    def total(self) -> int:
        return self.either + self.neither

    @property
    def exclusive(self) -> bool:
        return self.both == 0

    @property
    def independent(self) -> bool:
        return self.chance(self.both) == self.chance(self.first) * self.chance(self.second)

    def chance(self, outcomes: int) -> Fraction:
        """The probability of so many of the outcomes."""
        return Fraction(outcomes, self.total)


def event_named(name: str) -> Event:
    for known, event in EVENTS.items():
        if known.lower() == str(name).lower():
            return event
    raise ValueError(f"There is no event {quote(name)}. {suggestion(name, EVENTS)}")


def hands(rules: Rules, cards: int | None = None) -> int:
    """How many different hands can be dealt, if every card can be told from every other.

    Args:
        rules: The rules, which give the deck.
        cards: The size of a hand. By default, that of the rules.
    """
    require_standard(rules, "the number of hands", follows=_FOLLOWS)
    return comb(sum(rules.deck.values()), _hand_size(rules, cards))


def two_way(rules: Rules, first: str, second: str, cards: int | None = None) -> TwoWay:
    """Count the opening deals by which of two events happen.

    An outcome is a hand. If an event is about the first aircraft, it is a hand together with that aircraft.

    Args:
        rules: The rules, which give the decks.
        first: An event such as "a permit", "only arrow cards" or "a 3-star aircraft first".
        second: Another.
        cards: The size of a hand. By default, that of the rules.

    >>> two_way(Rules(), "a permit", "an Emergency", cards=1)
    TwoWay(both=0, only_first=18, only_second=6, neither=48)
    """
    require_standard(rules, "the counts of hands", follows=_FOLLOWS)
    one = event_named(first)
    other = event_named(second)
    dealt = _hand_size(rules, cards)
    aircraft = dict(zip(AIRCRAFT.values(), rules.aircraft_deck, strict=False))

    def with_none_of(*events: Event) -> int:
        """The outcomes that have none of the cards, and none of the aircraft, that these events name."""
        kinds = {kind for event in events for kind in event.kinds}
        sizes = {event.stars for event in events}
        outcomes = comb(sum(number for kind, number in rules.deck.items() if kind not in kinds), dealt)
        if one.stars or other.stars:
            outcomes *= sum(number for stars, number in aircraft.items() if stars not in sizes)
        return outcomes

    neither = with_none_of(one, other)
    only_first = with_none_of(other) - neither
    only_second = with_none_of(one) - neither
    both = with_none_of() - only_first - only_second - neither
    if one.opposite:
        both, only_first, only_second, neither = only_second, neither, both, only_first
    if other.opposite:
        both, only_first, only_second, neither = only_first, both, neither, only_second
    return TwoWay(both, only_first, only_second, neither)


def _hand_size(rules: Rules, cards: int | None) -> int:
    return whole("cards", rules.hand if cards is None else cards, 0, sum(rules.deck.values()))
