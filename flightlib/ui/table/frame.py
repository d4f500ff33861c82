"""Everything that the page needs to draw the table, as plain data."""

import itertools
from typing import Any

from ...core import game
from ...core.game import CHANCE
from ...core.text import listing
from .look import THROW, Button, Look, Scene, action_id
from .sitting import Sitting

# The ids of the table's own buttons.
UNCOVER = "uncover"
PRESENT = "present"
BRANCH = "branch"
TRY = "try"
NEW = "new"
REVIEW = "review"


def game_frame(
    sitting: Sitting, look: Look, scene: Scene, can_manage: bool, to_try: str = ""
) -> dict[str, Any]:
    """The part of a frame that shows the game. `to_try` is an action that the review suggests here."""
    colours = [colour for _, colour in look.seats(sitting.rules)]
    ended = sitting.match.over and sitting.looking_back is None
    seats = [
        {
            "name": scene.names[number],
            "player": seat.player,
            "colour": colours[number],
            "score": look.score(scene, number),
            "active": number in sitting.match.winners if ended else number == scene.turn,
        }
        for number, seat in enumerate(sitting.seats)
    ]
    tray = str(look.tray(scene))
    return {
        "seats": seats,
        "board": str(look.board(scene)),
        "tray": tray,
        "caption": look.tray_caption(scene) if tray else "",
        "headline": _ending(sitting, scene) if ended else _headline(sitting, scene),
        "prompt": look.prompt(scene),
        "buttons": [vars(button) for button in _buttons(sitting, look, scene, can_manage, to_try)],
        "facts": [list(fact) for fact in look.facts(scene)] if scene.show_odds else [],
        "log": _log(look, scene),
        "breakdown": _breakdown(look, scene) if ended else [],
        "position": sitting.position,
        "length": sitting.length,
        "started": sitting.started,
        "can_undo": sitting.can_undo,
        "can_redo": sitting.can_redo,
        "ended": ended,
        "typing": sitting.live and sitting.match.actor == CHANCE and (scene.can_throw or not sitting.people),
    }


def _log(look: Look, scene: Scene) -> list[dict[str, Any]]:
    """Newest first. A run of like steps, such as cards dealt face down, takes one line."""
    lines: list[dict[str, Any]] = []
    for moment in reversed(scene.past):
        words = look.describe(scene, moment)
        consequences = [{"seat": seat, "words": text} for seat, text in look.consequences(scene, moment)]
        if consequences:
            lines.append({"seat": moment.turn, "words": words, "consequences": consequences})
        elif words:
            lines.append({"seat": moment.turn, "words": words})
    log = []
    for line, run in itertools.groupby(lines):
        times = len(list(run))
        if times == 1 or "consequences" in line:
            log += [line] * times
        else:
            log.append(line | {"words": f"{line['words']} (×{times})"})
    return log


def _breakdown(look: Look, scene: Scene) -> list[list[str]]:
    return [[label, *map(str, values)] for label, values in look.breakdown(scene)]


def _ending(sitting: Sitting, scene: Scene) -> str:
    if sitting.match.unfinished:
        return f"Unfinished after {sitting.length:,} steps"
    winners = [scene.names[seat] for seat in sitting.match.winners]
    return f"{listing(winners)} {'win' if len(winners) > 1 else 'wins'}!" if winners else "A draw"


def _headline(sitting: Sitting, scene: Scene) -> str:
    if sitting.looking_back is not None:
        return f"Looking back at step {sitting.position}"
    return "A throw comes next" if scene.turn is None else f"{scene.names[scene.turn]}’s turn"


def _buttons(sitting: Sitting, look: Look, scene: Scene, can_manage: bool, to_try: str) -> list[Button]:
    buttons = []
    if sitting.looking_back is not None:
        state = sitting.match.states[sitting.position]
        for action in game.find(to_try, sitting.rules.actions(state)) if to_try else ():
            words = game.describe(sitting.rules, state, action, scene.turn)
            buttons.append(Button(TRY, f"Try instead: {words}", "A new line of play, on the same luck."))
        buttons.append(Button(PRESENT, "Back to the present"))
        if can_manage:
            buttons.append(Button(BRANCH, "Play on from here"))
        return buttons
    if sitting.match.over:
        if can_manage and sitting.can_be_reviewed:
            buttons.append(Button(REVIEW, "Review the game", "Was it luck, or your decisions?"))
        if can_manage:
            buttons.append(Button(NEW, "Play again"))
        return buttons
    if sitting.covered and scene.turn is not None:
        return [Button(UNCOVER, f"Show {scene.names[scene.turn]}’s hand", "Everyone else, look away.")]
    if not sitting.awaits_person:
        return [Button("", "A bot is playing", "" if sitting.people else "Press Step or Auto-play.")]
    if scene.can_throw:
        return look.buttons(scene, [Button(THROW, "Throw")])
    state = sitting.match.state
    plain = [
        Button(action_id(action), game.describe(sitting.rules, state, action, scene.turn))
        for action in scene.actions
    ]
    return look.buttons(scene, plain)
