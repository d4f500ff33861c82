"""What happens by itself between decisions: hands are filled, turns pass, and pilots are asked for gulls."""

from ...core.cards import can_draw
from .cards import LEAK, PACK
from .fields import RuleValues
from .sky import Phase, Sky, State


def go_on(rules: RuleValues, state: State) -> State:
    """Draw back to a full hand, reshuffling if need be, and only then go on to what was waiting."""
    sky = state.sky
    if sky.drawing is not None:
        if len(state.hands[sky.drawing]) < rules.hand and can_draw(state):
            return state if any(state.pile) else PACK.reshuffle(state)
        if sky.phase is Phase.DEAL and sky.drawing + 1 < rules.players:
            return state.under(sky._replace(drawing=sky.drawing + 1))
        sky = sky._replace(drawing=None)
    if sky.phase is Phase.DEAL:
        first_in_the_alphabet = min(range(rules.players), key=lambda seat: sky.pilots[seat].country)
        sky = _begin_turn(rules, sky, first_in_the_alphabet)
    elif sky.phase is Phase.END:
        sky = _end_turn(rules, sky)
    return state if sky is state.sky else state.under(sky)


def ask_for_gulls(rules: RuleValues, sky: Sky, after: int) -> Sky:
    """Ask the next pilot aloft for a gull, whatever they hold, so that being asked gives nothing away."""
    victim = sky.pilots[sky.pilot]
    if rules.gulls and victim.aloft and not victim.gull:
        for seat in _clockwise(rules, after):
            if seat == sky.pilot:
                break
            if sky.pilots[seat].aloft:
                return sky._replace(phase=Phase.GULL, asked=seat)
    return sky._replace(phase=Phase.FLY)


def _begin_turn(rules: RuleValues, sky: Sky, seat: int) -> Sky:
    return ask_for_gulls(rules, sky._replace(pilot=seat, traded=False), after=seat)


def _end_turn(rules: RuleValues, sky: Sky) -> Sky:
    """L and R turn the plane, a leak drips, and the next pilot who is still racing begins."""
    pilot = sky.pilots[sky.pilot]
    sky = sky.changed(sky.pilot, pose=rules.channel.turned(pilot.pose), turns=pilot.turns + 1).settled()
    if pilot.gull == LEAK:
        sky = sky.leaked()
    for seat in _clockwise(rules, after=sky.pilot):
        if not sky.pilots[seat].result:
            return _begin_turn(rules, sky, seat)
    return sky._replace(phase=Phase.OVER)


def _clockwise(rules: RuleValues, after: int) -> list[int]:
    """Every seat, from the one that follows `after` round to `after` itself."""
    return [(after + places) % rules.players for places in range(1, rules.players + 1)]
