"""The New Boats expansion, inside our harbour game. docs/new-boats.md explains both and lists the rulings.

`options` has what may be done, and `land` has the peninsula. This has what each step does.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...core.cards import put, without
from ...core.catalogue import Rulebook
from ...core.game import CHANCE
from ...core.text import quote
from . import land, wording
from .fields import Setup
from .legal import options
from .pieces import (
    ANY_CUBE,
    ANY_TILE,
    BOAT_1,
    BOAT_2,
    BOAT_3,
    BOAT_4,
    CARD_DRAW,
    COPY,
    DRAWS,
    GOODS,
    INCOME_DRAW,
    ISLET,
    PEEK,
    STONE_OR_CLOTH,
    TILE_DRAW,
    WOOD,
    Action,
    Card,
    Gain,
    Harbour,
    Phase,
    State,
)


@dataclass(frozen=True)
class Rules(Setup, Rulebook):
    """New Boats and the harbour game under one choice of rule values."""

    # The protocol

    def start(self) -> State:
        return State((Harbour(land.START, self.numbers.amounts.start_coins),) * self.players)

    def actor(self, state: State) -> int | None:
        if state.phase is Phase.PRICES or (state.todo and state.todo[0] in DRAWS):
            return CHANCE
        return None if state.phase is Phase.OVER else state.seat

    def actions(self, state: State) -> tuple[Action, ...]:
        return options(self, state)

    def chances(self, state: State) -> Mapping[Any, int]:
        if state.phase is Phase.PRICES:
            return self.numbers.prices[len(state.prices)]
        if state.todo[:1] == (CARD_DRAW,):
            return dict.fromkeys(self.top_cards(state), 1)
        return self.numbers.bag if self.actor(state) == CHANCE else {}

    def apply(self, state: State, step: int | str | Action) -> State:
        if isinstance(step, Action):
            if step in options(self, state):
                return self._go_on(self._act(state, step))
        elif step in self.chances(state):
            return self._befall(state, step)
        raise ValueError(f"{quote(str(step))} is not possible now. {self.refusal(state, str(step))}".strip())

    def winners(self, state: State) -> tuple[int, ...]:
        most = max(harbour.helm for harbour in state.harbours)
        return tuple(n for n, h in enumerate(state.harbours) if h.helm == most and state.phase is Phase.OVER)

    def view(self, state: State, seat: int | None) -> State:
        """Only Boat 3's owner sees a card that has not been used."""
        if not (state.card or state.under) or (seat is not None and BOAT_3 in state.harbours[seat].boats):
            return state
        card, *under = (Card(0) if c and not c.shown else c for c in (state.card, *state.under))
        return state._replace(card=card, under=tuple(filter(None, under)))

    def describe(self, state: State, step: int | str | Action, seat: int | None = None) -> str:
        return wording.describe(self, state, step, seat)

    def refusal(self, state: State, action: str) -> str:
        return wording.refusal(state, action)

    def measures(self, state: State) -> dict[str, int]:
        """The first seat's helm points, and its lead over the best of the others."""
        first, *others = (harbour.helm for harbour in state.harbours)
        return {"helm": first, "lead": first - max(others)}

    def thrower(self, state: State) -> int | None:
        return None if state.phase is Phase.PRICES else state.seat

    def dealt(self, state: State) -> bool:
        return True

    def private(self, state: State) -> bool:
        return state.card is not None

    def source(self, state: State) -> str:
        """Each kind of luck has its own counter, so that games played differently share their luck."""
        if state.phase is Phase.PRICES:
            return "prices"
        return "cards" if state.todo[0] == CARD_DRAW else f"tiles {state.seat} {state.round}"

    # The expansion

    def top_cards(self, state: State) -> list[int]:
        """The cards that can be on top. The stack is never reshuffled, so in time they come round again."""
        seen = [card.number for card in state.under]
        return (
            seen[:1] if len(seen) == self.buildings else [n for n in self.numbers.buildings if n not in seen]
        )

    def _build(self, state: State, action: Action) -> State:
        """Ruling: pay, gain helm points, perform the action, and only then flip any milestone."""
        cost, mine = self.cost(action.where, action.surcharge), state.mine
        mine = land.spent(mine, WOOD, land.payment(land.cubes(mine, WOOD), cost.wood))
        boats = put(mine.boats, action.where - 1, action.what)
        mine = mine._replace(coins=mine.coins - cost.coins, helm=mine.helm + cost.helm, boats=boats)
        return self._sail(_with(state, mine), action.what)

    def _sail(self, state: State, boat: str) -> State:
        """A boat's income action."""
        if boat == BOAT_1:
            return _owing(state, (ANY_TILE,))
        if boat == BOAT_2:
            return _owing(state, (ANY_CUBE,) * len(state.mine.milestones))
        if boat == BOAT_3:
            return _owing(state, (CARD_DRAW,))
        if boat == BOAT_4:
            return self._gain(state, self.numbers.islets.get(state.mine.islet, Gain()))
        return self._gain(state, self.numbers.boats[boat])

    def _put_back(self, state: State, used: bool) -> State:
        """Used or not, the card goes to the bottom of the stack, and no other is drawn."""
        assert state.card
        number, shown = state.card
        state = state._replace(card=None, under=(*state.under, Card(number, shown or used)))
        if not used:
            return state
        state = _with(state, state.mine._replace(coins=state.mine.coins - self.fee))
        return self._gain(state, self.numbers.buildings[number].action)

    # The harbour game

    def _befall(self, state: State, outcome: Any) -> State:
        if state.phase is Phase.PRICES:
            state = state._replace(prices=(*state.prices, outcome))
            return state if len(state.prices) < len(GOODS) else self._begin_income(state, self._first(state))
        task, todo = state.todo[0], state.todo[1:]
        if task == INCOME_DRAW:
            return state._replace(todo=todo, income=(*state.income, outcome))
        if task == TILE_DRAW:
            return state._replace(todo=(outcome, *todo))
        again = len(state.under) == self.buildings
        card, under = (state.under[0], state.under[1:]) if again else (Card(outcome), state.under)
        return state._replace(todo=(PEEK, *todo), card=card, under=under)

    def _act(self, state: State, action: Action) -> State:
        (kind, what, where, _), mine, amounts = action, state.mine, self.numbers.amounts
        if state.todo:
            state = state._replace(todo=state.todo[1:])
        elif state.phase is Phase.INCOME:
            state = state._replace(income=without(state.income, [ISLET if kind == "islet" else what]))
        else:
            coins = mine.coins + amounts.copy_coins * (kind == "copy")
            state = _with(state, mine := mine._replace(workers=mine.workers - 1, coins=coins))
        match kind:
            case "place":
                return _with(
                    state, mine._replace(land=land.placed(mine.land, what, where, amounts.gold_level))
                )
            case "islet":
                mine = mine._replace(islet=what, islets=(*mine.islets, what))
                return self._gain(_with(state, mine), self.numbers.islets[what])
            case "sail" | "copy" if what:
                return self._sail(state, what)
            case "take":
                return _with(state, mine._replace(storage=(*mine.storage, what)))
            case "deliver":
                return self._deliver(state, what)
            case "cultivate":
                return self._gain(state, Gain(tiles=amounts.cultivate_tiles))
            case "build":
                return self._build(state, action)
            case "use" | "return":
                return self._put_back(state, kind == "use")
        return state

    def _gain(self, state: State, gain: Gain) -> State:
        """Cubes that do not fit in storage are lost."""
        mine = state.mine
        new = [good for good, number in zip(GOODS, gain, strict=False) for _ in range(number)]
        storage = (*mine.storage, *new)[: self.storage]
        state = _with(
            state, mine._replace(coins=mine.coins + gain.coins, helm=mine.helm + gain.helm, storage=storage)
        )
        tasks = (STONE_OR_CLOTH,) * gain.stone_or_cloth + (TILE_DRAW,) * gain.tiles + (COPY,) * gain.copy
        return _owing(state, tasks) if tasks else state

    def _deliver(self, state: State, good: str) -> State:
        """The price then falls by one for the rest of the round, but never below 1."""
        index, (cargo, helm) = GOODS.index(good), self.delivery(state, good)
        mine = land.spent(state.mine, good, cargo)
        state = _with(state, mine._replace(helm=mine.helm + helm, deliveries=mine.deliveries + 1))
        return state._replace(prices=put(state.prices, index, max(1, state.prices[index] - 1)))

    def _go_on(self, state: State) -> State:
        mine = state.mine
        while state.todo[:1] in ((ANY_CUBE,), (STONE_OR_CLOTH,)) and len(mine.storage) >= self.storage:
            state = state._replace(todo=state.todo[1:])
        if state.todo:
            return state
        state, following = self._flip_milestones(state), (state.seat + 1) % self.players
        if state.phase is Phase.WORKERS:
            return (
                state._replace(seat=following) if state.harbours[following].workers else self._clean_up(state)
            )
        if state.income:
            return state
        if following != self._first(state):
            return self._begin_income(state, following)
        return state._replace(phase=Phase.WORKERS, seat=following)

    def _first(self, state: State) -> int:
        """The first turn passes on each round."""
        return (state.round - 1) % self.players

    def _begin_income(self, state: State, seat: int) -> State:
        mine, draws = state.harbours[seat], (INCOME_DRAW,) * self.numbers.amounts.income_tiles
        income = (ISLET,) * (len(mine.islets) < len(self.numbers.islets)) + tuple(filter(None, mine.boats))
        state = state._replace(phase=Phase.INCOME, seat=seat, income=income, todo=draws)
        return self._go_on(_with(state, mine._replace(workers=self.workers)))

    def _flip_milestones(self, state: State) -> State:
        mine = state.mine
        if not (new := len(flipped := self.reached(mine)) - len(mine.milestones)):
            return state
        helm = mine.helm + new * self.numbers.amounts.milestone_helm
        return _with(state, mine._replace(milestones=flipped, helm=helm))

    def _clean_up(self, state: State) -> State:
        if state.round == self.rounds:
            return state._replace(phase=Phase.OVER)
        harbours = tuple([harbour._replace(islet="") for harbour in state.harbours])
        return State(harbours, state.round + 1, under=state.under)


def _with(state: State, mine: Harbour) -> State:
    return State(put(state.harbours, state.seat, mine), *state[1:])


def _owing(state: State, tasks: tuple[str, ...]) -> State:
    return state._replace(todo=tasks + state.todo)
