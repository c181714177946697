"""Decides when ticks are due, whatever the frame rate."""

from game.rules.timing import TICKS_PER_SECOND

MAX_CATCH_UP_TICKS = 15
"""A stall longer than this counts as one tick, so the game never fast-forwards."""


class Clock:
    def __init__(self) -> None:
        self._owed = 0.0  # ticks; below zero after one has been run early

    def due(self, seconds: float) -> int:
        """Return how many ticks to run, now that this much more time has passed."""
        owed = seconds * TICKS_PER_SECOND
        self._owed += 1 if owed > MAX_CATCH_UP_TICKS else owed
        ticks = max(0, int(self._owed + 1e-9))
        self._owed -= ticks
        return ticks

    def borrow(self) -> bool:
        """Take the next tick early, to answer a key, and return whether that was allowed.

        The game may never be more than one tick ahead of the clock.
        """
        if self._owed < -1e-9:
            return False
        self._owed -= 1
        return True
