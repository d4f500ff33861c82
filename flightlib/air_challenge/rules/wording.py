"""Steps in words. Only a drawn card is ever secret."""

from ...core.text import count
from .airport import Airport, Phase
from .cards import AIRCRAFT, NORTH, RUNWAYS, SCENARIOS, Action, arrows

_PLAIN = {"emergency": "Answer with Emergency", "pass": "Let it be diverted", "end": "End the turn"}


def drawn(airport: Airport, card: str | None) -> str:
    verb = "Dealt" if airport.phase is Phase.DEAL else "Drew"
    return f"{verb} {card or 'a card'}"


def turned_up(airport: Airport, card: str) -> str:
    if card in AIRCRAFT:
        return f"A {card} turns up for {RUNWAYS[airport.gap() or NORTH]}"
    if airport.phase is Phase.SET_UP:
        return f"{card} goes under the pile"
    return f"{card}: {SCENARIOS[card]}"


def action(airport: Airport, step: Action) -> str:
    runway = RUNWAYS[step.runway]
    match step.kind:
        case "permit":
            return f"Put a {step.target}-star aircraft on {runway}"
        case "divert":
            stars = airport.plane(step.runway, step.target).stars
            return f"Divert the {stars}-star aircraft on {runway} {step.target}"
        case "move":
            return _move(airport, step)
        case "discard":
            return f"Discard {step.cards[0]}"
    return _PLAIN.get(step.kind, str(step))


def _move(airport: Airport, move: Action) -> str:
    stars = airport.plane(move.runway, move.target).stars
    if move.target < len(airport.runways[move.runway]):
        words = f"Move to {RUNWAYS[move.runway]} {move.target + 1}"
    else:
        verb = "Land" if move.runway == NORTH else "Take off"
        words = f"{verb} and score {count(stars, 'star')}"
    words += ", paying " + " + ".join(card[0] for card in move.cards)
    wasted = arrows(move.cards) - stars
    return f"{words} ({wasted} wasted)" if wasted else words
