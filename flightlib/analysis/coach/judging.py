"""Judging a seat's decisions with rollouts.

One series of games picks the best action, and another measures the cost. The same games would flatter it,
since whatever is picked as best has usually been a little lucky.
"""

import itertools
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from ...core.game import Step
from ...core.match import Match
from .findings import Cause, Decision, segments
from .rollouts import Contest, Rollouts, Work
from .samples import FEWEST, Figure, Position, Sample, SeatHistory, chance_gap, is_clear, mean, paired, value

_PICKING = 3
"""Times the games from a position, for picking the best action there."""
_SUSPECTS = 5
SECOND_LOOK = 4
"""Times the games from a position, for a fresh look at each of the few moments that seem to matter most."""


def choices(match: Match, seat: int) -> list[int]:
    """The steps at which the seat had a choice."""
    rules = match.rules
    states = match.states[:-1]
    return [
        step
        for step, state in enumerate(states)
        if rules.actor(state) == seat and len(rules.actions(state)) > 1
    ]


def rollouts_per_game(match: Match, seat: int) -> int:
    """About how many rollouts a review plays for each game that it plays from a position."""
    return len(match.steps) // 2 + (_PICKING + 1) * len(choices(match, seat)) + 3 * _SUSPECTS * SECOND_LOOK


class Judge:
    """Its `verdicts` on a seat's choices are replaced by better ones as it is given more games."""

    def __init__(self, match: Match, positions: Sequence[Position], rollouts: Rollouts) -> None:
        self._match = match
        self._played = match.steps
        self._positions = positions
        self._rollouts = rollouts
        self.verdicts = {step: self._no_better(step) for step in choices(match, rollouts.seat)}

    def work(self, games: int, by_measure: bool) -> Work:
        """`by_measure` goes by the game's own measure, and not by the chance of winning."""
        contests = {}
        for step in self.verdicts:
            actions = self._match.rules.actions(self._match.states[step])
            # A series for each, so that one lucky run of games cannot mislead them all.
            contests[step] = Contest(self._rollouts, self._positions[step], actions, 4 + step)
            yield
        # All the contests go round by round together, which gives every core something to do.
        in_doubt = [each for each in contests.values() if len(each.hopeful) > 1]
        rounds = [each.rounds(_PICKING * games, keep=each.hopeful[0]) for each in in_doubt]
        for wants in itertools.zip_longest(*rounds, fillvalue=()):
            yield from self._rollouts.play(itertools.chain.from_iterable(wants))
        better = self.mistakes()
        for step, contest in contests.items():
            self.verdicts[step] = self._no_better(step)
            if (best := contest.choice()) != self._played[step]:
                better[step] = best
        yield from self.compare(better, games, by_measure)

        def seeming_cost(step: int) -> float:
            return value(self.verdicts[step].measured or 0.0) if by_measure else self.verdicts[step].cost

        suspects = {step: better[step] for step in sorted(better, key=seeming_cost, reverse=True)[:_SUSPECTS]}
        yield from self.compare(suspects, SECOND_LOOK * games, by_measure, afresh=True)

    def mistakes(self) -> dict[int, Step]:
        """The better action at each step where one has been found."""
        return {step: move.best for step, move in self.verdicts.items() if move.is_mistake}

    def compare(self, better: Mapping[int, Step], games: int, by_measure: bool, afresh: bool = False) -> Work:
        """At each of these steps, measure the move that was played against another."""
        own_measure = self._rollouts.coaching.own_measure
        sample = partial(self._rollouts.sample, series=3 if afresh else 0)
        others = [sample(self._positions[step], action) for step, action in better.items()]
        actuals = [sample(self._positions[step], self._played[step]) for step in better]
        yield from self._rollouts.play((each, games) for each in [*others, *actuals])
        for step, other, actual in zip(better, others, actuals, strict=True):
            cost = chance_gap(paired(other.wins, actual.wins))
            measured = None
            if own_measure:
                measured = mean(own_measure.sign * paired(other.measures, actual.measures))
            clear = is_clear(measured if by_measure and measured else cost, len(better))
            self.verdicts[step] = Decision(
                step, actual.action, other.action, cost.value, clear, cost, measured
            )

    def _no_better(self, step: int) -> Decision:
        return Decision(step, self._played[step], self._played[step], 0.0, False)


class Quality:
    """What one seat's decisions added to its chance of winning, beside those of the bot that plays on."""

    def __init__(self, match: Match, rollouts: Rollouts) -> None:
        positions = SeatHistory(match.rules, rollouts.seat).along(match)
        found = segments(match, rollouts.seat, rollouts.bots)
        steps = [segment.steps[0] for segment in found if segment.cause is Cause.DECISIONS]
        self._played = [Sample(positions[step], match.steps[step]) for step in steps]
        self._usual = [Sample(positions[step]) for step in steps]

    @property
    def samples(self) -> Sequence[Sample]:
        return [*self._played, *self._usual]

    def figure(self) -> Figure | None:
        """None while the games are too few. A seat that played just as the bot would has exactly 0."""
        if not self._played:
            return 0.0
        games = min(sample.games for sample in self.samples)
        if games < FEWEST:
            return None
        played, usual = (
            np.sum([sample.wins[:games] for sample in samples], axis=0)
            for samples in (self._played, self._usual)
        )
        return chance_gap(played - usual)
