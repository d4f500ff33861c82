"""The play table in a notebook: a thin widget round a `TableController`, with its sliders and its review."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets

from ...core.bots import BotChoice
from ...core.catalogue import game_name
from ...core.exactness import forget_figures
from ...core.game import Game, require_game
from ...core.match import Match, to_bytes
from ...core.text import quote
from .. import background, cells, owner
from ..charts.comparing import CompareButton
from ..sliders import Sliders, in_labels, take_over
from ..widget import Box, Widget, source
from .coach import TableCoach
from .controller import TableController
from .look import Look, Scene
from .own_board import PlainLook
from .reviewing import ReviewView
from .seated_game import SeatedGame, take_seats


class TableView(Widget):
    """Carries messages from the page to the controller, and frames back. Slow work goes to the background."""

    _esm = source("table", "js", parts=["keeping", "fitting", "coach"])
    _css = source("table", "css", parts=["coach"])
    to_keep = traitlets.Dict().tag(sync=True)
    coach: Any = traitlets.Dict().tag(sync=True)
    """The coach's figures. They come in many times for one frame."""

    def __init__(self, controller: TableController, sliders: Sliders) -> None:
        super().__init__()
        self.controller = controller
        self.review = ReviewView(self.handle)
        self.reviewing = self.review.work
        self.coaching = background.Latest(self.show_error)
        self.working_out = background.Latest(self.show_error)
        self._sliders = sliders
        self._coach = TableCoach(controller.look)
        owner.follow(self.follow_owner)
        sliders.follow(self._follow_sliders)
        self.draw()

    @property
    def seated(self) -> SeatedGame:
        return self.controller.seated

    def handle(self, do: str, /, **arguments: object) -> None:
        self.error = ""
        if do == "save":
            match = self.controller.match()
            name = f"{game_name(match.rules)}-{match.seed}.json"
            self.send({"download": name, "view": arguments["view"]}, [to_bytes(match)])
        else:
            self.controller.handle(do, **arguments)
            self.draw()

    def show_error(self, error: Exception) -> None:
        super().show_error(error)
        self.error = in_labels(self.error, self.seated.rules)

    def draw(self) -> None:
        controller = self.controller
        scene = controller.scene()
        self.frame = controller.frame(scene)
        self.to_keep = controller.to_keep()
        self._sliders.rules = self.seated.rules
        self.review.review(controller.reviewed, controller.names)
        if controller.show_odds:
            self.working_out.start(self._work_out(scene))
            show = partial(self._show_coach, {key: self.frame[key] for key in ("token", "coached")})
            self.coaching.start(self._coach.job(self.seated, scene, controller.ticking, show))
        else:
            self.working_out.stop()
            self.coaching.stop()
            self.coach = {}

    def follow_owner(self, working: owner.Owner) -> None:
        if working.ids != self.controller.student:
            with self.showing_errors():
                self.controller.change_student(working.ids)
                self.draw()

    def _follow_sliders(self, rules: Game) -> None:
        if rules != self.seated.rules:
            with self.showing_errors():
                self.error = ""
                self.controller.change_rules(rules)
                self.draw()

    def _work_out(self, scene: Scene) -> background.Updates:
        yield from self.controller.look.prepare(scene)
        result = self.controller.look.work_out(scene)
        if result is not None:
            yield partial(self._show_worked_out, replace(scene, worked_out=result))

    def _show_worked_out(self, scene: Scene) -> None:
        self.frame = self.controller.frame(scene)

    def _show_coach(self, about: dict[str, object], figures: dict[str, object]) -> None:
        self.coach = about | figures


class Table(Box):
    """Any game, to play in a notebook, with a slider for each of its rules.

    It shows what the game's `draw_board` draws, or else the parts of the state as tiles. Each of the
    package's games has a `table()` that adds its board.
    When its cell is run again, the new table takes this one's place, and its charts.

    Args:
        rules: The game.
        seats: One entry for each seat: "person", a bot's name or a bot function. By default a person
            plays first, against the game's sensible bot.
        names: One name for each seat.
        seed: Fixes the luck until "New game" is pressed. By default every game has fresh luck.

    >>> from flightlib import plucky_pilots, ui
    >>> table = ui.Table(plucky_pilots.Rules(rods=3), seats=["person", "random"], seed=1)
    >>> table.rules.rods, table.match.seed
    (3, 1)
    """

    _look: Look | None = None
    controller_kind: type[TableController] = TableController
    _controller: TableController | None = None
    """None if a fault in a game of one's own kept the table from being made."""

    def __init__(
        self,
        rules: Game,
        *,
        seats: Sequence[BotChoice] | None = None,
        names: Sequence[str] | None = None,
        seed: int | None = None,
    ) -> None:
        require_game(rules)
        forget_figures(rules)
        look = self._look or PlainLook(rules)
        controller = self.controller_kind(rules, look, take_seats(rules, seats, names), seed)
        controller.change_student(owner.current().ids)
        earlier = cells.replaced(self, f"table of {game_name(rules)}")
        self._replaced: list[Table] = []
        if earlier is None or earlier._controller is None:
            self._sliders = Sliders(rules)
        else:
            controller.inherit(earlier._controller)
            earlier._comparing.show(False)
            self._sliders = take_over(earlier.sliders, rules)
            self._replaced = [*earlier._replaced, earlier]
        self._comparing: CompareButton = CompareButton(self._sliders)
        self._controller = controller
        self._view = TableView(controller, self._sliders)
        super().__init__("fl-stage", self._view, self._sliders, self._view.review)
        # A lesson, or another cell's output, may still hold an earlier table.
        for table in self._replaced:
            if hasattr(table, "_view"):  # it has none if its game had a fault
                owner.forget(table._view.follow_owner)
            table._view = self._view
            table._sliders = self._sliders
            table.children = self.children

    @property
    def sliders(self) -> Sliders:
        """The table's rule sliders, which charts can share."""
        return self._sliders

    @property
    def rules(self) -> Any:
        """The rules of the game on the table."""
        return self._view.seated.rules

    @property
    def match(self) -> Match:
        """A copy of the game on the table. Assign a match to put it there; the present game is set aside."""
        return copy.copy(self._view.controller.match())

    @match.setter
    def match(self, match: Match) -> None:
        if not isinstance(match, Match) or type(match.rules) is not type(self.rules):
            raise ValueError(f"This table needs a Match of {game_name(self.rules)}, not {quote(match)}.")
        with background.interrupting():
            self._view.controller.load(copy.copy(match))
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
        """The game on its drawn board, with a slider for each of its rules.

        Args:
            rules: This game's `Rules`. By default, the standard ones.
            seats: One entry for each seat: "person", a bot's name or a bot function. By default a person
                plays first, against the game's sensible bot.
            names: One name for each seat.
            seed: Fixes the luck until "New game" is pressed. By default every game has fresh luck.

        >>> from flightlib import plucky_pilots
        >>> table = plucky_pilots.table(seats=["person", "person"], names=["Ada", "Bo"], seed=1)
        >>> table.match.seed
        1
        """
        standard = kind()
        if not isinstance(rules, type(standard) | None):
            raise ValueError(f"This table needs {game_name(standard)}.Rules, not {quote(rules)}.")
        return GameTable(rules or standard, seats=seats, names=names, seed=seed)

    return table
