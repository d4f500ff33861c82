"""The table's look for a game of one's own."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup

from ...core.coach.review import judge
from ...core.game import CHANCE, Game, hook
from ...core.match import Match
from ...core.solver.solve import Solution, solve, unsolvable
from ...core.text import percent
from ..svg import tag
from . import own_board
from .look import Button, Look, Scene

_MAX_STATES = 300_000
_TIE = 1e-7


class PlainLook(Look):
    """Shows what `draw_board` draws, or else the state as tiles. Its odds and review come from `solve`."""

    def __init__(self, rules: Game) -> None:
        self.square = hook(rules, "draw_board") is not None
        self.has_odds = not unsolvable(rules)
        self._solved: tuple[Any, Solution | str] = None, ""

    def board(self, scene: Scene) -> Markup:
        view = scene.view
        if draw := hook(scene.rules, "draw_board"):
            board = own_board.Board(scene)
            draw(view, board)
            return own_board.picture(board)
        if dataclasses.is_dataclass(view):
            parts = {field.name: getattr(view, field.name) for field in dataclasses.fields(view)}
        else:
            parts = view._asdict() if hasattr(view, "_asdict") else {"state": view}
        tiles = [
            tag("div", tag("small", name.replace("_", " ")), tag("b", value)) for name, value in parts.items()
        ]
        return tag("div", *tiles, class_="fl-tiles")

    def work_out(self, scene: Scene) -> Solution | str:
        return self._solution(scene.rules)

    def buttons(self, scene: Scene, plain: list[Button]) -> list[Button]:
        solution = scene.worked_out
        if not isinstance(solution, Solution) or scene.rules.actor(scene.view) == CHANCE:
            return plain
        values = solution.values(scene.view)
        best = solution.best(scene.view)
        return [
            dataclasses.replace(button, note=f"{percent(values[action])} to win", best=action == best)
            for action, button in zip(scene.actions, plain, strict=True)
        ]

    def facts(self, scene: Scene) -> list[tuple[str, str]]:
        if not isinstance(solution := scene.worked_out, Solution):
            return [(solution or "Solving the game…", "")]
        chances = [
            (f"{name} wins", percent(solution.win(seat, scene.view))) for seat, name in enumerate(scene.names)
        ]
        return [*chances, ("Exact, under best play from here.", "")]

    def review(self, match: Match, names: Sequence[str]) -> Callable[[], Any] | None:
        def draw() -> Any:
            from ..charts.review import review_chart

            if isinstance(solution := self._solution(match.rules), str):
                raise ValueError(solution)

            def standing(state: Any) -> float:
                wins = [solution.win(seat, state) for seat in range(len(names))]
                return wins[0] if len(wins) == 1 else (1 + wins[0] - wins[1]) / 2

            moves = judge(match, standing, solution.best, _TIE)
            start = standing(match.states[0])
            draws = any(abs(standing(state) - solution.win(0, state)) > _TIE for state in match.states)
            return review_chart(start, moves, names, " (a draw counts half)" if draws else "")

        return draw if self.has_odds else None

    def _solution(self, rules: Any) -> Solution | str:
        """The solution, or why there is none."""
        known, result = self._solved
        if known is not rules:
            try:
                result = solve(rules, max_states=_MAX_STATES, progress=False)
            except ValueError as error:
                result = f"No odds. {error}".replace(
                    ", make it smaller, or raise max_states", " or make it smaller"
                )
            self._solved = rules, result
        return result
