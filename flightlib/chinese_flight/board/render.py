"""The board of Chinese Flight, drawn as SVG from a view."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from ...core.text import count, percent
from ...ui.svg import (
    GLOW,
    INK,
    PAPER,
    Picture,
    at,
    clickable,
    explained,
    gliding,
    path,
    plate,
    svg,
    tag,
    text,
    xy,
)
from ...ui.table.look import THROW, Scene, action_id
from .. import odds
from ..rules import Move, Rules, State
from ..rules.track import AIRPORT, COLOURS, HOME, STARTING_POINT, place
from . import art
from .layout import SIZE, hangars, heading, spot

_ALARM = "#b3261e"


@dataclass(frozen=True)
class Risks:
    """Each plane's chance of capture, by seat and progress, and that of each landing on offer."""

    planes: list[dict[int, float]]
    landings: dict[Move, float]


def risks_in(scene: Scene) -> Risks:
    rules, view = scene.rules, scene.view
    after = {move: odds.capture_risk(rules, rules.apply(view, move), view.pilot) for move in choices(scene)}
    planes = [odds.capture_risk(rules, view, seat) for seat in range(rules.players)]
    return Risks(planes, {move: risks.get(move.end, 0.0) for move, risks in after.items()})


def picked(scene: Scene) -> int | None:
    """The progress of the plane in hand. Where only one plane can move, it picks itself."""
    starts = {move.start for move in scene.actions}
    return next((start for start in starts if len(starts) == 1 or str(start) == scene.picked), None)


def choices(scene: Scene) -> list[Move]:
    """The moves of the plane in hand."""
    start = picked(scene)
    return [move for move in scene.actions if move.start == start]


def picture(rules: Rules, state: State | None = None, risks: bool = False) -> Picture:
    """The board as SVG text, by default at the start, with each plane's risk of capture if asked for."""
    scene = Scene(
        rules, state or rules.start(), [COLOURS[rules.colour(seat)] for seat in range(rules.players)]
    )
    return draw(scene, risks_in(scene) if risks else None)


def draw(scene: Scene, risks: Risks | None) -> Picture:
    rules, view = scene.rules, scene.view
    counting = rules.colour(view.pilot if scene.viewer is None else scene.viewer)
    fleets = [
        f"{scene.names[seat]}: {', '.join(map(place, fleet))}" for seat, fleet in enumerate(view.planes)
    ]
    return svg(
        SIZE,
        SIZE,
        f"The board. {'. '.join(fleets)}.",
        tag("g", art.empty_board(tuple(map(rules.colour, range(rules.players))), rules.shortcut)),
        _numbers(counting),
        *_last_move(scene),
        *(_route(rules.colour(view.pilot), move, dashed=True) for move in choices(scene)),
        *_planes(scene, risks),
        *_landings(scene, risks),
        clickable(
            THROW,
            "Throw the die",
            plate(spot(rules.colour(view.pilot), AIRPORT), "Throw", 14, INK, "#fff", GLOW),
        )
        if scene.can_throw
        else None,
    )


@cache
def _numbers(colour: int) -> Markup:
    """The squares as one colour counts them."""
    return tag(
        "g", *(text(spot(colour, p).real, spot(colour, p).imag, p, 11.5, "#5b6672") for p in range(1, HOME))
    )


def _route(colour: int, move: Move, dashed: bool = False) -> Markup:
    """Square by square for the throw, then through the air for each jump or shortcut."""
    line = "M" + "L".join(
        xy(spot(colour, p)) for p in range(min(move.start, move.stops[0]), move.stops[0] + 1)
    )
    for start, end in itertools.pairwise(move.stops):
        a, b = spot(colour, start), spot(colour, end)
        line += f"Q{xy((a + b) / 2 + (b - a) * 0.3j * (end - start == 4))} {xy(b)}"
    dashes = "1 7" if dashed else None
    halo = path(line, stroke="#fff", width=7, stroke_dasharray=dashes, opacity=0.85)
    return tag(
        "g",
        halo,
        path(line, stroke=art.DEEP[colour], width=3.5, stroke_dasharray=dashes),
        pointer_events="none",
    )


def _last_move(scene: Scene) -> Iterable[Markup]:
    rules = scene.rules
    for moment in [moment for moment in scene.past if not moment.is_chance][-1:]:
        colour, move = rules.colour(moment.view.pilot), moment.step
        if move.start != AIRPORT:
            yield _route(colour, move)
            yield art.shape(colour, spot(colour, move.start), "#fff", art.DEEP[colour], 0.45, width=6)
        for seat, progress in rules.victims(moment.view, move):
            yield plate(
                _label_place(spot(rules.colour(seat), progress), -25j), "captured", 11, _ALARM, "#fff"
            )


def _label_place(where: complex, shift: complex) -> complex:
    """Beside a spot, and inside the picture."""
    place = where + shift
    return complex(min(max(place.real, 36), SIZE - 36), min(max(place.imag, 10), SIZE - 10))


def _planes(scene: Scene, risks: Risks | None) -> Iterable[Markup]:
    rules, view = scene.rules, scene.view
    squares = defaultdict(list)
    for seat, fleet in enumerate(view.planes):
        for progress in sorted(set(fleet)):
            squares[spot(rules.colour(seat), progress)].append((seat, progress))
    labels = []
    for centre, stacks in squares.items():
        for index, (seat, progress) in enumerate(stacks):
            # With captures off, several colours can share a square.
            where = centre + 11 * (len(stacks) > 1) * 1j ** (4 * index / len(stacks) + 0.5)
            yield _stack(scene, seat, progress, where, 1.1 if len(stacks) == 1 else 0.85)
            if risk := risks and picked(scene) is None and risks.planes[seat].get(progress):
                labels.append(_risk_label(where, risk))
    yield from labels


def _risk_label(where: complex, risk: float) -> Markup:
    fill, ink = (_ALARM, "#fff") if risk >= 0.1 else (PAPER, INK)
    return tag(
        "g", plate(_label_place(where, 22j), percent(risk, 0), 12.5, fill, ink, _ALARM), pointer_events="none"
    )


def _stack(scene: Scene, seat: int, progress: int, where: complex, scale: float) -> Markup:
    rules, view = scene.rules, scene.view
    colour, planes = rules.colour(seat), view.planes[seat].count(progress)
    way = heading(colour, progress)
    if progress == AIRPORT:
        places, pieces = (
            hangars(colour)[:planes],
            [art.piece(colour, p, way, scale=1.3) for p in hangars(colour)[:planes]],
        )
    else:
        places, pieces = [where], [art.piece(colour, where, way, planes, scale)]
    last = scene.past[-1] if scene.past else None
    if last and not last.is_chance and (last.view.pilot, last.step.end) == (seat, progress):
        origin = spot(colour, last.step.start) - where
        pieces = [gliding(origin.real, origin.imag, *pieces)]
    where_words = f"at {place(progress)}" if progress in (AIRPORT, STARTING_POINT, HOME) else f"on {progress}"
    words = f"{scene.names[seat]}: {count(planes, 'plane')} {where_words}."
    if seat != view.pilot or not scene.actions:
        return explained(
            words + " Rivals cannot land here or pass." * rules.is_pair(view.planes[seat], progress), *pieces
        )
    if all(move.start != progress for move in scene.actions):
        return explained(f"{words} {why_grounded(rules, view, progress)}", *pieces)
    ring = INK if picked(scene) == progress else "#fff"
    glow = [tag("circle", cx=p.real, cy=p.imag, r=21, fill=GLOW, stroke=ring, stroke_width=2) for p in places]
    return clickable(f"pick:{progress}", f"{words} Click to see where it can land.", *glow, *pieces)


def why_grounded(rules: Rules, view: State, progress: int) -> str:
    """Why the pilot's plane at this progress cannot use the throw."""
    if progress == AIRPORT:
        return f"A launch needs a {rules.launch_from}{' or more' * (rules.launch_from < 6)}."
    if progress == HOME:
        return "Its race is over."
    if progress + view.die > HOME:
        return f"A {view.die} would overshoot home."
    return "A pair blocks the way."


def _landings(scene: Scene, risks: Risks | None) -> Iterable[Markup]:
    """A target for each landing of the plane in hand, and a label for moving its whole stack there."""
    rules, view = scene.rules, scene.view
    colour = rules.colour(view.pilot)
    for move in choices(scene):
        where, words = spot(colour, move.end), rules.describe(view, move)
        if move.planes > 1:
            label = plate(_label_place(where, 40 + 8j), f"all {move.planes}", 13, INK, "#fff", GLOW)
            yield clickable(action_id(move), words, label)
            continue
        taken = any(
            where == spot(rules.colour(seat), p) for seat, fleet in enumerate(view.planes) for p in fleet
        )
        target = tag(
            "circle",
            cx=where.real,
            cy=where.imag,
            r=17,
            fill=GLOW,
            fill_opacity=0.15 if taken else 1,
            stroke=INK,
            stroke_width=3,
        )
        caught = len(rules.victims(view, move))
        yield clickable(
            action_id(move),
            words,
            None if taken else target,
            None if taken else art.silhouette(where, heading(colour, move.end), art.DEEP[colour]),
            plate(
                _label_place(where, -26j),
                f"capture {caught}" if caught > 1 else "capture",
                12,
                _ALARM,
                "#fff",
                GLOW,
            )
            if caught
            else None,
            target if taken else tag("circle", cx=where.real, cy=where.imag, r=17, fill="transparent"),
        )
        if risk := risks and risks.landings.get(move):
            yield _risk_label(where + 3j, risk)


def tray(scene: Scene) -> Picture:
    """The last throw, shown whether or not a move followed, after the three before it."""
    throws = [moment for moment in scene.past if moment.is_chance][-4:]
    parts = [tag("rect", width=160, height=60, rx=9, fill="#274d45")]
    for age, moment in enumerate(reversed(throws)):
        die = art.die(moment.step, art.DEEP[scene.rules.colour(moment.view.pilot)])
        if age:
            parts.append(at(110 - 30 * age, 30, die, scale=0.58, opacity=0.9))
        else:
            parts.append(
                at(
                    128,
                    30,
                    tag("g", die, class_="fl-tumble"),
                    scale=1.08,
                    turn=(moment.view.turns * 7 + moment.step) % 13 - 6,
                )
            )
    words = f"The last throw: {throws[-1].step}" if throws else "The die, not yet thrown"
    return svg(160, 60, words, *parts, None if throws else at(80, 30, art.die(None, INK)))
