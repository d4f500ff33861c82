"""What a seat may not see is hidden here. A state or a step reaches a `Look` only through a `Viewpoint`."""

from collections.abc import Sequence

from ...core import game
from ...core.game import CHANCE, Game, State, Step
from .look import Moment


class Viewpoint:
    """Whose view of the game is on the screen: one seat's, or with `seat` None an onlooker's."""

    def __init__(self, rules: Game) -> None:
        self._rules = rules
        self.seat: int | None = None
        self._opened: set[int] = set()
        self._moments: dict[tuple[int, int | None], tuple[State, Step, Moment]] = {}

    def open(self, seat: int | None) -> None:
        """Show what this seat knows."""
        self.seat = seat
        if seat is not None:
            self._opened.add(seat)

    def close(self) -> None:
        """Show only what everyone knows."""
        self.seat = None

    def has_shown_another(self, seat: int) -> bool:
        """Whether somebody who takes this seat now may have seen the secrets of another."""
        return game.hides(self._rules) and bool(self._opened - {seat})

    def shows(self, seat: int) -> bool:
        """Whether all that this seat knows may be on the screen, as it is in its review."""
        return seat == self.seat or not game.hides(self._rules)

    def covers(self, state: State) -> bool:
        """Whether the decision at hand needs secrets that are not on show."""
        actor = self._rules.actor(state)
        return actor not in (self.seat, CHANCE, None) and game.private(self._rules, state)

    def view(self, state: State) -> State:
        return game.view(self._rules, state, self.seat)

    def may_advise(self, state: State, people: Sequence[int]) -> bool:
        """Advice names every action, and those of a bot or a covered hand would give its cards away."""
        return not game.hides(self._rules) or (self._rules.actor(state) in people and not self.covers(state))

    def words(self, state: State, step: Step) -> str:
        """With nothing hidden, an onlooker reads as the first seat does, which is how a board is numbered."""
        seat = 0 if self.seat is None and not game.hides(self._rules) else self.seat
        return game.describe(self._rules, state, step, seat)

    def moment(self, index: int, before: State, step: Step, turn: int | None) -> Moment:
        """The step at this index as the seat saw it. It is remembered, since every frame asks again."""
        known = self._moments.get((index, self.seat))
        if known and known[0] is before and known[1] is step:
            return known[2]
        rules = self._rules
        actor = rules.actor(before)
        is_pass = actor != CHANCE and step == game.passing(rules, before)
        moment = Moment(
            view=self.view(before),
            turn=turn,
            is_chance=actor == CHANCE,
            step=step if actor == self.seat or not game.hides(rules) else None,
            words="" if is_pass else game.describe(rules, before, step, self.seat),
        )
        self._moments[index, self.seat] = (before, step, moment)
        return moment
