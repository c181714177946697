"""Decides when ticks are due, whatever the frame rate."""

from game.rules.timing import TICKS_PER_SECOND

MAX_CATCH_UP_TICKS = 15
"""A longer stall counts as one tick, so the game never fast-forwards."""


class Clock:
    def __init__(self) -> None:
        self._owed = 0.0  # ticks; below zero after one has been run early

    def due(self, seconds: float) -> int:
        """How many ticks to run, now that this much more time has passed."""
        owed = seconds * TICKS_PER_SECOND
        self._owed += 1 if owed > MAX_CATCH_UP_TICKS else owed
        ticks = max(0, int(self._owed + 1e-9))
        self._owed -= ticks
        return ticks

    def borrow(self) -> bool:
        """Whether the next tick may run now, to answer a key. It is never more than one ahead."""
        if self._owed < -1e-9:
            return False
        self._owed -= 1
        return True
