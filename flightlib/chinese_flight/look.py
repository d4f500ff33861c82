"""Chinese Flight at the shared play table."""

from dataclasses import replace

from markupsafe import Markup

from ..core.text import count, percent
from ..ui.table.look import THROW, Button, Look, Scene, action_id
from ..ui.table.view import table_for
from . import odds
from .board import art, render
from .odds.risk import ASSUMPTION
from .rules import Move, Rules
from .rules.track import AIRPORT, COLOURS, HOME, STARTING_POINT


class ChineseFlightLook(Look):
    picture = staticmethod(render.picture)
    throw_example = "4"
    has_odds = True
    square = True
    pace = 550
    how_to_play = (
        "Throw the die. A six launches a plane from your airport to its starting point.",
        "Any throw flies one plane clockwise. Click the plane, then the square on which it should land.",
        "A six or a launch earns another throw. A second six in a row may launch all your waiting planes.",
        "From your own colour you may jump to its next square, and from square 18 take the shortcut.",
        "Landing on a lone rival sends it back to its airport. Rivals cannot land on a pair or pass it.",
        "After one lap, turn into your own column. The first with every plane home wins.",
    )

    def seats(self, rules: Rules) -> list[tuple[str, str]]:
        return [(COLOURS[colour], art.DEEP[colour]) for colour in map(rules.colour, range(rules.players))]

    def work_out(self, scene: Scene) -> render.Risks:
        return render.risks_in(scene)

    def board(self, scene: Scene) -> Markup:
        return render.draw(scene, scene.worked_out)

    def tray(self, scene: Scene) -> Markup:
        return render.tray(scene)

    def score(self, scene: Scene, seat: int) -> str:
        return f"{scene.view.planes[seat].count(HOME)} of {scene.rules.planes} home"

    def prompt(self, scene: Scene) -> str:
        rules, view = scene.rules, scene.view
        if scene.turn is None:
            return f"Every plane home, after {count(view.turns, 'turn')} in all."
        if view.die:
            ask = "Pick a plane." if render.picked(scene) is None else "Pick its landing."
            return f"A {view.die}. {ask * bool(scene.actions)}"
        last = scene.past[-1] if scene.past else None
        if last and last.is_chance:
            return f"{scene.names[last.view.pilot]} could not use the {last.step}."
        if last and last.view.turns == view.turns:
            return f"A {'six' if view.after_six else 'launch'} earns another throw."
        return render.why_grounded(rules, view, AIRPORT) * (AIRPORT in view.planes[view.pilot])

    def buttons(self, scene: Scene, plain: list[Button]) -> list[Button]:
        rules, view = scene.rules, scene.view
        if scene.can_throw:
            waiting = scene.show_odds and AIRPORT in view.planes[view.pilot]
            return [
                Button(THROW, "Throw the die", f"{percent(odds.launch_chance(rules))} to launch" * waiting)
            ]
        starts = list(dict.fromkeys(move.start for move in scene.actions))
        if render.picked(scene) is None:
            return [Button(f"pick:{start}", _plane(start)) for start in starts]
        offered = {button.id: button for button in plain}
        landings = [
            replace(offered[action_id(move)], note=_risk(scene, move)) for move in render.choices(scene)
        ]
        return landings + [Button("pick:", "Another plane")] * (len(starts) > 1)

    def facts(self, scene: Scene) -> list[tuple[str, str]]:
        facts = [("A lone plane’s mean trip", f"{odds.expected_turns(scene.rules):.1f} turns")]
        if scene.rules.captures:
            facts.append((f"By each plane: its risk before its owner’s next turn. Assumed: {ASSUMPTION}", ""))
        return facts


def _plane(progress: int) -> str:
    return {AIRPORT: "A waiting plane", STARTING_POINT: "The plane at the start"}.get(
        progress, f"The plane on {progress}"
    )


def _risk(scene: Scene, move: Move) -> str:
    if not scene.show_odds or not scene.rules.captures:
        return ""
    if scene.worked_out is None:
        return "working out the risk…"
    risk = scene.worked_out.landings[move]
    return f"{percent(risk)} risk if it stays there" if risk else "no risk there"


table = table_for(Rules, ChineseFlightLook())
