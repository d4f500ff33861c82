"""A box in which a student invents throws of one rod, to compare later with real ones."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ...core.text import count, quote
from ...ui import cells, owner
from ...ui.widget import Box, Widget, source
from ..odds.counts import INVENTED_THROWS

_STATIC = Path(__file__).with_name("static")
_IS_YELLOW = {"y": True, "n": False, "r": False, "b": False, "g": False}
_SEPARATORS = ",;.-/"
_LONGEST_TEXT = 1000


def read_results(typed: str) -> list[bool]:
    """Whether each letter is a yellow. The letters of a real rod's other colours count as N."""
    if len(typed) > _LONGEST_TEXT:
        raise ValueError(f"That is too long. Type {INVENTED_THROWS} letters, each Y or N.")
    letters = [letter for letter in typed if not letter.isspace() and letter not in _SEPARATORS]
    for letter in letters:
        if letter.lower() not in _IS_YELLOW:
            raise ValueError(f"{quote(letter)} is not a colour. Type Y for yellow, or N for not yellow.")
    return [_IS_YELLOW[letter.lower()] for letter in letters]


class InventedView(Widget):
    """The text as it was typed, and the throws that it spells."""

    _esm = source("invented", "js", _STATIC)
    _css = source("invented", "css", _STATIC)

    def __init__(self) -> None:
        super().__init__()
        self.results: tuple[bool, ...] = ()
        self.followers: list[Callable[[], None]] = []
        self.first_text = ""
        """What the box holds for a student who has typed nothing."""
        self._follow_owner(owner.current())
        owner.follow(self._follow_owner)

    def on_type(self, text: str, student: Sequence[str] | None = None) -> None:
        """The page names the `student` for whom its box was drawn."""
        if student is None or tuple(student) == owner.current().ids:
            owner.current().keep_invented(text[: _LONGEST_TEXT + 1])
            self.show(text)

    def _follow_owner(self, working: owner.Owner) -> None:
        if self.frame.get("student") != list(working.ids):
            self.frame = {"student": list(working.ids)}
            self.show("")
        with self.showing_errors():
            self.show(working.invented or self.first_text)

    def show(self, text: str) -> None:
        self.error = ""
        # Shown before it is read, so that a slip stays in the box to be corrected.
        self.frame = self.frame | {"text": text[: _LONGEST_TEXT + 1]}
        typed = read_results(text)
        self.frame = self.frame | {
            "results": typed[:INVENTED_THROWS],
            "wanted": INVENTED_THROWS,
            "progress": _progress(typed),
        }
        results = tuple(typed[:INVENTED_THROWS]) if len(typed) >= INVENTED_THROWS else ()
        if results != self.results:
            self.results = results
            for follower in self.followers:
                follower()


def _progress(typed: list[bool]) -> str:
    if len(typed) < INVENTED_THROWS:
        return f"{len(typed)} of {INVENTED_THROWS} rods so far."
    counted = (
        f"All {INVENTED_THROWS} are in"
        if len(typed) == INVENTED_THROWS
        else f"The first {INVENTED_THROWS} count"
    )
    return f"✓ {counted}, with {count(sum(typed[:INVENTED_THROWS]), 'yellow')}."


class InventedThrows(Box):
    """A box for 50 invented throws of one rod, for `panels.streaks` and `panels.streak_rows`.

    Args:
        text: Throws to begin with: Y for yellow, and N for not yellow.

    >>> InventedThrows("YNNNN" * 10).results[:3]
    (True, False, False)
    """

    def __init__(self, text: str = "") -> None:
        earlier = cells.replaced(self, "invented throws")
        # Running the cell again must not wipe what the student has typed.
        self._view: InventedView = earlier._view if earlier else InventedView()
        if text:
            self._view.first_text = text
            self._view.show(owner.current().invented or text)
        super().__init__("fl-stack", self._view)

    @property
    def results(self) -> tuple[bool, ...]:
        """Whether each throw is yellow. It is empty until all 50 are in."""
        return self._view.results

    def follow(self, follower: Callable[[], None]) -> None:
        """Call `follower()` whenever `results` changes."""
        self._view.followers.append(follower)
