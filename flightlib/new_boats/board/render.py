"""The table of New Boats, drawn as SVG from one seat's view."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from ...core.text import count
from ...ui.svg import INK, PAPER, Picture, at, explained, ground, path, plate, svg, tag, text
from ...ui.table.look import Scene
from ..rules import Rules, wording
from ..rules.legal import unusable
from ..rules.pieces import GOODS, RETURN, SPECIAL, USE, Action, Phase, State
from . import art, player_mats
from .art import FAINT, SAND, SEA, TIMBER, box
from .targets import LOOK, Targets, halo

_WIDTH, _HEIGHT = 816, 472
_PHASES = {Phase.PRICES: "dealing prices", Phase.OVER: "game over"}


def picture(rules: Rules, state: State | None = None, seat: int | None = None) -> Picture:
    """The table as SVG text, as one seat (by default an onlooker) sees it."""
    return draw(scene_of(rules, state or rules.start(), seat))


def scene_of(rules: Rules, state: State, seat: int | None) -> Scene:
    return Scene(
        rules, rules.view(state, seat), [f"Player {n + 1}" for n in range(rules.players)], viewer=seat
    )


def draw(scene: Scene) -> Picture:
    view = scene.view
    focus = int(scene.picked.removeprefix(LOOK)) if scene.picked.startswith(LOOK) else view.seat
    targets = Targets(scene if focus == view.seat else replace(scene, actions=()))
    if scene.picked.startswith(LOOK) and focus == view.seat:
        targets = Targets(replace(scene, picked=""))
    others = [seat for seat in range(scene.rules.players) if seat != focus]
    scores = " ".join(
        f"{name}: {count(h.helm, 'helm point')}." for name, h in zip(scene.names, view.harbours, strict=True)
    )
    return svg(
        _WIDTH,
        _HEIGHT,
        f"The harbour game, round {view.round}. {scores}",
        tag("g", ground(_WIDTH, _HEIGHT, SEA, "#10161c")),
        *_landing_stage(targets),
        _stack(scene),
        *_market(targets),
        *player_mats.large(targets, focus),
        *(player_mats.small(scene, seat, 118 + 118.5 * row) for row, seat in enumerate(others)),
        player_mats.key(scene.rules.numbers.amounts.gold_level, 355) if len(others) < 3 else None,
        _open_sea() if len(others) == 1 else None,
        *_peek(targets),
    )


def _open_sea() -> Markup:
    waves = "".join(f"M{x} {y}q6-7 12 0t12 0" for x, y in ((646, 262), (770, 256), (660, 330), (765, 335)))
    return tag("g", path(waves, stroke="#8cc6d8", width=2), at(722, 292, art.boat(TIMBER), scale=1.6))


def _landing_stage(targets: Targets) -> Iterable[Markup]:
    scene = targets.scene
    surcharge = f"+{count(scene.rules.surcharge_coins, 'coin')} or +{scene.rules.surcharge_wood} wood"
    piers = "".join(f"M{6 + 120.5 * n} 20V108" for n in range(len(SPECIAL) + 1))
    yield tag(
        "g",
        box(4, 4, 486, 108, "#bfe0ea"),
        path(piers, stroke=TIMBER, width=5),
        box(4, 4, 486, 23, TIMBER),
        text(12, 15.5, "Landing stage: the real New Boats expansion", 12.5, "#fff", text_anchor="start"),
        text(482, 15.5, surcharge, 12.5, "#ffe9a8", text_anchor="end"),
    )
    for index, boat in enumerate(SPECIAL):
        here, about = boat in scene.view.stage, wording.SPECIAL_ACTIONS[boat]
        lines = [
            text(0, 10 + 12 * row, line, 11, fit=108) for row, line in enumerate(textwrap.wrap(about, 17))
        ]
        shape = at(0, -17, art.special_boat(boat)) if here else text(0, -17, f"{boat}: built", 12.5, FAINT)
        why = f"{boat}: {about}. " + wording.refusal(scene.view, f"build {boat}")
        yield at(66.5 + 120.5 * index, 69, targets.piece(boat, why, 113 + 82j, shape, *lines))


def _stack(scene: Scene) -> Markup:
    view, left = scene.view, scene.rules.buildings - bool(scene.view.card)
    known = [
        wording.building(scene.rules, card.number) if card.number else "an unseen card" for card in view.under
    ]
    why = (
        "Large buildings, never reshuffled."
        + f" At the bottom, earliest first: {'; '.join(known)}." * bool(known)
    )
    backs = [box(496 + 2 * n, 10 - 3 * n, 60, 100, "#24476b", "#fff") for n in range(3)]
    house = at(530, 36, path(art.HOUSE, "#f0b48a", "#fff"), scale=0.9)
    return explained(
        why, *backs, house, text(530, 70, left, 18, "#fff"), text(530, 89, "buildings", 10.5, "#fff", fit=54)
    )


def _market(targets: Targets) -> Iterable[Markup]:
    rules, view = targets.scene.rules, targets.scene.view
    phase = _PHASES.get(view.phase, view.phase)
    yield tag(
        "g",
        box(566, 4, 246, 108, SAND),
        text(689, 17, f"Round {view.round} of {rules.rounds}: {phase}", 14.5, fit=236),
        text(689, 36, "Deliver: helm points for each unit", 11.5, FAINT, fit=236),
    )
    for index, good in enumerate(GOODS):
        price = view.prices[index] if index < len(view.prices) else "?"
        shapes = (
            at(0, -15, art.cube(good), scale=1.15),
            text(0, 6, f"×{price}", 15),
            text(0, 22, good, 10.5, FAINT),
        )
        why = f"A worker can deliver {good}, for its worth times {price}. The price then falls."
        stall = targets.offer(Action("deliver", good), why, halo(45 + 61j), *shapes)
        yield at(593 + 48 * index, 77, box(-22, -30, 44, 60, PAPER), stall)


def _peek(targets: Targets) -> Iterable[Markup]:
    """The card that Boat 3 has drawn, which a view names only for those who may see it."""
    rules, view = targets.scene.rules, targets.scene.view
    if not view.card:
        return
    parts = [box(-92, -104, 184, 208, PAPER if view.card.number else "#24476b", INK, stroke_width=3)]
    parts.append(at(0, -42, path(art.HOUSE, "#f0b48a", "#a8452a"), scale=1.4))
    if view.card.number:
        name, action = rules.numbers.buildings[view.card.number]
        parts.append(text(0, -86, f"{view.card.number}  {name}", 16, fit=170))
        parts.append(
            at(0, 8, art.icons(action, 110), scale=1.5)
            if any(action)
            else text(0, 8, "no anytime action", 14)
        )
        for action_, label, y in (
            (USE, f"Use for {count(rules.fee, 'coin')}", 48),
            (RETURN, "Put it back", 82),
        ):
            why = unusable(rules, view) if action_ == USE else ""
            if action_ in targets.actions or (why and targets.actions):
                shown = text(0, 0, label, 14, INK if action_ in targets.actions else "#9a927f")
                parts.append(at(0, y, targets.offer(action_, why, halo(160 + 28j), shown)))
    else:
        parts.append(plate(30j, "seen by its owner only", 13, fit=164))
    yield at(448, 350, *parts)
