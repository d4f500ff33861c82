"""Best play on a graph of states, by policy iteration with sparse solves.

Strongly connected components are taken from the end of the game backwards, many at a time, so that the
work grows with the number of states and not with its square.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...core.game import CHANCE
from . import sparse
from .graph import END, Graph
from .sparse import Floats, Indices

_BAND = 4000
_BAND_WITHOUT_SCIPY = 300
_SMALL = 1000  # nodes in a component, for which a better order takes longer to find than it saves
# While choosing, each step fades a value by this much. That gives endless play a value, 0, and makes a
# winner get on with it. The chosen play is then evaluated with no fading.
_FADE_WIN = 1e-9
_FADE_THROWS = 1e-13
_IDLE_COST = 1e-6
_NOISE = 1e-12
_TOGETHER = 12
_FOR_EVER = 1e30  # steps


@dataclass(frozen=True)
class Play:
    """The place of the action that each deciding node takes, and what follows."""

    choice: Indices
    wins: Floats
    """By node and seat."""
    throws: float
    """From the first node."""


def best_play(graph: Graph, players: int, advance: Callable[[int], object]) -> Play:
    label = sparse.components(graph.first, graph.target)
    # Within a component the newest nodes come first, so that most edges lead backwards.
    order = np.argsort(-label, kind="stable")[::-1].astype(np.int32)
    order = order[graph.kind[order] != END]
    size = _BAND if sparse.has_scipy() else _BAND_WITHOUT_SCIPY
    cuts = np.unique(np.searchsorted(label[order], label[order[size::size]]))
    scratch = np.full(len(label), -1, np.int32)
    choice = np.zeros(len(label), np.int32)
    values = np.zeros((len(label), 3))  # each seat's chance of winning, and the throws to come
    values[:, :2] = graph.won
    # With two seats the first plays for its lead in wins, and the second against it.
    lead = values[:, 0] - values[:, 1]
    gain = np.zeros(len(label))
    for nodes in filter(len, np.split(order, cuts)):
        largest = np.bincount(label[nodes] - label[nodes[0]]).max()
        band = _Band(graph, nodes, scratch, reorder=largest > _SMALL)
        band.improve(lead, _FADE_WIN)
        band.evaluate(values)
        if players == 1:
            band.improve(gain, _FADE_THROWS, wins=values[:, 0])
            band.evaluate(values)
        choice[band.deciders] = band.choice
        advance(len(nodes))
    wins = values[:, :2]
    return Play(choice, wins.clip(0, 1, out=wins), float(values[0, 2]))


def _edges(graph: Graph, nodes: Indices) -> tuple[Indices, Indices, Indices, Indices]:
    """Where each node's edges begin in a list of them all; and each edge's node, place there and target."""
    first = graph.first[nodes]
    size = graph.first[nodes + 1] - first
    starts = np.cumsum(size) - size
    owner = np.repeat(np.arange(len(nodes)), size)
    place = np.arange(len(owner)) - starts[owner]
    return starts, owner, place, graph.target[first[owner] + place]


class _Band:
    """Some nodes whose edges lead only to each other and to nodes that are already solved.

    It numbers them afresh: first its throws, then its deciders, and then a node for each edge that leaves it.
    Only the throws need equations, since a decider has the value of whatever its choice leads to.
    """

    def __init__(self, graph: Graph, nodes: Indices, scratch: Indices, reorder: bool) -> None:
        self._solve = partial(sparse.expectations, reorder=reorder)
        deciding = graph.kind[nodes] >= 0
        throws = nodes[~deciding]
        self.deciders = nodes[deciding]
        self.choice = np.zeros(len(self.deciders), np.intp)
        self._own = np.concatenate([throws, self.deciders], dtype=np.intp)
        self._throws = len(throws)
        self._deciding = slice(len(throws), len(nodes))
        self._is_chance = graph.kind[throws] == CHANCE
        self._sign = np.where(graph.kind[self.deciders] == 0, 1.0, -1.0)
        self._starts, self._rows, within, outcomes = _edges(graph, throws)
        self._chance = graph.chances[graph.odds[throws][self._rows] + within]
        self._first, self._owner, self._places, options = _edges(graph, self.deciders)

        targets = np.concatenate([outcomes, options], dtype=np.intp)
        scratch[self._own] = np.arange(len(nodes))
        numbers = scratch[targets].astype(np.intp)
        scratch[self._own] = -1
        leaving = np.flatnonzero(numbers < 0)
        numbers[leaving] = len(nodes) + np.arange(len(leaving))
        self._all = np.concatenate([self._own, targets[leaving]])
        self._outcomes, self._options = np.split(numbers, [len(outcomes)])

    def improve(self, values: Floats, fade: float, wins: Floats | None = None) -> None:
        """Fill in the best choices and their values.

        With `wins`, the chances of winning that must not fall, the value is minus the throws to come.
        """
        sign = self._sign
        signs = sign[self._owner]
        barred = np.zeros(len(self._options))
        if wins is not None:
            kept = wins[self.deciders][self._owner] * (1 - 100 * _NOISE)
            barred[wins[self._all[self._options]] < kept] = -np.inf
        value = values[self._all]
        tried: set[bytes] = set()
        while (policy := self.choice.tobytes()) not in tried:
            tried.add(policy)
            self._value_choices(value, fade, counts_throws=wins is not None)
            offers = signs * value[self._options] + barred
            best = np.maximum.reduceat(offers, self._first)
            now = sign * value[self._options[self._first + self.choice]]
            better = best > now + _NOISE * np.abs(now) + _NOISE / 1000
            if not better.any():
                break
            # Both seats changing at once is fast but can go in circles. After a while, the second seat finds
            # its best reply before the first may change, which always ends.
            if len(tried) > _TOGETHER and (better & (sign < 0)).any():
                better &= sign < 0
            best_edges = np.flatnonzero((offers == best[self._owner]) & better[self._owner])
            firsts = best_edges[np.diff(self._owner[best_edges], prepend=-1) > 0]
            self.choice[better] = self._places[firsts]
            if len(tried) <= _TOGETHER and self.choice.tobytes() in tried:
                tried = {bytes([step]) for step in range(_TOGETHER)}
        values[self._own] = value[: len(self._own)]

    def evaluate(self, values: Floats) -> None:
        """Fill in the chances of winning and the throws to come. Play that cannot end has no winner."""
        value = values.take(self._all, axis=0)
        value[: len(self._own)] = 0
        endless = np.isinf(value[:, 2])
        endless[self._deciding] = True  # choices lead to a decider only if they go round for ever
        value[endless, 2] = 0
        end, _ = self._follow_choices()
        targets = end[self._outcomes]
        inside = targets < self._throws
        edges = self._rows[inside], targets[inside]
        stuck = ~np.logical_or.reduceat(~inside | (targets < self._rows), self._starts)
        if stuck.any():  # otherwise every throw can leave the band by going backwards
            stuck = ~sparse.leading_to(*edges, np.logical_or.reduceat(~inside, self._starts))
        chance = self._chance * ~stuck[self._rows]
        known = np.add.reduceat(chance[:, None] * value.take(targets, axis=0), self._starts)
        known[:, 2] += self._is_chance
        value[: self._throws] = self._solve(*edges, chance[inside], known)
        stuck[self._rows[endless[targets]]] = True
        endless[: self._throws] = sparse.leading_to(*edges, stuck)
        value[endless, 2] = np.inf
        values[self._own] = value.take(end[: len(self._own)], axis=0)

    def _value_choices(self, value: Floats, fade: float, counts_throws: bool) -> None:
        end, steps = self._follow_choices()
        keep = 1 / (1 + fade * steps)
        idling = _IDLE_COST * steps if counts_throws else 0
        value[: len(self._own)] = 0
        chance = (1 - fade) * self._chance * keep[self._outcomes]
        known = np.add.reduceat(chance * (value[end] - idling)[self._outcomes], self._starts)
        if counts_throws:
            known -= np.where(self._is_chance, 1, _IDLE_COST)
        targets = end[self._outcomes]
        inside = np.flatnonzero(targets < self._throws)
        solved = self._solve(self._rows[inside], targets[inside], chance[inside], known[:, None])
        value[: self._throws] = solved[:, 0]
        value[:] = keep * (value[end] - idling)

    def _follow_choices(self) -> tuple[Indices, Floats]:
        """From each node: the first at which no seat of this band decides, and the number of steps to it."""
        deciding = self._deciding
        end = np.arange(len(self._all))
        end[deciding] = self._options[self._first + self.choice]
        steps = np.zeros(len(end))
        steps[deciding] = 1
        for _ in range(len(self.choice).bit_length()):  # each time round doubles how far it looks
            further = steps[end[deciding]]
            if not further.any():
                break
            steps[deciding] += further
            end[deciding] = end[end[deciding]]
        steps[deciding][steps[end[deciding]] > 0] = _FOR_EVER
        return end, steps
