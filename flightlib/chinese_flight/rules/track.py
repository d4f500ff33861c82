"""The track. A plane's progress counts from its own colour's starting point."""

AIRPORT = -1
STARTING_POINT = 0
LAST_ON_RING = 50
HOME = 56
"""The rulebook's destination point."""

RING = 52
JUMP = 4
SHORTCUT_FROM = 18
SHORTCUT_TO = 30
CROSSING = 53
"""Where the shortcut of the opposite colour crosses a column."""

COLOURS = ("Red", "Yellow", "Green", "Blue")
DIE = range(1, 7)
QUARTER = RING // len(COLOURS)


def on_ring(progress: int) -> bool:
    """Airports, starting points and home columns are private. Only the ring is shared."""
    return STARTING_POINT < progress <= LAST_ON_RING


def square(colour: int, progress: int) -> int:
    """The ring square that a plane is on. Square i has colour i mod 4."""
    return (QUARTER * colour + 2 + progress) % RING


def seen_by(colour: int, other: int, progress: int) -> int:
    """The progress at which `colour` would meet a plane of `other`, which is on the ring."""
    return (progress + QUARTER * (other - colour)) % RING


def opposite(colour: int) -> int:
    """The colour across the board."""
    return (colour + 2) % len(COLOURS)


def can_jump(progress: int) -> bool:
    """On its own colour, with another such square ahead."""
    return progress % JUMP == 2 and progress < LAST_ON_RING


def place(progress: int) -> str:
    """A progress in words."""
    return {AIRPORT: "the airport", STARTING_POINT: "the start", HOME: "home"}.get(progress, str(progress))
