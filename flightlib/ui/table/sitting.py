"""A game at the table: who sits where, what they may see, and which step is on show. It draws nothing."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...core import game
from ...core.bots import Bot, BotChoice, bot_name, find_bot, roster
from ...core.formats.saves import NAME_LIMIT, SavedSeat
from ...core.game import CHANCE, State
from ...core.match import Match, record_seats, rest_at_chance, rewind, saved_seats
from ...core.text import count
from ...core.validate import label
from .look import Moment, Scene

PERSON = "person"


@dataclass(frozen=True)
class Seat:
    """A person (no bot) or a bot. An empty name stands for the seat's default."""

    name: str = ""
    bot: Bot | None = None

    @property
    def player(self) -> str:
        return bot_name(self.bot) if self.bot else PERSON


def take_seats(rules: Any, players: Sequence[BotChoice] | None, names: Sequence[str] | None) -> list[Seat]:
    """Seats from the table's arguments. By default a person plays first, against the sensible bot."""
    for what, given in (("seats", players), ("names", names)):
        if given is not None and (isinstance(given, str) or len(given) != rules.players):
            raise ValueError(
                f"{what} must be a list with one entry for each of {count(rules.players, 'seat')}."
            )
    players = players or [PERSON] + [None] * (rules.players - 1)
    checked = [label("A name", name, NAME_LIMIT) for name in names] if names else [""] * rules.players
    return [
        Seat(n, None if p == PERSON else find_bot(rules, p)) for n, p in zip(checked, players, strict=True)
    ]


class Sitting:
    """One match, and the people and bots who play it."""

    def __init__(self, match: Match, seats: Sequence[Seat]) -> None:
        self.match, self.rules = match, match.rules
        newcomer = Seat(bot=find_bot(self.rules, None))
        self.seats = [*seats, *[newcomer] * self.rules.players][: self.rules.players]
        self.looking_back: int | None = None
        self.viewer = self.people[0] if len(self.people) == 1 else None
        """The seat whose view is on screen, or None for an onlooker's."""
        self._typed: set[int] = set()
        self._armed: set[int | None] = set()
        self._deal()
        self._opening = next(
            (i for i, state in enumerate(match.states) if not game.dealt(self.rules, state)), 0
        )

    @classmethod
    def load(cls, match: Match, known: dict[str, Bot], present: Sequence[Seat]) -> "Sitting":
        """Seat a loaded game as it was saved, or else as at `present`.

        A bot that is not at hand gives way to the sensible one."""
        rest_at_chance(match)
        bots: dict[str, Bot | None] = {**known, **roster(match.rules), PERSON: None}
        seats = [
            Seat(s["name"], bots.get(s["player"], find_bot(match.rules, None))) for s in saved_seats(match)
        ]
        return cls(match, seats or present)

    def record(self, names: Sequence[str]) -> None:
        """Tell the match who is playing, for when it is saved."""
        record_seats(
            self.match, [SavedSeat(name=n, player=s.player) for n, s in zip(names, self.seats, strict=True)]
        )

    @property
    def length(self) -> int:
        return len(self.match.steps)

    @property
    def started(self) -> bool:
        return self.length > self._opening

    @property
    def position(self) -> int:
        """The number of steps before the state on show."""
        return self.length if self.looking_back is None else self.looking_back

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def turn(self) -> int | None:
        return self._owner(self.match.states, self.position)

    def _owner(self, states: Sequence[State], index: int) -> int | None:
        """Whose step this is. A throw that the game gives to nobody goes with the decision just before it."""
        owner = game.turn(self.rules, states[index])
        if owner is None and index and self.rules.actor(states[index]) == CHANCE:
            return game.turn(self.rules, states[index - 1])
        return owner

    @property
    def live(self) -> bool:
        """Whether the present is on show, and play can go on."""
        return self.looking_back is None and not self.match.over

    @property
    def awaits_person(self) -> bool:
        """Whether a person is to act. Anyone may make a throw that belongs to no seat."""
        return self.live and (self.turn in self.people if self.turn is not None else bool(self.people))

    @property
    def covered(self) -> bool:
        """Whether the person to act has yet to ask for their hand."""
        unasked = self.viewer != self.turn and self.awaits_person and self.match.actor != CHANCE
        return unasked and game.private(self.rules, self.match.state)

    def scene(self, names: Sequence[str], show_odds: bool, picked: str, remembered: int) -> Scene:
        rules, viewer, states, steps = self.rules, self.viewer, self.match.states, self.match.steps
        past = []
        for index in range(max(0, self.position - remembered), self.position):
            state, step = states[index], steps[index]
            actor = rules.actor(state)
            seen = step if actor == viewer or not game.hides(rules) else None
            unlogged = actor != CHANCE and step == game.passing(rules, state)
            words = "" if unlogged else game.describe(rules, state, step, viewer)
            past.append(
                Moment(
                    game.view(rules, state, viewer),
                    self._owner(states, index),
                    actor == CHANCE,
                    seen,
                    words,
                    game.view(rules, states[index + 1], viewer),
                )
            )
        acting = self.awaits_person and not self.covered
        actions, can_throw = (self.match.actions, self.match.actor == CHANCE) if acting else ((), False)
        view = game.view(rules, states[self.position], viewer)
        return Scene(
            rules,
            view,
            names,
            self.turn,
            actions,
            can_throw,
            past,
            show_odds,
            picked,
            viewer,
            viewer in self._armed,
        )

    def uncover(self) -> None:
        self.viewer = self.turn

    def cover(self) -> None:
        """Among several people, no hand stays open for the next to see."""
        if len(self.people) != 1:
            self.viewer = None

    def arm(self) -> None:
        """Switch whether the viewer is asked at out-of-turn chances."""
        self._armed ^= {self.viewer}
        self._deal()

    def play(self, action: str) -> None:
        self.match.play(action)
        self._deal()

    def throw(self, typed: str | None = None) -> None:
        self.match.throw(typed)
        if typed is not None:
            self._typed.add(self.length - 1)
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

    def undo(self) -> None:
        """Back to a person's last decision or typed throw; among bots, back one step."""
        if not self.started:
            raise ValueError("There is nothing to undo.")
        states, steps = self.match.states, self.match.steps

        def is_rest(index: int) -> bool:
            if (passing := game.passing(self.rules, states[index])) is not None:
                return steps[index] != passing and self.rules.actor(states[index]) in self._armed
            if not self.people:
                return not game.dealt(self.rules, states[index])
            return self.rules.actor(states[index]) in self.people or index in self._typed

        self._rewind(next(filter(is_rest, reversed(range(self.length))), self._opening))

    def look_at(self, position: int) -> None:
        self.looking_back = max(position, 0) if position < self.length else None

    def branch(self) -> "Sitting":
        """A separate game that goes on from the step on show."""
        other = Sitting(copy.copy(self.match), self.seats)
        other._typed = self._typed
        other._rewind(self.position)
        return other

    def reseat(self, number: int, **change: Any) -> None:
        people = self.people
        self.seats[number] = replace(self.seats[number], **change)
        if self.people != people:
            # Whoever is at the screen now may not own the one hand that is left.
            self.viewer = self.people[0] if len(self.people) == 1 and not game.hides(self.rules) else None

    def _rewind(self, length: int) -> None:
        rewind(self.match, length)
        self._typed = {index for index in self._typed if index < length}
        self.looking_back = None
        self._deal()

    def _deal(self) -> None:
        """Do all that needs no click: deals, and out-of-turn chances but those a person has asked for."""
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
        if self.turn != self.viewer:
            self.cover()
