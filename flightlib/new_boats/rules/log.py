"""Each step in words. Points that are scored, and no others, have a plus sign, so the log adds up."""

from ...core.text import count
from . import land, wording
from .fields import RuleValues
from .pieces import (
    BOAT_1,
    BOAT_2,
    BOAT_3,
    BOAT_4,
    CARD_DRAW,
    GOODS,
    SPECIAL,
    WOOD,
    Action,
    Gain,
    Phase,
    State,
)
from .survey import Cube


def action_line(rules: RuleValues, before: State, action: Action, after: State) -> str:
    """What an action did: its headline, then what it wasted, and all else that it brought about."""
    sentences = [headline(rules, before, action)]
    lost = lost_cubes(rules, before, action)
    if lost:
        sentences.append(f"Lost to full storage: {wording.cubes(lost)}")
    overpaid = _overpaid_wood(rules, before, action)
    if overpaid:
        sentences.append(f"Overpaid by {overpaid} wood, as no change is given")
    if action.kind == "deliver" and after.round == before.round and after.phase is not Phase.OVER:
        stall = GOODS.index(action.what)
        if after.prices[stall] < before.prices[stall]:
            sentences.append(f"Its price falls to {after.prices[stall]}")
    sentences += _other_points(rules, before, after, _own_points(rules, before, action))
    return ". ".join(sentences)


def warning(rules: RuleValues, state: State, action: Action) -> str:
    """What an action would waste, to be read before it is chosen."""
    sentences = []
    lost = lost_cubes(rules, state, action)
    if lost:
        sentences.append(f"{wording.cubes(lost)} will be lost: no room in storage.")
    overpaid = _overpaid_wood(rules, state, action)
    if overpaid:
        sentences.append(f"Overpays by {overpaid} wood: no change is given.")
    return " ".join(sentences)


def outcome_line(rules: RuleValues, before: State, outcome: int | str, after: State, seat: int | None) -> str:
    """What chance gave. A card that Boat 3 draws is named to its owner alone."""
    if before.phase is Phase.LOT:
        words = f"Round {before.round}: seat {outcome} draws the first turn"
    elif before.phase is Phase.PRICES:
        words = f"Round {before.round}: {GOODS[len(before.prices)]} pays {outcome}"
    elif before.task != CARD_DRAW:
        words = f"Drew a {outcome} tile"
    elif seat == before.seat:
        words = f"Drew {wording.building(rules, int(outcome))}"
    else:
        words = "Drew a building, in secret"
    return ". ".join([words, *_other_points(rules, before, after, 0)])


def headline(rules: RuleValues, state: State, action: Action) -> str:
    """An action and what it gives, short enough for a button."""
    kind, what, where, surcharge = action
    amounts = rules.numbers.amounts
    given = wording.gain(_gain(rules, state, action), scored=True)
    match kind:
        case "islet":
            return f"Islet: {given}"
        case "place":
            level = state.mine.land[where - 1].level + 1
            cube = land.cube_of(what, level, amounts.gold_level)
            return f"{what.capitalize()} on hex {where}: level {level}, with {cube}"
        case "discard":
            return "No space is free: lose the tile"
        case "take":
            return f"Take {what}"
        case "sail":
            return f"{what.capitalize()}: {_boat_gives(rules, state, action)}"
        case "build":
            boat = what if what in SPECIAL else f"the {what}"
            paid = f"Build {boat} on space {where} for {wording.cost(rules, where, surcharge)}"
            reward = wording.points(rules.cost(where, surcharge).helm)
            return f"{paid}: {reward}. It acts: {_boat_gives(rules, state, action)}"
        case "deliver":
            return f"Deliver {what}: {wording.points(rules.delivery(state, what)[1])}"
        case "cultivate":
            return f"Cultivate: {given}"
        case "copy" if state.todo:
            return f"Copy the {what}: {given}"
        case "copy":
            coins = f"Action E: {wording.gain(Gain(coins=amounts.copy_coins))}"
            return f"{coins}, and copy the {what}: {given}" if what else coins
        case "use":
            assert state.card
            name = rules.numbers.buildings[state.card.number].name
            return f"Pay {count(rules.fee, 'coin')} for building {state.card.number}, {name}: {given}"
        case "return":
            return "Put the card back unshown"
    return str(action).capitalize()  # an action that a house rule has added


def lost_cubes(rules: RuleValues, state: State, action: Action) -> tuple[str, ...]:
    """The cubes of this action that do not fit in storage. One of the player's choice is called 'cube'."""
    mine = state.mine
    gain = _gain(rules, state, action)
    choices = gain.stone_or_cloth
    if action.what == BOAT_2:
        choices = len(mine.milestones)
    if action.kind == "build":  # the payment comes first, and may make room
        mine = land.spent(mine, WOOD, _payment(rules, state, action))
    room = max(0, rules.storage - len(mine.storage))
    offered = gain.cubes + ("cube",) * choices
    return offered[room:]


def _overpaid_wood(rules: RuleValues, state: State, action: Action) -> int:
    """By how much the cubes that pay for a boat are worth more than it costs."""
    if action.kind != "build":
        return 0
    return land.worth(_payment(rules, state, action)) - rules.cost(action.where, action.surcharge).wood


def _other_points(rules: RuleValues, before: State, after: State, own: int) -> list[str]:
    """A sentence for each gain of points in a step, but for the `own` points that its headline tells."""
    sentences = []
    each = rules.numbers.amounts.milestone_helm
    nobodys_step = before.phase in (Phase.LOT, Phase.PRICES)
    for seat, (old, new) in enumerate(zip(before.harbours, after.harbours, strict=True)):
        acting = seat == before.seat and not nobodys_step
        whose = "" if acting else f" for seat {seat + 1}"
        untold = new.helm - old.helm
        if acting:
            untold -= own
        for name in new.milestones:
            if name not in old.milestones:
                sentences.append(
                    f"Milestone{whose} ({wording.milestone(rules, name)}): {wording.points(each)}"
                )
                untold -= each
        if untold:
            sentences.append(f"House rule{whose}: {wording.points(untold)}")
    return sentences


def _gain(rules: RuleValues, state: State, action: Action) -> Gain:
    """What is printed on the islet, boat or building whose action this performs."""
    numbers = rules.numbers
    if action.kind == "islet":
        return numbers.islets[action.what]
    if action.kind == "cultivate":
        return Gain(tiles=numbers.amounts.cultivate_tiles)
    if action.kind == "use" and state.card:
        return numbers.buildings[state.card.number].action
    if action.what == BOAT_4:
        return numbers.islets.get(state.mine.islet, Gain())
    return numbers.boats.get(action.what, Gain())


def _boat_gives(rules: RuleValues, state: State, action: Action) -> str:
    if action.what in (BOAT_1, BOAT_3):
        return wording.SPECIAL_ACTIONS[action.what]
    if action.what == BOAT_2:
        milestones = len(state.mine.milestones)
        return f"{count(milestones, 'cube')} of your choice" if milestones else "no milestone, so no cube"
    if action.what == BOAT_4 and not state.mine.islet:
        return "no islet to repeat"
    return wording.gain(_gain(rules, state, action), scored=True)


def _own_points(rules: RuleValues, state: State, action: Action) -> int:
    """The points in an action's headline."""
    if action.kind == "deliver":
        return rules.delivery(state, action.what)[1]
    helm = _gain(rules, state, action).helm
    if action.kind == "build":
        helm += rules.cost(action.where, action.surcharge).helm
    return helm


def _payment(rules: RuleValues, state: State, action: Action) -> list[Cube]:
    return land.payment(land.cubes(state.mine, WOOD), rules.cost(action.where, action.surcharge).wood)
