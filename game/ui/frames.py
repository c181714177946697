"""Decides how often the window updates and paints, so that an unused window does little work."""

from game.ui.screen import Screen

STILL_RATE = 15
"""Updates a second while nothing on screen moves."""
RESTING_RATE = 5
"""Updates a second in an unused window: enough to notice changed files and serve an online room."""
HIDDEN_BUSY_RATE = 20
"""Updates a second for a match that has to go on while the window is minimised."""
RESTING_PAINT_SECONDS = 0.5
MUSIC_SECONDS = 30  # how long the music keeps playing in a resting window
SETTLING_SECONDS = 0.5  # how long the full rate is kept after something has changed


class Frames:
    """Chooses the window's update rate. Every method takes the current time in seconds, `now`."""

    def __init__(self, full_rate: float) -> None:
        self.full_rate = full_rate
        """The monitor's refresh rate, in frames a second."""
        self.is_hidden = False
        self.is_focused = True
        self.is_resting = False
        """Whether the window seems unused. The backdrop and other decorations then stand still."""
        self.rested_seconds = 0.0
        self._is_busy = False
        self._input_at = 0.0
        self._changed_at = 0.0
        self._painted_at = 0.0
        self._updated_at = 0.0

    def note_input(self, now: float) -> None:
        self._input_at = now
        self._changed_at = now
        self.is_resting = self.is_hidden

    def note_change(self, now: float) -> None:
        """Record that something on screen has moved, or is about to move."""
        self._changed_at = now

    def update(self, now: float, screen: Screen) -> None:
        if self.is_resting:
            self.rested_seconds += now - self._updated_at
        self._updated_at = now
        self._is_busy = screen.busy
        patience = screen.rests_after_seconds if self.is_focused else SETTLING_SECONDS
        is_unused = now - self._input_at > patience
        self.is_resting = self.is_hidden or (is_unused and not screen.busy)
        if screen.busy:
            self._input_at = now
            self._changed_at = now

    def rate(self, now: float) -> float:
        """Return how many updates a second are needed."""
        if self.is_hidden:
            return HIDDEN_BUSY_RATE if self._is_busy else RESTING_RATE
        if now - self._changed_at < SETTLING_SECONDS:
            return self.full_rate
        return RESTING_RATE if self.is_resting else STILL_RATE

    def wants_music(self, now: float) -> bool:
        """Return whether music should play.

        It stops when the window is hidden or has rested for long, because playing music costs more
        than everything else that a resting window does.
        """
        has_rested_long = self.is_resting and now - self._changed_at > MUSIC_SECONDS
        return not (self.is_hidden or has_rested_long)

    def should_paint(self, now: float) -> bool:
        if self.is_hidden:
            return False
        is_asleep = self.rate(now) == RESTING_RATE
        if is_asleep and now - self._painted_at < RESTING_PAINT_SECONDS:
            return False
        self._painted_at = now
        return True
