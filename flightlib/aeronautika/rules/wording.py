"""Steps in words. Drawn and traded cards are secret.

The rules do not know what the players are called, so a rival goes by the number on their plane.
"""

from ...core.text import listing
from .cards import GULLS, RESERVE, STRAIGHT, Action
from .channel import GROUND, LEVELS, LONDON
from .fields import RuleValues
from .legal import is_delay
from .sky import Phase, Sky, flight

_WAYS = {
    STRAIGHT: "straight on",
    "left first": "turn left, then step",
    "left after": "step, then turn left",
    "right first": "turn right, then step",
    "right after": "step, then turn right",
}
_PASSES = {Phase.GULL: "Play no gull", Phase.PROPELLER: "Drop one level", Phase.TRADE: "Decline the trade"}
_PLAIN = {"break": "Take a break to repair", "blind": "Fly blind", "retire": "Retire: no move is left"}


def describe(rules: RuleValues, sky: Sky, step: str | Action, seat: int | None) -> str:
    if not isinstance(step, Action):
        if sky.drawing is not None:
            return f"Drew {step if seat == sky.drawing else 'a card'}"
        if sky.phase is Phase.COUNTRY:
            return f"Drew the pilot card for {step}"
        return f"Chance picks {step}"
    match step.kind:
        case "fly":
            return _flight(rules, sky, step)
        case "swap":
            price = "Delay (+1 litre)" if is_delay(rules, sky) else "Exchange (1 litre)"
            return f"{price}: {listing(step.cards)}"
        case "gull":
            return f"{step.card} on plane {sky.pilot + 1}: {GULLS[step.card]}"
        case "okay":
            return f"Repair with {step.card}"
        case "offer":
            assert step.seat is not None
            card = step.card if seat in (sky.pilot, step.seat) else "a card"
            return f"Offer {card} to plane {step.seat + 1}"
        case "give":
            return f"Give {step.card if seat in (sky.pilot, sky.asked) else 'a card'} in return"
        case "cloud":
            return "Leave the cloud" if step.way == "stays" else f"Move the cloud {step.way}"
        case "pass":
            return _PASSES.get(sky.phase, "Pass")
    return _PLAIN.get(step.kind, str(step))


def _flight(rules: RuleValues, sky: Sky, action: Action) -> str:
    end = flight(rules, sky, action.card, action.way)
    card = f"{action.card} with Reserve" if RESERVE in action.cards else action.card
    words = f"{card}: {_WAYS.get(action.way, action.way)}"
    if end.altitude == GROUND:
        return f"{words}, and land {'in London' if end.pose.place == LONDON else 'on the field'}"
    if end.altitude != sky.pilots[sky.pilot].altitude:
        return f"{words}, to {LEVELS[end.altitude]}"
    return words
