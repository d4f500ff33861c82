"""Plucky Pilots at the shared play table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ..core.match import Match
from ..core.text import count, listing, percent
from ..ui.table.look import Button, Look, Scene
from ..ui.table.view import table_for
from . import odds
from .board import render
from .odds.turn import gold_values, position
from .rules import Rules
from .rules.maps import START
from .rules.play import FLY, STOP, Phase


class PluckyPilotsLook(Look):
    picture = staticmethod(render.picture)
    throw_example = "r r b g"
    has_odds = True
    how_to_play = (
        "Throw the rods. If one shows the colour of an arrow that leaves your island, you fly along it.",
        "On each island, stop and bank its gold, or fly on for more. Only the last island pays.",
        "If no rod matches, you crash, and this turn earns nothing.",
        "Landing on a canister leaves you one rod short for the rest of the turn.",
        "Four rods of one colour, four different colours, or reaching the volcano wins the lucky charm. "
        "Spend it after a miss to throw again.",
        "The first to reach the end of the gold strip wins.",
    )

    def seats(self, rules: Rules) -> list[tuple[str, str]]:
        return [(f"Pilot {seat}", colour) for seat, (_, colour) in enumerate(super().seats(rules), 1)]

    def board(self, scene: Scene) -> Markup:
        return render.draw(scene)

    def tray(self, scene: Scene) -> Markup:
        return render.tray(scene)

    def score(self, scene: Scene, seat: int) -> str:
        return f"{scene.view.gold[seat]} gold{' + charm' * (scene.view.charm == seat)}"

    def prompt(self, scene: Scene) -> str:
        view = scene.view
        island = scene.rules.map[view.island]
        if view.phase is Phase.OVER:
            return f"{view.gold[view.pilot]} gold, after {count(view.turns, 'turn')} in all."
        if view.phase is Phase.ROUTE:
            return "The rods match more than one route. Which island?"
        if view.phase is Phase.CRASHING:
            return "No rod matches. The lucky charm can buy another throw."
        colours = listing((colour for colour, _ in island.routes), "or")
        place = "Taking off" if view.island == START else f"On {island.title}"
        return f"{place} with {count(view.rods, 'rod')}. To fly on, one must show {colours}."

    def buttons(self, scene: Scene, plain: list[Button]) -> list[Button]:
        rules, view = scene.rules, scene.view
        chance = odds.advance(len(rules.map[view.island].routes), view.rods, rules.faces)
        match = f"{percent(chance)} to match"
        if scene.can_throw:
            why = "There is no gold at the start." if view.island == START else "You chose to fly on."
            return [
                Button(plain[0].id, "Throw the rods", f"{match} a route" * scene.show_odds),
                Button("", "Stop", why),
            ]
        if not scene.show_odds:
            return plain
        values = gold_values(rules).of_actions(position(view))
        notes = {action: f"{float(value):.2f} gold on average" for action, value in values.items()}
        best = [action for action, value in values.items() if value == max(values.values())]
        if view.phase is Phase.LANDED:
            notes = {STOP: f"{values[STOP]} gold for certain", FLY: f"{match}; {notes[FLY]}"}
            if view.gold[view.pilot] + values[STOP] >= rules.gold_to_win:
                notes[STOP], best = "wins the game", [STOP]
            elif len(best) > 1:
                notes[STOP] += "; flying is worth exactly the same"
        return [
            replace(b, note=notes[a], best=best == [a]) for a, b in zip(scene.actions, plain, strict=True)
        ]

    def facts(self, scene: Scene) -> list[tuple[str, str]]:
        rules = scene.rules
        facts = [("Average turn, at best", f"{float(odds.best_turn_gold(rules)):.2f} gold")]
        if rules.charm:
            facts.append(
                (
                    f"Charm from {count(scene.view.rods, 'rod')}",
                    percent(odds.charm(scene.view.rods, rules.faces)),
                )
            )
        return facts

    def review(self, match: Match, names: Sequence[str]) -> Callable[[], Any] | None:
        if match.rules.players != 2:
            return None

        def draw() -> Any:
            from . import charts

            return charts.review(match, names)

        return draw


table = table_for(Rules, PluckyPilotsLook())
