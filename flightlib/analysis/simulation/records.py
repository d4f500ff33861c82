"""`records`: a row of raw data for each simulated game."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial

from ...core import game, returns
from ...core.bots import BotChoice, seat_bots
from ...core.chance import Luck, checked_seed
from ...core.game import CHANCE, Game, State, require_game
from ...core.match import MAX_STEPS, numbered_match
from ...core.rows import Cell, Measures, Records, Row, cell, checked_measures, measured
from ...core.validate import switch, whole
from .results import play_out
from .workers import Batch, Case, Schedule, progress_bar

MOST_RECORDS = 2_000_000
_ALWAYS = ("game", "winner", "throws")
_UNFINISHED = "unfinished"


def records(
    rules: Game,
    games: int = 500,
    seed: int | None = None,
    bots: BotChoice | Sequence[BotChoice] = None,
    measures: Measures | None = None,
    *,
    max_steps: int = MAX_STEPS,
    workers: int | None = None,
    progress: bool = True,
) -> Records:
    """Play the games that `simulate` would, and keep a row for each: game, winner, throws and each measure.

    `winner` is a seat, None for a draw, text such as "0 and 2" for a shared win, or "unfinished".

    Args:
        rules: The game.
        games: How many to play.
        seed: The number from which all the luck follows. By default it is a fresh one.
        bots: A bot's name or function, or a list with one for each seat. By default, the sensible bot.
        measures: Columns of your own, each a function of the finished `Match`.
        max_steps: A game that reaches this many steps is unfinished.
        workers: How many processes share the games. It never changes the rows.
        progress: Whether a long run shows a progress bar.

    >>> from flightlib import plucky_pilots
    >>> data = records(plucky_pilots.Rules(), 2, seed=1, measures={"steps": lambda match: len(match.steps)})
    >>> data.rows[0]
    {'game': 0, 'winner': 1, 'throws': 82, 'turns': 20, 'gold': 54, 'steps': 184}
    """
    require_game(rules)
    games = whole("games", games, 1, MOST_RECORDS)
    seed = checked_seed(seed)
    own = checked_measures(measures, _ALWAYS)
    case = Case(rules, tuple(seat_bots(rules, bots)), range(games))
    if own:
        # A kernel keeps no steps to measure, and a measure may remember things, so it stays in this process.
        schedule = Schedule([case], seed, max_steps, 1 if workers is None else workers, compiled=False)
    else:
        schedule = Schedule([case], seed, max_steps, workers)
    rows: list[Row] = []
    played = schedule.played_by(partial(_rows, own))
    with progress_bar(games, "games", switch("progress", progress)) as advance, closing(played):
        for batch in played:
            rows += batch
            advance(len(batch))
    return _squared(rows, own, seed)


def _rows(own: Measures, batch: Batch) -> list[Row]:
    if batch.compiled:
        return _from_kernel(batch)
    return [_played(own, batch, number) for number in batch.case.games]


def _from_kernel(batch: Batch) -> list[Row]:
    columns = {name: column.tolist() for name, column in batch.columns().items()}
    rows = []
    for cells in zip(batch.case.games, *columns.values(), strict=True):
        row = dict(zip(("game", *columns), cells, strict=True))
        if row["winner"] < 0:
            row = {"game": row["game"], "winner": _UNFINISHED, "throws": row["throws"]}
        rows.append(row)
    return rows


def _played(own: Measures, batch: Batch, number: int) -> Row:
    rules, bots, _ = batch.case
    if not own:
        last, throws, _ = play_out(rules, bots, Luck(batch.seed, number), batch.max_steps)
        return _row(rules, number, last, throws)
    match = numbered_match(rules, batch.seed, number, batch.max_steps)
    while (seat := match.actor) is not None:
        match.play_bot(bots[seat])
    throws = sum(rules.actor(state) == CHANCE for state in match.states[:-1])
    return _row(rules, number, match.state, throws) | measured(own, match)


def _row(rules: Game, number: int, last: State, throws: int) -> Row:
    if rules.actor(last) is not None:
        return {"game": number, "winner": _UNFINISHED, "throws": throws}
    row: Row = {"game": number, "winner": _winner(returns.winners(rules, last)), "throws": throws}
    for name, value in game.measures(rules, last).items():
        column = f"{name} (measure)" if name in _ALWAYS else str(name)
        row[column] = cell(name, value)
    return row


def _winner(seats: Sequence[int]) -> Cell:
    if len(seats) > 1:
        return " and ".join(map(str, sorted(seats)))
    return seats[0] if seats else None


def _squared(rows: list[Row], own: Mapping[str, object], seed: int) -> Records:
    """Give every row every column. An unfinished game has none of the game's own measures."""
    found = dict.fromkeys(name for row in rows for name in row)
    columns = [*(name for name in found if name not in own), *own]
    for place, row in enumerate(rows):
        if list(row) != columns:
            rows[place] = {name: row.get(name) for name in columns}
    return Records(rows, columns, seed)
