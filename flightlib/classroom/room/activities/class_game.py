"""The class plays the bot, voting on each move. Here too is what this game shares with Same luck."""

import re
import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from html import unescape
from typing import TypedDict

from ....core import game
from ....core.formats import saves
from ....core.match import Match, from_bytes, take, to_bytes
from ....core.settings import changes
from ....ui.table.controller import TableController
from ....ui.table.look import ARM, THROW, action_id
from ....ui.table.seated_game import Seat, take_seats
from ....ui.table.view import TableView
from ....ui.widget import views
from ...students.answers import Answers
from ..classes import Record
from .activity import Activity, Classroom, Control, Json, Screen, Slide, text_in, vote_of

SEAT = 0
"""Where the class, or each student, sits."""
_WORKER = ThreadPoolExecutor(1)
_ROWS = 4
_NAME = "The class"
_LOG_LINES = 3
_USUAL_BUTTONS = ("play", "pick", THROW, ARM)


class Played(TypedDict, total=False):
    steps: list[str]
    secret: Mapping[str, object]


class _State(Record):
    game: int = 0
    deal: str = ""
    secret: Mapping[str, object] = {}
    """What the table keeps beyond the game, such as a die that may be loaded."""
    played: Played = Played()
    moves: int = 0
    votes: Mapping[str, str] = {}
    shown: bool = False


class GameActivity(Activity):
    """The deal holds the seed, so it stays in the record. Only a controller's frames reach a screen."""

    def __init__(self, room: Classroom, key: str) -> None:
        super().__init__(room, key)
        self.state = _State(self.file())
        try:
            self._deal = from_bytes(self.state.deal.encode(), "the game", self.context.game_table().rules)
        except ValueError:  # there is none yet, or a game of one's own has been rewritten since
            self.deal()

    def deal(self) -> None:
        """Fresh luck, under the rules that the teacher's sliders show now."""
        match = Match(self.context.game_table().rules, auto_chance=False)
        secret = self._controller(match, "").private_state()
        deal = to_bytes(match).decode()
        fresh = {"played": {}, "moves": 0, "votes": {}, "shown": False}
        self.state.change(game=self.state.game + 1, deal=deal, secret=secret, **fresh)
        self._deal = match

    def cover(self) -> None:
        self.teacher_show("hide")

    def teacher_show(self, key: str) -> None:
        self.state.change(shown=key != "hide")

    def table(self, name: str, played: Played, armed: bool = False) -> TableController:
        """The deal at a table of its own, as far as it was `played`."""
        table = self._controller(self._deal, name)
        table.restore(played.get("secret", self.state.secret))
        if armed:
            table.seated.arm()
        for step in played.get("steps", [])[table.seated.length :]:
            take(table.seated.match, step)
        return table

    def _controller(self, deal: Match, name: str) -> TableController:
        teachers = self.context.game_table()
        look = next(view for view in views(teachers) if isinstance(view, TableView)).controller.look
        _, *bots = take_seats(deal.rules, None, None)
        seats = [Seat(name[: saves.NAME_LIMIT].strip()), *bots]
        return teachers.controller_kind(deal.rules, look, seats, deal.seed, can_manage=False)


def record_of(table: TableController) -> Played:
    return {"steps": [str(step) for step in table.seated.match.steps], "secret": table.private_state()}


class ClassGame(GameActivity):
    """Throws, bots' moves and forced moves play themselves, at the table's pace. Only choices wait."""

    _facts: list[tuple[str, str]]
    _odds: Future[list[tuple[str, str]]] | None

    def __init__(self, room: Classroom, key: str) -> None:
        super().__init__(room, key)
        self._sit_down()

    def stage(self) -> str:
        return f"{self.state.game} {self.state.moves}"

    def teacher_show(self, key: str) -> None:
        super().teacher_show(key)
        self._work_out_odds()

    def teacher_deal(self, key: str) -> None:
        self.deal()
        self._sit_down()

    def teacher_play(self, key: str) -> None:
        if key not in self._options:
            raise ValueError("That move is not on offer.")
        self._table.handle("act", action=key)
        self._moved()

    def receive(self, student: Answers, do: str, arguments: Mapping[str, object]) -> None:
        """A click in table.js. One that would play a move is a vote, in place of any earlier one."""
        click = text_in(arguments, "action")
        frame = self._frame(self._picks.get(student.id, ""))
        offered = [button["id"] for button in frame["buttons"]]
        offered += map(unescape, re.findall('data-action="(.*?)"', frame["board"]))
        if click in self._options:
            self.state.change(votes={**self.state.votes, student.id: click})
        elif click.startswith("pick:") and click in offered:
            self._picks[student.id] = click.removeprefix("pick:")
        elif do != "narrow":  # the page asks by itself, but every phone has the upright board
            raise ValueError("That move is not on offer.")

    def tick(self) -> bool:
        if self._odds and self._odds.done():
            odds, self._odds = self._odds, None
            self._facts = odds.result()
            return True
        at_rest = self._options or self._wide["ended"] or self._table.seated.match.over
        if at_rest or time.monotonic() < self._next_step:
            return False
        self._table.handle("step")
        self._moved()
        return True

    def screen(self, student: Answers) -> Screen:
        frame = self._frame(self._picks.get(student.id, ""))
        vote = vote_of(student, self.state.votes)
        buttons = [
            button | {"label": f"✓ {button['label']}"} if vote and button["id"] == vote else button
            for button in frame["buttons"]
            if self._options and button["id"] != ARM
        ]
        frame = frame | {"odds": None, "typing": False, "ticking": False, "narrow": True, "game": "class"}
        if vote in self._options:
            frame |= {"headline": f"✓ Your vote: {self._options[vote]}", "prompt": "You can still change it."}
        elif self._options:
            frame["headline"] = "Vote on our move"
        return Screen([], frame | {"buttons": buttons, "facts": self._facts or frame["facts"]})

    def slide(self) -> Slide:
        frame = self._wide
        scores = [f"{seat['name']}: {seat['score']}" for seat in frame["seats"] if seat["score"]]
        picture = {"board": frame["board"], "tray": frame["tray"], "scores": "  ·  ".join(scores)}
        slide = Slide("Class v bot", frame["headline"], picture=picture, note=changes(self._deal.rules))
        slide.controls = [Control("New game", "new", primary=frame["ended"])]
        if self.state.shown:
            slide.controls.append(Control("Hide the odds", "show", "hide"))
        elif self._table.look.has_odds and game.hides(self._deal.rules):
            slide.controls.append(Control("Show the odds", "show"))
        votes = {one.id: move for one in self.everyone() if (move := vote_of(one, self.state.votes))}
        rows = self._rows(votes)
        leading = [str(row["key"]) for row in rows if row["leading"]]
        log = [line["words"] for line in frame["log"][:_LOG_LINES]]
        slide.chart = {"kind": "moves", "rows": rows, "votes": len(votes), "facts": self._facts}
        slide.chart |= {"prompt": frame["prompt"], "log": log}
        if self._options:
            slide.progress = self.progress(votes, "have voted")
            label = "A tie: press the move to play" if len(leading) > 1 else "Play the class’s choice"
            choice = leading[0] if len(leading) == 1 else ""
            slide.controls.append(Control(label, "play", choice, primary=True, enabled=bool(choice)))
        return slide

    def _rows(self, votes: Mapping[str, str]) -> list[Json]:
        """Equal moves share a row and their votes, and the most wanted of them stands for all."""
        counts = Counter(votes.values())
        totals = Counter({gist: sum(counts[move] for move in moves) for gist, moves in self._equal.items()})
        rows: list[Json] = []
        for gist, total in (+totals if len(totals) > _ROWS else totals).most_common(_ROWS):
            key = max(self._equal[gist], key=counts.__getitem__)
            names = self.names(student for student in votes if votes[student] in self._equal[gist])
            row = {"label": self._options[key], "key": key, "count": total, "alike": counts[key]}
            rows.append(row | {"leading": 0 < total == max(totals.values()), "names": names})
        return rows

    def _sit_down(self) -> None:
        # Armed, the class gets a vote at chances out of turn too.
        self._table = self.table(_NAME, self.state.played, armed=True)
        self._draw()

    def _moved(self) -> None:
        try:
            self.state.change(played=record_of(self._table), moves=self.state.moves + 1, votes={})
        except OSError:
            self._sit_down()
            raise
        self._draw()

    def _draw(self) -> None:
        """Once for each step and each pick, however many phones there are."""
        table = self._table
        scene = table.scene()
        self._wide = table.frame(scene)
        self._frame = cache(lambda picked: table.frame(replace(scene, picked=picked, narrow=True)))
        self._picks: dict[str, str] = {}
        self._next_step = time.monotonic() + table.look.pace / 1000
        buttons = {button["id"]: button["label"] for button in self._wide["buttons"] if button["id"]}
        # A table may have buttons of its own, such as a verdict on a die.
        has_its_own = any(move.partition(":")[0] not in _USUAL_BUTTONS for move in buttons)
        self._options: dict[str, str] = buttons if has_its_own else {}
        self._equal: dict[object, list[str]] = {move: [move] for move in self._options}
        for action in scene.actions if len(scene.actions) > 1 else ():
            words = game.describe(scene.rules, table.seated.match.state, action, SEAT)
            self._options[action_id(action)] = words
            self._equal.setdefault(table.look.gist(scene, action), []).append(action_id(action))
        self._work_out_odds()

    def _work_out_odds(self) -> None:
        """Once for the whole class, and on another thread, so that no phone waits for them."""
        self._facts = []
        self._odds = None
        if self.state.shown and self._options:
            look = self._table.look
            memory = self._table.seated.positions(SEAT)[-1].memory
            scene = replace(self._table.scene(), show_odds=True, memory=memory)
            self._odds = _WORKER.submit(lambda: look.facts(replace(scene, worked_out=look.work_out(scene))))
