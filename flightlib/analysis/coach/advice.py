"""`advise`: each legal action's chance of winning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from ...core.bots import BotChoice, seat_bots
from ...core.chance import checked_seed
from ...core.display import Displayable
from ...core.game import CHANCE, ActionT, Game, State, StateT, Step, find
from ...core.match import Match
from ...core.text import count, listing, quote
from ...core.validate import whole
from ...probability.estimate import Estimate
from .coaching import OwnMeasure
from .exact import METHOD, TIE, Exact, exact_for
from .rollouts import Contest, Rollouts, Work
from .samples import (
    FEWEST,
    Figure,
    Position,
    Sample,
    SeatHistory,
    chance,
    chance_gap,
    is_clear,
    mean,
    paired,
    value,
)

MOST_GAMES = 10**6
LOPSIDED = 0.05
"""A chance this near to 0 or 1 says little about the moves, so the own measure speaks."""


@dataclass(frozen=True, repr=False)
class Advice(Displayable, Generic[ActionT]):
    """What `advise` found."""

    seat: int
    best: ActionT
    close: Sequence[ActionT]
    """The other actions that the games cannot tell from the best, or that are exactly as good."""
    games: int
    """The rollouts played in all; 0 where the chances are exact."""
    method: str
    """Who plays on, in a sentence."""
    _wins: Mapping[ActionT, Figure]
    measures: Mapping[ActionT, Estimate]
    """Each action's own measure, where there were rollouts."""
    own_measure: OwnMeasure | None = None
    """The game's own measure, if the win is hardly in doubt and so that has decided."""

    @property
    def actions(self) -> Sequence[ActionT]:
        """The best action, those close to it, and then the rest; each by the least that its chance can be."""
        return tuple(self._wins)

    @property
    def too_close(self) -> bool:
        """Whether it is too close to call."""
        return bool(self.close)

    def win(self, action: object) -> Figure:
        """The chance of winning after an action, given as itself or as its text."""
        if found := find(action, self._wins):
            return self._wins[found[0]]
        legal = listing((quote(str(action)) for action in self._wins), "or")
        raise ValueError(f"{quote(str(action))} cannot be played here. Choose {legal}.")

    def __repr__(self) -> str:
        lines = [f"Seat {self.seat}: {verdict(self, {action: str(action) for action in self._wins})}"]
        for action, win in self._wins.items():
            line = f"{action}: {win:.1%}"
            if self.own_measure:
                line += f"; {self.own_measure.name} {self.measures[action]:.1f}"
            lines.append(line)
        return "\n  ".join([*lines, self.method])


def verdict(advice: Advice, words: Mapping[Step, str]) -> str:
    """The advice in a sentence, given each action in words."""
    best = f"“{words[advice.best]}”"
    others = f"“{words[advice.close[0]]}”" if len(advice.close) == 1 else "several others"
    sentence = f"{best} is best."
    if len(advice.actions) == 1:
        sentence = f"{best} is the only move."
    elif advice.close:
        sentence = f"{'Too close to tell' if advice.games else 'It is a tie'} between {best} and {others}."
    if advice.own_measure:
        outcome = "A win" if value(advice.win(advice.best)) > 1 / 2 else "A loss"
        return f"{sentence} {outcome} is very likely, so this goes by the {advice.own_measure.name}."
    return sentence


def exact_advice(rules: Game, exact: Exact, state: State, seat: int) -> Advice:
    best = exact.best(state)
    wins = {action: exact.chance(rules.apply(state, action), seat) for action in rules.actions(state)}
    ranked = sorted(wins, key=lambda action: (action != best, -wins[action]))
    close = [action for action in ranked[1:] if wins[action] > wins[best] - TIE]
    return Advice(seat, best, close, 0, METHOD, {action: wins[action] for action in ranked}, {})


class Adviser:
    """Advice that can be read while its games are being played."""

    def __init__(self, rollouts: Rollouts, position: Position, actions: Sequence[Step]) -> None:
        self._rollouts = rollouts
        self._contest = Contest(rollouts, position, actions)

    def glance(self) -> Work:
        """Just enough games for a first figure."""
        yield from self._rollouts.play(((sample, FEWEST) for sample in self._contest.hopeful), at_once=True)

    def work(self, games: int) -> Work:
        for wants in self._contest.rounds(games, everyone=True):
            yield from self._rollouts.play(wants)

    def advice(self, least: int = 1) -> Advice | None:
        """The advice so far, about the actions that have had this many games. None if it is too soon."""
        contest = self._contest
        games = min(sample.games for sample in contest.finalists)
        if games < least:
            return None
        best = max(contest.finalists, key=lambda sample: sample.wins[:games].sum())
        tried = [sample for sample in contest.samples.values() if sample.games >= least]
        close = self._close_to(best, tried)
        own_measure = self._rollouts.coaching.own_measure
        if own_measure and not LOPSIDED < best.wins.mean() < 1 - LOPSIDED:
            sign = own_measure.sign
            finalists = [sample for sample in close if sample in contest.finalists]
            best = max(finalists, key=lambda sample: sign * sample.measures[:games].sum())
            close = [
                other for other in close if not is_clear(mean(sign * paired(best.measures, other.measures)))
            ]
        else:
            own_measure = None
        wins = {sample: self._win(sample, best) for sample in tried}
        tried.sort(key=lambda sample: (sample is not best, sample not in close, -wins[sample].low))
        total = sum(sample.games for sample in contest.samples.values())
        return Advice(
            seat=self._rollouts.seat,
            best=best.action,
            close=[sample.action for sample in tried if sample in close and sample is not best],
            games=total,
            method=f"Simulated in {count(total, 'game')}. {self._rollouts.method}",
            _wins={sample.action: wins[sample] for sample in tried},
            measures={sample.action: _mean_measure(sample, best) for sample in tried},
            own_measure=own_measure,
        )

    def _close_to(self, best: Sample, tried: Sequence[Sample]) -> list[Sample]:
        """Those that are not clearly worse. One off the shortlist must also look as safe as the rest."""
        contenders = dict.fromkeys([*self._contest.finalists, *self._contest.hopeful])
        level = [
            other
            for other in dict.fromkeys([*contenders, *tried])
            if not is_clear(chance_gap(paired(best.wins, other.wins)))
        ]
        lows = {other: self._win(other, best).low for other in level}
        floor = min(lows[other] for other in level if other in contenders)
        return [other for other in level if other in contenders or lows[other] >= floor]

    def _win(self, sample: Sample, best: Sample) -> Estimate:
        win = chance(sample.wins, best.wins)
        ceiling = float(best.wins.mean())
        if sample not in self._contest.finalists and win.value > ceiling:
            # It dropped out on few games, or was never hopeful. Only its interval may reach above the best.
            return replace(win, value=ceiling, low=min(win.low, ceiling))
        return win


def _mean_measure(sample: Sample, best: Sample) -> Estimate:
    """The mean own measure, less the luck of its own few games where the best action has played more."""
    luck = best.measures[: sample.games].mean() - best.measures.mean()
    own = mean(sample.measures - luck)
    gap = mean(paired(sample.measures, best.measures))
    half = max(own.high - own.value, gap.high - gap.value)
    return Estimate(own.value, own.value - half, own.value + half, own.n)


def advise(
    match: Match[StateT, ActionT],
    games: int = 400,
    seed: int | None = None,
    *,
    bots: BotChoice | Sequence[BotChoice] = None,
) -> Advice[ActionT]:
    """Each action's chance of winning, for the seat to act and from what that seat has seen.

    It is exact where a solver serves. Otherwise bots play the game out after each action, on the same luck.
    That is never the match's own luck. Tied winners share the win, and a draw is shared by all.

    Args:
        match: A game in which a seat is to decide.
        games: The rollouts in all. Most go to the close contenders.
        seed: The number from which the rollouts' luck follows. By default it is a fresh one.
        bots: Who plays on, as for `simulate`. Name them to get rollouts even where there is a solver.

    >>> from flightlib import Match, plucky_pilots
    >>> advice = advise(Match(plucky_pilots.Rules(), seed=1))
    >>> print(advice.best, f"{advice.win(advice.best):.1%}")
    to palm 56.3%
    """
    if not isinstance(match, Match):
        raise ValueError(f"advise needs a Match, such as table.match, not {quote(match)}.")
    seat = match.actor
    if seat is None:
        raise ValueError("The game is over, so there is nothing to advise. Try review(match).")
    if seat == CHANCE:
        raise ValueError("A throw comes next, so there is nothing to advise yet.")
    rules = match.rules
    games = whole("games", games, 1, MOST_GAMES)
    seed = checked_seed(seed)
    if bots is None and (exact := exact_for(rules)):
        return exact_advice(rules, exact, match.state, seat)
    if games < len(match.actions):
        raise ValueError(f"games must be at least {len(match.actions)}, which is one for each action here.")
    position = Position(SeatHistory(rules, seat).along(match)[-1].memory)
    with Rollouts(rules, seat, seed, None if bots is None else seat_bots(rules, bots), games) as rollouts:
        adviser = Adviser(rollouts, position, match.actions)
        for _ in adviser.work(games):
            pass
        advice = adviser.advice()
    assert advice is not None
    return advice
