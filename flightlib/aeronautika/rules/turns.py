"""What happens by itself between decisions: hands are filled, turns pass, and pilots are asked for gulls."""

from functools import lru_cache

from ...core.cards import can_draw
from .cards import LEAK, PACK
from .channel import GROUND
from .fields import RuleValues
from .sky import Phase, Sky, State

_BETWEEN_TURNS = (Phase.DEAL, Phase.END)


def go_on(rules: RuleValues, state: State) -> State:
    """Draw back to a full hand, reshuffling if need be, and only then go on to what was waiting."""
    sky = state.sky
    if sky.drawing is None and sky.phase not in _BETWEEN_TURNS:
        return state
    if sky.drawing is not None:
        if len(state.hands[sky.drawing]) < rules.hand and can_draw(state):
            return state if any(state.pile) else PACK.reshuffle(state)
        if sky.phase is Phase.DEAL and sky.drawing + 1 < rules.players:
            return state.under(sky._replace(drawing=sky.drawing + 1))
        sky = sky._replace(drawing=None)
    if sky.phase is Phase.END:
        sky = _end_turn(rules, sky)
    elif sky.phase is Phase.DEAL:
        first_in_the_alphabet = min(range(rules.players), key=lambda seat: sky.pilots[seat].country)
        sky = _begin_turn(rules, sky, first_in_the_alphabet)
    return state.under(sky)


def ask_for_gulls(rules: RuleValues, sky: Sky, after: int) -> Sky:
    """Ask the next pilot aloft for a gull, whatever they hold, so that being asked gives nothing away."""
    victim = sky.pilots[sky.pilot]
    if rules.gulls and victim.altitude > GROUND and not victim.gull:
        for seat in _clockwise(rules.players, after):
            if seat == sky.pilot:
                break
            if sky.pilots[seat].altitude > GROUND:
                return sky._replace(phase=Phase.GULL, asked=seat)
    return sky._replace(phase=Phase.FLY)


def _begin_turn(rules: RuleValues, sky: Sky, seat: int) -> Sky:
    return ask_for_gulls(rules, sky._replace(pilot=seat, traded=False), after=seat)


def _end_turn(rules: RuleValues, sky: Sky) -> Sky:
    """L and R turn the plane, a leak drips, and the next pilot who is still racing begins."""
    pilot = sky.pilots[sky.pilot]
    pilot = pilot._replace(pose=rules.channel.turned(pilot.pose), turns=pilot.turns + 1)
    sky = sky.with_pilot(sky.pilot, pilot).settled()
    if pilot.gull == LEAK:
        sky = sky.leaked()
    for seat in _clockwise(rules.players, sky.pilot):
        if not sky.pilots[seat].result:
            return _begin_turn(rules, sky, seat)
    return sky._replace(phase=Phase.OVER)


@lru_cache(maxsize=64)
def _clockwise(players: int, after: int) -> tuple[int, ...]:
    """Every seat, from the one that follows `after` round to `after` itself."""
    return tuple((after + places) % players for places in range(1, players + 1))
