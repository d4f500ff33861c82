"""Bots for Plucky Pilots, and what the coach needs to know. All but `random` stop as soon as that wins.

Under a subclass that has no exact odds, they choose among its actions as they would in the standard game.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from ..analysis.coach.coaching import RaceCoaching, Solver
from ..core.bots import Bot, random
from ..core.exactness import NotExact, recast
from ..core.validate import whole
from .odds.duel import TIE, duel_of
from .odds.turn import gold_values, position
from .rules import Rules
from .rules.play import STOP, State

__all__ = ["best_chance", "most_gold", "random", "stop_at"]
__dir__ = __all__.copy  # Tab lists only these


def roster(rules: Rules) -> list[Bot]:
    """The bots on offer, the sensible one first."""
    coins = sorted({island.coins for island in rules.map.values()} - {0})
    return [most_gold, best_chance, *map(stop_at, coins)]


def most_gold(rules: Rules, view: State, actions: Sequence[str], rng: Random) -> str:
    """Makes this turn's expected gold as large as it can be, whatever the scores.

    Args:
        rules: The rules in play.
        view: The position.
        actions: The legal actions, one of which is returned.
        rng: Not used: the choice is always the same.
    """
    return _for_gold(rules, view, actions, None)


def stop_at(coins: int) -> Bot:
    """A bot that stops on the first island with this many coins or more, by the routes that suit it best.

    Args:
        coins: The least that it settles for.
    """
    return _StopAt(whole("coins", coins, 0))


def best_chance(rules: Rules, view: State, actions: Sequence[str], rng: Random) -> str:
    """Plays to win, and with two players does so perfectly.

    With three or four it plays as if its leading rival were the only one. Alone it plays for most gold.

    Args:
        rules: The rules in play.
        view: The position.
        actions: The legal actions, one of which is returned.
        rng: Not used: the choice is always the same.
    """
    if rules.players == 1:
        return most_gold(rules, view, actions, rng)
    leader = max(gold for seat, gold in enumerate(view.gold) if seat != view.pilot)
    state = replace(position(view), gold=(view.gold[view.pilot], leader))
    try:
        chances = duel_of(rules).chances_after(state)
    except NotExact:
        chances = duel_of(recast(rules, Rules)).chances_after(state)
    offered = [action for action in actions if action in chances]
    if not offered:
        return actions[0]
    best = max(chances[action] for action in offered)
    return next(action for action in offered if chances[action] >= best - TIE)


@dataclass(frozen=True)
class _StopAt:
    coins: int

    def __call__(self, rules: Rules, view: State, actions: Sequence[str], rng: Random) -> str:
        return _for_gold(rules, view, actions, self.coins)

    def __repr__(self) -> str:
        return f"stop at {self.coins}"


def _for_gold(rules: Rules, view: State, actions: Sequence[str], coins: int | None) -> str:
    if STOP in actions and view.gold[view.pilot] + rules.map[view.island].coins >= rules.gold_to_win:
        return STOP
    for action in _best_first(rules, coins, position(view)):
        if action in actions:
            return action
    return actions[0]


@lru_cache(maxsize=4096)
def _best_first(rules: Rules, coins: int | None, state: State) -> tuple[str, ...]:
    """Ruling: equally good actions keep their order, so a tie means stop."""
    try:
        values = gold_values(rules, coins).of_actions(state)
    except NotExact:
        values = gold_values(recast(rules, Rules), coins).of_actions(state)
    return tuple(sorted(values, key=values.__getitem__, reverse=True))


class PluckyPilotsCoaching(RaceCoaching[Rules, State, str]):
    """Two players have exact chances. A seat's score is its gold."""

    unit = "gold"
    bot_games = 2_000
    compiled_bot_games = 1_000_000

    def scores(self, state: State) -> tuple[int, ...]:
        return state.gold

    def solver(self) -> Solver | None:
        if self.rules.players != 2:
            return None
        try:
            return duel_of(self.rules).chance
        except ValueError:  # a subclass that the odds cannot follow, or a map on which gold is too rare
            return None
