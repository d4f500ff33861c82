"""New Boats at the shared play table."""

from markupsafe import Markup

from ..core.text import count
from ..ui.table.look import Button, Look, Scene
from ..ui.table.view import table_for
from . import odds
from .board import render
from .board.targets import BUILD, Targets
from .rules import Rules, wording
from .rules.legal import unusable
from .rules.pieces import ANY_CUBE, ANY_TILE, BOAT_3, COPY, NO_COPY, PEEK, SPECIAL, STONE_OR_CLOTH, Phase

_TASKS = {
    ANY_TILE: "Boat 1: pick any tile, then a lit space.",
    ANY_CUBE: "Boat 2: take a cube of your choice.",
    STONE_OR_CLOTH: "Take stone or cloth.",
    PEEK: "Boat 3: pay to use the card, or put it back unshown.",
    COPY: "Copy one of your normal boats.",
}


class NewBoatsLook(Look):
    picture = staticmethod(render.picture)
    has_odds = True
    how_to_play = (
        "The four special boats are the real expansion. The rest is our harbour game, not Cooper Island.",
        "Each round begins with your income, in any order: one islet, the tile that you drew, and each boat.",
        "A tile goes beside your land, or on a free tile of its kind (a settlement on any). "
        "Its cube is worth its level.",
        "Then each worker builds a boat, delivers one kind of cube for helm points, cultivates a tile, "
        "or copies a normal boat (E).",
        "You may build one special boat, for a surcharge. It acts at once and in each later income.",
        "The most helm points after the last round wins.",
    )

    def board(self, scene: Scene) -> Markup:
        return render.draw(scene)

    def score(self, scene: Scene, seat: int) -> str:
        return f"{scene.view.harbours[seat].helm} helm"

    def prompt(self, scene: Scene) -> str:
        view = scene.view
        if view.phase is Phase.OVER:
            return f"After {count(view.round, 'round')} of the harbour game."
        if scene.picked in Targets(scene).boats:
            return "Click a lit landing space" + ", on the surcharge to pay" * (scene.picked in SPECIAL) + "."
        if view.todo:
            return _TASKS.get(view.todo[0], f"Place the {view.todo[0]} tile.")
        if view.phase is Phase.INCOME:
            return "Income: take each lit part, in any order."
        return f"{count(view.mine.workers, 'worker').capitalize()} left: build, deliver, cultivate or copy."

    def buttons(self, scene: Scene, plain: list[Button]) -> list[Button]:
        view, targets, back = scene.view, Targets(scene), Button("pick:", "Back")
        offered = dict(zip(scene.actions, plain, strict=True))
        if scene.picked == BUILD:
            boats = sorted(targets.boats, key=lambda boat: boat not in SPECIAL)
            return [
                *(Button(f"pick:{b}", b.capitalize(), wording.boat_action(scene.rules, b)) for b in boats),
                back,
            ]
        if scene.picked in targets.boats:
            ways = [action for action in offered if action.kind == "build" and action.what == scene.picked]
            costs = [
                (offered[a].id, f"Space {a.where}", wording.cost(scene.rules, a.where, a.surcharge))
                for a in ways
            ]
            return [*(Button(*cost) for cost in costs), back]
        direct = [button for action, button in offered.items() if not action.where]
        if scene.picked in targets.tiles or (targets.picked in targets.tiles and not direct):
            levels = {
                a: view.mine.land[a.where - 1].level + 1
                for a in offered
                if a.where and a.what == targets.picked
            }
            ways = sorted(levels, key=lambda action: -levels[action])
            hexes = [Button(offered[a].id, f"Hex {a.where}", f"level {levels[a]}") for a in ways]
            return hexes + [back] * bool(scene.picked)
        groups = [Button(f"pick:{tile}", f"Place a {tile}…") for tile in targets.tiles]
        groups += [Button(f"pick:{BUILD}", "Build a boat…")] * bool(targets.boats)
        return groups + direct + _unavailable(scene, targets)

    def facts(self, scene: Scene) -> list[tuple[str, str]]:
        rules, view = scene.rules, scene.view
        seen = [card.number for card in (*view.under, view.card) if card]
        if 0 in seen:
            return [("Only Boat 3’s owner knows the odds of the next card.", "")]
        values = odds.card_values(rules, seen).values()
        return [
            (f"{BOAT_3}’s next peek is worth", f"{float(odds.peek_value(values, rules.fee)):.2f}"),
            ("Of that, seeing the card adds", f"{float(odds.information_value(values, rules.fee)):.2f}"),
            ("In coins, at each card’s assumed worth.", ""),
        ]


def _unavailable(scene: Scene, targets: Targets) -> list[Button]:
    view = scene.view
    if view.card and (why := unusable(scene.rules, view)):
        return [Button("", "Use the card", why)]
    if view.todo[:1] == (COPY,):
        return [Button("", f"Copy {view.mine.special}", NO_COPY)]
    no_boat = view.phase is Phase.WORKERS and not view.todo and not targets.boats and "" in view.mine.boats
    return [Button("", "Build a boat", "Too little wood, or too few coins.")] * no_boat


table = table_for(Rules, NewBoatsLook())
