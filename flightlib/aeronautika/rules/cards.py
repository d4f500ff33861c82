"""The cards, and the actions that they make."""

from typing import NamedTuple

from ...core.cards import Hand, Pack


class Kind(NamedTuple):
    """A kind of movement card: the levels that it climbs, and the letters that it can have."""

    climb: int
    letters: tuple[str, ...]


_TURNING = ("GL", "GR", "LR")
KINDS = {
    "Up": Kind(1, _TURNING),
    "Power climb": Kind(2, ("G",)),
    "Constant": Kind(0, _TURNING),
    "Headwind": Kind(0, _TURNING),
    "Tailwind": Kind(0, _TURNING),
    "Full speed": Kind(0, ("G",)),
    "Down": Kind(-1, _TURNING),
    "Nose dive": Kind(-2, ("G",)),
    "Gust": Kind(0, ("L", "R")),
}
KIND_OF = {f"{kind} {letters}": kind for kind, about in KINDS.items() for letters in about.letters}
CLIMB_OF = {card: KINDS[kind].climb for card, kind in KIND_OF.items()}

RESERVE = "Reserve"
BLIND = "Blind Flight"
WEDGED = "Wedged stick"
RUDDER = "Jammed rudder"
FLAPS = "Stuck flaps"
LEAK = "Leak"
PROPELLER = "Propeller"
GULLS = {
    BLIND: "a card is picked by chance",
    WEDGED: "Constant cards only",
    RUDDER: "straight ahead only",
    FLAPS: "no change of altitude",
    LEAK: "1 litre lost each turn",
    PROPELLER: "one level lost at once",
}
OKAY = {gull: f"OKAY {gull}" for gull in GULLS}
CARDS = (*KIND_OF, RESERVE, *GULLS, *OKAY.values())
PACK = Pack(CARDS)
GROUPS = {
    "any climb": tuple(card for card, kind in KIND_OF.items() if KINDS[kind].climb > 0),
    "any descent": tuple(card for card, kind in KIND_OF.items() if KINDS[kind].climb < 0),
    "left turn": tuple(card for card, kind in KIND_OF.items() if kind != "Gust" and "L" in card.split()[-1]),
    **{kind: tuple(card for card in KIND_OF if KIND_OF[card] == kind) for kind in KINDS},
    **{card: (card,) for card in CARDS},
}
COUNTRIES = ("Belgium", "Denmark", "England", "France", "Germany", "Italy")
"""Assumed: the rulebook does not list its six pilots."""

STRAIGHT = "straight"
_WAYS = {"G": (STRAIGHT,), "L": ("left first", "left after"), "R": ("right first", "right after")}
_SPECIAL = {"Full speed G": ("two spaces",), "Gust L": ("drift left",), "Gust R": ("drift right",)}
WAYS = {
    card: _SPECIAL.get(card) or tuple(way for letter in card.split()[-1] for way in _WAYS[letter])
    for card in KIND_OF
}
"""How each card can be flown. A turn comes first or after the step, as the pilot likes."""


class Action(NamedTuple):
    """What a pilot does, with the cards that it uses.

    `kind` is fly, swap, okay, break, blind, offer, give, gull, cloud, pass or retire. `way` is how a card is
    flown or the cloud is moved, and `seat` is the pilot who is offered a trade.
    """

    kind: str
    cards: Hand = ()
    way: str = ""
    seat: int | None = None

    @property
    def card(self) -> str:
        """The main card: of a flight, the one that is not Reserve."""
        return self.cards[-1] if self.cards[0] == RESERVE else self.cards[0]

    def __str__(self) -> str:
        words = [self.kind]
        if self.cards:
            words.append(" + ".join(self.cards))
        if self.way:
            words.append(self.way)
        if self.seat is not None:
            words.append(f"to {self.seat}")
        return " ".join(words)


PASS = Action("pass")
BREAK = Action("break")
FLY_BLIND = Action("blind")
RETIRE = Action("retire")
