"""The one list of lessons, made from the notebooks and the catalogue of games.

A notebook called `NN_name.ipynb` is lesson NN, and opens with the heading `# Title: its question?`. If `name`
is a game, it is that game's lesson. Otherwise `name` is a topic, and the notebook's metadata may name its
game, as in `"flightlib": {"game": "air_challenge", "ideas": "arrangements, Venn diagrams"}`.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from ..core import catalogue
from ..core.text import quote, suggestion
from .course import UNITS
from .marking.questions import Unit

_PACKAGE = Path(__file__).parents[1]
FOLDER = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
"""The notebooks: inside an installed package, or beside it in a checkout."""
START_PAGE = FOLDER / "00_start.ipynb"
REVISION = "revision"
"""The key of the notebook that mixes the other lessons' exercises."""


@dataclass(frozen=True)
class Listing:
    """One lesson of the course."""

    number: int
    key: str
    """Its name in answer files and commands."""
    notebook: Path
    title: str
    question: str
    ideas: str
    game: catalogue.Record | None
    """None where the notebook makes a game of its own."""
    unit: Unit | None
    """Its predictions and exercises, if it has any."""

    @property
    def topic(self) -> str | None:
        """None for a game's own lesson."""
        return None if self.game and self.game.name == self.key else self.key

    @property
    def is_about_code(self) -> bool:
        return self.game is None and self.key != REVISION


def lessons() -> list[Listing]:
    """Every lesson, in order. The start page is not one."""
    return [_listing(path) for path in sorted(FOLDER.glob("[0-9][0-9]_*.ipynb")) if path != START_PAGE]


def named(text: str) -> Listing:
    """The lesson with this number, or with this key however its words were joined."""
    key = "_".join(text.lower().replace("-", " ").split())
    known = {lesson.key: lesson for lesson in lessons()}
    for lesson in known.values():
        if key.lstrip("0") == str(lesson.number):
            return lesson
    if key not in known:
        raise ValueError(f"There is no game or lesson {quote(text)}. {suggestion(key, known)}")
    return known[key]


def _listing(path: Path) -> Listing:
    number, _, key = path.stem.partition("_")
    notebook = json.loads(path.read_bytes())
    about = notebook["metadata"].get("flightlib", {})
    game = catalogue.named(about["game"]) if "game" in about else catalogue.games().get(key)
    title, _, question = _heading(notebook["cells"]).partition(": ")
    return Listing(
        number=int(number),
        key=key,
        notebook=path,
        title=title or (game.title if game else key),
        question=question[:1].upper() + question[1:],
        ideas=about.get("ideas", ""),
        game=game,
        unit=UNITS.get(key),
    )


def _heading(cells: list[dict[str, str]]) -> str:
    for cell in cells:
        first_line = "".join(cell["source"]).partition("\n")[0]
        if cell["cell_type"] == "markdown" and first_line.startswith("# "):
            return first_line.removeprefix("# ").strip()
    return ""
