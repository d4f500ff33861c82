"""Small games that stand for what the core must handle."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from flightlib import CHANCE


@dataclass(frozen=True)
class Piglet:
    """Flip to build a pot, lose it on tails, or hold to bank it. Only the seven required members."""

    goal: int = 3
    players = 2

    def start(self):
        return (0, 0), 0, 0, False

    def actor(self, state):
        scores, seat, _, flipping = state
        return None if max(scores) >= self.goal else CHANCE if flipping else seat

    def actions(self, state):
        return ["flip", "hold"]

    def chances(self, state):
        return {"heads": 1, "tails": 1}

    def apply(self, state, step):
        scores, seat, pot, flipping = state
        if step not in (self.chances(state) if flipping else self.actions(state)):
            raise ValueError(step)
        if step in ("flip", "heads"):
            return scores, seat, pot + (step == "heads"), step == "flip"
        banked = tuple(score + pot * (step == "hold" and i == seat) for i, score in enumerate(scores))
        return banked, 1 - seat, 0, False

    def winners(self, state):
        return [seat for seat, score in enumerate(state[0]) if score >= self.goal]


class Cards(NamedTuple):
    hands: tuple = ()
    calls: tuple = ()
    coin: str = ""


@dataclass(frozen=True)
class Bluff:
    """Two hidden cards, a bet, an out-of-turn reply and a coin for ties, which may give a draw."""

    players = 2
    deck = ("jack", "jack", "queen", "queen", "king")

    def start(self):
        return Cards()

    def actor(self, state):
        if len(state.hands) < 2:
            return CHANCE
        if len(state.calls) < 2:
            return len(state.calls)
        return None if state.coin else CHANCE

    def dealt(self, state):
        return len(state.hands) < 2

    def source(self, state):
        return "deck" if self.dealt(state) else "coin"

    def actions(self, state):
        return ("bet", "pass")

    def chances(self, state):
        return Counter(self.deck) - Counter(state.hands) if self.dealt(state) else {"heads": 1, "tails": 1}

    def apply(self, state, step):
        if step not in (self.chances(state) if self.actor(state) == CHANCE else self.actions(state)):
            raise ValueError(step)
        if self.dealt(state):
            return state._replace(hands=(*state.hands, step))
        return (
            state._replace(calls=(*state.calls, step)) if len(state.calls) < 2 else state._replace(coin=step)
        )

    def winners(self, state):
        first, second = map(self.deck.index, state.hands)
        return [int(second > first)] if first != second else [0] if state.coin == "heads" else []

    def view(self, state, seat):
        return state._replace(hands=tuple(card if i == seat else "?" for i, card in enumerate(state.hands)))

    def describe(self, state, step, seat):
        return "a card" if self.dealt(state) and seat != len(state.hands) else step


class Endless:
    """Never over."""

    players = 1

    def start(self):
        return 0

    def actor(self, state):
        return CHANCE

    def actions(self, state):
        return []

    def chances(self, state):
        return {1: 1, 2: 1}

    def apply(self, state, step):
        return step

    def winners(self, state):
        return [0]
