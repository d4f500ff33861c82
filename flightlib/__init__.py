"""Learn probability by playing board games. The public names are listed in docs/api.md."""

from typing import TYPE_CHECKING

import lazy_loader

# One line for each game. Importing a game enters it in the catalogue.
# isort: off
from . import plucky_pilots as plucky_pilots
from . import chinese_flight as chinese_flight
from . import air_challenge as air_challenge
from . import aeronautika as aeronautika
from . import new_boats as new_boats

# isort: on
from . import classroom, sweeps
from .analysis.coach import coach
from .analysis.coach.advice import Advice, advise
from .analysis.coach.review import Review, review
from .analysis.experiment import Experiment
from .analysis.simulation.comparisons import Change, compare
from .analysis.simulation.records import records
from .analysis.simulation.results import Result
from .analysis.simulation.simulate import simulate
from .analysis.solver import Solution, solve
from .analysis.tournament import tournament
from .analysis.tournament.standings import Standings
from .core import bots, catalogue, display
from .core.checking import Report, check
from .core.exactness import NotExact
from .core.game import CHANCE, Game
from .core.match import Match
from .core.rows import Records
from .core.settings import slider
from .probability.distribution import Distribution
from .probability.estimate import Estimate
from .sweeps.results import Sweep, sweep

if TYPE_CHECKING:
    from . import ui as ui

__version__ = "0.2.0"
__all__ = [
    "CHANCE",
    "Advice",
    "Change",
    "Distribution",
    "Estimate",
    "Experiment",
    "Game",
    "Match",
    "NotExact",
    "Records",
    "Report",
    "Result",
    "Review",
    "Solution",
    "Standings",
    "Sweep",
    "advise",
    "check",
    "classroom",
    "coach",
    "compare",
    "records",
    "review",
    "simulate",
    "slider",
    "solve",
    "sweep",
    "sweeps",
    "tournament",
]
__all__ += list(catalogue.games())
__getattr__, _, _ = lazy_loader.attach(__name__, ["ui"])


def __dir__() -> list[str]:
    return [*__all__, "ui", "__version__"]


display.paint_with(
    catalogue.on_demand("flightlib.ui.display:paint"), catalogue.on_demand("flightlib.ui.display.bars:figure")
)
bots.offer_in_every_game(coach)
