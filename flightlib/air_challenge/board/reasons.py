"""Why a card cannot be played."""

from ...core.text import count
from ..rules.airport import Phase, View
from ..rules.cards import ARROWS, DIVERSION, EMERGENCY, PERMITS, RUNWAYS


def why_not(view: View, card: str) -> str:
    """Why a card of the acting seat can be no part of an action."""
    airport = view.airport
    if card == EMERGENCY:
        return "Emergency only answers a Diversion of your own aircraft."
    if airport.phase is Phase.REPLY:
        return "Only Emergency can answer a Diversion."
    if card == DIVERSION:
        return "No rival's aircraft is in your way on an open runway."
    if card in PERMITS:
        runway = PERMITS.index(card)
        for holds, reason in [
            (not airport.is_open(runway), f"{RUNWAYS[runway]} is closed for this turn."),
            (not airport.free_tokens(airport.pilot), "Both of your tokens are in use."),
            (not airport.face_up[runway], f"No aircraft is waiting for {RUNWAYS[runway]}."),
        ]:
            if holds:
                return reason
        return f"Space 1 of {RUNWAYS[runway]} is taken."
    assert card in ARROWS
    if not any(plane and plane.seat == airport.pilot for runway in airport.runways for plane in runway):
        return "You have no aircraft on a runway. Play a permit first."
    return (
        "Your aircraft are blocked, or cost more than you can pay with "
        f"this in {count(airport.actions_left, 'action')}."
    )
