"""What can be clicked: most actions at once, and a boat or a tile first, then its space."""

from markupsafe import Markup

from ...ui.svg import GLOW, clickable, explained, tag
from ...ui.table.look import Scene, action_id
from ..rules import wording
from ..rules.pieces import Action

LOOK, BUILD = "look ", "build"


class Targets:
    """The actions on offer, by the piece that plays them."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.actions: list[Action] = list(scene.actions)
        self.tiles = list(dict.fromkeys(a.what for a in self.actions if a.kind == "place"))
        self.boats = list(dict.fromkeys(a.what for a in self.actions if a.kind == "build"))
        self.picked = scene.picked or (self.tiles[0] if len(self.tiles) == 1 else "")

    def on(self, where: int, kind: str) -> list[Action]:
        """The ways to put the picked piece on this space."""
        return [a for a in self.actions if (a.kind, a.what, a.where) == (kind, self.picked, where)]

    def offer(self, action: Action, why: str, halo: Markup, *shapes: Markup | None) -> Markup:
        """Shapes that are lit and play the action if it is on offer, and otherwise explain themselves."""
        if action not in self.actions:
            return explained(why, *shapes)
        label = wording.describe(self.scene.rules, self.scene.view, action, self.scene.viewer)
        return clickable(action_id(action), label, halo, *shapes)

    def piece(self, name: str, why: str, size: complex, *shapes: Markup | None) -> Markup:
        """A boat or a tile, which can be picked if it has anywhere to go."""
        if name not in self.tiles + self.boats:
            return explained(why, *shapes)
        chosen = name == self.picked
        return clickable(f"pick:{'' if chosen else name}", why, halo(size, chosen), *shapes)


def halo(size: complex, chosen: bool = False) -> Markup:
    """The light behind something that can be clicked."""
    place = {"x": -size.real / 2, "y": -size.imag / 2, "width": size.real, "height": size.imag, "rx": 8}
    return tag("rect", fill=GLOW, stroke="#22303c" if chosen else "#d99a00", stroke_width=2 + chosen, **place)
