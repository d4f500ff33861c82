"""What a room accepts. Only wrong codes are counted by address, since a whole class may share one."""

import time

MOST_STUDENTS = 400
MOST_CONNECTIONS = 800
TABS_PER_STUDENT = 4
MESSAGE_BYTES = 16_000
MESSAGES_AT_ONCE = 60
MESSAGES_A_SECOND = 20
WRONG_CODES_AT_ONCE = 400
WRONG_CODES_A_SECOND = 1
SECONDS_TO_SAY_HELLO = 10


class Allowance:
    """So many things at once, and after that so many a second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once = at_once
        self._a_second = a_second
        self._left = float(at_once)
        self._counted_at = time.monotonic()

    @property
    def used_up(self) -> bool:
        now = time.monotonic()
        self._left = min(self._at_once, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        return self._left < 1

    def take(self) -> bool:
        """Use one, if there is one left."""
        if self.used_up:
            return False
        self._left -= 1
        return True
