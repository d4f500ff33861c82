"""Everything that the page needs to draw the table, as plain data."""

import itertools

from ...core import game
from ...core.game import CHANCE
from ...core.text import listing
from .look import THROW, Button, Look, Scene, action_id
from .seated_game import SeatedGame

# The ids of the table's own buttons.
UNCOVER = "uncover"
PRESENT = "present"
BRANCH = "branch"
TRY = "try"
NEW = "new"
REVIEW = "review"


def game_frame(
    seated: SeatedGame, look: Look, scene: Scene, can_manage: bool, to_try: str = ""
) -> dict[str, object]:
    """The part of a frame that shows the game. `to_try` is an action that the review suggests here."""
    colours = [colour for _, colour in look.seats(seated.rules)]
    ended = seated.match.over and seated.looking_back is None
    seats = [
        {
            "name": scene.names[number],
            "player": seat.player,
            "colour": colours[number],
            "score": look.score(scene, number),
            "active": number in seated.match.winners if ended else number == scene.turn,
        }
        for number, seat in enumerate(seated.seats)
    ]
    tray = str(look.tray(scene))
    breakdown = look.breakdown(scene) if ended else ()
    return {
        "seats": seats,
        "board": str(look.board(scene)),
        "tray": tray,
        "caption": look.tray_caption(scene) if tray else "",
        "headline": _ending(seated, scene) if ended else _headline(seated, scene),
        "prompt": look.prompt(scene),
        "buttons": [vars(button) for button in _buttons(seated, look, scene, can_manage, to_try)],
        "facts": [list(fact) for fact in look.facts(scene)] if scene.show_odds else [],
        "log": _log(look, scene),
        "breakdown": [[label, *map(str, values)] for label, values in breakdown],
        "position": seated.position,
        "length": seated.length,
        "started": seated.started,
        "can_undo": seated.can_undo,
        "can_redo": seated.can_redo,
        "ended": ended,
        "typing": seated.live and seated.match.actor == CHANCE and (scene.can_throw or not seated.people),
    }


def _log(look: Look, scene: Scene) -> list[dict[str, object]]:
    """Newest first. A run of like steps, such as cards dealt face down, takes one line."""
    lines = [(moment.turn, look.describe(scene, moment)) for moment in reversed(scene.past)]
    log: list[dict[str, object]] = []
    for (seat, words), run in itertools.groupby((seat, words) for seat, words in lines if words):
        times = len(list(run))
        log.append({"seat": seat, "words": words if times == 1 else f"{words} (×{times})"})
    return log


def _ending(seated: SeatedGame, scene: Scene) -> str:
    if seated.match.unfinished:
        return f"Unfinished after {seated.length:,} steps"
    winners = [scene.names[seat] for seat in seated.match.winners]
    return f"{listing(winners)} {'win' if len(winners) > 1 else 'wins'}!" if winners else "A draw"


def _headline(seated: SeatedGame, scene: Scene) -> str:
    if seated.looking_back is not None:
        return f"Looking back at step {seated.position}"
    return "A throw comes next" if scene.turn is None else f"{scene.names[scene.turn]}’s turn"


def _buttons(seated: SeatedGame, look: Look, scene: Scene, can_manage: bool, to_try: str) -> list[Button]:
    buttons = []
    if seated.looking_back is not None:
        state = seated.match.states[seated.position]
        for action in game.find(to_try, seated.rules.actions(state)) if to_try else ():
            words = seated.viewpoint.words(state, action)
            buttons.append(Button(TRY, f"Try instead: {words}", "A new line of play, on the same luck."))
        buttons.append(Button(PRESENT, "Back to the present"))
        if can_manage:
            buttons.append(Button(BRANCH, "Play on from here"))
        return buttons
    if seated.match.over:
        if can_manage and seated.can_be_reviewed:
            buttons.append(Button(REVIEW, "Review the game", "Was it luck, or your decisions?"))
        if can_manage:
            buttons.append(Button(NEW, "Play again"))
        return buttons
    if seated.covered and scene.turn is not None:
        return [Button(UNCOVER, f"Show {scene.names[scene.turn]}’s hand", "Everyone else, look away.")]
    if not seated.awaits_person:
        return [Button("", "A bot is playing", "" if seated.people else "Press Step or Auto-play.")]
    if scene.can_throw:
        return look.buttons(scene, [Button(THROW, "Throw")])
    state = seated.match.state
    plain = [
        Button(action_id(action), game.describe(seated.rules, state, action, scene.turn))
        for action in scene.actions
    ]
    return look.buttons(scene, plain)
