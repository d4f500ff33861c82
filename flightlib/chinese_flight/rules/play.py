"""The rules of Chinese Flight. docs/chinese-flight.md explains them and lists the rulings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...core.catalogue import Rulebook
from ...core.chance import Dice
from ...core.game import CHANCE
from ...core.memo import last_answer
from ...core.settings import setting
from ...core.text import count, listing, quote
from ...core.validate import switch, whole
from .track import (
    AIRPORT,
    COLOURS,
    DIE,
    HOME,
    JUMP,
    LAST_ON_RING,
    SHORTCUT_FROM,
    SHORTCUT_TO,
    STARTING_POINT,
    can_jump,
    on_ring,
    place,
    seen_by,
)

Fleets = tuple[tuple[int, ...], ...]
_FAIR_DIE = Dice(dict.fromkeys(DIE, 1))


class Move(NamedTuple):
    """Some planes leave `start` and land on each of `stops` in turn: the throw's, then any onward hop."""

    start: int
    stops: tuple[int, ...]
    planes: int = 1

    @property
    def end(self) -> int:
        """Where the move ends."""
        return self.stops[-1]

    def __str__(self) -> str:
        if self.start == AIRPORT:
            return "launch all" if self.planes > 1 else "launch"
        return f"{'pair ' * (self.planes > 1)}{self.start} to {self.end}"


@dataclass(frozen=True, slots=True)
class State:
    """A position. Nothing is hidden, so this is also what bots see."""

    planes: Fleets  # each seat's progress values, in rising order: its planes are all alike
    pilot: int
    die: int = 0  # the throw to be used; 0 until it is made
    after_six: bool = False
    turns: int = field(default=0, compare=False)  # for statistics alone: no part of the position


@dataclass(frozen=True)
class Rules(Rulebook):
    """Chinese Flight under one choice of rule values."""

    players: int = setting(4, "Players", "rulebook", "Two players sit opposite each other.", span=(2, 4))
    planes: int = setting(4, "Planes", "rulebook", "The rulebook allows 2 to 4; 1 is ours.", span=(1, 4))
    launch_from: int = setting(6, "Launch from", "rulebook", "This throw or higher launches.", span=(1, 6))
    jumps: bool = setting(True, "Jumps", "rulebook", "From your colour to its next square.")
    shortcut: bool = setting(True, "Shortcut", "rulebook", "From square 18 to square 30.")
    captures: bool = setting(True, "Captures", "rulebook", "Landing on a rival sends it back.")
    pairs: bool = setting(True, "Pairs", "rulebook", "Two planes together block the ring.")
    finish: str = setting(
        "any",
        "Finish",
        "assumed",
        "What a throw that overshoots home does.",
        choices=("any", "bounce", "exact"),
    )
    pairs_fly_together: bool = setting(False, "Pairs fly together", "assumed", "A pair may move as one.")

    # The protocol

    def start(self) -> State:
        return State(((AIRPORT,) * self.planes,) * self.players, 0)

    def actor(self, state: State) -> int | None:
        if state.planes[state.pilot][0] == HOME:
            return None
        return state.pilot if state.die else CHANCE

    @last_answer
    def actions(self, state: State) -> tuple[Move, ...]:
        if not (die := state.die):
            return ()
        fleet = state.planes[state.pilot]
        blockades = self.blockades(state.planes, state.pilot) if fleet[-1] != AIRPORT else ()
        moves: tuple[Move, ...] = ()
        for start in dict.fromkeys(fleet):
            if start == AIRPORT:
                together = state.after_six and die == 6
            else:
                together = self.pairs_fly_together and self.is_pair(fleet, start)
            moves += self._moves(start, die, blockades, fleet.count(start) if together else 1)
        return moves

    def chances(self, state: State) -> Mapping[int, int]:
        return {} if state.die or state.planes[state.pilot][0] == HOME else _FAIR_DIE

    def apply(self, state: State, step: int | Move) -> State:
        if isinstance(step, Move):
            if step in self.actions(state):
                return self._fly(state, step)
        elif step in self.chances(state):
            thrown = State(state.planes, state.pilot, step, state.after_six, state.turns)
            # Ruling: a throw that no plane can use passes the turn, even a six.
            return thrown if self.actions(thrown) else self._pass_turn(state, state.planes)
        raise ValueError(f"{quote(str(step))} is not possible now.")

    def winners(self, state: State) -> tuple[int, ...]:
        return (state.pilot,) if self.actor(state) is None else ()

    def measures(self, state: State) -> dict[str, int]:
        """The turns taken by all players together."""
        return {"turns": state.turns}

    def thrower(self, state: State) -> int:
        return state.pilot

    def source(self, state: State) -> str:
        """Each seat has its own run of throws, so games under different rules meet the same luck."""
        return self._colours[state.pilot]

    # Positions

    def colour(self, seat: int) -> int:
        """A seat's colour, from 0 to 3."""
        return 2 * seat if self.players == 2 else seat

    @cached_property
    def _colours(self) -> list[str]:
        return [COLOURS[self.colour(seat)] for seat in range(self.players)]

    def position(
        self, planes: Sequence[Sequence[int]], pilot: int = 0, die: int | None = None, after_six: bool = False
    ) -> State:
        """A state from each seat's progress values. Planes left out wait at the airport."""
        if len(planes) != self.players or any(len(fleet) > self.planes for fleet in planes):
            raise ValueError(
                f"planes must be {self.players} lists, each of up to {count(self.planes, 'plane')}."
            )
        fleets = tuple(
            (AIRPORT,) * (self.planes - len(fleet))
            + tuple(sorted(whole("progress", p, AIRPORT, HOME) for p in fleet))
            for fleet in planes
        )
        state = State(fleets, whole("pilot", pilot, 0, self.players - 1), 0, switch("after_six", after_six))
        if any(fleet[0] == HOME for seat, fleet in enumerate(fleets) if seat != pilot):
            raise ValueError("A seat with every plane home has won, so it must be the pilot.")
        return state if die is None else self.apply(state, whole("die", die, DIE[0], DIE[-1]))

    @cached_property
    def _meetings(self) -> list[list[list[tuple[int, int]]]]:
        """By seat and progress: each other seat whose planes pass that square, with its progress there."""

        def there(seat: int, progress: int) -> list[tuple[int, int]]:
            others = [n for n in range(self.players) if n != seat and on_ring(progress)]
            theirs = [(n, seen_by(self.colour(n), self.colour(seat), progress)) for n in others]
            return [(n, met) for n, met in theirs if on_ring(met)]

        return [[there(seat, progress) for progress in range(HOME + 1)] for seat in range(self.players)]

    def is_pair(self, fleet: Sequence[int], progress: int) -> bool:
        """Two or more planes of one colour on a ring square."""
        return self.pairs and fleet.count(progress) > 1 and on_ring(progress)

    def blockades(self, planes: Fleets, seat: int) -> tuple[int, ...]:
        """The progress values at which opposing pairs stand in this seat's way."""
        found: tuple[int, ...] = ()
        for other, fleet in enumerate(planes) if self.pairs else ():
            if other != seat:
                behind = AIRPORT
                for progress in fleet:
                    if progress == behind != AIRPORT:
                        for rival, met in self._meetings[other][progress]:
                            if rival == seat and met not in found:
                                found += (met,)
                    behind = progress
        return found

    # A move

    def flights(self, start: int, die: int, blockades: Sequence[int] = ()) -> list[tuple[int, ...]]:
        """The stops of each way to fly a throw. Jumps and the shortcut are the player's choice."""
        if start == AIRPORT:
            return [(STARTING_POINT,)] * (die >= self.launch_from)
        first = start + die
        if start == HOME or (blockades and any(start < pair <= first for pair in blockades)):
            return []
        if first > HOME:
            return [] if self.finish == "exact" else [(HOME if self.finish == "any" else 2 * HOME - first,)]
        flights: list[tuple[int, ...]] = [(first,)]
        if first > LAST_ON_RING or not can_jump(first):
            return flights
        if self.jumps and not any(first < pair <= first + JUMP for pair in blockades):
            flights.append((first, first + JUMP))
        # The shortcut leaves the ring and passes nothing. No jump follows it.
        if self.shortcut and SHORTCUT_TO not in blockades:
            flights += [(*stops, SHORTCUT_TO) for stops in flights if stops[-1] == SHORTCUT_FROM]
        return flights

    @cached_property
    def _moves(self) -> Callable[[int, int, tuple[int, ...], int], tuple[Move, ...]]:
        """The moves from one square: each flight by one plane, and by all of them if they may go together."""

        @lru_cache(maxsize=4096)
        def moves(start: int, die: int, blockades: tuple[int, ...], planes: int) -> tuple[Move, ...]:
            flights = self.flights(start, die, blockades)
            return tuple(Move(start, stops, n) for stops in flights for n in sorted({1, planes}))

        return moves

    def throws_again(self, die: int, start: int) -> bool:
        """A six or a launch earns another throw, however many have come before."""
        return die == 6 or start == AIRPORT

    def victims(self, state: State, move: Move) -> list[tuple[int, int]]:
        """The seat and progress of each plane that a move would capture."""
        caught = []
        for stop in move.stops if self.captures else ():
            for seat, met in self._meetings[state.pilot][stop]:
                if met in state.planes[seat]:
                    caught += [(seat, met)] * state.planes[seat].count(met)
        return caught

    def _fly(self, state: State, move: Move) -> State:
        fleets, pilot, (start, stops, planes) = list(state.planes), state.pilot, move
        for seat, progress in self.victims(state, move):
            fleets[seat] = _moved(fleets[seat], progress, AIRPORT)
        fleets[pilot] = _moved(fleets[pilot], start, stops[-1], planes)
        if fleets[pilot][0] == HOME:
            return State(tuple(fleets), pilot, turns=state.turns + 1)
        if self.throws_again(state.die, start):
            return State(tuple(fleets), pilot, 0, state.die == 6, state.turns)
        return self._pass_turn(state, tuple(fleets))

    def _pass_turn(self, state: State, planes: Fleets) -> State:
        return State(planes, (state.pilot + 1) % self.players, 0, False, state.turns + 1)

    # Words

    def describe(self, state: State, step: int | Move, seat: int | None = None) -> str:
        if not isinstance(step, Move):
            return f"Threw a {step}{'' if self.apply(state, step).die else ', which no plane can use'}"
        if step.start == AIRPORT:
            return f"Launch all {step.planes} waiting planes" if step.planes > 1 else "Launch a plane"
        words = f"Fly {'the pair ' * (step.planes > 1)}from {place(step.start)} "
        words += "home" if step.end == HOME else f"to {step.stops[0]}"
        words += ", bouncing off home" * (step.start + state.die > HOME > step.end)
        for before, stop in zip(step.stops, step.stops[1:], strict=False):
            words += f", {'jump' if stop - before == JUMP else 'shortcut'} to {stop}"
        caught = [self._colours[other] for other, _ in self.victims(state, step)]
        return words + f", capturing {listing(caught)}" * bool(caught)


def _moved(fleet: tuple[int, ...], start: int, end: int, planes: int = 1) -> tuple[int, ...]:
    moved, first = list(fleet), fleet.index(start)
    moved[first : first + planes] = (end,) * planes
    moved.sort()
    return tuple(moved)
