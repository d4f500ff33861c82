"""The widget at the top of a lesson: the student's name, class codes, and the teacher's switch."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.catalogue import game_name
from ...core.settings import changes
from ..codes import make_code, open_code
from ..course import unit
from . import form
from .form import Form, Part, group, words

if TYPE_CHECKING:
    from ..lesson import Lesson

_START = "the start"


class DeskView(Form):
    def __init__(self, lesson: "Lesson") -> None:
        super().__init__()
        self._lesson, self._table = lesson, lesson._table
        self._code = self._news = ""

    def on_sign(self, key: str, value: str) -> None:
        self._lesson._sign(value)

    def on_download(self, key: str) -> None:
        self._lesson._download(self, key)

    def on_show_all(self, key: str, value: bool) -> None:
        self._lesson._show_all = value
        self._lesson._redraw()

    def on_make(self, key: str, value: str) -> None:
        self._code = make_code(self._table.rules, "" if value == _START else value)
        self._open(self._code)

    def on_open(self, key: str, value: str) -> None:
        self._code = ""
        self._open(value)

    def _open(self, code: str) -> None:
        match = open_code(code)
        if (game := game_name(match.rules)) != self._lesson._game:
            raise ValueError(f"That code is for {unit(game).title}. Type it into that lesson.")
        self._table.match = match
        rules = changes(match.rules) or "standard rules"
        self._news = f"On the table above: {match._position or _START} ({rules}, seed {match.seed})."
        self.draw()

    def parts(self) -> Sequence[Part | None]:
        try:
            name, saving = self._lesson._name(), self._lesson._hand_in()
        except ValueError as error:
            name, saving = "", [words(str(error), "wrong-answer")]
        positions = [*self._table.rules.positions(), _START]
        return [
            group(
                "row",
                form.entry("Your name", "Switch student" if name else "Save", "sign", value=name),
                *saving,
            ),
            group("row", form.entry("Class code", "Open", "open", hint="from your teacher")),
            group(
                "row",
                words("For the teacher", "heading"),
                form.choice("Position", "Make a code", "make", positions),
                form.switch("Show every chart", "show_all", self._lesson._show_all),
            ),
            group("feedback", words(self._code, "code"), words(self._news, "quiet")),
        ]
