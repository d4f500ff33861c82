"""The gold strip, along the foot of the board."""

from markupsafe import Markup

from ...ui.svg import at, explained, join, path, tag, text
from ...ui.table.look import Scene
from . import art
from .layout import Layout

HEIGHT = 46


def draw(scene: Scene, plan: Layout) -> Markup:
    goal = scene.rules.gold_to_win
    gold = scene.view.gold
    left = 36
    y = plan.height + HEIGHT / 2 - 3
    pitch = (plan.width - 2 * left) / goal
    every = next(n for n in (1, 5, 10, 20) if n * pitch >= 22 or n == 20)
    parts = [
        tag(
            "rect", x=8, y=y - 18, width=plan.width - 16, height=36, rx=9, fill="#fbeec6", stroke=art.OLD_GOLD
        )
    ]
    ticks = "".join(f"M{left + n * pitch:.1f} {y + 11}v6" for n in range(goal + 1))
    parts.append(path(ticks, stroke=art.OLD_GOLD, width=1))
    numbers = [n for n in range(0, goal, every) if (goal - n) * pitch >= 22]
    parts += [
        text(left + n * pitch, y - 1, n, 11.5, "#7a5410", font_weight=700 if n % 5 == 0 else 400)
        for n in numbers
    ]
    parts.append(at(left + goal * pitch, y - 1, art.coin(goal, 14)))
    for seat, coins in enumerate(gold):
        sharing = [other for other in range(len(gold)) if gold[other] == coins]
        shift = 13 * (sharing.index(seat) - (len(sharing) - 1) / 2)
        counter = at(left + min(coins, goal) * pitch + shift, y - 1, art.counter(seat), scale=1.15)
        parts.append(explained(f"{scene.names[seat]} has {coins} of the {goal} gold needed to win.", counter))
    return join(parts)
