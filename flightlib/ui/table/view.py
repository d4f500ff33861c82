"""The play table: a board, its controls and its rule sliders, for any game."""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from ...core import catalogue
from ...core.bots import BotChoice, bot_name, roster
from ...core.catalogue import game_name
from ...core.formats import saves
from ...core.game import Game, hides, require_game
from ...core.match import Match, from_bytes, to_bytes
from ...core.settings import changes
from ...core.text import quote
from ...core.validate import label
from .. import background
from ..charts.view import ChartView
from ..sliders import Sliders
from ..widget import Box, Widget, source
from . import frame
from .look import ARM, THROW, Look, Scene
from .plain import PlainLook
from .sitting import PERSON, Sitting, take_seats


class TableView(Widget):
    """The table without its sliders. No game is ever thrown away here: one that is replaced is set aside."""

    _esm = source("table", "js")
    _css = source("table", "css")

    def __init__(self, sitting: Sitting, sliders: Sliders, look: Look, seed: int | None) -> None:
        super().__init__()
        self.sitting, self.review = sitting, ChartView()
        self.reviewing = background.Latest(self.review.show_error)
        self.working_out = background.Latest(self.show_error)
        self._sliders, self._look, self._seed = sliders, look, seed
        self._aside: list[Sitting] = []
        self._notice = self._picked = ""
        self._auto = self._odds = self._narrow = False
        self._token = 0
        self._reviewed: object = None
        self._spare_seats = list(sitting.seats)
        self._own_bots = {bot_name(seat.bot): seat.bot for seat in sitting.seats if seat.bot}
        sliders.follow(self._on_rules)
        self.draw()

    def on_act(self, action: str, token: int) -> None:
        """A click on the board or an action button. One aimed at an earlier picture is dropped."""
        if token != self._token:
            return
        kind, _, argument = action.partition(":")
        acts: dict[str, Callable[[], None]] = {
            "play": partial(self.sitting.play, argument),
            "pick": partial(setattr, self, "_picked", argument),
            THROW: self.sitting.throw,
            ARM: self.sitting.arm,
            frame.UNCOVER: self.sitting.uncover,
            frame.PRESENT: partial(self.sitting.look_at, self.sitting.length),
            frame.BRANCH: lambda: self._switch(self.sitting.branch(), "This is a new line of play."),
            frame.NEW: self._new_game,
            frame.REVIEW: partial(setattr, self, "_odds", True),
        }
        with self._changing():
            acts[kind]()

    def on_tick(self, token: int) -> None:
        """The page's timer, which lets bots move at a pace that people can follow."""
        if token == self._token and self._ticking:
            with self._changing():
                self.sitting.step()

    def on_step(self) -> None:
        with self._changing():
            self._auto = False
            self.sitting.step()

    def on_auto(self, on: bool) -> None:
        with self._changing():
            self._auto = on

    def on_undo(self) -> None:
        with self._changing():
            self._auto = False
            self.sitting.undo()

    def on_scrub(self, position: int) -> None:
        with self._changing():
            self._auto = False
            self.sitting.look_at(position)

    def on_type(self, text: str) -> None:
        with self._changing():
            self.sitting.throw(text)

    def on_odds(self, on: bool) -> None:
        self._odds = on
        self.draw()

    def on_narrow(self, on: bool) -> None:
        self._narrow = on
        self.draw()

    def on_name(self, seat: int, name: str) -> None:
        with self._changing():
            self.sitting.reseat(seat, name=name.strip() and label("A name", name.strip(), saves.NAME_LIMIT))

    def on_player(self, seat: int, player: str) -> None:
        with self._changing():
            sitting, people = self.sitting, self.sitting.people
            sitting.reseat(seat, bot=self._players()[player])
            if hides(sitting.rules) and not sitting.started and len(sitting.people) > len(people) > 0:
                # The newcomer has been looking at the first hand, so deal again.
                self._switch(self._fresh(sitting.rules), "The cards are dealt again.")

    def on_new(self) -> None:
        with self._changing():
            self._new_game()

    def on_back(self) -> None:
        with self._changing():
            self._switch(self._aside.pop(), "")

    def on_dismiss(self) -> None:
        self._notice = ""
        self.draw()

    def on_save(self, view: str) -> None:
        self.error = ""
        name = f"{game_name(self.sitting.rules)}-{self.sitting.match.seed}.json"
        self.send({"download": name, "view": view}, [to_bytes(self.sitting.match)])

    def on_load(self, name: str, data: bytes = b"") -> None:
        with self._changing():
            self.load(from_bytes(data, name, self.sitting.rules))

    def load(self, match: Match) -> None:
        self._switch(Sitting.load(match, self._own_bots, self.sitting.seats), "The saved game is loaded.")

    def draw(self) -> None:
        sitting, look = self.sitting, self._look
        defaults = look.seats(sitting.rules)
        names = [seat.name or default for seat, (default, _) in zip(sitting.seats, defaults, strict=True)]
        sitting.record(names)
        self._token += 1
        self._auto &= sitting.live or sitting.looking_back is not None
        scene = replace(sitting.scene(names, self._odds, self._picked, look.remembered), narrow=self._narrow)
        self.frame = frame.game_frame(sitting, look, scene) | {
            "square": look.square,
            "pace": look.pace // 2 if self._auto else look.pace,
            "token": self._token,
            "title": catalogue.title_of(sitting.rules),
            "help": list(look.how_to_play),
            "example": look.throw_example,
            "odds": self._odds if look.has_odds else None,
            "players": list(self._players()),
            "auto": self._auto,
            "ticking": self._ticking,
            "notice": self._notice,
            "aside": len(self._aside),
            "limits": {"file": saves.SIZE_LIMIT, "name": saves.NAME_LIMIT},
        }
        self._draw_review(names)
        self.working_out.start(self._work_out(scene)) if self._odds else self.working_out.stop()

    def _work_out(self, scene: Scene) -> background.Work:
        def show(done: Scene) -> None:
            self.frame = self.frame | frame.game_frame(self.sitting, self._look, done)

        if (result := self._look.work_out(scene)) is not None:
            yield partial(show, replace(scene, worked_out=result))

    @property
    def _ticking(self) -> bool:
        sitting = self.sitting
        return self._auto or (sitting.live and bool(sitting.people) and not sitting.awaits_person)

    def _players(self) -> dict[str, Any]:
        seated = {seat.player: seat.bot for seat in self.sitting.seats}
        return {PERSON: None} | roster(self.sitting.rules) | self._own_bots | seated

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self.error = self._picked = ""
        before = self.sitting, self.sitting.length
        try:
            yield
        except Exception:
            self._auto = False
            raise
        if self.sitting is before[0] and self.sitting.length != before[1]:
            self._notice = ""
        self.draw()

    def _new_game(self) -> None:
        self._seed = None
        self._switch(self._fresh(self.sitting.rules), "This is a new game.")

    def _on_rules(self, rules: Any) -> None:
        if rules == self.sitting.rules:
            return
        with self.showing_errors(), self._changing():
            if self._aside and not self.sitting.started and self._aside[-1].rules == rules:
                self._switch(self._aside.pop(), "")
            else:
                self._switch(self._fresh(rules), "New rules, so a new game.")

    def _fresh(self, rules: Any) -> Sitting:
        # Seats outlast the players slider going down and up again.
        self._spare_seats[: len(self.sitting.seats)] = self.sitting.seats
        return Sitting(Match(rules, self._seed, auto_chance=False), self._spare_seats)

    def _switch(self, sitting: Sitting, news: str) -> None:
        if self.sitting.started:
            self.sitting.look_at(self.sitting.length)
            self._aside.insert(len(self._aside) if news else 0, self.sitting)
        elif not self._notice:
            news = ""
        self.sitting, self._auto = sitting, False
        sitting.cover()
        self._notice = ""
        if news and self._aside:
            kept = changes(self._aside[-1].rules) or "standard rules"
            self._notice = f"{news} Your earlier game ({kept}) is kept."
        self._sliders.rules = sitting.rules

    def _draw_review(self, names: list[str]) -> None:
        match = self.sitting.match
        # The review is made of odds, so it waits behind their switch.
        subject = (match.rules, match.steps, names) if match.over and self._odds else None
        if subject == self._reviewed:
            return
        self._reviewed = subject
        self.reviewing.stop()
        draw = self._look.review(copy.copy(match), names) if subject else None
        self.review.show(None, status="Reviewing the game…" if draw else "")
        if draw:
            self.reviewing.start(partial(self.review.show, draw()) for _ in range(1))


class Table(Box):
    """A game to play in a notebook.

    `seats` has one entry for each seat: "person", a bot's name or a bot function. By default a person plays
    first, against the game's sensible bot.
    """

    _look: Look | None = None

    def __init__(
        self,
        rules: Game,
        *,
        seats: Sequence[BotChoice] | None = None,
        names: Sequence[str] | None = None,
        seed: int | None = None,
    ) -> None:
        require_game(rules)
        sitting = Sitting(Match(rules, seed, auto_chance=False), take_seats(rules, seats, names))
        self._sliders = Sliders(rules)
        self._view = TableView(sitting, self._sliders, self._look or PlainLook(rules), seed)
        super().__init__("fl-stage", self._view, self._sliders, self._view.review)

    @property
    def sliders(self) -> Sliders:
        """The table's rule sliders, which charts can share."""
        return self._sliders

    @property
    def rules(self) -> Any:
        """The rules of the game on the table."""
        return self._view.sitting.rules

    @property
    def match(self) -> Match:
        """A copy of the game on the table. Assign a match to put it there; the present game is set aside."""
        return copy.copy(self._view.sitting.match)

    @match.setter
    def match(self, match: Match) -> None:
        if not isinstance(match, Match) or type(match.rules) is not type(self.rules):
            raise ValueError(f"This table needs a Match of {game_name(self.rules)}, not {quote(match)}.")
        with background.interrupting():
            self._view.load(copy.copy(match))
            self._view.draw()


def board_markup(table: Table) -> str:
    """The board that a table is showing: an SVG, or HTML tiles for a game that has no board."""
    return str(table._view.frame["board"])


def table_for(kind: Callable[[], Game], look: Look) -> Callable[..., Table]:
    """A game's `table` function."""

    class GameTable(Table):
        _look = look

    def table(
        rules: Game | None = None,
        *,
        seats: Sequence[BotChoice] | None = None,
        names: Sequence[str] | None = None,
        seed: int | None = None,
    ) -> Table:
        """The game on its drawn board, with its rule sliders. The arguments are those of `ui.Table`."""
        standard = kind()
        if not isinstance(rules, type(standard) | None):
            raise ValueError(f"This table needs {game_name(standard)}.Rules, not {quote(rules)}.")
        return GameTable(rules or standard, seats=seats, names=names, seed=seed)

    return table
