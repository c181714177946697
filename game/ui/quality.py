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
    """High on a graphics card, until most of a run of frames have been late."""

    def __init__(self, renderer: str) -> None:
        self.is_high = not any(name in renderer.lower() for name in SOFTWARE)
        self._late: list[bool] = []

    def note_frame(self, seconds: float) -> None:
        """How long one took that was meant to follow the last at once."""
        self._late.append(seconds > LATE_SECONDS)
        if len(self._late) == JUDGED_FRAMES:
            self.is_high &= sum(self._late) <= JUDGED_FRAMES / 2
            self._late.clear()
