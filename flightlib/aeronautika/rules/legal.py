"""The actions that are open to whoever must decide."""

import itertools
from functools import lru_cache

from .cards import (
    BLIND,
    BREAK,
    FLY_BLIND,
    GULLS,
    KIND_OF,
    OKAY,
    PASS,
    PROPELLER,
    RESERVE,
    RETIRE,
    WAYS,
    Action,
    Hand,
)
from .channel import HIGH, LOW, NORMAL
from .fields import Setup
from .sky import Phase, Sky, flight

FEWEST_SWAPPED, MOST_SWAPPED = 2, 5


def decider(sky: Sky) -> int:
    return sky.asked if sky.phase in (Phase.GULL, Phase.TRADE) else sky.pilot


def is_delay(rules: Setup, sky: Sky) -> bool:
    """A swap on the ground gains a litre, up to the limit. Any other is an exchange, and costs one."""
    pilot = sky.pilots[sky.pilot]
    return not pilot.aloft and pilot.delays < rules.max_delays


def options(rules: Setup, sky: Sky, hand: Hand) -> tuple[Action, ...]:
    kinds = dict.fromkeys(hand)
    match sky.phase:
        case Phase.GULL:
            return *(
                Action("gull", (card,)) for card in kinds if card in GULLS and can_strike(sky, card)
            ), PASS
        case Phase.PROPELLER:
            return *[Action("okay", (OKAY[PROPELLER],))] * (OKAY[PROPELLER] in hand), PASS
        case Phase.TRADE:
            return *(Action("give", (card,)) for card in kinds), PASS
        case Phase.BLIND_FLY:
            return tuple(flights(rules, sky, sky.blind_card, reserve=False))
        case Phase.CLOUD:
            return tuple(Action("cloud", (), way) for way in _cloud_moves(sky))
    return _turn(rules, sky, hand) if sky.phase is Phase.FLY else ()


def can_strike(sky: Sky, gull: str) -> bool:
    """The propeller needs a victim at normal altitude or higher, with nothing directly below."""
    victim = sky.pilots[sky.pilot]
    return gull != PROPELLER or (
        victim.altitude >= NORMAL and not sky.obstacle(victim.pose.place, victim.altitude - 1)
    )


def flights(rules: Setup, sky: Sky, card: str, reserve: bool) -> list[Action]:
    if card not in KIND_OF:
        return []
    pilot = sky.pilots[sky.pilot]
    short = rules.litres(card, pilot.altitude) - pilot.fuel
    payments = [(card,)] * (short <= 0) + [tuple(sorted((card, RESERVE)))] * (reserve and short <= 1)
    ways = [way for way in WAYS[card] if payments and not flight(rules, sky, card, way).fault]
    return [Action("fly", cards, way) for way in ways for cards in payments]


def _turn(rules: Setup, sky: Sky, hand: Hand) -> tuple[Action, ...]:
    pilot, kinds = sky.pilots[sky.pilot], dict.fromkeys(hand)
    repairs = (
        [*[Action("okay", (OKAY[pilot.gull],))] * (OKAY[pilot.gull] in hand), BREAK] if pilot.gull else []
    )
    if pilot.gull == BLIND:
        return *repairs, *[FLY_BLIND] * bool(hand)
    moves = [action for card in kinds for action in flights(rules, sky, card, RESERVE in hand)]
    moves += _swaps(hand) if is_delay(rules, sky) or pilot.fuel else ()
    partners = [
        sky.holder(pilot.pose.place, pilot.altitude + gap)
        for gap in (-1, 1)
        if pilot.aloft and not sky.traded
    ]
    offers = [Action("offer", (card,), "", seat) for seat in partners if seat is not None for card in kinds]
    # There is no free pass.
    return *(moves + repairs or [RETIRE]), *offers


def _swaps(hand: Hand) -> list[Action]:
    sizes = range(FEWEST_SWAPPED, MOST_SWAPPED + 1)
    choices = itertools.chain.from_iterable(itertools.combinations(hand, size) for size in sizes)
    return [*map(_swap, dict.fromkeys(choices))]


@lru_cache(maxsize=20_000)
def _swap(cards: Hand) -> Action:
    return Action("swap", cards)


def _cloud_moves(sky: Sky) -> list[str]:
    assert sky.cloud
    moved = {way: sky.cloud.moved(way) for way in ("stays", "left", "right", "up", "down")}
    return [
        way
        for way, cloud in moved.items()
        if LOW <= cloud.altitude <= HIGH
        and all(sky.holder(place, cloud.altitude) is None for place in cloud.spaces)
    ]
