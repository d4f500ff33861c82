"""The coach at the table: what it works out in the background while the odds are on show."""

import copy
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from ...analysis.coach import a_seconds_games
from ...analysis.coach.advice import Advice, Adviser, exact_advice, verdict
from ...analysis.coach.exact import METHOD, exact_for
from ...analysis.coach.rollouts import Rollouts, share
from ...analysis.coach.samples import FEWEST, Figure, Position, chance, ends
from ...analysis.coach.story import chance_words
from ...core.game import CHANCE, Step
from ...core.match import Match
from .. import background
from ..svg import EXACT, SIMULATED
from .look import Button, Look, Scene, action_id
from .seated_game import SeatedGame

_SECONDS = 3  # for a decision, as `a_seconds_games` counts them
_BETWEEN_NEWS = 0.4  # seconds
_MOST_POINTS = 32  # on the curve
_MOST_FOR_A_POINT = 4000  # games
_PICK = "pick:"
_LISTED = 3
_MOST_MARKED = 3

Show = Callable[[dict[str, object]], None]
Clicks = Mapping[str, Sequence[Step]]
"""Each button on the table, with the actions to which it leads."""


class _Question(NamedTuple):
    """A copy of how the table stands, which the background can read while play goes on."""

    match: Match
    step: int
    scene: Scene
    seat: int
    """Whose chance the curve shows."""
    positions: Sequence[Position]
    """What the viewer knew at each step. The rollouts start from nothing else."""
    words: Mapping[Step, str]
    """The actions on which to advise, if any, in words."""


class TableCoach:
    """It keeps the rollouts that it has played for the game on the table."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._key = ""
        self._curves: dict[tuple[int | None, int], Rollouts] = {}
        self._advisers: dict[Position, Adviser] = {}

    def job(self, seated: SeatedGame, scene: Scene, busy: bool, show: Show) -> background.Updates:
        """`busy` says that bots are playing on, too fast for advice to be read."""
        rules = seated.rules
        viewpoint = seated.viewpoint
        state = seated.match.states[seated.position]
        actor = rules.actor(state)
        seat = seated.main_seat
        words = {}
        if actor is not None and actor != CHANCE and not busy and viewpoint.may_advise(state, seated.people):
            if actor in seated.people:
                seat = actor
            if len(rules.actions(state)) > 1:
                words = {action: viewpoint.words(state, action) for action in rules.actions(state)}
        if self._key != seated.key:
            self._key = seated.key
            self._curves = {}
        positions = seated.positions(viewpoint.seat)
        question = _Question(copy.copy(seated.match), seated.position, scene, seat, positions, words)
        return self._updates(question, show)

    def _updates(self, question: _Question, show: Show) -> background.Updates:
        """A game of one's own gets rollouts first, unless it is tiny, since solving it may take seconds."""
        rules = question.match.rules
        states = question.match.states
        clicks = clicks_on(self._look, question.scene) if question.scene.actions else {}
        exact = exact_for(rules, patient=False)
        if exact is None:
            yield from self._simulated(question, clicks, show)
            exact = exact_for(rules)
        if exact:
            state = states[question.step]
            advice = exact_advice(rules, exact, state, rules.actor(state)) if question.words else None
            chances = {step: exact.chance(state, question.seat) for step, state in enumerate(states)}
            yield partial(show, _frame(question, advice, chances, METHOD, clicks))

    def _simulated(self, question: _Question, clicks: Clicks, show: Show) -> background.Updates:
        match = question.match
        games = min(_MOST_FOR_A_POINT, max(FEWEST, a_seconds_games(match.rules) // 3))
        rollouts = Rollouts(match.rules, question.seat, match.seed, None, 100 * games, alone=True)
        rollouts = self._curves.setdefault((question.scene.viewer, question.seat), rollouts)
        curve = [rollouts.sample(position) for position in question.positions]
        adviser = self._adviser(question) if question.words else None

        def news() -> background.Update:
            advice = adviser.advice(FEWEST) if adviser else None
            chances = {step: chance(each.wins) for step, each in enumerate(curve) if each.games >= FEWEST}
            return partial(show, _frame(question, advice, chances, f"Simulated. {rollouts.method}", clicks))

        # This step, and then evenly spaced ones. The spacing only ever doubles, so little is wasted.
        spacing = 1 << (len(curve) // _MOST_POINTS).bit_length()
        points = [curve[question.step], *reversed(curve[::spacing])]
        work = (None for sample in points for _ in rollouts.play([(sample, games)]))
        if adviser:
            yield from adviser.glance()
            yield news()
            advising = adviser.work(_SECONDS * a_seconds_games(match.rules))
            work = (None for _ in itertools.zip_longest(advising, work))  # they take turns
        yield from background.reporting(work, news, _BETWEEN_NEWS)
        yield news()

    def _adviser(self, question: _Question) -> Adviser:
        """Picking up a card redraws the table, but the decision and its rollouts are the same."""
        position = question.positions[question.step]
        if position not in self._advisers:
            rules = question.match.rules
            actor = rules.actor(question.match.states[question.step])
            games = _SECONDS * a_seconds_games(rules)
            rollouts = Rollouts(rules, actor, question.match.seed, None, games, alone=True)
            self._advisers = {position: Adviser(rollouts, Position(position.memory), list(question.words))}
        return self._advisers[position]


def _frame(
    question: _Question,
    advice: Advice | None,
    chances: Mapping[int, Figure],
    method: str,
    clicks: Clicks,
) -> dict[str, object]:
    match = question.match
    names = question.scene.names
    if match.over and not match.unfinished:
        chances = {**chances, len(match.steps): share(match.rules, match.state, question.seat)}
    frame = _curve_frame(chances, question.step, names[question.seat], method)
    if advice:
        frame |= _advice_frame(advice, names[advice.seat], question.words, clicks)
    return frame


# The figures, as plain data for the page


def clicks_on(look: Look, scene: Scene) -> Clicks:
    """A pick leads to the actions that the look would offer after it, and does not offer yet."""
    plain = [Button(action_id(action), "") for action in scene.actions]
    actions = {action_id(action): action for action in scene.actions}

    @cache
    def offered(pick: str) -> list[str]:
        picked = replace(scene, picked=pick.removeprefix(_PICK), show_odds=False)
        return [button.id for button in look.buttons(picked, plain)]

    def leads_to(click: str, earlier: set[str]) -> list[Step]:
        """It goes on to further picks if it has to, and to those that only add a card to this one."""
        new = [other for other in offered(click) if other not in earlier]
        earlier.update(new)
        found = [actions[other] for other in new if other in actions]
        further = [
            other for other in new if other.startswith(_PICK) and (not found or _adds_to(click, other))
        ]
        return found + [action for pick in further for action in leads_to(pick, earlier)]

    now = {*offered(scene.picked), _PICK}
    picks = {click for click in now if click.startswith(_PICK) and click != _PICK}
    return {click: leads_to(click, now | picks) for click in picks} | {
        click: [action] for click, action in actions.items()
    }


def _adds_to(pick: str, other: str) -> bool:
    """Cards are picked by their places in the hand, as in "pick:0 3"."""
    before, after = (set(click.removeprefix(_PICK).split()) for click in (pick, other))
    return before < after and all(word.isdigit() for word in after - before)


def _advice_frame(
    advice: Advice, name: str, words: Mapping[Step, str], controls: Clicks
) -> dict[str, object]:
    figures = {action: _figures(advice, action) for action in advice.actions}
    chips = {}
    for click, actions in controls.items():
        # The actions are in order of merit, so a pick shows the best to which it leads.
        if best := [action for action in advice.actions if action in actions]:
            chips[click] = figures[best[0]]
    rows = [
        figures[action] | {"id": action_id(action) if controls else "", "words": words[action]}
        for action in advice.actions[:_LISTED]
    ]
    method = advice.method
    if advice.games:
        method += " A range is a 95% interval."
    if len(words) > len(rows):
        method += f" The best {len(rows)} of {len(words)} moves are listed."
    return {
        "chips": chips,
        "rows": rows,
        "verdict": f"For {name}: {verdict(advice, words)}",
        "method": method,
    }


def _figures(advice: Advice, action: Step) -> dict[str, object]:
    win = advice.win(action)
    text = chance_words(win)
    title = f"Chance of winning: {text}"
    own_measure, marks = advice.own_measure, advice.measures
    if own_measure:
        text = f"{marks[action].low:z.1f} to {marks[action].high:z.1f} {own_measure.unit}".replace("-", "−")
        title += f". {own_measure.name.capitalize()}: {text}"
    standing = "best" if action == advice.best else ""
    if advice.too_close and (standing or action in advice.close):
        standing = "close" if len(advice.close) < _MOST_MARKED else ""
    return {"text": text, "title": title, "bar": _span(win), "standing": standing}


def _span(chance: Figure) -> list[float]:
    return [round(float(end), 3) for end in ends(chance)]


def _curve_frame(chances: Mapping[int, Figure], step: int, name: str, method: str) -> dict[str, object]:
    return {
        "curve": [[place, *_span(chances[place])] for place in sorted(chances)],
        "whose": f"{name}’s chance of winning",
        "now": chance_words(chances[step]) if step in chances else "",
        "tone": EXACT if method == METHOD else SIMULATED,
        "method": method,
    }
