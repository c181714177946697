"""A room's share of the processor, and the ticks that it can afford.

A room that needs more than its share has its ticks dropped, so it alone runs slower.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.rules.timing import TICKS_PER_SECOND

MAX_SAVED_SECONDS = 0.03  # the most processor time that a room can save up
AVERAGED_TURNS = 30
MAX_OWED_TICKS = 30
JUDGED_TICKS = 10 * TICKS_PER_SECOND


class Pace:
    def __init__(self, timer: Callable[[], float]) -> None:
        """The `timer` measures work, in seconds."""
        self.usual_seconds = 0.0
        """How long the room's recent turns have taken, on average."""
        self.is_too_heavy = False
        """Whether its match has lately run at less than half speed."""
        self._timer = timer
        self._credit_seconds = 0.0
        self._deadline = 0.0
        self.restart()

    def restart(self) -> None:
        """Reset the counts of ticks, because a match is beginning."""
        self.is_too_heavy = False
        self._owed_ticks = 0.0
        self._due_ticks = 0.0  # ticks since `is_too_heavy` was last worked out
        self._dropped_ticks = 0.0

    @contextmanager
    def turn(self, share_seconds: float) -> Iterator[None]:
        """Give the room this much more processor time, and measure what it uses.

        A room that uses more has to miss later turns.
        """
        max_seconds = max(share_seconds, MAX_SAVED_SECONDS)
        self._credit_seconds = min(self._credit_seconds + share_seconds, max_seconds)
        started = self._timer()
        self._deadline = started + self._credit_seconds
        try:
            yield
        finally:
            spent = self._timer() - started
            self._credit_seconds -= spent
            self.usual_seconds += (spent - self.usual_seconds) / AVERAGED_TURNS

    def has_time(self) -> bool:
        return self._timer() < self._deadline

    def ticks(self, seconds: float, is_late: Callable[[], bool]) -> Iterator[None]:
        """Yield once for each tick to run: those that are due, and more while `is_late()`."""
        self._owe(seconds * TICKS_PER_SECOND)
        while self.has_time() and (self._owed_ticks >= 1 - 1e-6 or is_late()):
            if self._owed_ticks >= 1 - 1e-6:
                self._owed_ticks -= 1
            yield

    def _owe(self, ticks: float) -> None:
        self._due_ticks += ticks
        self._dropped_ticks += max(0, self._owed_ticks + ticks - MAX_OWED_TICKS)
        self._owed_ticks = min(self._owed_ticks + ticks, MAX_OWED_TICKS)
        if self._due_ticks >= JUDGED_TICKS:
            self.is_too_heavy = self._dropped_ticks > self._due_ticks / 2
            self._due_ticks = self._dropped_ticks = 0
