"""Plucky Pilots at the shared play table."""

from dataclasses import replace

from markupsafe import Markup

from ..core.exactness import NotExact
from ..core.text import count, listing, percent
from ..ui.table.look import Button, Look
from ..ui.table.view import table_for
from . import board, odds
from .board import art
from .board.art import Scene
from .odds import next_throw
from .odds.turn import gold_values, position
from .rules import Rules, State
from .rules.maps import START
from .rules.play import FLY, STOP, Phase


class PluckyPilotsLook(Look):
    picture = staticmethod(board.picture)
    throw_example = "r r b g"
    seat_title = "Pilot"
    has_odds = True
    best_means = "most gold"
    how_to_play = (
        "Throw the rods. If one shows the colour of an arrow that leaves your island, you fly along it.",
        "On each island, stop and bank its gold, or fly on for more. Only the last island pays.",
        "If no rod matches, you crash, and this turn earns nothing.",
        "Landing on a canister leaves you one rod short for the rest of the turn.",
        "Four rods of one colour, four different colours, or reaching the volcano wins the lucky charm. "
        "Spend it after a miss to throw again.",
        "The first to reach the end of the gold strip wins.",
    )

    def board(self, scene: Scene) -> Markup:
        return board.draw(scene)

    def tray(self, scene: Scene) -> Markup:
        return art.tray(scene)

    def score(self, scene: Scene, seat: int) -> str:
        gold = f"{scene.view.gold[seat]} gold"
        return f"{gold} + charm" if scene.view.charm == seat else gold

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
        try:
            return _buttons(scene, plain, scene.show_odds)
        except NotExact:
            return _buttons(scene, plain, show_odds=False)

    def facts(self, scene: Scene) -> list[tuple[str, str]]:
        rules = scene.rules
        view = scene.view
        try:
            facts = [("Average turn, at best", f"{float(odds.best_turn_gold(rules)):.2f} gold")]
            if rules.charm and view.phase in (Phase.THROW, Phase.LANDED):
                _, charm = next_throw(rules, view)
                facts.append((f"Charm from {count(view.rods, 'rod')}", percent(charm)))
        except NotExact as refusal:
            return [(str(refusal), "")]
        return facts


def _buttons(scene: Scene, plain: list[Button], show_odds: bool) -> list[Button]:
    rules = scene.rules
    view = scene.view
    if scene.can_throw:
        note = f"{_to_match(scene)} a route" if show_odds else ""
        return [Button(plain[0].id, "Throw the rods", note), Button("", "Stop", _why_no_stop(view))]
    if not show_odds:
        return plain
    values = gold_values(rules).of_actions(position(view))
    notes = {action: f"{float(value):.2f} gold on average" for action, value in values.items()}
    best = [action for action, value in values.items() if value == max(values.values())]
    if view.phase is Phase.LANDED:
        notes = {STOP: f"{values[STOP]} gold for certain", FLY: f"{_to_match(scene)}; {notes[FLY]}"}
        if view.gold[view.pilot] + values[STOP] >= rules.gold_to_win:
            notes[STOP] = "wins the game"
            best = [STOP]
        elif len(best) > 1:
            notes[STOP] += "; flying is worth exactly the same"
    return [
        replace(button, note=notes[action], best=best == [action])
        for action, button in zip(scene.actions, plain, strict=True)
    ]


def _to_match(scene: Scene) -> str:
    match, _ = next_throw(scene.rules, scene.view)
    return f"{percent(match)} to match"


def _why_no_stop(view: State) -> str:
    if view.island == START:
        return "There is no gold at the start."
    return "The charm has bought this throw." if view.phase is Phase.RETHROW else "You chose to fly on."


table = table_for(Rules, PluckyPilotsLook())
