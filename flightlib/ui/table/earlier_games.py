"""The games that have been set aside. A table throws away no game that a person has played."""

from collections.abc import Sequence

from ...core.game import Game
from .seated_game import SeatedGame


def may_see(student: Sequence[str], owner: str | None) -> bool:
    """A game with no owner is open to all, so that whoever played it can claim it."""
    return not owner or owner in student


class EarlierGames(list[SeatedGame]):
    """Games in the order in which "Earlier game" brings them back."""

    def __init__(self) -> None:
        self._put_away: list[SeatedGame] = []
        """The games of students who are not working now."""

    def put_left_over(self, seated: SeatedGame) -> None:
        """Add a game from an earlier visit, or an earlier run of the cell.

        Of those, a student's own come first, and the unfinished of those.
        """
        seated.is_left_over = True
        self.append(seated)
        self.sort(key=lambda game: (not game.owner, game.match.over) if game.is_left_over else ())

    def show_to(self, student: Sequence[str]) -> None:
        """Put away every game that belongs to someone other than the student with these ids."""
        returning = [game for game in self._put_away if may_see(student, game.owner)]
        self._put_away = [game for game in self + self._put_away if not may_see(student, game.owner)]
        self[:] = [game for game in self if may_see(student, game.owner)]
        for game in returning:
            self.put_left_over(game)

    def returns_with(self, rules: Game) -> bool:
        """Whether a move of the sliders to these rules should bring back the first game."""
        return bool(self) and not self[0].is_left_over and bool(self[0].rules == rules)
