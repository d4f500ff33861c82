"""Aeronautika's part in the conformance suite, and positions made to order."""

from collections import Counter
from random import Random

from hypothesis import strategies as st

from flightlib.aeronautika import Rules
from flightlib.aeronautika.rules.cards import CARDS, COUNTRIES, KINDS
from flightlib.aeronautika.rules.channel import FOURTH, GROUND, HIGH, NORMAL, Pose
from flightlib.aeronautika.rules.sky import Phase, Pilot, State

from ..strategies import rule_values

# Any mix of these can be dealt and flown: at least 48 cards, and a way home on 10 litres.
_flyable = {f"{kind.lower().replace(' ', '_')}_cards": st.integers(2, 6) for kind in KINDS} | {
    "up_cards": st.integers(16, 24),
    "constant_cards": st.integers(12, 18),
    "down_cards": st.integers(8, 12),
    "tailwind_litres": st.just(0),
    "down_litres": st.integers(0, 2),
    "fuel": st.integers(10, 14),
    "max_delays": st.integers(0, 2),
}
aero_rules = rule_values(Rules, **_flyable)
aero_crowded_rules = rule_values(
    Rules, players=st.just(6), cloud=st.just(True), fourth_level=st.just(True), **_flyable
)


def aero_cards(rules, before, after):
    """Every card is in exactly one place, and so is every plane."""
    sky = after.sky
    cards = Counter(card for hand in after.hands for card in hand)
    cards.update(pilot.gull for pilot in sky.pilots if pilot.gull)
    for pile in after.pile, sky.discards:
        assert min(pile) >= 0
        cards.update(dict(zip(CARDS, pile, strict=True)))
    assert cards == Counter(rules.deck)
    assert max(map(len, after.hands)) <= rules.hand

    aloft = [(pilot.pose.place, pilot.altitude) for pilot in sky.pilots if pilot.altitude != GROUND]
    ceiling = FOURTH if rules.fourth_level and rules.players == 6 else HIGH
    assert len(set(aloft)) == len(aloft)
    for place, altitude in aloft:
        assert place in rules.channel.spaces and GROUND < altitude <= ceiling
        assert not (sky.cloud and sky.cloud.covers(place, altitude))
    for old, new in zip(before.sky.pilots, sky.pilots, strict=True):
        assert 0 <= new.fuel <= old.fuel + new.delays - old.delays and new.delays <= rules.max_delays


def aero_twins(rules, state, seat):
    """The same state with the cards that this seat cannot see dealt out afresh."""
    sky = state.sky
    shown = sky.blind_card or state.offer * (seat in (sky.pilot, sky.asked))
    known = [list(hand) if other == seat else [] for other, hand in enumerate(state.hands)]
    if shown and seat != sky.pilot:
        known[sky.pilot].append(shown)
    hidden = Counter(card for hand in state.hands for card in hand)
    hidden += Counter(dict(zip(CARDS, state.pile, strict=True)))
    hidden -= Counter(card for cards in known for card in cards)
    for seed in range(2):
        deck = Random(seed).sample(list(hidden.elements()), hidden.total())
        hands = tuple(
            tuple(sorted(cards + [deck.pop() for _ in hand[len(cards) :]]))
            for cards, hand in zip(known, state.hands, strict=True)
        )
        offer = state.offer and (shown or hands[sky.pilot][0])
        yield state._replace(hands=hands, pile=tuple(map(deck.count, CARDS)), offer=offer)


def plane(place=(0, 6), altitude=NORMAL, heading=0, rounded=False, fuel=10, **more):
    """A pilot for `position`: unless told otherwise, in mid-Channel and bound for Paris."""
    return Pilot(fuel, pose=Pose(place, heading, rounded), altitude=altitude, **more)


def position(rules, *seats, **sky):
    """Seat 0 to fly. A seat is a plane and then its cards; any seat left out waits in London with none.

    A short hand is filled up the next time that its pilot draws.
    """
    seats = [*seats, *[(Pilot(rules.fuel),)] * (rules.players - len(seats))]
    pilots = tuple(seat[0]._replace(country=name) for seat, name in zip(seats, COUNTRIES, strict=False))
    hands = tuple(tuple(sorted(seat[1:])) for seat in seats)
    table = rules.start().sky._replace(**{"phase": Phase.FLY, "pilots": pilots} | sky)
    out = Counter([*(card for hand in hands for card in hand), *(pilot.gull for pilot in pilots)])
    pile = tuple(
        rules.deck[card] - out[card] - gone for card, gone in zip(CARDS, table.discards, strict=True)
    )
    assert min(pile) >= 0, "The deck has too few cards for this position."
    return State(table, hands, pile)
