"""What the two games in a room share: a deal from the teacher's sliders, and tables that outlast a kernel."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from ....core.formats import saves
from ....core.match import Match, from_bytes, take, to_bytes
from ....core.settings import changes
from ....ui.table.controller import TableController
from ....ui.table.seats import Seat, take_seats
from ....ui.table.view import TableView
from ....ui.widget import views
from .activity import Activity, Classroom

SEAT = 0
"""Where the class, or each student, sits."""


class GameActivity(Activity):
    """The deal holds the seed, so it stays in the ledger. Only a controller's frames reach a screen."""

    def __init__(self, room: Classroom, key: str, **defaults: Any) -> None:
        super().__init__(room, key)
        self.state = self.ledger({"game": 0, "deal": "", "secret": {}, **defaults})
        self._defaults = defaults
        try:
            self._deal = from_bytes(self.state["deal"].encode(), "the game", room.context.table.rules)
        except ValueError:  # there is none yet, or a game of one's own has been rewritten since
            self.deal()

    @property
    def has_secret(self) -> bool:
        """Whether the table keeps something beyond the game, such as a die that may be loaded."""
        return bool(self.state["secret"])

    @property
    def rule_changes(self) -> str:
        return changes(self._deal.rules)

    def deal(self) -> None:
        """Fresh luck, under the rules that the teacher's sliders show now."""
        match = Match(self.room.context.table.rules, auto_chance=False)
        secret = self._controller(match, "").private_state()
        deal = to_bytes(match).decode()
        self.state.set(game=self.state["game"] + 1, deal=deal, secret=secret, **deepcopy(self._defaults))
        self._deal = match

    def table(self, name: str, played: Mapping[str, Any], armed: bool = False) -> TableController:
        """The deal at a table of its own, as far as it was `played`. That is empty, or from `record_of`."""
        table = self._controller(self._deal, name)
        table.restore(played.get("secret", self.state["secret"]))
        if armed:
            table.sitting.arm()
        for step in played.get("steps", [])[table.sitting.length :]:
            take(table.sitting.match, step)
        return table

    def _controller(self, deal: Match, name: str) -> TableController:
        teachers = self.room.context.table
        look = next(view for view in views(teachers) if isinstance(view, TableView)).controller.look
        _, *bots = take_seats(deal.rules, None, None)
        seats = [Seat(name[: saves.NAME_LIMIT].strip()), *bots]
        return teachers.controller_kind(deal.rules, look, seats, deal.seed, can_manage=False)


def record_of(table: TableController) -> dict[str, Any]:
    return {"steps": [str(step) for step in table.sitting.match.steps], "secret": table.private_state()}
