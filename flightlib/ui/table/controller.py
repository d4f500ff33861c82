"""What a table does: a message from the page comes in, and a frame goes out. It needs no notebook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...analysis.coach.coaching import can_coach
from ...core import catalogue
from ...core.bots import Bot, bot_name, on_offer, roster
from ...core.formats import saves
from ...core.game import Game, hides
from ...core.match import Match, from_bytes, to_bytes
from ...core.settings import changes
from ...core.text import quote
from ...core.validate import label, switch, whole
from . import frame
from .earlier_games import EarlierGames, may_see
from .look import ARM, THROW, Look, Scene
from .seated_game import PERSON, Seat, SeatedGame, seats_as_saved

_MANAGING = {"name", "player", "new", "back", "load", "recall", "claim", "visit", "review_for"}
"""The messages that change the seats, or put another game on the table."""
_COSMETIC = {"odds", "narrow", "dismiss", "recall", "claim"}
"""The messages that leave the game, and any half-made move, as they are."""


@dataclass(frozen=True)
class _Notice:
    words: str = ""
    offers_game: bool = False


class TableController:
    """A table's games, seats and switches. `handle("x", ...)` calls `on_x(...)`.

    Without `can_manage` there is one game and its seats are fixed: the frame tells the page to leave out
    Save, Load, New game and the seats' controls, and their messages are refused.
    """

    def __init__(
        self, rules: Game, look: Look, seats: Sequence[Seat], seed: int | None, *, can_manage: bool = True
    ) -> None:
        self.look = look
        self.can_manage = can_manage
        self.seated = SeatedGame(Match(rules, seed, auto_chance=False), seats)
        self.earlier = EarlierGames()
        self.show_odds = False
        self._seed = seed
        self._first_seats = list(seats)
        self._spare_seats = list(seats)
        self.student: Sequence[str] = ()
        self._own_bots = {bot_name(seat.bot): seat.bot for seat in seats if seat.bot}
        self._declined: set[str] = set()
        self._token = 1
        self._notice = _Notice()
        self._picked = ""
        self._auto = False
        self._narrow = False
        self._to_review: SeatedGame | None = None
        self._to_try = ""

    # What goes to the page

    @property
    def names(self) -> list[str]:
        defaults = self._default_names(self.seated.rules)
        return [seat.name or default for seat, default in zip(self.seated.seats, defaults, strict=True)]

    @property
    def reviewed(self) -> SeatedGame | None:
        """The game whose review is on show. With nothing hidden, it stays while another move is tried.

        The review is made of odds, so it waits until it is asked for, or they are.
        """
        seated = self.seated
        if not seated.match.over:
            return self._to_review if seated.origin is self._to_review and not hides(seated.rules) else None
        wanted = self.show_odds or seated is self._to_review
        return seated if wanted and seated.can_be_reviewed else None

    @property
    def ticking(self) -> bool:
        """Whether bots are playing on by themselves."""
        seated = self.seated
        return self._auto or (seated.live and bool(seated.people) and not seated.awaits_person)

    def scene(self) -> Scene:
        seated = self.seated
        scene = seated.scene(self.names, self.look.remembered)
        if self.show_odds and hides(seated.rules):
            scene = replace(scene, memory=seated.positions(scene.viewer)[seated.position].memory)
        return replace(scene, show_odds=self.show_odds, picked=self._picked, narrow=self._narrow)

    def frame(self, scene: Scene | None = None) -> dict[str, Any]:
        """All that table.js draws. Pass the scene to add what `Look.work_out` has found to it."""
        look = self.look
        return frame.game_frame(self.seated, look, scene or self.scene(), self.can_manage, self._to_try) | {
            "coached": self.seated.key if self.show_odds else "",
            "best_means": look.best_means,
            "square": look.square,
            "narrow": self._narrow,
            "pace": look.pace // 2 if self._auto else look.pace,
            "token": self._token,
            "title": catalogue.title_of(self.seated.rules),
            "help": list(look.how_to_play),
            "example": look.throw_example,
            "odds": self.show_odds if look.has_odds else None,
            "players": list(self._players()),
            "auto": self._auto,
            "ticking": self.ticking,
            "notice": self._notice.words,
            "notice_offers": self._notice.offers_game,
            "unclaimed": bool(self.student) and self.seated.owner == "",
            "aside": len(self.earlier),
            "can_manage": self.can_manage,
            "limits": {"file": saves.SIZE_LIMIT, "name": saves.NAME_LIMIT},
        }

    def match(self) -> Match:
        """The game on the table, knowing who plays it."""
        self.seated.record(self.names)
        return self.seated.match

    def to_keep(self) -> dict[str, object]:
        """What the browser is to keep for a later visit. It holds every card, so it is no part of a frame."""
        seated = self.seated
        try:
            save = to_bytes(self.match()).decode() if seated.touched else ""
        except ValueError:
            save = ""  # Too long to save, as Save will say.
        return {
            "game": catalogue.game_name(seated.rules),
            "key": seated.key,
            "replaces": seated.earlier_key,
            "save": save,
            "over": seated.match.over,
            "owner": self._student_id if seated.owner is None else seated.owner,
            "student": list(self.student),
        }

    def private_state(self) -> dict[str, object]:
        """What this table knows beyond its match, as plain data. It is never sent to a player."""
        return {}

    def restore(self, state: Mapping[str, Any]) -> None:
        """Take up a `private_state`, before the steps of its match are replayed."""

    # What comes from the page

    def handle(self, do: str, /, **arguments: object) -> None:
        """Act on a message. One with a `token` was aimed at a picture, and is dropped if that has gone."""
        handler = getattr(self, f"on_{do}", None)
        if handler is None or (do in _MANAGING and not self.can_manage):
            raise ValueError(f"This table does not take {quote(do)}.")
        if arguments.pop("token", self._token) != self._token:
            return
        if do in _COSMETIC:
            handler(**arguments)
            return
        seated = self.seated
        length = seated.length
        self._picked = ""
        if arguments.get("action") != frame.TRY:
            self._to_try = ""
        try:
            handler(**arguments)
        except Exception:
            self._auto = False
            raise
        by_a_person = do != "tick" or self._auto
        if self.seated is seated and seated.length != length and by_a_person:
            seated.touched = True
            self._notice = _Notice()
        if by_a_person and self.seated.touched and self.seated.owner is None:
            self.seated.owner = self._student_id
        self._moved_on()

    def on_act(self, action: str) -> None:
        """A click on the board, or on a button beside it."""
        seated = self.seated
        kind, _, argument = action.partition(":")
        if kind == "play":
            seated.play(argument)
        elif kind == "pick":
            self._picked = argument
        elif kind == THROW:
            seated.throw()
        elif kind == ARM:
            seated.arm()
        elif kind == frame.UNCOVER:
            seated.uncover()
        elif kind == frame.PRESENT:
            seated.look_at(seated.length)
        elif kind == frame.REVIEW:
            self._to_review = seated
        elif kind == frame.BRANCH and self.can_manage:
            self._switch(seated.branch(), "This is a new line of play.")
        elif kind == frame.TRY and self._to_try:
            self._switch(seated.branch(self._to_try), "This is a new line of play.")
        elif kind == frame.NEW and self.can_manage:
            self.on_new()
        else:
            raise ValueError(f"This table does not take {quote(action)}.")

    def on_tick(self) -> None:
        """The page's timer, which lets bots move at a pace that people can follow."""
        if self.ticking:
            self.seated.step()

    def on_step(self) -> None:
        self._auto = False
        self.seated.step()

    def on_auto(self, on: bool) -> None:
        self._auto = switch("on", on)

    def on_undo(self) -> None:
        self._auto = False
        self.seated.undo()

    def on_redo(self) -> None:
        self._auto = False
        self.seated.redo()

    def on_scrub(self, position: int) -> None:
        self._auto = False
        self.seated.look_at(position)

    def on_visit(self, step: int, instead: str = "") -> None:
        """Go to a step of the reviewed game, and offer an action to try there."""
        reviewed = self.reviewed
        if reviewed is None:
            raise ValueError("No game is being reviewed.")
        seat = reviewed.main_seat
        if not reviewed.viewpoint.shows(seat):
            raise ValueError("The review is covered.")
        if reviewed is not self.seated:
            self._switch(reviewed, "")
        reviewed.viewpoint.open(seat)
        self._to_review = reviewed
        self.on_scrub(whole("step", step, 0))
        self._to_try = instead if reviewed.looking_back is not None else ""

    def on_review_for(self, seat: int) -> None:
        """Show the reviewed game as this seat saw it."""
        reviewed = self.reviewed
        if reviewed and seat in reviewed.seats_to_review:
            reviewed.viewpoint.open(seat)

    def on_type(self, text: str) -> None:
        self.seated.throw(text)

    def on_odds(self, on: bool) -> None:
        self.show_odds = switch("on", on)

    def on_narrow(self, on: bool) -> None:
        self._narrow = switch("on", on)

    def on_claim(self) -> None:
        self.seated.owner = self.seated.owner or self._student_id

    def on_dismiss(self) -> None:
        self._declined.update(game.key for game in self.earlier)
        self._notice = _Notice()

    def on_name(self, seat: int, name: str) -> None:
        name = name.strip()
        if name:
            label("A name", name, saves.NAME_LIMIT)
        self.seated.reseat(seat, replace(self._seat(seat), name=name))

    def on_player(self, seat: int, player: str) -> None:
        seated = self.seated
        joins = player == PERSON and seat not in seated.people
        seated.reseat(seat, replace(self._seat(seat), bot=self._players()[player]))
        if not (joins and seated.viewpoint.has_shown_another(seat)):
            return
        # The table's own seed would deal the same hands again.
        self._seed = None
        if not seated.worth_keeping:
            self._switch(self._fresh(seated.rules), "The cards are dealt again.")
        else:
            self._notice = _Notice(f"{self.names[seat]} may have seen another’s cards. New game deals again.")

    def on_new(self) -> None:
        self._seed = None
        self._switch(self._fresh(self.seated.rules), "This is a new game.")

    def on_back(self) -> None:
        if not self.earlier:
            raise ValueError("No game has been set aside.")
        self._switch(self.earlier[0], "")

    def on_load(self, name: str, data: bytes = b"") -> None:
        self.load(from_bytes(data, name, self.seated.rules))

    def on_recall(self, games: Sequence[Mapping[str, Any]]) -> None:
        """The games that the browser has kept, newest first."""
        known = {key for game in [self.seated, *self.earlier] for key in (game.key, game.earlier_key)}
        for kept in games:
            if kept["key"] in known or not may_see(self.student, kept.get("owner")):
                continue
            try:
                seated = self._seat_loaded(from_bytes(kept["save"].encode(), "the game", self.seated.rules))
            except ValueError:
                continue  # A game of one's own may have been rewritten since.
            # It goes on under a key of its own, so that two tabs never write over each other.
            seated.earlier_key = kept["key"]
            seated.owner = kept.get("owner", "")
            self.earlier.put_left_over(seated)
            if kept.get("declined"):
                self._declined.add(seated.key)
            self._offer_left_over()

    # Putting another game on the table

    def load(self, match: Match) -> None:
        self._switch(self._seat_loaded(match), "The saved game is loaded.")
        self._moved_on()

    def change_student(self, ids: Sequence[str]) -> None:
        """Whoever has these ids is working now. They are empty for somebody without a name."""
        has_left = bool(self.student) and self.student[0] not in ids
        self.student = ids
        seated = self.seated
        if not may_see(ids, seated.owner) or (has_left and not seated.touched):
            self._spare_seats = list(self._first_seats)
            fresh = Match(seated.rules, self._seed, auto_chance=False)
            self._switch(SeatedGame(fresh, self._first_seats), "")
        self.earlier.show_to(ids)
        self._to_review = None
        self._notice = _Notice()
        self._offer_left_over()
        self._moved_on()

    def change_rules(self, rules: Game) -> None:
        if not self.seated.worth_keeping and self.earlier.returns_with(rules):
            self._switch(self.earlier[0], "")
        else:
            self._switch(self._fresh(rules), "New rules, so a new game.")
        self._moved_on()

    def inherit(self, replaced: "TableController") -> None:
        """Offer the games of a table whose place this one takes."""
        for seated in [replaced.seated, *replaced.earlier]:
            if seated.worth_keeping and type(seated.rules) is type(self.seated.rules):
                seated.look_at(seated.length)
                self.earlier.put_left_over(seated)
        if replaced.seated.worth_keeping or replaced._notice.offers_game:
            self._announce("This is a new game.")

    def _fresh(self, rules: Game) -> SeatedGame:
        # Seats outlast the players slider going down and up again.
        self._spare_seats[: len(self.seated.seats)] = self.seated.seats
        return SeatedGame(Match(rules, self._seed, auto_chance=False), self._spare_seats)

    def _seat_loaded(self, match: Match) -> SeatedGame:
        """A loaded game, seated as it was saved or else as the table is now."""
        seats = seats_as_saved(match, self._own_bots, self._default_names(match.rules))
        seated = SeatedGame(match, seats or self.seated.seats)
        seated.touched = seated.started
        return seated

    def _switch(self, seated: SeatedGame, news: str) -> None:
        """With no `news` this is a return, and the present game waits behind the other earlier ones."""
        if seated in self.earlier:
            self.earlier.remove(seated)
        seated.is_left_over = False
        leaving = self.seated
        tell = bool(news) and (leaving.worth_keeping or self._notice.offers_game)
        if leaving.worth_keeping:
            leaving.look_at(leaving.length)
            if news:
                self.earlier.insert(0, leaving)
            else:
                self.earlier.append(leaving)
        self.seated = seated
        seated.cover()
        self._auto = False
        self._picked = ""
        self._to_try = ""
        self._notice = _Notice()
        if tell:
            self._announce(news)

    def _announce(self, news: str) -> None:
        if self.earlier:
            rules = changes(self.earlier[0].rules) or "standard rules"
            is_unclaimed = self.student and self.earlier[0].owner == ""
            game = "A game with no owner" if is_unclaimed else "Your earlier game"
            self._notice = _Notice(f"{news} {game} ({rules}) is kept.", offers_game=True)

    def _offer_left_over(self) -> None:
        first = self.earlier[0] if self.earlier else None
        if first and not (first.match.over or first.key in self._declined or self.seated.worth_keeping):
            self._announce("This is a new game.")

    @property
    def _student_id(self) -> str:
        return self.student[0] if self.student else ""

    def _moved_on(self) -> None:
        self._token += 1
        if not self.seated.live and self.seated.looking_back is None:
            self._auto = False
        if self._to_review and not self._to_review.match.over:
            self._to_review = None

    def _seat(self, number: int) -> Seat:
        return self.seated.seats[whole("seat", number, 0, len(self.seated.seats) - 1)]

    def _players(self) -> dict[str, Bot | None]:
        playing = {seat.player: seat.bot for seat in self.seated.seats}
        rules = self.seated.rules
        bots = on_offer(rules) if can_coach(rules) else roster(rules)
        return {PERSON: None, **bots, **self._own_bots, **playing}

    def _default_names(self, rules: Game) -> list[str]:
        return [name for name, _ in self.look.seats(rules)]
