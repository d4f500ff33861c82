"""The two-player game, solved for best play by value iteration on arrays of scores."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...core.exactness import recast
from ..rules import Rules
from ..rules.play import Phase, State
from .turn import MINE, THEIRS, Values, gold_values, position, turn_of

TIE = 1e-11
"""Chances of winning that differ by less than this are equal: the iteration cannot tell them apart."""

_CHARMS = (None, MINE, THEIRS)
_SEEN_BY_RIVAL = {None: _CHARMS.index(None), MINE: _CHARMS.index(THEIRS), THEIRS: _CHARMS.index(MINE)}
_BAND = 3000
_SETTLED = 1e-14
_RAREST_GOLD = 0.01

Scores = NDArray[np.intp]


class Duel:
    """The chance of winning from every position."""

    def __init__(self, rules: Rules) -> None:
        self._turn = turn_of(rules)
        self._goal = rules.gold_to_win
        if 1 - gold_values(rules).gold(self._turn.take_off(None))[0] < _RAREST_GOLD:
            raise ValueError("Fewer than 1 turn in 100 earns gold on this map: too long a game to solve.")
        # The chance of the pilot about to take off, by [charm, own gold, rival's gold].
        # The extra column is a rival who has reached the goal.
        self._wins = np.full((len(_CHARMS), self._goal, self._goal + 1), 0.5)
        self._wins[:, :, self._goal] = 0
        self._rows: dict[int, Values] = {}
        for mine, theirs in self._bands():
            self._settle(mine, theirs)

    def chance(self, state: State, seat: int) -> float:
        """The chance that this seat wins."""
        if state.phase is Phase.OVER:
            return float(seat == state.pilot)
        pilot = float(self.row(state.gold[state.pilot]).of(position(state))[state.gold[1 - state.pilot]])
        return pilot if seat == state.pilot else 1 - pilot

    def chances_after(self, state: State) -> dict[str, float]:
        """The pilot's chance of winning after each action."""
        values = self.row(state.gold[state.pilot]).of_actions(position(state))
        return {action: float(row[state.gold[1 - state.pilot]]) for action, row in values.items()}

    def row(self, mine: int) -> Values:
        """Values for a pilot with this much gold, as arrays over the rival's gold."""
        if mine not in self._rows:
            self._rows[mine] = self._values(np.full(self._goal, mine), np.arange(self._goal))
        return self._rows[mine]

    def _values(self, mine: Scores, theirs: Scores) -> Values:
        def payoff(end: State) -> NDArray[np.float64]:
            banked = np.minimum(mine + end.gold[0], self._goal)
            return np.asarray(1 - self._wins[_SEEN_BY_RIVAL[end.charm], theirs, banked])

        return Values(self._turn, payoff, np.maximum)

    def _bands(self) -> Iterator[tuple[Scores, Scores]]:
        """Pairs of scores, from the highest total down. Gold is never lost, so no band needs a later one."""
        mine, theirs = np.indices((self._goal, self._goal))
        total = mine + theirs
        width = _BAND // self._goal * 2
        for top in range(2 * self._goal - 2, -1, -width):
            band = (total <= top) & (total > top - width)
            yield mine[band], theirs[band]

    def _settle(self, mine: Scores, theirs: Scores) -> None:
        """A crash hands the same scores to the rival, so a band depends on itself: repeat until still."""
        change = 1.0
        while change > _SETTLED:
            values = self._values(mine, theirs)
            new = np.array([values.of(self._turn.take_off(charm)) for charm in _CHARMS])
            change = np.abs(new - self._wins[:, mine, theirs]).max()
            self._wins[:, mine, theirs] = new


_solved = lru_cache(maxsize=3)(Duel)


@lru_cache(maxsize=3)
def duel_of(rules: Rules) -> Duel:
    """The solved game for two players under these rules, whatever their own number of players."""
    return _solved(recast(rules, type(rules), players=2))
