"""The pieces, their costs and gains, and refusals in words."""

from collections import Counter
from collections.abc import Iterable

from ...core.text import count, listing
from .fields import RuleValues
from .pieces import BOAT_1, BOAT_2, BOAT_3, BOAT_4, BOATS_FOR_MILESTONE, GOODS, NO_COPY, SPECIAL, Gain, State

SPECIAL_ACTIONS = {
    BOAT_1: "place a tile of your choice",
    BOAT_2: "a cube for each face-down milestone",
    BOAT_3: "peek at a building, and pay to use it",
    BOAT_4: "repeat this round’s islet",
}


def points(helm: int) -> str:
    """Points as they are scored: '+3 helm points'."""
    sign = "-" if helm < 0 else "+"
    return sign + count(abs(helm), "helm point")


def cubes(some: Iterable[str]) -> str:
    """'2 food and 1 gold', or '2 cubes' where their kind is still open."""
    return listing(
        f"{number} {kind}" if kind in GOODS else count(number, kind) for kind, number in Counter(some).items()
    )


def gain(given: Gain, scored: bool = False) -> str:
    """'2 gold and 6 helm points'. Points that are being `scored` get their plus sign."""
    parts = [f"{number} {good}" for good, number in Counter(given.cubes).items()]
    if given.coins:
        parts.append(count(given.coins, "coin"))
    if given.helm:
        parts.append(points(given.helm) if scored else count(given.helm, "helm point"))
    if given.tiles:
        parts.append(count(given.tiles, "tile"))
    if given.stone_or_cloth:
        parts.append(f"{given.stone_or_cloth} stone or cloth")
    if given.copy:
        parts.append("a copy of a normal boat" if given.copy == 1 else f"{given.copy} copies of normal boats")
    return listing(parts) or "nothing"


def milestone(rules: RuleValues, name: str) -> str:
    """What a milestone needs: '4 spaces'."""
    if name == "boats":
        return count(BOATS_FOR_MILESTONE, "boat")
    number = rules.numbers.milestones[name]
    if name == "level":
        return f"level {number}"
    if name == "spaces":
        return count(number, "space")
    return "1 delivery" if number == 1 else f"{number} deliveries"


def boat_action(rules: RuleValues, boat: str) -> str:
    """What a boat does, whoever owns it."""
    return SPECIAL_ACTIONS.get(boat) or gain(rules.numbers.boats[boat])


def cost(rules: RuleValues, where: int, surcharge: str = "") -> str:
    """'2 wood and 1 coin'."""
    price = rules.cost(where, surcharge)
    return gain(Gain(wood=price.wood, coins=price.coins))


def building(rules: RuleValues, number: int) -> str:
    """'building 2, Granary (2 food)'."""
    name, action = rules.numbers.buildings[number]
    return f"building {number}, {name} ({gain(action) if any(action) else 'no anytime action'})"


def refusal(state: State, action: str) -> str:
    """The rule of the expansion that forbids an action, if one does."""
    kind, _, rest = action.partition(" ")
    boat = next((boat for boat in SPECIAL if rest.startswith(boat)), "")
    if not boat:
        return ""
    if kind == "copy":
        return NO_COPY
    if kind == "build" and state.mine.special:
        return "No player may have more than one special boat."
    if kind == "build" and boat not in state.stage:
        return f"{boat} has left the landing stage."
    if kind == "sail":
        return "A special boat acts once when it is built and once in each later income, for its owner alone."
    return ""
