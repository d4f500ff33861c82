"""The tray in which the rods fall."""

from random import Random

from ...ui.svg import Picture, at, explained, join, path, svg, tag
from ...ui.table.look import Scene
from . import art


def draw(scene: Scene) -> Picture:
    """The rods as they last fell, with those that match a route ticked, and those left on canisters."""
    rules = scene.rules
    last = next((moment for moment in reversed(scene.past) if moment.is_chance), None)
    shown = list(last.step) if last else [None] * rules.rods
    wanted = dict(rules.map[last.view.island].routes) if last else {}
    rng = Random(str(last and (last.view, last.step)))
    rng.shuffle(shown)
    parts = [tag("rect", width=254, height=66, rx=9, fill="#274d45")]
    for index in range(rules.rods):
        x = 127 + 40 * (index - (rules.rods - 1) / 2)
        if index >= len(shown):
            parts.append(
                explained("This rod is on a canister.", at(x, 33, art.canister(), scale=1.2, opacity=0.7))
            )
            continue
        tick = join(
            [tag("circle", r=7.5, fill="#fff"), path("M-3.5 0l2.5 3l4.5-6", stroke="#0d6b45", width=2.2)]
        )
        piece = tag(
            "g",
            art.rod(shown[index], 50),
            at(9, -20, tick) if shown[index] in wanted else None,
            class_="fl-tumble" if last else None,
        )
        parts.append(at(x, 34, piece, turn=rng.uniform(-13, 13) if last else 0))
    return svg(254, 66, f"The last throw: {last.step}" if last else "The rods, not yet thrown", *parts)
