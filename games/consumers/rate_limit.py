"""How fast one socket may send."""

import time

FRAMES_PER_SECOND = 20
MOST_REFUSALS = 5000


class RateLimit:
    """A bucket that holds one second's worth of frames."""

    def __init__(self) -> None:
        self._allowance = float(FRAMES_PER_SECOND)
        self._checked_at = time.monotonic()
        self._refused = 0

    @property
    def is_flooded(self) -> bool:
        """Frames that come faster than they can even be refused would pile up in memory."""
        return self._refused > MOST_REFUSALS

    def allows_another(self) -> bool:
        now = time.monotonic()
        earned = (now - self._checked_at) * FRAMES_PER_SECOND
        self._allowance, self._checked_at = min(FRAMES_PER_SECOND, self._allowance + earned), now
        if self._allowance == FRAMES_PER_SECOND:
            self._refused = 0
        if self._allowance < 1:
            self._refused += 1
            return False
        self._allowance -= 1
        return True
