"""Exact odds for Plucky Pilots: Fractions for one turn, and floats from converged iteration for a game.

Each that takes rules follows a subclass that changes a rule in `turn.FOLLOWED`, and raises `NotExact` for
any other changed rule.
"""

import itertools
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ...core.game import CHANCE, describe
from ...core.game import turn as whose_turn  # here, `turn` is a module
from ...core.match import Match
from ...core.text import count, quote, suggestion
from ...core.validate import switch, whole
from ...probability.distribution import Distribution
from ..rules import Rules
from ..rules.maps import START
from ..rules.play import FLY, Phase, State
from ..rules.rods import COLOURS, lucky, throws
from .counts import longest_streak, yellows
from .duel import TIE, Duel, duel_of
from .turn import MINE, StopRule, Values, gold_values, landed, turn_of

__all__ = [
    "Advice",
    "Move",
    "advance",
    "advice",
    "best_turn_gold",
    "charm",
    "first_player_wins",
    "longest_streak",
    "review",
    "turn_gold",
    "win_chance",
    "yellows",
]
__dir__ = __all__.copy  # Tab lists only these


def advance(routes: int, rods: int, faces: int = 4) -> Fraction:
    """The chance that a throw matches at least one of `routes` colours.

    Args:
        routes: How many colours lead on, from 0 to 4.
        rods: How many rods are thrown.
        faces: The faces of each rod. Those beyond four are blank.

    >>> advance(routes=1, rods=4)
    Fraction(175, 256)
    """
    miss = 1 - Fraction(whole("routes", routes, 0, len(COLOURS)), whole("faces", faces, len(COLOURS), 100))
    return 1 - miss ** whole("rods", rods, 0, 100)


def charm(rods: int, faces: int = 4) -> Fraction:
    """The chance that a throw wins the lucky charm.

    Args:
        rods: How many rods are thrown.
        faces: The faces of each rod. Those beyond four are blank.
    """
    weights = throws(whole("rods", rods, 0, 20), whole("faces", faces, len(COLOURS), 100))
    return Fraction(sum(weight for throw, weight in weights.items() if lucky(throw)), sum(weights.values()))


def best_turn_gold(rules: Rules, charm: bool = False) -> Fraction:
    """The expected gold of one turn, played for most gold, starting with or without the charm.

    Args:
        rules: The rules.
        charm: Whether the pilot holds the lucky charm.

    >>> round(float(best_turn_gold(Rules())), 2)
    4.0
    """
    return Fraction(gold_values(rules).of(_take_off(rules, charm)))


def turn_gold(rules: Rules, stop: int | StopRule | None = None, charm: bool = False) -> Distribution:
    """The distribution of one turn's gold.

    Args:
        rules: The rules.
        stop: A number of coins at which to stop, a function `stop(island, rods)` that returns True to stop,
            or None to stop where it pays. Routes and the charm are used for most gold under that rule.
        charm: Whether the pilot holds the lucky charm.
    """
    if stop is not None and not callable(stop):
        stop = whole("stop", stop, 0)
    return gold_values(rules, stop).gold(_take_off(rules, charm))


def mean_gold(rules: Rules, stop: int | None) -> Fraction:
    """The mean of `turn_gold`, without the work of the whole distribution."""
    return Fraction(gold_values(rules, stop).of(_take_off(rules, False)))


def next_throw(rules: Rules, state: State) -> tuple[Fraction, Fraction]:
    """The chances that the pilot's next throw matches a route, and that it wins the charm."""
    followed = turn_of(rules).rules
    throwing = state if state.phase is Phase.RETHROW else replace(state, phase=Phase.THROW)
    weights = followed.chances(throwing)
    matching = sum(weight for throw, weight in weights.items() if followed.destinations(state.island, throw))
    winning = sum(weight for throw, weight in weights.items() if followed.wins_charm(throwing, throw))
    total = sum(weights.values())
    return Fraction(matching, total), Fraction(winning, total)


@dataclass(frozen=True)
class Advice:
    """What stopping and flying on are worth, in gold.

    `fly` assumes best play afterwards. `one_throw` assumes a stop on the very next island.
    """

    stop: int
    fly: Fraction
    one_throw: Fraction

    @property
    def verdict(self) -> Literal["stop", "fly", "either"]:
        """Which is worth more; 'either' where they are worth exactly the same."""
        if self.fly == self.stop:
            return "either"
        return "fly" if self.fly > self.stop else "stop"


def advice(rules: Rules, island: str, rods: int | None = None, charm: bool = False) -> Advice:
    """Stop or fly, for most gold, on an island.

    Args:
        rules: The rules.
        island: The name of the island.
        rods: The rods left after any canister there. By default, all.
        charm: Whether the pilot holds the lucky charm.

    >>> advice(Rules(), "reef").verdict
    'fly'
    """
    if island not in rules.map:
        raise ValueError(f"There is no island {quote(island)}. {suggestion(island, rules.map)}")
    rods = whole("rods", rules.rods if rods is None else rods, 1, rules.rods)
    if island == START or rules.flight_ends(rules.map[island], rods):
        reason = "starts" if island == START else "ends"
        raise ValueError(f"There is no choice on {island!r}: a flight {reason} there.")
    state = landed(island, rods, _holds(rules, charm))

    def flying(values: Values) -> Fraction:
        return Fraction(values.of(values.turn.options(state)[FLY]))

    return Advice(rules.map[island].coins, flying(gold_values(rules)), flying(gold_values(rules, 0)))


def first_player_wins(rules: Rules) -> float:
    """The chance that the first of two players wins, when both play to win.

    Args:
        rules: The rules, for two players.
    """
    return win_chance(rules, rules.start())


def win_chance(rules: Rules, state: State, seat: int = 0) -> float:
    """The chance that a seat wins a two-player game from this state, when both play to win.

    Args:
        rules: The rules, for two players.
        state: Any position, such as `match.state`.
        seat: Whose chance: 0 or 1.
    """
    return _duel(rules).chance(state, whole("seat", seat, 0, 1))


@dataclass(frozen=True)
class Move:
    """One step of a reviewed game. `before` and `after` are the first player's chance of winning."""

    seat: int
    words: str
    is_throw: bool
    before: float
    after: float
    better: str = ""
    """The best action, in words, where this decision was not as good."""

    @property
    def cost(self) -> float:
        """The chance of winning that this decision gave away. Throws and best decisions cost 0."""
        return abs(self.after - self.before) if self.better else 0.0


def review(match: Match) -> list[Move]:
    """Each step of a two-player game, judged against best play by both from then on.

    Args:
        match: The game, finished or not.
    """
    duel = _duel(match.rules)
    rules = match.rules
    seat = 0
    moves = []
    for step, (state, after) in zip(match.steps, itertools.pairwise(match.states), strict=True):
        # A throw that the game gives to nobody goes with whoever acted last.
        owner = whose_turn(rules, state)
        if owner is not None:
            seat = owner
        is_throw = rules.actor(state) == CHANCE
        then = duel.chance(state, 0)
        now = duel.chance(after, 0)
        given_away = then - now if seat == 0 else now - then
        better = ""
        if not is_throw and given_away > TIE:
            chances = duel.chances_after(state)
            better = describe(rules, state, max(chances, key=chances.__getitem__), seat)
        moves.append(Move(seat, describe(rules, state, step, seat), is_throw, then, now, better))
    return moves


def _duel(rules: Rules) -> Duel:
    if rules.players != 2:
        raise ValueError(
            f"The chance of winning is solved for 2 players, not for {count(rules.players, 'player')}."
        )
    return duel_of(rules)


def _holds(rules: Rules, charm: bool) -> bool:
    """Nobody holds a charm that the rules have switched off."""
    return switch("charm", charm) and rules.charm


def _take_off(rules: Rules, charm: bool) -> State:
    return turn_of(rules).take_off(MINE if _holds(rules, charm) else None)
