"""The chance of drawing a card that is needed, as a Fraction."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction

from ...core.cards import chance_of_none
from ...core.exactness import require_standard
from ...core.text import quote, suggestion
from ...core.validate import whole
from ..rules import Rules
from ..rules.cards import GROUPS, KIND_OF, KINDS, PACK
from ..rules.channel import GROUND, HIGH, LOW
from ..rules.legal import MOST_SWAPPED
from ..rules.sky import View

# A subclass may change these: the deck is read, and the others do not move a card.
_FOLLOWS = ("deck", "litres", "prices", "winners")


def can_take_off(rules: Rules, delays: int = 0) -> Fraction:
    """The chance of holding a card that climbs. A reshuffle is not allowed for.

    Args:
        rules: The rules, which give the deck and the size of a hand.
        delays: How many times the pilot swaps as many cards as is allowed.

    >>> can_take_off(Rules())
    Fraction(382973, 564509)
    """
    require_standard(rules, "taking off", follows=_FOLLOWS)
    deck = rules.deck
    seen = rules.hand + whole("delays", delays, 0) * min(rules.hand, MOST_SWAPPED)
    climbs = sum(deck[card] for card in GROUPS["any climb"])
    return 1 - chance_of_none(climbs, sum(deck.values()), seen)


def card_within(rules: Rules, card: str, turns: int, view: View | None = None) -> Fraction:
    """The chance of drawing a wanted card within some turns, at one card a turn.

    Args:
        rules: The rules in play.
        card: A card such as "Down GL", a kind such as "Down", or "any climb", "any descent" or "left turn".
        turns: How many cards are drawn.
        view: What one seat knows, from `rules.view(state, seat)`. The pile is then taken to be a random
            choice of the unseen cards that it can hold, and after it come the discards as they stand.
            With no view, the game has just been dealt, and your hand has none of the wanted cards.

    >>> card_within(Rules(), "Tailwind", turns=1)
    Fraction(1, 12)
    """
    if not isinstance(card, str) or card not in GROUPS:
        raise ValueError(f"There is no card {quote(card)}. {suggestion(card, GROUPS)}")
    turns = whole("turns", turns, 0)
    if view is not None:
        return next_cards_include(rules, view, GROUPS[card], turns)
    require_standard(rules, "the cards to come", follows=(*_FOLLOWS, "actions"))
    deck = rules.deck
    wanted = sum(deck[name] for name in GROUPS[card])
    size = max(wanted, sum(deck.values()) - rules.hand)
    return 1 - chance_of_none(wanted, size, turns)


def needs(altitude: int) -> dict[str, list[str]]:
    """What a pilot may be waiting for, each with the cards that can give it from this altitude.

    A descent may end on the ground, as a landing does. A left turn must leave the plane in the air.
    """
    if altitude == GROUND:
        return {"A climb": list(GROUPS["any climb"])}
    after = {card: altitude + KINDS[kind].climb for card, kind in KIND_OF.items()}
    ceiling = max(altitude, HIGH)
    return {
        "A left turn": [card for card in GROUPS["left turn"] if LOW <= after[card] <= ceiling],
        "A descent": [card for card in GROUPS["any descent"] if after[card] >= GROUND],
    }


def next_cards_include(rules: Rules, view: View, wanted: Collection[str], draws: int) -> Fraction:
    """The chance, from one seat's view, that the next cards drawn include one of those wanted."""
    require_standard(rules, "the cards to come", follows=(*_FOLLOWS, "actions"))
    if not isinstance(view, View):
        raise ValueError("These odds need one seat's view: use rules.view(state, seat).")
    possible = PACK.could_be_in_pile(_unseen(rules, view), view.reshuffled)
    discards = PACK.by_kind(view.sky.discards)
    from_pile = min(draws, view.pile)
    miss = chance_of_none(sum(possible[card] for card in wanted), sum(possible.values()), from_pile)
    miss *= chance_of_none(sum(discards[card] for card in wanted), sum(discards.values()), draws - from_pile)
    return 1 - miss


def _unseen(rules: Rules, view: View) -> dict[str, int]:
    sky = view.sky
    seen = Counter(PACK.by_kind(sky.discards))
    seen.update(view.hand)
    seen.update(pilot.gull for pilot in sky.pilots if pilot.gull)
    shown_by_the_pilot = sky.blind_card or view.offer
    if shown_by_the_pilot and view.seat != sky.pilot:
        seen[shown_by_the_pilot] += 1
    return {card: number - seen[card] for card, number in rules.deck.items()}
