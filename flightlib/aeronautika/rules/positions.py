"""Prepared positions for the first seat. Saves and class codes name them, so they never change."""

from functools import partial

from .cards import CARDS, COUNTRIES, GULLS, Hand
from .channel import LOW, Pose
from .play import Rules
from .sky import Phase, Pilot, State

_HOMEWARD = 3


def _position(rules: Rules, hand: Hand, homeward: bool = False) -> State:
    """The rivals' hands are still to be dealt. On the way home they follow in a line, with no gull left."""
    hand, start = tuple(sorted(hand[: rules.hand])), rules.start()
    pile = tuple(rules.deck[card] - hand.count(card) for card in CARDS)
    if min(pile) < 0:
        raise ValueError("This position needs cards that the deck does not have.")
    discards = tuple(number * (homeward and card in GULLS) for card, number in zip(CARDS, pile, strict=True))
    pile = tuple(number - gone for number, gone in zip(pile, discards, strict=True))
    pilots = [Pilot(rules.fuel, country) for country in COUNTRIES[: rules.players]]
    for seat, pilot in enumerate(pilots if homeward else ()):
        place = (1 if seat % 2 == 0 else -1, 5 + 2 * ((seat + 1) // 2))
        if place not in rules.channel.spaces:
            raise ValueError("This position needs spaces that the map does not have.")
        pose = Pose(place, _HOMEWARD, rounded=True)
        pilots[seat] = pilot._replace(fuel=3 + seat, pose=pose, altitude=LOW, turns=20, trail=(place,))
    short = [seat for seat in range(rules.players) if seat or len(hand) < rules.hand]
    phase, drawing = (Phase.DEAL, short[0]) if short else (Phase.FLY, None)
    sky = start.sky._replace(phase=phase, pilots=tuple(pilots), drawing=drawing, discards=discards)
    return State(sky, (hand, *start.hands[1:]), pile)


POSITIONS = {
    "delay or go": partial(
        _position,
        hand=("Power climb G", "Headwind GL", "Constant GR", "Full speed G", "Down LR", "Constant LR"),
    ),
    "three litres left": partial(
        _position,
        hand=("Headwind GL", "Down GL", "Constant GL", "Up GR", "Gust L", "Full speed G"),
        homeward=True,
    ),
}
