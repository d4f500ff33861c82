"""The actions that are open to the player whose turn it is."""

from functools import cache

from ...core.memo import last_answer
from . import land
from .fields import Setup
from .pieces import (
    ANY_CUBE,
    ANY_TILE,
    CLOTH,
    COPY,
    CULTIVATE,
    DRAWS,
    GOODS,
    ISLET,
    LANDSCAPES,
    PEEK,
    RETURN,
    STONE,
    STONE_OR_CLOTH,
    USE,
    WOOD,
    Action,
    Phase,
    State,
)

# Making an action costs several times as much as looking one up.
_action = cache(Action)


@last_answer
def options(rules: Setup, state: State) -> tuple[Action, ...]:
    if state.todo:
        return () if state.todo[0] in DRAWS else tuple(_for(rules, state, state.todo[0]))
    if state.phase is Phase.INCOME:
        return tuple([action for item in dict.fromkeys(state.income) for action in _for(rules, state, item)])
    return tuple(_for_a_worker(rules, state)) if state.phase is Phase.WORKERS else ()


def _for(rules: Setup, state: State, task: str) -> list[Action]:
    """The ways to do one part of an income or of an action."""
    mine = state.mine
    if task in LANDSCAPES or task == ANY_TILE:
        kinds = LANDSCAPES if task == ANY_TILE else (task,)
        places = [_action("place", k, where) for k in kinds for where in land.legal_spaces(mine.land, k)]
        return places or [Action("discard", task)]
    if task == ISLET:
        return [_action("islet", islet) for islet in rules.numbers.islets if islet not in mine.islets]
    if task in (ANY_CUBE, STONE_OR_CLOTH):
        return [_action("take", good) for good in (GOODS if task == ANY_CUBE else (STONE, CLOTH))]
    if task == PEEK:
        # The owner is asked whatever the card, so that the others learn nothing from it.
        return [RETURN] if unusable(rules, state) else [USE, RETURN]
    if task == COPY:
        return [_action("copy", boat) for boat in mine.normal]
    return [_action("sail", task)]


def unusable(rules: Setup, state: State) -> str:
    """Why the card that Boat 3 has drawn cannot be used, if it cannot."""
    assert state.card
    action = rules.numbers.buildings[state.card.number].action
    if not any(action):
        return "This building has no anytime action."
    if action.copy and not state.mine.normal:
        return "You have no normal boat to copy, and a special one cannot be copied."
    return "You cannot pay the fee." * (state.mine.coins < rules.fee)


def _for_a_worker(rules: Setup, state: State) -> list[Action]:
    mine = state.mine
    held = {*mine.storage, *[space.cube for space in mine.land]}
    return [
        *_boats_to_build(rules, state),
        *[_action("deliver", good) for good in GOODS if good in held],
        CULTIVATE,
        *[_action("copy", boat) for boat in mine.normal or [""]],
    ]


def _boats_to_build(rules: Setup, state: State) -> list[Action]:
    mine, found = state.mine, []
    wood = land.worth(land.cubes(mine, WOOD))
    for where, (boat, usual) in enumerate(zip(mine.boats, rules.numbers.landing, strict=True), 1):
        if boat or usual.wood > wood or usual.coins > mine.coins:
            continue
        found += [_action("build", own, where) for own in rules.numbers.boats if own not in mine.boats]
        # One special boat for each player in a game.
        for surcharge in () if mine.special else ("coin", "wood"):
            cost = rules.cost(where, surcharge)
            if cost.wood <= wood and cost.coins <= mine.coins:
                found += [_action("build", special, where, surcharge) for special in state.stage]
    return found
