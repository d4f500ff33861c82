"""The actions that are open to whoever must decide."""

import itertools
from functools import lru_cache

from ...core.cards import Hand, with_card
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
)
from .channel import HIGH, LOW, NORMAL
from .fields import RuleValues
from .sky import Phase, Sky, flight

FEWEST_SWAPPED = 2
MOST_SWAPPED = 5


def decider(sky: Sky) -> int:
    return sky.asked if sky.phase in (Phase.GULL, Phase.TRADE) else sky.pilot


def is_delay(rules: RuleValues, sky: Sky) -> bool:
    """A swap on the ground gains a litre, up to the limit. Any other is an exchange, and costs one."""
    pilot = sky.pilots[sky.pilot]
    return not pilot.aloft and pilot.delays < rules.max_delays


def options(rules: RuleValues, sky: Sky, hand: Hand) -> tuple[Action, ...]:
    kinds = dict.fromkeys(hand)
    actions = []
    match sky.phase:
        case Phase.FLY:
            actions = _turn(rules, sky, hand) + _offers(sky, hand)
        case Phase.GULL:
            actions = [Action("gull", (card,)) for card in kinds if card in GULLS and can_strike(sky, card)]
            actions.append(PASS)
        case Phase.PROPELLER:
            actions = _okays(hand, PROPELLER)
            actions.append(PASS)
        case Phase.TRADE:
            actions = [Action("give", (card,)) for card in kinds]
            actions.append(PASS)
        case Phase.BLIND_FLY:
            actions = flights(rules, sky, sky.blind_card, reserve=False)
        case Phase.CLOUD:
            actions = _cloud_moves(sky)
    return tuple(actions)


def can_strike(sky: Sky, gull: str) -> bool:
    """The propeller needs a victim at normal altitude or higher, with nothing directly below."""
    if gull != PROPELLER:
        return True
    victim = sky.pilots[sky.pilot]
    return victim.altitude >= NORMAL and not sky.obstacle(victim.pose.place, victim.altitude - 1)


def flights(rules: RuleValues, sky: Sky, card: str, reserve: bool) -> list[Action]:
    """Each way to fly a card that the pilot can pay for: by itself, and with Reserve if that is at hand."""
    if card not in KIND_OF:
        return []
    pilot = sky.pilots[sky.pilot]
    litres = rules.litres(card, pilot.altitude)
    payments: list[Hand] = []
    if litres <= pilot.fuel:
        payments.append((card,))
    if reserve and litres - 1 <= pilot.fuel:
        payments.append(with_card((card,), RESERVE))
    if not payments:
        return []
    ways = [way for way in WAYS[card] if not flight(rules, sky, card, way).fault]
    return [Action("fly", cards, way) for way in ways for cards in payments]


def _turn(rules: RuleValues, sky: Sky, hand: Hand) -> list[Action]:
    """Fly, swap or repair. Ruling: there is no free pass, so a pilot who can do none of these is out."""
    pilot = sky.pilots[sky.pilot]
    repairs = []
    if pilot.gull:
        repairs = [*_okays(hand, pilot.gull), BREAK]
    if pilot.gull == BLIND:
        return [*repairs, FLY_BLIND] if hand else repairs
    moves = []
    for card in dict.fromkeys(hand):
        moves += flights(rules, sky, card, RESERVE in hand)
    if is_delay(rules, sky) or pilot.fuel > 0:
        moves += _swaps(hand)
    return (moves + repairs) or [RETIRE]


def _okays(hand: Hand, gull: str) -> list[Action]:
    return [Action("okay", (OKAY[gull],))] if OKAY[gull] in hand else []


def _offers(sky: Sky, hand: Hand) -> list[Action]:
    """Once in a turn, a card may be offered to a pilot who is directly below or above."""
    pilot = sky.pilots[sky.pilot]
    if not pilot.aloft or sky.traded:
        return []
    offers = []
    for altitude in (pilot.altitude - 1, pilot.altitude + 1):
        partner = sky.holder(pilot.pose.place, altitude)
        if partner is not None:
            offers += [Action("offer", (card,), seat=partner) for card in dict.fromkeys(hand)]
    return offers


def _swaps(hand: Hand) -> list[Action]:
    sizes = range(FEWEST_SWAPPED, MOST_SWAPPED + 1)
    choices = itertools.chain.from_iterable(itertools.combinations(hand, size) for size in sizes)
    return list(map(_swap, dict.fromkeys(choices)))


@lru_cache(maxsize=20_000)
def _swap(cards: Hand) -> Action:
    return Action("swap", cards)


def _cloud_moves(sky: Sky) -> list[Action]:
    """Ruling: the cloud may move over or under a plane, but not into one."""
    assert sky.cloud
    moves = []
    for way in ("stays", "left", "right", "up", "down"):
        cloud = sky.cloud.moved(way)
        is_clear = all(sky.holder(place, cloud.altitude) is None for place in cloud.spaces)
        if LOW <= cloud.altitude <= HIGH and is_clear:
            moves.append(Action("cloud", way=way))
    return moves
