from ..tournament.run import Tournament as Tournament
from ..tournament.standings import Standings as Standings
