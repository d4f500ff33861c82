"""A harbour's three rows of six: landing spaces, normal boats and islets. Each is drawn from (0, 0)."""

from collections.abc import Iterable

from markupsafe import Markup

from ...core.text import count
from ...ui.svg import at, explained, join, plate, tag
from ..rules import Rules, wording
from ..rules.pieces import NO_COPY, SPECIAL, Action, Gain, Harbour
from . import art
from .art import FAINT, SEA, SHALLOWS, SMALLEST_TEXT, TIMBER, centred_box, label
from .targets import Targets

_PITCH = 57.5


def _column(index: int) -> float:
    return (index + 0.5) * _PITCH


def boat_picture(rules: Rules, boat: str, colour: str) -> Markup:
    """A special boat, or a normal one in its owner's colour."""
    if boat in SPECIAL:
        return art.special_boat(boat)
    return art.normal_boat(rules.numbers.boats[boat], colour)


def landing_spaces(targets: Targets, harbour: Harbour, colour: str, height: float) -> Iterable[Markup]:
    """Each with its boat, or with what a boat there costs and gives."""
    size = complex(55, height)
    for where, boat in enumerate(harbour.boats, 1):
        contents = _moored(targets, boat, colour, size) if boat else _free(targets, where, size)
        yield at(_column(where - 1), 0, centred_box(size, SHALLOWS, TIMBER), contents)


def _moored(targets: Targets, boat: str, colour: str, size: complex) -> Markup:
    why = f"{boat.capitalize()}: {wording.boat_action(targets.rules, boat)}."
    if boat in SPECIAL:
        why += f" {NO_COPY}"
    picture = at(-1, -6, boat_picture(targets.rules, boat, colour))
    for action, verb in ((Action("sail", boat), "use"), (Action("copy", boat), "copy")):
        if action in targets.actions:
            return targets.offer(action, why, size, picture, label(0, 28, verb, 12))
    return explained(why, picture)


def _free(targets: Targets, where: int, size: complex) -> Markup:
    rules = targets.rules
    ways = targets.on(where, "build")
    if ways and ways[0].surcharge:
        # A special boat has two prices, and each has half of the space.
        half = complex(size.real, size.imag / 2 - 1)
        prices = []
        for action in ways:
            y = size.imag / 4 if action.surcharge == "wood" else -size.imag / 4
            prices.append(at(0, y, targets.offer(action, "", half, _price(rules, where, action.surcharge))))
        return join(prices)
    helm = rules.cost(where).helm
    shapes = [
        at(0, 21 - size.imag / 2, _price(rules, where)),
        label(0, size.imag / 2 - 31, f"space {where}", SMALLEST_TEXT, FAINT, fit=51),
        label(4, size.imag / 2 - 13, f"+{helm}", 13, fit=29, anchor="end"),
        at(15, size.imag / 2 - 13, art.HELM),
    ]
    if ways:
        return targets.offer(ways[0], "", size, *shapes)
    why = f"Space {where} costs {wording.cost(rules, where)}, and gives {count(helm, 'helm point')}."
    return explained(why, *shapes)


def _price(rules: Rules, where: int, surcharge: str = "") -> Markup:
    cost = rules.cost(where, surcharge)
    if not cost.wood and not cost.coins:
        return label(0, 0, "free", 12)
    return art.icons(Gain(wood=cost.wood, coins=cost.coins), 36)


def normal_boats(targets: Targets, harbour: Harbour, colour: str) -> Iterable[Markup]:
    """Those that have yet to be built."""
    for index, (boat, gain) in enumerate(targets.rules.numbers.boats.items()):
        if boat not in harbour.boats:
            why = f"The {boat} gives {wording.gain(gain)} when it is built, and in each income."
            yield at(_column(index), 0, targets.piece(boat, why, 55 + 46j, art.normal_boat(gain, colour)))


def islets(targets: Targets, harbour: Harbour) -> Iterable[Markup]:
    """Those of earlier rounds are faded, and this round's is marked."""
    for index, (islet, gain) in enumerate(targets.rules.numbers.islets.items()):
        why = f"This islet gives {wording.gain(gain)}."
        picture = join([art.ISLAND, at(1, 2, art.icons(gain, 46))])
        if islet == harbour.islet:
            why += " It was placed this round."
            picture += plate(22j, "placed", SMALLEST_TEXT, SEA, "#fff")
        elif islet in harbour.islets:
            why += " It was placed earlier."
            picture = tag("g", picture, opacity=0.3)
        yield at(_column(index), 0, targets.offer(Action("islet", islet), why, 55 + 50j, picture))
