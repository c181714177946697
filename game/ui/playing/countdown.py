"""The 3, 2, 1 before a timed or a resumed game."""

import math

from game.ui.audio import Audio

BEAT_SECONDS = 0.5


class Countdown:
    def __init__(self, audio: Audio, beats: int) -> None:
        self._audio = audio
        self._left = beats * BEAT_SECONDS
        self._sounded = 0

    @property
    def count(self) -> int:
        """The number to show; 0 when it is over."""
        return max(0, math.ceil(self._left / BEAT_SECONDS))

    def update(self, seconds: float) -> None:
        self._left -= min(seconds, 0.1)  # A stall must not swallow it.
        if self.count != self._sounded:
            self._sounded = self.count
            self._audio.play("count" if self.count else "go")
