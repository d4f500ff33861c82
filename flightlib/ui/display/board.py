"""A match as its board, so that a game can be stepped through from code."""

from markupsafe import Markup

from ...core import catalogue, game
from ...core.game import CHANCE
from ...core.match import Match
from ...core.text import count, listing
from ..svg import tag
from ..table.hiding import Viewpoint
from ..table.look import Look, Scene
from ..table.plain import PlainLook
from .html import block, note

_REMEMBERED = 30
_TOLD = 3
_STYLE = """
.fl-still > svg { display: block; width: 100%; max-width: 56em; max-height: 32em; }
.fl-still .fl-tiles { display: flex; flex-wrap: wrap; gap: 0.6em; }
.fl-still .fl-tiles > div { display: grid; padding: 6px 1em; border: 1px solid #8792a0; border-radius: 8px; }
"""


def match_board(match: Match) -> Markup:
    """What the seat to act sees, with the latest steps and the actions that `play` will take."""
    rules = match.rules
    record = catalogue.record_of(rules)
    look: Look = record.look() if record else PlainLook(rules)
    scene = _scene(match, [name for name, _ in look.seats(rules)])
    scores = [(name, look.score(scene, seat)) for seat, name in enumerate(scene.names)]
    parts = [tag("style", Markup(_STYLE)), tag("div", look.board(scene), class_="fl-still")]
    if any(score for _, score in scores):
        parts.append(note("; ".join(f"{name}: {score}" for name, score in scores)))
    told = [(moment.turn, look.describe(scene, moment)) for moment in scene.past]
    lines = [words if seat is None else f"{scene.names[seat]}: {words}" for seat, words in told if words]
    if lines:
        parts.append(note("Latest steps: " + " → ".join(lines[-_TOLD:])))
    if match.actions:
        parts.append(note("Actions: " + listing((repr(str(action)) for action in match.actions), "or", 60)))
    return block(f"{_headline(match, scene)}, after {count(len(match.steps), 'step')}", *parts)


def _scene(match: Match, names: list[str]) -> Scene:
    rules = match.rules
    viewpoint = Viewpoint(rules)
    viewpoint.open(None if match.actor == CHANCE else match.actor)
    states = match.states
    steps = match.steps
    past = [
        viewpoint.moment(
            index, states[index], steps[index], states[index + 1], game.turn(rules, states[index])
        )
        for index in range(max(0, len(steps) - _REMEMBERED), len(steps))
    ]
    turn = game.turn(rules, match.state)
    return Scene(rules, viewpoint.view(match.state), names, turn, past=past, viewer=viewpoint.seat)


def _headline(match: Match, scene: Scene) -> str:
    if match.unfinished:
        return "Unfinished"
    if match.over:
        return f"Won by {listing(scene.names[seat] for seat in match.winners)}" if match.winners else "A draw"
    if match.actor == CHANCE or scene.turn is None:
        return "A throw comes next"
    return f"{scene.names[scene.turn]} (seat {scene.turn}) is to play"
