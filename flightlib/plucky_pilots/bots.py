"""Bots for Plucky Pilots. All but `random` stop as soon as stopping wins the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from ..core.bots import Bot, random
from ..core.validate import whole
from .odds.duel import TIE, duel_of
from .odds.turn import Values, gold_values, position
from .rules import Rules
from .rules.play import STOP, Phase, State

__all__ = ["best_chance", "most_gold", "random", "stop_at"]


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    coins = sorted({island.coins for island in rules.map.values()} - {0})
    return [most_gold, best_chance, *map(stop_at, coins)]


def most_gold(rules: Rules, view: State, actions: Sequence[str], rng: Random) -> str:
    """Makes this turn's expected gold as large as it can be, whatever the scores."""
    return _for_gold(rules, view, None)


def stop_at(coins: int) -> Bot:
    """A bot that stops on the first island with this many coins or more, by the routes that suit it best."""
    return _StopAt(whole("coins", coins, 0))


def best_chance(rules: Rules, view: State, actions: Sequence[str], rng: Random) -> str:
    """Plays to win, and with two players does so perfectly.

    With three or four it plays as if its leading rival were the only one. Alone it plays for most gold.
    """
    if rules.players == 1:
        return most_gold(rules, view, actions, rng)
    leader = max(gold for seat, gold in enumerate(view.gold) if seat != view.pilot)
    chances = duel_of(rules).chances_after(replace(position(view), gold=(view.gold[view.pilot], leader)))
    best = max(chances.values())
    return next(action for action in actions if chances[action] >= best - TIE)


@dataclass(frozen=True)
class _StopAt:
    coins: int

    def __call__(self, rules: Rules, view: State, actions: Sequence[str], rng: Random) -> str:
        return _for_gold(rules, view, self.coins)

    def __repr__(self) -> str:
        return f"stop at {self.coins}"


def _for_gold(rules: Rules, view: State, coins: int | None) -> str:
    if (
        view.phase is Phase.LANDED
        and view.gold[view.pilot] + rules.map[view.island].coins >= rules.gold_to_win
    ):
        return STOP
    return _best_action(gold_values(rules, coins), position(view))


_best_action = lru_cache(maxsize=4096)(Values.best_action)
