"""Air Challenge at the shared play table."""

from markupsafe import Markup

from ..core.text import count, listing, percent
from ..ui.table.look import Button, Look, Scene, action_id
from ..ui.table.picking import Picks
from ..ui.table.view import table_for
from . import odds
from .board import render
from .rules import Rules
from .rules.airport import Phase, View
from .rules.cards import ANSWER, ARROWS, END, PERMITS, arrows


class AirChallengeLook(Look):
    picture = staticmethod(render.picture)
    has_odds = True
    how_to_play = (
        "Draw, then play up to three cards. Click the cards, then the target that lights up.",
        "A permit puts a waiting aircraft on space 1: landings on North, "
        "take-offs on South. You have two tokens.",
        "A move costs as many arrows as the aircraft has stars. "
        "Combine cards if you like; you get no change.",
        "Move an aircraft off the end of its runway to score its stars. Aircraft cannot overtake.",
        "Diversion removes a rival’s aircraft that is in your way, unless they answer with Emergency.",
        "The first to collect enough stars wins. Too many diverted flights make it a draw.",
    )

    def board(self, scene: Scene) -> Markup:
        return render.draw(scene)

    def score(self, scene: Scene, seat: int) -> str:
        return f"{sum(scene.view.airport.scored[seat])} of {scene.rules.stars_to_win} ★"

    def prompt(self, scene: Scene) -> str:
        airport, picks = scene.view.airport, Picks(scene)
        if airport.phase is Phase.OVER:
            if max(map(sum, airport.scored)) >= scene.rules.stars_to_win:
                return f"After {count(airport.turns, 'turn')} in all."
            return (
                "No aircraft is left."
                if airport.exhausted()
                else f"{len(airport.diverted)} flights were diverted."
            )
        if airport.phase is Phase.REPLY:
            return f"{scene.names[airport.pilot]} has played a Diversion, and waits for the answer."
        if airport.phase is Phase.DISCARD:
            return f"Over the limit of {scene.rules.hand_limit} cards: discard one."
        if picks.ready:
            return "Now click a lit target."
        if picks.cards:
            return f"{count(arrows(picks.cards), 'arrow').capitalize()} picked. A move needs more."
        return (
            f"{count(airport.actions_left, 'action').capitalize()} "
            f"left.{' Pick a card.' * (len(scene.actions) > 1)}"
        )

    def buttons(self, scene: Scene, plain: list[Button]) -> list[Button]:
        view, picks = scene.view, Picks(scene)
        if view.airport.phase is Phase.REPLY:
            return [Button("", "Answer with Emergency", "You hold none.")] * (
                ANSWER not in scene.actions
            ) + plain
        offered = {button.id: button for button in plain}
        buttons = [offered[action_id(action)] for action in picks.ready]
        verb = "Add" if picks.cards else "Pick"
        buttons += [Button(click, f"{verb} {card}") for card, click in picks.further]
        if picks.cards:
            return [*buttons, Button("pick:", "Put back")]
        return buttons + [offered[action_id(END)] for action in scene.actions if action == END]

    def facts(self, scene: Scene) -> list[tuple[str, str]]:
        rules, view = scene.rules, scene.view
        facts = [
            (f"{scene.names[seat]} holds Emergency", percent(odds.holds_emergency(rules, view, seat)))
            for seat in range(rules.players)
            if seat != view.seat
        ]
        for name, cards in _needs(view):
            facts.append((f"Next draw has {name}", percent(odds.draw_chance(rules, view, cards))))
        assumed = "Assumed: unseen cards lie at random, and rivals answer as the planner does. "
        assumed += "Players hoard Emergency, so its true chance is usually higher."
        return [*facts, (assumed, "")]


def _needs(view: View) -> list[tuple[str, list[str]]]:
    """The cards that the viewer's next move waits for."""
    if view.seat is None:
        return []
    needs = []
    if view.airport.free_tokens(view.seat) and not set(PERMITS) & set(view.hand):
        needs.append(("a permit", list(PERMITS)))
    mine = [
        plane.stars
        for runway in view.airport.runways
        for plane in runway
        if plane and plane.seat == view.seat
    ]
    if shortfalls := [stars - arrows(view.hand) for stars in mine if stars > arrows(view.hand)]:
        enough = [card for card, number in ARROWS.items() if number >= min(shortfalls)]
        needs.append((f"a card of {listing((card[0] for card in enough), 'or')} arrows", enough))
    return needs or [("3 arrows", ["3 arrows"])]


table = table_for(Rules, AirChallengeLook())
