"""Why a card cannot be played."""

from ...core.text import count
from ..rules.airport import Airport, Phase, View
from ..rules.cards import DIVERSION, EMERGENCY, PERMITS, RUNWAYS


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
        return _why_no_permit(airport, PERMITS.index(card))
    return _why_no_move(airport)


def _why_no_permit(airport: Airport, runway: int) -> str:
    name = RUNWAYS[runway]
    if not airport.is_open(runway):
        return f"{name} is closed for this turn."
    if not airport.free_tokens(airport.pilot):
        return "Both of your tokens are in use."
    if not airport.face_up[runway]:
        return f"No aircraft is waiting for {name}."
    if airport.runways[runway][0]:
        return f"Space 1 of {name} is taken."
    return "These rules do not allow it just now."


def _why_no_move(airport: Airport) -> str:
    runways = [
        runway
        for runway, spaces in enumerate(airport.runways)
        if any(plane and plane.seat == airport.pilot for plane in spaces)
    ]
    if not runways:
        return "You have no aircraft on a runway. Play a permit first."
    if not any(airport.is_open(runway) for runway in runways):
        return "Your aircraft cannot move while their runway is closed."
    return (
        "Your aircraft are blocked, or cost more than you can pay with "
        f"this in {count(airport.actions_left, 'action')}."
    )
