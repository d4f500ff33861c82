"""Each special boat at work, step by step. The pictures come from playing the real rules."""

from dataclasses import replace
from typing import Any, NamedTuple

from ...core.match import Match, take
from ...core.settings import Setting
from ...core.text import listing
from ...ui.charts.explorer import Explorer
from ...ui.charts.view import Drawing
from ...ui.sliders import Sliders
from ...ui.table.look import scene_of
from .. import board
from ..rules import Rules
from ..rules.pieces import NO_COPY, State
from .targets import LOOK


class Stage(NamedTuple):
    """The steps that lead to a picture, and the rule at work."""

    steps: str
    rule: str
    picked: str = ""


class Example(NamedTuple):
    """Three pictures, from one of the prepared positions."""

    position: str
    before: Stage
    during: Stage
    after: Stage

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.before, self.during, self.after


STAGES = ("Before", "During", "After")
EXAMPLES = {
    "Boat 1: a tile": Example(
        "first boat",
        Stage(
            "", "A special boat costs the same as any other on its space, plus 1 coin or 2 wood.", "Boat 1"
        ),
        Stage(
            "build Boat 1 on 1 with coin",
            "Pay, gain the space’s helm points, then choose any tile. A mountain may go on a free uncharted "
            "space beside your land, or on a free mountain.",
            "mountain",
        ),
        Stage(
            "place mountain on 11", "The mountain rises to level 3. Boat 1 acts again in each later income."
        ),
    ),
    "Boat 1: a settlement": Example(
        "first boat",
        Stage("", "The meadow and the mountain are free. The forest and the settlement hold cubes."),
        Stage(
            "build Boat 1 on 1 with coin",
            "A settlement may go on any free landscape, of any type.",
            "settlement",
        ),
        Stage("place settlement on 11", "The settlement covers the mountain, at level 3."),
    ),
    "Boat 2: as second boat": Example(
        "second boat",
        Stage("", "One boat is built, and two milestones are face down.", "Boat 2"),
        Stage(
            "build Boat 2 on 2 with coin",
            "Take a cube of your choice for each face-down milestone. That is two: the two-boat milestone "
            "has not flipped yet.",
        ),
        Stage(
            "take gold; take cloth",
            "Only now does the two-boat milestone flip. Next income, Boat 2 gives three.",
        ),
    ),
    "Boat 2: full storage": Example(
        "Boat 2 income",
        Stage("", "Three milestones are face down, and storage has room for one cube."),
        Stage("sail Boat 2", "Boat 2 offers three cubes, but you gain only what you can store."),
        Stage("take gold", "Storage is full, so the other two are lost."),
    ),
    "Boat 3: using the card": Example(
        "Boat 3 income",
        Stage("", "In your income, Boat 3 lets you draw the top large building."),
        Stage("sail Boat 3; 11", "You alone see it. You may show it and pay 2 coins for its anytime action."),
        Stage("use", "You do the action at once, and the card goes face down to the bottom of the stack."),
    ),
    "Boat 3: a useless card": Example(
        "Boat 3 income",
        Stage("", "In your income, Boat 3 lets you draw the top large building."),
        Stage("sail Boat 3; 6", "This one has no anytime action."),
        Stage("return", "It goes to the bottom unshown. You pay nothing, and you draw no other."),
    ),
    "Boat 4: the islet again": Example(
        "Boat 4 income",
        Stage("", "Your income has an islet to place, and Boat 4."),
        Stage("islet gold", "Place the islet first, and do its action."),
        Stage("sail Boat 4", "Boat 4 does the action of this round’s islet once more."),
    ),
    "Boat 4: too early": Example(
        "Boat 4 income",
        Stage("", "No islet has been placed in this round yet."),
        Stage("sail Boat 4", "So Boat 4 has nothing to repeat. Islets of earlier rounds do not count."),
        Stage("islet gold", "The islet now pays only once."),
    ),
    "No copy: action E": Example(
        "Boat 1 built",
        Stage("", "A worker at action E may copy one of your boats. You have a helm boat and Boat 1."),
        Stage("", f"Copying Boat 1 is refused. {NO_COPY}"),
        Stage("copy helm boat", "The normal boat can be copied."),
    ),
    "No copy: building 12": Example(
        "Boat 3 income",
        Stage("sail Boat 3; 12", "Boat 3 has drawn building 12, which copies a boat."),
        Stage("use", f"Copying Boat 3 is refused. {NO_COPY}"),
        Stage("copy helm boat", "The normal boat can be copied."),
    ),
}


def states(example: str) -> list[State]:
    """The position at each stage."""
    match = Match(Rules(), 0, auto_chance=False, position=EXAMPLES[example].position)
    found = []
    for stage in EXAMPLES[example].stages:
        steps = stage.steps.split("; ") if stage.steps else []
        for step in steps:
            take(match, step)
        found.append(match.state)
    return found


def _draw(rules: Rules, example: str, step: int) -> Drawing:
    stage = EXAMPLES[example].stages[step - 1]
    positions = states(example)
    state = positions[step - 1]
    scene = scene_of(rules, state, 0)
    if state.seat == 0 and step < len(STAGES):
        scene = replace(scene, actions=rules.actions(state), picked=stage.picked)
    else:
        # Once the turn has passed, the picture stays with the player whose boat it is.
        scene = replace(scene, picked=f"{LOOK}0")
    table = [["", "Helm points", "Coins", "Storage", "Face-down milestones"]]
    for name, position in zip(STAGES, positions, strict=True):
        mine = position.harbours[0]
        storage = listing(mine.storage) or "empty"
        table.append([name, str(mine.helm), str(mine.coins), storage, str(len(mine.milestones))])
    title = f"{example}. {STAGES[step - 1]}"
    return Drawing(board.draw(scene), title, stage.rule, table, board.draw(replace(scene, narrow=True)))


def walkthrough() -> Explorer:
    """Each special boat from a prepared position: before, during and after, with the rule that applies."""
    options = {
        "example": Setting(next(iter(EXAMPLES)), "Example", choices=tuple(EXAMPLES)),
        "step": Setting(1, "Before, during, after", span=(1, len(STAGES))),
    }
    explorer = Explorer(Sliders(Rules()), _draw, (), options)
    controls = explorer.options
    on_show = controls.rules.example

    def open_at_the_start(chosen: Any) -> None:
        nonlocal on_show
        if chosen.example != on_show:
            on_show = chosen.example
            controls.rules = replace(chosen, step=1)

    controls.follow(open_at_the_start)
    return explorer
