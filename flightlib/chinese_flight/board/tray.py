"""The tray in which the die falls."""

from ...ui.svg import INK, Picture, at, svg, tag
from ...ui.table.look import Scene
from . import art


def draw(scene: Scene) -> Picture:
    """The last throw, shown whether or not a move followed, after the three before it."""
    throws = [moment for moment in scene.past if moment.is_chance and isinstance(moment.step, int)][-4:]
    felt = tag("rect", width=160, height=60, rx=9, fill="#274d45")
    if not throws:
        return svg(160, 60, "The die, not yet thrown", felt, at(80, 30, art.die(None, INK)))
    dice = []
    for age, moment in enumerate(reversed(throws)):
        die = art.die(moment.step, art.DEEP[scene.rules.colour(moment.view.pilot)])
        if age:
            dice.append(at(110 - 30 * age, 30, die, scale=0.58, opacity=0.9))
        else:
            tilt = (moment.view.turns * 7 + moment.step) % 13 - 6
            dice.append(at(128, 30, tag("g", die, class_="fl-tumble"), scale=1.08, turn=tilt))
    return svg(160, 60, f"The last throw: {throws[-1].step}", felt, *dice)
