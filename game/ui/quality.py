"""Decides what `quality = "auto"` means on this computer."""

SOFTWARE = (
    "llvmpipe",
    "softpipe",
    "swrast",
    "swiftshader",
    "software",
    "basic render",
    "gdi generic",
)
LATE_SECONDS = 1 / 45
JUDGED_FRAMES = 120


class AutoQuality:
    """Chooses high quality on a graphics card, until most frames in a batch have been late."""

    def __init__(self, renderer: str) -> None:
        self.is_high = not any(name in renderer.lower() for name in SOFTWARE)
        self._late: list[bool] = []

    def note_frame(self, seconds: float) -> None:
        """Record how long a frame took. Call this only while the window runs at its full rate."""
        self._late.append(seconds > LATE_SECONDS)
        if len(self._late) == JUDGED_FRAMES:
            self.is_high &= sum(self._late) <= JUDGED_FRAMES / 2
            self._late.clear()
