"""One game at the table: who plays it, whose turn it is, and which step is on show. It draws nothing."""

import copy
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...analysis.coach.coaching import can_coach
from ...analysis.coach.samples import Position, SeatHistory
from ...core import game
from ...core.bots import Bot, BotChoice, bot_name, find_bot, on_offer
from ...core.formats.saves import NAME_LIMIT, SavedSeat
from ...core.game import CHANCE, Game, State, Step
from ...core.match import Match, record_seats, rest_at_chance, rewind, saved_seats, take
from ...core.text import count
from ...core.validate import label
from .hiding import Viewpoint
from .look import Scene

PERSON = "person"


@dataclass(frozen=True)
class Seat:
    """A person (no bot) or a bot. An empty name stands for the seat's default."""

    name: str = ""
    bot: Bot | None = None

    @property
    def player(self) -> str:
        return bot_name(self.bot) if self.bot else PERSON


def take_seats(rules: Game, players: Sequence[BotChoice] | None, names: Sequence[str] | None) -> list[Seat]:
    """Seats from the table's arguments. By default a person plays first, against the sensible bot."""
    for what, given in (("seats", players), ("names", names)):
        if given is not None and (isinstance(given, str) or len(given) != rules.players):
            raise ValueError(
                f"{what} must be a list with one entry for each of {count(rules.players, 'seat')}."
            )
    if players is None:
        players = [PERSON] + [None] * (rules.players - 1)
    seats = []
    for number, player in enumerate(players):
        name = label("A name", names[number], NAME_LIMIT) if names else ""
        seats.append(Seat(name, None if player == PERSON else find_bot(rules, player)))
    return seats


def seats_as_saved(match: Match, own_bots: Mapping[str, Bot], default_names: Sequence[str]) -> list[Seat]:
    """The seats of a loaded game, if it has any. A bot that is not at hand gives way to the sensible one."""
    bots: dict[str, Bot | None] = {**own_bots, **on_offer(match.rules), PERSON: None}
    sensible = find_bot(match.rules, None)
    seats = []
    for saved, default in zip(saved_seats(match), default_names, strict=False):
        # A default name must stay one, since under other rules it may belong to another seat.
        name = "" if saved["name"] == default else saved["name"]
        seats.append(Seat(name, bots.get(saved["player"], sensible)))
    return seats


@dataclass(frozen=True)
class _Undone:
    """The game as it stood before an Undo."""

    steps: Sequence[Step]
    typed: frozenset[int]


class SeatedGame:
    """One match, and the people and bots who play it."""

    def __init__(self, match: Match, seats: Sequence[Seat]) -> None:
        rest_at_chance(match)
        self.match = match
        self.rules = match.rules
        self.seats = list(seats[: self.rules.players])
        while len(self.seats) < self.rules.players:
            self.seats.append(Seat(bot=find_bot(self.rules, None)))
        self.key = secrets.token_hex(8)
        """The name under which a browser keeps this game."""
        self.earlier_key = ""
        """The name under which it was kept on an earlier visit, if it was."""
        self.is_left_over = False
        """Whether it waits from an earlier visit, or run of the cell. No slider will bring it back."""
        self.touched = False
        """Whether a person has moved the game on, or loaded it. A bot may begin one by itself."""
        self.owner: str | None = None
        """The id of the student who played it, which is "" if they had no name. None until somebody plays."""
        self.looking_back: int | None = None
        self.origin: SeatedGame | None = None
        """The game from which this one has branched."""
        self._recalls: dict[int | None, SeatHistory] = {}
        self.viewpoint = Viewpoint(self.rules)
        if len(self.people) == 1:
            self.viewpoint.open(self.people[0])
        self._typed: frozenset[int] = frozenset()
        self._armed: set[int | None] = set()
        self._undone: list[_Undone] = []
        self._deal()
        undealt = (index for index, state in enumerate(match.states) if not game.dealt(self.rules, state))
        self._opening = next(undealt, 0)

    # How things stand

    @property
    def length(self) -> int:
        return len(self.match.steps)

    @property
    def started(self) -> bool:
        return self.length > self._opening

    @property
    def worth_keeping(self) -> bool:
        """Whether somebody would miss this game."""
        return self.touched and (self.started or bool(self._undone))

    @property
    def position(self) -> int:
        """The number of steps before the state on show."""
        return self.length if self.looking_back is None else self.looking_back

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def can_be_reviewed(self) -> bool:
        """Whether the game has a result, which the coach can explain."""
        return self.match.over and not self.match.unfinished and can_coach(self.rules)

    @property
    def seats_to_review(self) -> Sequence[int]:
        """A bot's review would name its cards to the people who play against it."""
        return self.people if self.people and game.hides(self.rules) else range(self.rules.players)

    @property
    def main_seat(self) -> int:
        """Whose chances to show: the viewer's, or else the first person's, or else the first seat's."""
        viewer = self.viewpoint.seat
        return viewer if viewer is not None else min(self.people, default=0)

    @property
    def turn(self) -> int | None:
        return self._owner(self.match.states, self.position)

    @property
    def live(self) -> bool:
        """Whether the present is on show, and play can go on."""
        return self.looking_back is None and not self.match.over

    @property
    def awaits_person(self) -> bool:
        """Whether a person is to act. Anyone may make a throw that belongs to no seat."""
        if not self.live or not self.people:
            return False
        return self.turn is None or self.turn in self.people

    @property
    def covered(self) -> bool:
        """Whether the person to act has yet to ask for their hand."""
        return self.awaits_person and self.viewpoint.covers(self.match.state)

    @property
    def can_undo(self) -> bool:
        return self.position > self._opening

    @property
    def can_redo(self) -> bool:
        return self.looking_back is None and bool(self._undone)

    def scene(self, names: Sequence[str], remembered: int) -> Scene:
        """What a board may know of the step on show, and of this many before it."""
        states = self.match.states
        steps = self.match.steps
        viewpoint = self.viewpoint
        past = [
            viewpoint.moment(index, states[index], steps[index], self._owner(states, index))
            for index in range(max(0, self.position - remembered), self.position)
        ]
        acting = self.awaits_person and not self.covered
        return Scene(
            rules=self.rules,
            view=viewpoint.view(states[self.position]),
            names=names,
            turn=self.turn,
            actions=self.match.actions if acting else (),
            can_throw=acting and self.match.actor == CHANCE,
            past=past,
            viewer=viewpoint.seat,
            armed=viewpoint.seat in self._armed,
        )

    def positions(self, seat: int | None) -> Sequence[Position]:
        """What a seat, or an onlooker, knew at each step."""
        if not game.hides(self.rules):
            seat = None
        if seat not in self._recalls:
            self._recalls[seat] = SeatHistory(self.rules, seat)
        return self._recalls[seat].along(self.match)

    def _owner(self, states: Sequence[State], index: int) -> int | None:
        """Whose step this is. A throw that the game gives to nobody goes with the decision just before it."""
        owner = game.turn(self.rules, states[index])
        if owner is None and index and self.rules.actor(states[index]) == CHANCE:
            return game.turn(self.rules, states[index - 1])
        return owner

    # Seats

    def record(self, names: Sequence[str]) -> None:
        """Tell the match who is playing, for when it is saved."""
        seats = [
            SavedSeat(name=name, player=seat.player) for name, seat in zip(names, self.seats, strict=True)
        ]
        record_seats(self.match, seats)

    def reseat(self, number: int, seat: Seat) -> None:
        people = self.people
        self.seats[number] = seat
        if self.people == people:
            return
        # Whoever is at the screen now may not own the one hand that is left.
        self.viewpoint.close()
        self.cover()

    def uncover(self) -> None:
        if self.covered:
            self.viewpoint.open(self.turn)

    def cover(self) -> None:
        """Among several people, no hand stays open for the next to see."""
        if len(self.people) != 1:
            self.viewpoint.close()
        elif not game.hides(self.rules):
            self.viewpoint.open(self.people[0])

    def arm(self) -> None:
        """Switch whether the viewer is asked at out-of-turn chances."""
        self._armed ^= {self.viewpoint.seat}
        self._deal()

    # Moving on

    def play(self, action: str) -> None:
        """A person's decision."""
        if not self.awaits_person or self.covered:
            raise ValueError("It is not your move.")
        self.match.play(action)
        self._deal()

    def throw(self, typed: str | None = None) -> None:
        self.match.throw(typed)
        if typed is not None:
            self._typed |= {self.length - 1}
        self._deal()

    def step(self) -> None:
        """One step on. The sensible bot stands in for a person."""
        actor = self.match.actor
        if self.looking_back is not None:
            self.look_at(self.position + 1)
        elif actor is None or actor == CHANCE:
            self.throw()
        else:
            self.match.play_bot(self.seats[actor].bot)
            self._deal()

    def _deal(self) -> None:
        """Do all that needs no click: deals, and out-of-turn chances but those a person has asked for.

        An armed person is asked whatever they hold, so that being asked gives nothing away.
        """
        match = self.match
        while (seat := match.actor) is not None:
            passing = game.passing(self.rules, match.state)
            if game.dealt(self.rules, match.state):
                match.throw()
            elif passing is None or (seat in self._armed and seat in self.people):
                break
            elif bot := self.seats[seat].bot:
                match.play_bot(bot)
            else:
                match.play(passing)
        if self.turn != self.viewpoint.seat:
            self.cover()
        self._undone = [undone for undone in self._undone if self._leads_to(undone.steps)]

    # Going back

    def look_at(self, position: int) -> None:
        self.looking_back = max(position, 0) if position < self.length else None

    def undo(self) -> None:
        """Back to a person's last decision or typed throw. While looking back, only look further back."""
        if not self.can_undo:
            raise ValueError("There is nothing to undo.")
        if self.looking_back is not None:
            self.look_at(self._last_rest())
        else:
            self._undone.append(_Undone(self.match.steps, self._typed))
            self._rewind(self._last_rest())

    def redo(self) -> None:
        """Take back the last Undo. That is possible until the game takes another course."""
        if not self.can_redo:
            raise ValueError("There is nothing to redo.")
        undone = self._undone.pop()
        for step in undone.steps[self.length :]:
            take(self.match, str(step))
        self._typed = undone.typed
        self._deal()

    def branch(self, action: str = "") -> "SeatedGame":
        """A separate game that goes on from the step on show, with this action if one is given."""
        other = SeatedGame(copy.copy(self.match), self.seats)
        other.origin = self
        other.touched = True
        other._typed = self._typed
        other._armed = set(self._armed)
        if action:
            rewind(other.match, self.position)
            other.match.play(action)
        other._rewind(self.position + bool(action))
        return other

    def _last_rest(self) -> int:
        """Where Undo leads. Before a person's first decision it is their last throw; among bots, one step."""
        states = self.match.states
        steps = self.match.steps
        throws = []
        for index in reversed(range(self._opening, self.position)):
            state = states[index]
            actor = self.rules.actor(state)
            passing = game.passing(self.rules, state)
            if passing is not None:
                if steps[index] != passing and actor in self._armed:
                    return index
            elif game.dealt(self.rules, state):
                continue
            elif not self.people or actor in self.people or index in self._typed:
                return index
            elif actor == CHANCE and self._owner(states, index) in self.people:
                throws.append(index)
        return max(throws, default=self._opening)

    def _rewind(self, length: int) -> None:
        rewind(self.match, length)
        self._typed = frozenset(index for index in self._typed if index < length)
        self.looking_back = None
        self._deal()

    def _leads_to(self, steps: Sequence[Step]) -> bool:
        return len(steps) > self.length and steps[: self.length] == self.match.steps
