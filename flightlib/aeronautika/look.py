"""Aeronautika at the shared play table."""

from dataclasses import replace

from markupsafe import Markup

from ..core.text import count, percent
from ..ui.table.look import ARM, Button, Look, Scene
from ..ui.table.picking import Picks
from ..ui.table.view import table_for
from . import odds
from .board import render
from .board.reasons import dead_end, why_not
from .rules import Rules
from .rules.cards import GULLS
from .rules.sky import Phase

_SOON = 3


class AeronautikaLook(Look):
    picture = staticmethod(render.picture)
    has_odds = True
    pace = 650
    how_to_play = (
        "Fly from London round the tower and land in London again. Click a card, then where to end up.",
        "Take off with Up or Power climb, and land with Down or Nose dive. Each card shows its litres.",
        "G flies straight. L and R turn, before or after the step. The bars beside a plane show its height.",
        "Pick 2 to 5 cards to swap them. On the ground that twice gains a litre; after that it costs one.",
        "Gulls hinder a rival. Arm yours to be asked before their turns. "
        "Its OKAY card or a break repairs one.",
        "The first back in London wins. If nobody gets there, the first on a field does.",
    )

    def seats(self, rules: Rules) -> list[tuple[str, str]]:
        return [(f"Pilot {seat}", colour) for seat, (_, colour) in enumerate(super().seats(rules), 1)]

    def board(self, scene: Scene) -> Markup:
        return render.draw(scene)

    def prompt(self, scene: Scene) -> str:
        sky, picks = scene.view.sky, Picks(scene)
        flier = scene.names[sky.pilot]
        if sky.phase is Phase.OVER:
            return "The race is over." if sky.landed else "Every pilot is out of the race, so nobody wins."
        if len(picks.cards) == 1 and all(action.kind == "offer" for action in picks.ready):
            return f"{why_not(scene.rules, scene.view, picks.cards[0])} Pick more to swap."
        questions = {
            Phase.GULL: f"{flier} is about to fly. Play a gull?",
            Phase.PROPELLER: "The propeller squeaks. Answer with its OKAY card, or drop a level.",
            Phase.TRADE: f"{flier} offers {scene.view.offer or 'a card'} for one in return.",
            Phase.BLIND_FLY: f"Chance picked {sky.blind_card}. Choose its direction.",
            Phase.CLOUD: "After an exchange, the cloud may be moved.",
        }
        gull = sky.pilots[sky.pilot].gull
        return questions.get(sky.phase) or (
            f"{gull}: {GULLS[gull]}."
            if gull
            else "Pick a card to fly, or 2 to 5 to swap." * bool(scene.actions)
        )

    def buttons(self, scene: Scene, plain: list[Button]) -> list[Button]:
        view, picks = scene.view, Picks(scene)
        offered = {
            action: replace(button, note="Warning: no way on from there.")
            if action.kind == "fly" and dead_end(scene.rules, view, action)
            else button
            for action, button in zip(scene.actions, plain, strict=True)
        }
        if view.sky.phase is not Phase.FLY:
            return list(offered.values())
        buttons = [
            replace(offered[a], label=offered[a].label.partition(":")[0]) if a.kind == "swap" else offered[a]
            for a in picks.ready
        ]
        if not picks.cards:
            buttons = [
                button for action, button in offered.items() if not action.cards or action.kind == "okay"
            ]
        buttons += [Button(click, f"+ {card}" if picks.cards else card) for card, click in picks.further]
        if picks.cards:
            return [*buttons, Button("pick:", "Put back")]
        arming = bool(set(view.hand) & set(GULLS)) and scene.rules.players > 1
        return buttons + [Button(ARM, "Disarm gulls" if scene.armed else "Arm gulls")] * arming

    def facts(self, scene: Scene) -> list[tuple[str, str]]:
        rules, view = scene.rules, scene.view
        aloft = view.seat is not None and view.sky.pilots[view.seat].aloft
        needs = (
            {"A left turn": "left turn", "A descent": "any descent"} if aloft else {"A climb": "any climb"}
        )
        facts = [
            (f"{name} in {count(_SOON, 'draw')}", percent(odds.card_within(rules, cards, _SOON, view)))
            for name, cards in needs.items()
        ]
        return [*facts, ("Assumed: unseen cards lie at random.", "")]


table = table_for(Rules, AeronautikaLook())
