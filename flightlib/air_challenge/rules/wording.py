"""Steps in words. Only a drawn card is ever secret."""

from ...core.text import count
from .airport import Airport, Phase
from .cards import AIRCRAFT, NORTH, RUNWAYS, SCENARIOS, Action, arrows


def drawn(airport: Airport, card: str | None) -> str:
    return f"{'Dealt' if airport.phase is Phase.DEAL else 'Drew'} {card or 'a card'}"


def public(airport: Airport, step: str | Action) -> str:
    if not isinstance(step, Action):
        if step in AIRCRAFT:
            return f"A {step} turns up for {RUNWAYS[airport.gap() or NORTH]}"
        return (
            f"{step} goes under the pile" if airport.phase is Phase.SET_UP else f"{step}: {SCENARIOS[step]}"
        )
    kind, cards, runway, target = step
    if kind == "permit":
        return f"Put a {target}-star aircraft on {RUNWAYS[runway]}"
    if kind == "divert":
        return f"Divert the {airport.plane(runway, target).stars}-star aircraft on {RUNWAYS[runway]} {target}"
    if kind == "move":
        stars = airport.plane(runway, target).stars
        words = f"Move to {RUNWAYS[runway]} {target + 1}"
        if target == len(airport.runways[runway]):
            words = f"{'Land' if runway == NORTH else 'Take off'} and score {count(stars, 'star')}"
        waste = arrows(cards) - stars
        return f"{words}, paying {' + '.join(card[0] for card in cards)}" + f" ({waste} wasted)" * bool(waste)
    plain = {"emergency": "Answer with Emergency", "pass": "Let it be diverted", "end": "End the turn"}
    return plain.get(kind) or f"Discard {cards[0]}"
