"""The rule values of the expansion and the harbour game, and what they make things cost and pay."""

from dataclasses import dataclass

from ...core.settings import Settings, setting
from . import land
from .numbers import HARBOUR, NUMBERS_FILE, Landing, Numbers
from .pieces import BOATS_FOR_MILESTONE, BUILDINGS, GOODS, Harbour, State
from .survey import Cube, survey


@dataclass(frozen=True)
class RuleValues(Settings):
    """The fields of `Rules`, with the costs and rewards that follow from them."""

    players: int = setting(2, "Players", "assumed", "Each has a harbour of their own.", span=(2, 4))
    rounds: int = setting(5, "Rounds", "assumed", "Each has income, workers and clean-up.", span=(2, 7))
    fee: int = setting(2, "Boat 3’s fee", "rulebook", "Coins to use the card that was drawn.", span=(0, 8))
    buildings: int = setting(
        BUILDINGS, "Buildings", "assumed", "In the stack, taken unseen from the 15.", span=(3, BUILDINGS)
    )
    surcharge_coins: int = setting(
        1, "Surcharge in coins", "rulebook", "For a special boat.", span=(0, 4), minor=True
    )
    surcharge_wood: int = setting(
        2, "Surcharge in wood", "rulebook", "Paid instead of the coins.", span=(0, 4), minor=True
    )
    workers: int = setting(2, "Workers", "assumed", "For each player.", span=(1, 4), minor=True)
    storage: int = setting(5, "Storage", "assumed", "Cubes that fit.", span=(2, 8), minor=True)
    numbers: Numbers = setting(HARBOUR, "Numbers", "assumed", "The harbour game's.", file=NUMBERS_FILE)
    draw_lots: bool = setting(
        False,
        "First turn by lot",
        "assumed",
        "Drawn anew each round, so that no seat is favoured.",
        minor=True,
    )

    def cost(self, where: int, surcharge: str = "") -> Landing:
        """A boat's cost on a landing space. A special boat adds coins or wood, as its builder likes."""
        usual = self.numbers.landing[where - 1]
        if surcharge == "wood":
            return usual._replace(wood=usual.wood + self.surcharge_wood)
        if surcharge == "coin":
            return usual._replace(coins=usual.coins + self.surcharge_coins)
        return usual

    def delivery(self, state: State, good: str) -> tuple[list[Cube], int]:
        """The cubes that a delivery takes, which are the best of their kind, and the helm points for them."""
        cargo = land.cubes(state.mine, good)[: self.numbers.amounts.cubes_per_delivery]
        return cargo, land.worth(cargo) * state.prices[GOODS.index(good)]

    def reached(self, harbour: Harbour) -> tuple[str, ...]:
        """The milestones whose conditions hold. A special boat counts toward the two."""
        needs = self.numbers.milestones
        found = survey(harbour.land)
        reached = []
        if len(harbour.boats) - harbour.boats.count("") >= BOATS_FOR_MILESTONE:
            reached.append("boats")
        if len(found.charted) >= needs["spaces"]:
            reached.append("spaces")
        if found.highest >= needs["level"]:
            reached.append("level")
        if harbour.deliveries >= needs["deliveries"]:
            reached.append("deliveries")
        return tuple(reached)
