"""The review under the table. It is worked out in the background, and its moments lead back into the game."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...analysis.coach import a_seconds_games, story
from ...analysis.coach.coaching import coaching_of
from ...analysis.coach.exact import exact_for
from ...analysis.coach.findings import Findings
from ...analysis.coach.judging import rollouts_per_game
from ...analysis.coach.review import Reviewer, exact_findings
from ...analysis.coach.samples import FEWEST
from ...core.game import Game, Step
from ...core.match import Match
from .. import background
from ..charts.review import outline_chart, review_chart
from ..charts.view import ChartView
from .seated_game import Seat, SeatedGame

_SECONDS = 30  # of one core's work
_GAMES = (40, 4000)  # the fewest and the most from each position
_BETWEEN_PICTURES = 1.5  # seconds

_Links = list[dict[str, object]]


def games_for(match: Match, seat: int) -> int:
    """The rollouts from each position in a review at the table."""
    games = _SECONDS * a_seconds_games(match.rules) // rollouts_per_game(match, seat)
    return min(max(games, _GAMES[0]), _GAMES[1])


class _Subject(NamedTuple):
    """All on which a review depends."""

    rules: Game
    steps: Sequence[Step]
    seat: int
    seats: Sequence[Seat]
    names: Sequence[str]
    is_open: bool
    """Whether what the seat knows may be on the screen."""


class ReviewView(ChartView):
    """Its links send messages to the table, through `tell_table`."""

    def __init__(self, tell_table: Callable[..., None]) -> None:
        super().__init__()
        self.work = background.Latest(self.show_error)
        self._start: Callable[[int], background.Updates] | None = None
        self._tell_table = tell_table
        self._subject: _Subject | None = None

    def review(self, seated: SeatedGame | None, names: Sequence[str]) -> None:
        """Review this game for the seat whose view is on show. None clears the review away."""
        subject = None
        if seated:
            seat = seated.main_seat
            is_open = seated.viewpoint.shows(seat)
            subject = _Subject(seated.rules, seated.match.steps, seat, list(seated.seats), names, is_open)
        if subject == self._subject:
            return
        self._subject = subject
        self._start = None
        self.work.stop()
        if seated is None or subject is None:
            self.show(None)
        elif not subject.is_open:
            reading = "A review names a player’s hidden cards. Everyone else, look away."
            self.show(None, reading=reading, links=_seats(seated.seats_to_review, names))
        else:
            others = _seats([other for other in seated.seats_to_review if other != seat], names)
            self._start = partial(self._updates, copy.copy(seated.match), subject, others)
            self._begin(effort=1)

    def on_follow(self, step: int | None = None, instead: str = "", seat: int | None = None) -> None:
        if self._subject and seat is not None:
            self._tell_table("review_for", seat=seat)
        elif self._subject and step is not None:
            self._tell_table("visit", step=step, instead=instead)

    def _begin(self, effort: int) -> None:
        if self._start:
            self.on_run = partial(self._begin, 2 * effort)
            self.show(None, status="Reviewing the game…")
            self.work.start(self._start(effort))

    def _updates(self, match: Match, subject: _Subject, others: _Links, effort: int) -> background.Updates:

        seat = subject.seat

        def outline() -> background.Update:
            return partial(self.show, outline_chart(reviewer.chances(FEWEST), subject.names[seat]))

        # Solving a game of one's own may take seconds, so that is tried once there is something to see.
        if not exact_for(match.rules, patient=False):
            reviewer = Reviewer(match, seat, match.seed, effort * games_for(match, seat))
            yield from reviewer.glance()
            yield outline()
        if exact := exact_for(match.rules):
            findings = exact_findings(match, seat, exact)
        else:
            yield from background.reporting(reviewer.work(), outline, _BETWEEN_PICTURES)
            findings = reviewer.findings()
        bots = coaching_of(match.rules).bots()
        are_the_bot = all(subject.seats[rival].bot == bot for rival, bot in enumerate(bots) if rival != seat)
        findings = replace(findings, names=subject.names, rivals_are_the_bot=are_the_bot)
        status = {"status": findings.method, "run": "" if exact else "Play more games"}
        yield partial(self.show, review_chart(findings), "", links=_moments(findings) + others, **status)


def _moments(findings: Findings) -> _Links:
    groups: _Links = []
    for number, moment in enumerate(story.moments(findings), 1):
        to = {"step": moment.step, "instead": moment.instead}
        link = {"words": moment.words, "note": moment.effect, "to": to}
        groups.append({"heading": f"{number}. {moment.heading}", "links": [link]})
    return groups


def _seats(seats: Sequence[int], names: Sequence[str]) -> _Links:
    links = [{"words": f"Show {names[seat]}’s review", "to": {"seat": seat}} for seat in seats]
    return [{"heading": "", "links": links}] if links else []
