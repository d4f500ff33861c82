"""The board of Chinese Flight, drawn as SVG from a view. A move on it is two choices: plane and landing."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from ...core.text import count, listing
from ...ui.svg import GLOW, INK, Picture, at, clickable, explained, gliding, svg, tag
from ...ui.table.look import THROW, action_id
from .. import odds
from ..rules import Move, Rules, State
from ..rules.play import is_third_six
from ..rules.track import AIRPORT, COLOURS, DIE, HOME, STARTING_POINT, square_name
from . import art, marks
from .art import PHONE_SCALE, PHONE_WIDTH, SIZE, Scene, hangars, heading, spot
from .marks import ALARM, label, numbered_for

__all__ = ["picture"]
__dir__ = __all__.copy  # Tab lists only these


_FINGER = 36
"""The radius within which a tap counts on a phone, unless another target is nearer."""


@dataclass(frozen=True)
class Risks:
    """Each plane's chance of capture, by seat and progress, and that of each landing on offer."""

    planes: list[dict[int, float]]
    landings: dict[Move, float]


def picture(rules: Rules, state: State | None = None, risks: bool = False) -> Picture:
    """The board as SVG text, which shows itself in a notebook. It is numbered for the seat to play.

    Args:
        rules: The rules.
        state: The position. By default, the start.
        risks: Whether to label each plane with its risk of capture.
    """
    state = state or rules.start()
    names = [COLOURS[rules.colour(seat)] for seat in range(rules.players)]
    scene = Scene(rules, state, names, viewer=state.pilot)
    return draw(scene, risks_in(scene) if risks else None)


def draw(scene: Scene, risks: Risks | None) -> Picture:
    rules = scene.rules
    view = scene.view
    playing = tuple(rules.colour(seat) for seat in range(rules.players))
    fleets = [
        f"{scene.names[seat]}: {', '.join(named(scene, seat, progress) for progress in fleet)}"
        for seat, fleet in enumerate(view.planes)
    ]
    description = f"The board. {'. '.join(fleets)}."
    layers = [
        tag("g", art.empty_board(playing, rules.shortcut, scene.narrow)),
        marks.numbers(rules.colour(numbered_for(scene)), playing, scene.narrow),
        *_last_move(scene),
        *(marks.route(rules.colour(view.pilot), move, dashed=True) for move in choices(scene)),
        *_planes(scene, risks),
        *_landings(scene),
        _throw(scene) if scene.can_throw else None,
    ]
    if scene.narrow:
        return svg(PHONE_WIDTH, PHONE_WIDTH, description, at(0, 0, *layers, scale=PHONE_SCALE))
    return svg(SIZE, SIZE, description, *layers)


def named(scene: Scene, seat: int, progress: int) -> str:
    """A plane's square, by its mark on this board."""
    return square_name(scene.rules.colour(numbered_for(scene)), scene.rules.colour(seat), progress)


def _throw(scene: Scene) -> Markup:
    airport = spot(scene.rules.colour(scene.view.pilot), AIRPORT)
    return clickable(
        THROW,
        "Throw the die",
        _whole_airport(airport) if scene.narrow else None,
        label(scene, airport, "Throw", 14, INK, edge=GLOW),
    )


def _whole_airport(centre: complex) -> Markup:
    return tag("rect", x=centre.real - 56, y=centre.imag - 56, width=112, height=112, fill="transparent")


def _finger_room(scene: Scene, where: complex) -> Markup | None:
    """On a phone, an unseen circle that takes taps, reaching at most half way to the next target."""
    if not scene.narrow:
        return None
    colour = scene.rules.colour(scene.view.pilot)
    targets = movable(scene) + [move.end for move in choices(scene)]
    gaps = [abs(spot(colour, progress) - where) for progress in targets]
    radius = min([_FINGER] + [gap / 2 for gap in gaps if gap > 15])
    return tag("circle", cx=where.real, cy=where.imag, r=radius, fill="transparent")


def _last_move(scene: Scene) -> Iterable[Markup]:
    """The last move with its captures, or what a third six has since sent back."""
    rules = scene.rules
    for moment in reversed(scene.past):
        colour = rules.colour(moment.view.pilot)
        if is_third_six(moment.view.sixes, moment.step):
            for progress in dict.fromkeys(moment.view.at_stake):
                yield label(scene, spot(colour, progress) - 25j, "third six", 11, ALARM)
            return
        if isinstance(moment.step, Move):
            move = moment.step
            if move.start != AIRPORT:
                yield marks.route(colour, move)
                yield art.shape(colour, spot(colour, move.start), "#fff", art.DEEP[colour], 0.45, width=6)
            for seat, progress in dict.fromkeys(rules.victims(moment.view, move)):
                yield label(scene, spot(rules.colour(seat), progress) - 25j, "captured", 11, ALARM)
            return


def _planes(scene: Scene, risks: Risks | None) -> Iterable[Markup]:
    rules = scene.rules
    view = scene.view
    squares = defaultdict(list)
    for seat, fleet in enumerate(view.planes):
        for progress in dict.fromkeys(fleet):
            squares[spot(rules.colour(seat), progress)].append((seat, progress))
    # The pilot's planes go on top, so that no rival takes a click meant for them.
    rivals: list[Markup] = []
    own: list[Markup] = []
    labels = []
    for centre, stacks in squares.items():
        shared = len(stacks) > 1  # possible with captures off
        for index, (seat, progress) in enumerate(stacks):
            where = centre + 11 * 1j ** (4 * index / len(stacks) + 0.5) if shared else centre
            layer = own if seat == view.pilot and progress in movable(scene) else rivals
            layer.append(_stack(scene, seat, progress, where, 0.85 if shared else 1.1))
            if risks and not scene.narrow and picked(scene) is None and risks.planes[seat].get(progress):
                labels.append(marks.risk_label(scene, where, risks.planes[seat][progress]))
    return rivals + own + labels


def _stack(scene: Scene, seat: int, progress: int, where: complex, scale: float) -> Markup:
    rules = scene.rules
    view = scene.view
    colour = rules.colour(seat)
    planes = view.planes[seat].count(progress)
    way = heading(colour, progress)
    if progress == AIRPORT:
        places = hangars(colour)[:planes]
        pieces = [art.piece(colour, place, way, scale=1.3) for place in places]
    else:
        places = [where]
        pieces = [
            art.piece(colour, where, way, planes, 1.15 * scale if scene.narrow else scale, scene.narrow)
        ]
    last = scene.past[-1] if scene.past else None
    if last and isinstance(last.step, Move) and (last.view.pilot, last.step.end) == (seat, progress):
        origin = spot(colour, last.step.start) - where
        pieces = [gliding(origin.real, origin.imag, *pieces)]
    words = _stack_in_words(scene, seat, progress)
    if seat != view.pilot or not scene.actions:
        return explained(words, *pieces)
    if progress not in movable(scene):
        return explained(f"{words} {why_grounded(rules, view, progress)}", *pieces)
    ring = INK if picked(scene) == progress else "#fff"
    glow = [tag("circle", cx=p.real, cy=p.imag, r=21, fill=GLOW, stroke=ring, stroke_width=2) for p in places]
    room = _whole_airport(where) if scene.narrow and progress == AIRPORT else _finger_room(scene, where)
    return clickable(f"pick:{progress}", f"{words} Pick it to see where it can land.", room, *glow, *pieces)


def _stack_in_words(scene: Scene, seat: int, progress: int) -> str:
    view = scene.view
    fleet = view.planes[seat]
    at_or_on = "at" if progress in (AIRPORT, STARTING_POINT, HOME) else "on"
    planes = count(fleet.count(progress), "plane")
    words = f"{scene.names[seat]}: {planes} {at_or_on} {named(scene, seat, progress)}."
    if scene.rules.is_pair(fleet, progress):
        words += " Rivals cannot land here or pass."
    if seat == view.pilot and progress in view.at_stake and not view.die and view.sixes == 2:
        words += f" Another six sends back {view.at_stake.count(progress)} from here."
    return words


def _landings(scene: Scene) -> Iterable[Markup]:
    """A target for each landing of the plane in hand, and a label for moving its whole stack there."""
    rules = scene.rules
    view = scene.view
    colour = rules.colour(view.pilot)
    taken = {
        spot(rules.colour(seat), progress) for seat, fleet in enumerate(view.planes) for progress in fleet
    }
    for move in choices(scene):
        where = spot(colour, move.end)
        words = rules.describe(view, move, numbered_for(scene))
        if move.planes > 1:
            beside = 62 if scene.narrow else 40
            if where.real + beside > SIZE - 30:
                beside = -beside
            together = label(scene, where + beside + 8j, f"all {move.planes}", 13, INK, edge=GLOW)
            yield clickable(action_id(move), words, together)
            continue
        ring = {"cx": where.real, "cy": where.imag, "r": 17, "fill": GLOW, "stroke": INK, "stroke_width": 3}
        parts = [
            _finger_room(scene, where),
            tag("circle", fill_opacity=0.15 if where in taken else 1, **ring),
        ]
        if where not in taken:
            parts.append(art.silhouette(where, heading(colour, move.end), art.DEEP[colour]))
        caught = len(rules.victims(view, move))
        if caught:
            warning = f"capture {caught}" if caught > 1 else "capture"
            parts.append(label(scene, where - (31j if scene.narrow else 26j), warning, 12, ALARM, edge=GLOW))
        yield clickable(action_id(move), words, *parts)


def risks_in(scene: Scene) -> Risks:
    rules = scene.rules
    view = scene.view
    after = {move: odds.capture_risk(rules, rules.apply(view, move), view.pilot) for move in choices(scene)}
    planes = [odds.capture_risk(rules, view, seat) for seat in range(rules.players)]
    return Risks(planes, {move: risks.get(move.end, 0.0) for move, risks in after.items()})


def moves(scene: Scene) -> list[Move]:
    """The moves on offer, without any other action that a subclass has added."""
    return [action for action in scene.actions if isinstance(action, Move)]


def movable(scene: Scene) -> list[int]:
    """The progress of each plane that can move."""
    return list(dict.fromkeys(move.start for move in moves(scene)))


def picked(scene: Scene) -> int | None:
    """The progress of the plane in hand. Where only one plane can move, it picks itself."""
    starts = movable(scene)
    if len(starts) == 1:
        return starts[0]
    return next((start for start in starts if str(start) == scene.picked), None)


def choices(scene: Scene) -> list[Move]:
    """The moves of the plane in hand."""
    start = picked(scene)
    return [move for move in moves(scene) if move.start == start]


def launch_needs(rules: Rules) -> str:
    """The throws that launch, as a sentence."""
    faces = [die for die in rules.die_weights() if rules.flights(AIRPORT, die)]
    if len(faces) == len(rules.die_weights()):
        return "Any throw launches."
    if len(faces) > 1 and faces == list(DIE[faces[0] - 1 :]):
        return f"A launch needs a {faces[0]} or more."
    return f"A launch needs a {listing(map(str, faces), 'or')}." if faces else ""


def why_grounded(rules: Rules, view: State, progress: int) -> str:
    """Why the pilot's plane at this progress cannot use the throw."""
    if progress == HOME:
        return "Its race is over."
    if rules.flights(progress, view.die, rules.blockades(view.planes, view.pilot)):
        return "A house rule keeps it here."
    if rules.flights(progress, view.die):
        return "A pair blocks the way."
    if progress == AIRPORT:
        return launch_needs(rules)
    if progress + view.die > HOME:
        return f"A {view.die} would overshoot home."
    return f"It cannot fly a {view.die}."
