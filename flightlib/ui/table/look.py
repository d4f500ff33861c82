"""What a game tells the play table about how to show it."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Any, Generic

from markupsafe import Markup

from ...analysis.coach.coaching import Memory
from ...core import game
from ...core.exactness import NotExact
from ...core.game import ActionT, Game, RulesT, State, Step, ViewT
from ...probability.estimate import Estimate
from ..svg import SEAT_COLOURS, Picture

_ASSUMED = "In brackets, 95% intervals. Assumed: rivals play much as the sensible bot does."
ARM = "arm"
"""The id of the control that switches `Scene.armed`."""

THROW = "throw"
"""The id of the Throw button. An action's id comes from `action_id`."""


def action_id(action: Step) -> str:
    return f"play:{action}"


@dataclass(frozen=True)
class Moment(Generic[ViewT]):
    """A past step as the viewer saw it. Where a game hides things, others' steps are None."""

    view: ViewT
    turn: int | None
    is_chance: bool
    step: Step
    words: str


@dataclass(frozen=True)
class Scene(Generic[RulesT, ViewT, ActionT]):
    """All that a board may know: one seat's view, never the state."""

    rules: RulesT
    view: ViewT
    names: Sequence[str]
    turn: int | None = None
    actions: Sequence[ActionT] = ()
    can_throw: bool = False
    past: Sequence[Moment[ViewT]] = ()
    show_odds: bool = False
    picked: str = ""
    """What the person has picked on the board, in a move that takes two clicks."""
    viewer: int | None = None
    armed: bool = False
    """Whether the viewer wants to be asked at out-of-turn chances."""
    worked_out: Any = None
    """The result of `Look.work_out`, once it is ready."""
    narrow: bool = False
    """Whether the board is wanted upright for a phone: at most 360 units wide, with no text under 11.5."""
    memory: Memory | None = None
    """All that the viewer has seen up to this step, in a game that hides things, while the odds are on."""


def scene_of(rules: Game, state: State, seat: int | None, title: str = "Player") -> Scene:
    """A position as one seat sees it, away from any table."""
    names = [f"{title} {number}" for number in range(1, rules.players + 1)]
    return Scene(rules, game.view(rules, state, seat), names, viewer=seat)


def picture_for(draw: Callable[[Scene], Picture], title: str = "Player") -> Callable[..., Picture]:
    """The `picture` function of a game with hidden cards."""

    def picture(rules: Game, state: State | None = None, seat: int | None = None) -> Picture:
        """The board as SVG text, which shows itself in a notebook.

        Args:
            rules: The rules in play.
            state: The position to draw. By default, the start.
            seat: Whose cards to show, from 0. By default, nobody's.
        """
        return draw(scene_of(rules, state or rules.start(), seat, title))

    return picture


@dataclass(frozen=True)
class Button:
    """An action on offer. One with no `id` is unavailable, and its `note` says why."""

    id: str
    label: str
    note: str = ""
    best: bool = False


class Look:
    """How a game is shown."""

    picture: Callable[..., Markup] | None = None
    """Draws the board outside any table, as `picture(rules, state)`."""
    seat_title = "Player"
    throw_example = ""
    how_to_play: Sequence[str] = ()
    has_odds = False
    best_means = "best"
    """The tag on a `Button` that is `best`."""
    square = False
    """Whether the board is about as tall as it is wide, and so needs the table's full height."""
    pace = 900
    """Milliseconds between a bot's steps."""
    remembered = 100
    """How many of the latest steps are in `Scene.past`, and so in the log."""

    def seats(self, rules: Any) -> list[tuple[str, str]]:
        """Each seat's default name, and its colour."""
        colours = itertools.cycle(SEAT_COLOURS)
        return [(f"{self.seat_title} {seat + 1}", next(colours)) for seat in range(rules.players)]

    def questions(self, scene: Scene) -> dict[str, Callable[[], Estimate]]:
        """Chances that have to be estimated, by their labels. By default they are the `facts`."""
        return {}

    def prepare(self, scene: Scene) -> Iterator[None]:
        """Long work that `work_out` needs, in steps that are short enough to let a click in between."""
        return iter(())

    def work_out(self, scene: Scene) -> Any:
        """Odds that are too slow for a click. This runs in the background while the odds are switched on."""
        try:
            facts = [(label, _with_interval(ask())) for label, ask in self.questions(scene).items()]
        except NotExact as refusal:
            return [(str(refusal), "")]
        return [*facts, (_ASSUMED, "")] if facts else None

    def board(self, scene: Scene) -> Markup:
        raise NotImplementedError

    def tray(self, scene: Scene) -> Markup:
        """The dice, as they last fell."""
        return Markup()

    def tray_caption(self, scene: Scene) -> str:
        """Whose throw the tray shows. By default, that of the latest chance step."""
        for moment in reversed(scene.past):
            if moment.is_chance:
                return "The last throw" if moment.turn is None else f"{scene.names[moment.turn]}’s last throw"
        return ""

    def describe(self, scene: Scene, moment: Moment) -> str:
        """A step's line in the log. By default it is in the rules' own words; an empty one is left out."""
        return moment.words

    def breakdown(self, scene: Scene) -> Sequence[tuple[str, Sequence[object]]]:
        """Where a finished game's scores came from: rows of a label and a value for each seat, total last."""
        return ()

    def prompt(self, scene: Scene) -> str:
        """The situation, in words."""
        return ""

    def score(self, scene: Scene, seat: int) -> str:
        return ""

    def buttons(self, scene: Scene, plain: list[Button]) -> list[Button]:
        """The buttons, given one for each thing that can be done: add odds, or what is unavailable."""
        return plain

    def gist(self, scene: Scene, action: Any) -> object:
        """What an action does, whichever cards pay for it. In a vote, those with one gist are one move."""
        return str(action)

    def facts(self, scene: Scene) -> list[tuple[str, str]]:
        """Figures to show while the odds are switched on."""
        return scene.worked_out or [(label, "…") for label in self.questions(scene)]


def _with_interval(chance: Estimate) -> str:
    low, high = max(0, floor(100 * chance.low)), min(100, ceil(100 * chance.high))
    return f"{chance.value:.0%}" if chance.low == chance.high else f"{chance.value:.0%} ({low}–{high}%)"


@dataclass(frozen=True)
class Picks:
    """The places in the hand that are picked."""

    scene: Scene

    @property
    def places(self) -> list[int]:
        return sorted(int(word) for word in self.scene.picked.split() if word.isdigit())

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(self.scene.view.hand[place] for place in self.places)

    @property
    def ready(self) -> list[Any]:
        """The actions that spend exactly the picked cards."""
        cards = self.cards
        return [action for action in self._in_reach() if cards and action.cards == cards]

    @property
    def further(self) -> list[tuple[str, str]]:
        """Each kind of card that can start the pick or join it, with the click that picks one."""
        hand = self.scene.view.hand
        free = {card: place for place, card in reversed(list(enumerate(hand))) if place not in self.places}
        clicks = ((card, self.toggled(place)) for card, place in sorted(free.items()))
        return [(card, click) for card, click in clicks if click and (not self.cards or " " in click)]

    def toggled(self, place: int) -> str | None:
        """The click that picks or puts back this card, or None if it can be no part of an action.

        A card joins those already picked where it can. Any other pick starts afresh.
        """
        if place in self.places:
            return _pick([other for other in self.places if other != place])
        for places in ([*self.places, place], [place]):
            if self._go_together(places):
                return _pick(places)
        return None

    def _in_reach(self) -> Sequence[Step]:
        return self.scene.actions

    def _go_together(self, places: list[int]) -> bool:
        """Whether some action in reach spends all these cards."""
        wanted = Counter(self.scene.view.hand[place] for place in places)
        return any(wanted <= Counter(action.cards) for action in self._in_reach())


def _pick(places: list[int]) -> str:
    return "pick:" + " ".join(map(str, sorted(places)))
