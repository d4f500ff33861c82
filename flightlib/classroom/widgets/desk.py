"""The widget at the top of a lesson: the student's name, class codes, and the teacher's switch."""

from collections.abc import Iterable, Sequence

from IPython.display import display

from ...core import catalogue
from ...core.settings import changes
from ...ui import Table, owner
from ..students.codes import make_code, open_code
from . import form
from .context import LessonContext
from .form import Notice, Part, group, words
from .student import StudentForm

_START = "the start"


def _put_on(table: Table, code: str) -> str:
    """Put a class code's game on the table, and say what it is."""
    match = open_code(code)
    game = catalogue.named(catalogue.game_name(match.rules))
    if game is not catalogue.record_of(table.rules):
        raise ValueError(f"That code is for {game.title}. Type it into that lesson.")
    if not catalogue.is_shipped(table.rules):
        raise ValueError(f"That code is for {game.title} itself, and this table has rules of your own.")
    table.match = match
    rules = changes(match.rules) or "standard rules"
    return f"On the table above: {match.position or _START} ({rules}, seed {match.seed})."


class LinkedCode:
    """A class code in the address of a page of the site. It goes on the first table of its game."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._student: Sequence[str] = ()
        self.is_mistyped = False
        self.problem = ""
        """Why the code is on no table."""
        if code:
            try:
                open_code(code)
                self.problem = "This notebook has no table on which to open a class code."
            except ValueError as error:
                self.problem = str(error)
                self.is_mistyped = True

    def offer(self, values: Iterable[object]) -> None:
        """Look for that table among what a cell has made."""
        for table in values:
            if self.problem and isinstance(table, Table):
                try:
                    news = Notice(_put_on(table, self._code))
                except ValueError as error:
                    self.problem = str(error)
                    continue
                self.problem = ""
                self._table = table
                self._student = owner.current().ids
                owner.follow(self._follow_student)
                news.draw()
                display(news)

    def _follow_student(self, working: owner.Owner) -> None:
        """The next student at this page gets the class's game too."""
        if self._student and self._student[0] not in working.ids:
            _put_on(self._table, self._code)
        self._student = working.ids


class StudentBar(StudentForm):
    """Says who is working, on a page of the site whose notebook has no lesson."""

    def __init__(self) -> None:
        super().__init__(LessonContext(None, "", None, show_all=False))
        self.draw()

    def parts(self) -> Sequence[Part | None]:
        name = self.context.working.read().name
        working = words(f"Working as {name}" if name else "Working without a name", "name")
        switch = form.button("Switch student" if name else "Say who I am", "dialog", "switch")
        return [self.confirming() or group("row", working, switch)]


class DeskView(StudentForm):
    def __init__(self, context: LessonContext) -> None:
        super().__init__(context)
        self._code = ""
        self._news = ""

    def on_show_all(self, key: str, value: bool) -> None:
        self.context.show_all = value
        self.context.redraw()

    def on_make(self, key: str, value: str) -> None:
        self._code = make_code(self.context.game_table().rules, "" if value == _START else value)
        self._open(self._code)

    def on_open(self, key: str, value: str) -> None:
        self._code = ""
        self._open(value)

    def _open(self, code: str) -> None:
        self._news = _put_on(self.context.game_table(), code)
        self.draw()

    def parts(self) -> Sequence[Part | None]:
        show_all = form.switch("Show every chart and hidden part", "show_all", self.context.show_all)
        table = self.context.table
        if table is None or catalogue.record_of(table.rules) is None:  # only the package's games have codes
            return [
                self.signing_in() or self.signed_in(),
                group("row", words("For the teacher", "heading"), show_all),
            ]
        positions = [*table.rules.positions(), _START]
        return [
            self.signing_in() or self.signed_in(),
            group("row", form.entry("Class code", "Open", "open", hint="from your teacher")),
            group(
                "row",
                words("For the teacher", "heading"),
                form.choice("Position", "Make a code", "make", positions),
                show_all,
            ),
            group("feedback", words(self._code, "code"), words(self._news, "quiet")),
        ]
