"""Steps, gains and refusals in words. A card that Boat 3 draws is named to its owner alone."""

from ...core.text import count, listing
from . import land
from .fields import Setup
from .pieces import (
    BOAT_1,
    BOAT_2,
    BOAT_3,
    BOAT_4,
    BOATS_FOR_MILESTONE,
    CARD_DRAW,
    GOODS,
    NO_COPY,
    SPECIAL,
    Action,
    Gain,
    Phase,
    State,
)

SPECIAL_ACTIONS = {
    BOAT_1: "place a tile of your choice",
    BOAT_2: "a cube for each face-down milestone",
    BOAT_3: "peek at a building, and pay to use it",
    BOAT_4: "repeat this round’s islet",
}


def gain(given: Gain) -> str:
    parts = [f"{number} {good}" for good, number in zip(GOODS, given, strict=False) if number]
    nouns = {"coin": given.coins, "helm point": given.helm, "tile": given.tiles}
    parts += [count(number, noun) for noun, number in nouns.items() if number]
    parts += [f"{given.stone_or_cloth} stone or cloth"] * bool(given.stone_or_cloth)
    return listing(parts + ["a copy of a normal boat"] * given.copy) or "nothing"


def milestone(rules: Setup, name: str) -> str:
    number = rules.numbers.milestones.get(name, BOATS_FOR_MILESTONE)
    return f"level {number}" if name == "level" else f"{number} {name}"


def boat_action(rules: Setup, boat: str) -> str:
    return SPECIAL_ACTIONS.get(boat) or gain(rules.numbers.boats[boat])


def cost(rules: Setup, where: int, surcharge: str = "") -> str:
    price = rules.cost(where, surcharge)
    return gain(Gain(wood=price.wood, coins=price.coins))


def building(rules: Setup, number: int) -> str:
    name, action = rules.numbers.buildings[number]
    return f"building {number}, {name} ({gain(action) if any(action) else 'no anytime action'})"


def describe(rules: Setup, state: State, step: int | str | Action, seat: int | None) -> str:
    if isinstance(step, Action):
        return _action(rules, state, step)
    if state.phase is Phase.PRICES:
        return f"Round {state.round}: {GOODS[len(state.prices)]} pays {step}"
    if state.todo[0] == CARD_DRAW:
        return f"Drew {building(rules, int(step)) if seat == state.seat else 'a building, in secret'}"
    return f"Drew a {step} tile"


def _action(rules: Setup, state: State, action: Action) -> str:
    (kind, what, where, surcharge), mine, amounts = action, state.mine, rules.numbers.amounts
    match kind:
        case "islet":
            return f"Islet: {gain(rules.numbers.islets[what])}"
        case "place":
            level = mine.land[where - 1].level + 1
            cube = land.cube_of(what, level, amounts.gold_level)
            return f"{what.capitalize()} on hex {where}: level {level}, with {cube}"
        case "sail" if what == BOAT_4:
            return f"{what}: {gain(rules.numbers.islets[mine.islet]) if mine.islet else 'no islet to repeat'}"
        case "sail":
            return f"{what.capitalize()}: {boat_action(rules, what)}"
        case "build":
            boat = what if what in SPECIAL else f"the {what}"
            return f"Build {boat} on space {where} for {cost(rules, where, surcharge)}"
        case "deliver":
            return f"Deliver {what} for {count(rules.delivery(state, what)[1], 'helm point')}"
        case "cultivate":
            return f"Cultivate: {gain(Gain(tiles=amounts.cultivate_tiles))}"
        case "copy" if state.todo:
            return f"Copy the {what}: {boat_action(rules, what)}"
        case "copy":
            return f"Action E: {gain(Gain(coins=amounts.copy_coins))}" + f", and copy the {what}" * bool(what)
        case "use":
            assert state.card
            return f"Pay {count(rules.fee, 'coin')} for {building(rules, state.card.number)}"
        case "take":
            return f"Take {what}"
    return "Put the card back unshown" if kind == "return" else "No space is free: lose the tile"


def refusal(state: State, action: str) -> str:
    """The rule of the expansion that forbids an action, if one does."""
    kind, _, rest = action.partition(" ")
    boat = next((boat for boat in SPECIAL if rest.startswith(boat)), "")
    if boat and kind == "copy":
        return NO_COPY
    if boat and kind == "build" and state.mine.special:
        return "No player may have more than one special boat."
    if boat and kind == "build" and boat not in state.stage:
        return f"{boat} has left the landing stage."
    if boat and kind == "sail":
        return "A special boat acts once when it is built and once in each later income, for its owner alone."
    return ""
