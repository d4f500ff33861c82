"""What everyone can see, and which flights it allows."""

from enum import StrEnum
from typing import NamedTuple

from ...core.cards import Counts, Hand, Reshuffle
from .cards import FLAPS, KIND_OF, KINDS, RUDDER, STRAIGHT, WEDGED
from .channel import FOURTH, GROUND, HIGH, LONDON, NORMAL, Pose, step
from .fields import RuleValues
from .maps import Hex


class Phase(StrEnum):
    """What the game is waiting for."""

    COUNTRY = "country"
    DEAL = "deal"
    GULL = "gull"  # another pilot may play one
    PROPELLER = "propeller"  # its victim may answer
    FLY = "fly"
    TRADE = "trade"
    BLIND_PICK = "blind pick"
    BLIND_FLY = "blind fly"
    CLOUD = "cloud"
    END = "end"  # of a turn, once the hand is full again
    OVER = "over"


class Pilot(NamedTuple):
    fuel: int
    country: str = ""
    pose: Pose = Pose(LONDON, 0)
    altitude: int = GROUND
    gull: str = ""
    delays: int = 0
    turns: int = 0
    result: str = ""  # London, field or out, once the race is over for this pilot
    trail: tuple[Hex, ...] = (LONDON,)

    @property
    def aloft(self) -> bool:
        return self.altitude > GROUND


class Cloud(NamedTuple):
    """Three spaces in a row, which turn about the middle one."""

    middle: Hex
    heading: int = 1
    altitude: int = NORMAL

    def covers(self, place: Hex, altitude: int) -> bool:
        return altitude == self.altitude and place in self.spaces

    @property
    def spaces(self) -> tuple[Hex, ...]:
        return step(self.middle, self.heading), self.middle, step(self.middle, self.heading + 3)

    def moved(self, way: str) -> "Cloud":
        turn, climb = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1), "stays": (0, 0)}[way]
        return Cloud(self.middle, (self.heading + turn) % 3, self.altitude + climb)


class Sky(NamedTuple):
    """Everything public."""

    phase: Phase
    pilots: tuple[Pilot, ...]
    discards: Counts
    cloud: Cloud | None
    pilot: int = 0
    asked: int = 0  # who is asked for a gull or a trade
    drawing: int | None = None  # who must draw back to a full hand before anything else
    traded: bool = False
    blind_card: str = ""
    landed: tuple[int, ...] = ()
    played: Hand = ()  # the cards last put face up, which a reshuffle or a landing would otherwise hide
    trades: int = 0  # how many have been agreed

    def holder(self, place: Hex, altitude: int) -> int | None:
        """The seat whose plane is in the air there."""
        for seat, pilot in enumerate(self.pilots):
            if pilot.altitude == altitude > GROUND and pilot.pose.place == place:
                return seat
        return None

    def obstacle(self, place: Hex, altitude: int) -> str:
        if self.cloud and self.cloud.covers(place, altitude):
            return "the cloud is in the way"
        return "" if self.holder(place, altitude) is None else "another plane is in the way"

    def changed(self, seat: int, **values: object) -> "Sky":
        pilots = list(self.pilots)
        pilots[seat] = pilots[seat]._replace(**values)  # type: ignore[arg-type]
        return self._replace(pilots=tuple(pilots))

    def leaked(self) -> "Sky":
        """The pilot loses a litre, if there is one to lose."""
        return self.changed(self.pilot, fuel=max(0, self.pilots[self.pilot].fuel - 1))

    def ending(self) -> "Sky":
        """The turn is over, as soon as the pilot's hand is full again."""
        return self._replace(phase=Phase.END, blind_card="")

    def settled(self) -> "Sky":
        """The fourth level is left, free of charge, as soon as high is clear."""
        sky = self
        for seat, pilot in enumerate(self.pilots):
            if pilot.altitude == FOURTH and not sky.obstacle(pilot.pose.place, HIGH):
                sky = sky.changed(seat, altitude=HIGH)
        return sky


class State(NamedTuple):
    """The whole game, with its secrets."""

    sky: Sky
    hands: tuple[Hand, ...]
    pile: Counts
    offer: str = ""
    reshuffle: Reshuffle | None = None

    @property
    def discards(self) -> Counts:
        return self.sky.discards

    def under(self, sky: Sky) -> "State":
        """The same cards, with the sky changed."""
        return State(sky, self.hands, self.pile, self.offer, self.reshuffle)

    def with_cards(
        self, hands: tuple[Hand, ...], pile: Counts, discards: Counts, reshuffle: Reshuffle | None
    ) -> "State":
        sky = self.sky
        if discards != sky.discards:
            sky = sky._replace(discards=discards)
        return State(sky, hands, pile, self.offer, reshuffle)


class View(NamedTuple):
    """What one seat knows. A card on offer is seen only by the two who are trading."""

    sky: Sky
    seat: int | None
    hand: Hand
    held: tuple[int, ...]
    pile: int
    offer: str
    reshuffled: Counts | None = None  # the cards of the last reshuffle, less those that this seat has drawn


class Flight(NamedTuple):
    """Where a card flown one way would take the pilot, or else why it cannot."""

    spaces: tuple[Hex, ...]
    pose: Pose
    altitude: int
    fault: str


def flight(rules: RuleValues, sky: Sky, card: str, way: str) -> Flight:
    """Fuel is not looked at here, because Reserve can change it."""
    pilot = sky.pilots[sky.pilot]
    kind = KIND_OF[card]
    spaces, pose, off_course = rules.channel.course(pilot.pose, way)
    altitude = pilot.altitude + KINDS[kind].climb
    if pilot.altitude == altitude == FOURTH and sky.holder(pose.place, HIGH) is None:
        altitude = HIGH
    fault = _gull_fault(pilot.gull, kind, way) if pilot.gull else ""
    fault = fault or _altitude_fault(rules, sky, pilot, pose, altitude) or off_course
    for place in spaces[:-1]:
        # From the fourth level, Full speed passes over a plane that is high.
        over = pilot.altitude == FOURTH and sky.holder(place, HIGH) is not None
        fault = fault or sky.obstacle(place, FOURTH if over else altitude)
    return Flight(spaces, pose, altitude, fault or sky.obstacle(pose.place, altitude))


def _gull_fault(gull: str, kind: str, way: str) -> str:
    """Rulings: Tailwind and Headwind are not Constant, and a Gust is not straight ahead."""
    if gull == WEDGED and kind != "Constant":
        return "a wedged stick allows only Constant cards"
    if gull == RUDDER and way not in (STRAIGHT, "two spaces"):
        return "a jammed rudder allows only G"
    if gull == FLAPS and KINDS[kind].climb != 0:
        return "stuck flaps allow no change of altitude"
    return ""


def _altitude_fault(rules: RuleValues, sky: Sky, pilot: Pilot, pose: Pose, altitude: int) -> str:
    if not pilot.aloft and altitude <= GROUND:
        return "taking off needs Up or Power climb"
    if altitude < GROUND:
        return "it would go below the ground"
    if altitude == GROUND and not rules.channel.can_land(pose):
        return "you can land only in London or on a field, after rounding the tower"
    fourth = rules.fourth_level and rules.players == 6 and sky.holder(pose.place, HIGH) is not None
    ceiling = FOURTH if fourth else HIGH
    return "it would go too high" if altitude > ceiling else ""
