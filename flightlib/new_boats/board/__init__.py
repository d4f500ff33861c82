"""The table of New Boats, from one seat's view: the same parts laid out wide, or upright for a phone."""

from collections.abc import Iterable

from markupsafe import Markup

from ...core.text import count
from ...ui.svg import SEAT_COLOURS, Picture, at, ground, svg
from ...ui.table.look import picture_for
from . import art, harbours, supply
from .art import FAINT, SAND, SEA, SMALLEST_TEXT, Scene, box, caption, label
from .targets import Targets, in_focus

__all__ = ["picture"]
__dir__ = __all__.copy  # Tab lists only these


_OURS = "The harbour game is ours. It is not Cooper Island."


def draw(scene: Scene) -> Picture:
    """One harbour at full size, with the others small."""
    view = scene.view
    seat = in_focus(scene)
    rivals = [other for other in range(scene.rules.players) if other != seat]
    summary = f"The harbour game, round {view.round}."
    for name, harbour in zip(scene.names, view.harbours, strict=True):
        summary += f" {name}: {count(harbour.helm, 'helm point')}."
    if scene.narrow:
        width, height = 360, 748
        parts = _upright(Targets(scene), seat)
    else:
        width, height = 816, 472
        parts = _wide(Targets(scene), seat, rivals)
    return svg(width, height, summary, ground(width, height, SEA, "#10161c"), *parts)


def _wide(targets: Targets, seat: int, rivals: list[int]) -> Iterable[Markup]:
    scene = targets.scene
    rules = targets.rules
    harbour = targets.view.harbours[seat]
    colour = SEAT_COLOURS[seat]
    yield at(4, 4, *supply.wide_landing_stage(targets))
    yield at(495, 4, supply.stack(targets, 107))
    yield at(566, 4, *supply.market(targets, 246, 108))

    yield box(4, 118, 624, 350, SAND, colour, stroke_width=3)
    yield label(14, 133, scene.names[seat], 15, colour, fit=240, anchor="start")
    yield label(620, 132, _OURS, 12, FAINT, anchor="end")
    yield at(137, 262, *harbours.bay(targets, harbour, colour))
    yield at(137, 262, *supply.drawn_card(targets))
    yield at(13, 389, harbours.storage(rules, harbour, rules.storage, min(24, 148 / rules.storage)))
    yield at(175, 409, harbours.counter(art.COIN, harbour.coins, "coin"))
    yield at(227, 409, harbours.counter(art.HELM, harbour.helm, "helm point"))
    yield at(13, 445, *harbours.tray(targets, seat, 38 + 38j))

    yield caption(276, 152, "Landing spaces")
    yield at(276, 202, *harbours.landing_spaces(targets, harbour, colour, 82))
    yield caption(276, 253, "Normal boats")
    yield at(276, 284, *harbours.normal_boats(targets, harbour, colour))
    yield caption(276, 314, "Islets")
    yield at(276, 349, *harbours.islets(targets, harbour))
    yield caption(276, 388, f"Milestones: {len(harbour.milestones)} face down")
    yield at(318, 410, *harbours.milestones(rules, harbour, 84 + 26j, 87))
    yield at(276, 446, *harbours.workers(targets, harbour, colour, 30))

    margin = [harbours.small_harbour(scene, rival) for rival in rivals]
    if len(margin) == 1:
        margin.append(harbours.open_sea())
    if len(margin) == 2:
        margin.append(harbours.wide_key(rules))
    for row, part in enumerate(margin):
        yield at(634, 118 + 118.5 * row, part)


def _upright(targets: Targets, seat: int) -> Iterable[Markup]:
    """It has to fit one screen with the buttons under it, so a rival's harbour is left to its button."""
    yield at(4, 4, *supply.upright_landing_stage(targets))
    yield at(4, 127, *supply.market(targets, 282, 88))
    yield at(290, 127, supply.stack(targets, 88))
    yield at(0, 219, *_upright_harbour(targets, seat))


def _upright_harbour(targets: Targets, seat: int) -> Iterable[Markup]:
    rules = targets.rules
    harbour = targets.view.harbours[seat]
    colour = SEAT_COLOURS[seat]
    yield box(4, 0, 352, 525, SAND, colour, stroke_width=3)
    yield label(12, 14, targets.scene.names[seat], 15, colour, fit=226, anchor="start")
    yield at(256, 15, harbours.counter(art.COIN, harbour.coins, "coin"))
    yield at(309, 15, harbours.counter(art.HELM, harbour.helm, "helm point"))
    yield at(134, 145, *harbours.bay(targets, harbour, colour))
    yield at(134, 145, *supply.drawn_card(targets))
    yield at(264, 41, harbours.storage(rules, harbour, 4, 22))
    yield caption(264, 114, "Milestones:")
    yield caption(264, 128, f"{len(harbour.milestones)} face down")
    yield at(307, 153, *harbours.milestones(rules, harbour, 87 + 27j, 31j))

    # Tiles and cubes are chosen only while no worker can be sent and no boat built, so they take those rows.
    tray = harbours.tray(targets, seat, 46 + 46j)
    if tray:
        yield at(12, 286, *tray)
        yield at(7.5, 463, harbours.upright_key(rules))
    else:
        yield at(8, 286, *harbours.workers(targets, harbour, colour, 44))
        yield at(7.5, 485, *harbours.normal_boats(targets, harbour, colour))
    yield at(7.5, 336, *harbours.islets(targets, harbour))
    yield at(7.5, 413, *harbours.landing_spaces(targets, harbour, colour, 92))
    yield label(180, 515, _OURS, SMALLEST_TEXT, FAINT, fit=336)


picture = picture_for(draw)
