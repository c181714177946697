"""Turns scrolling into whole steps. A wheel reports a notch at a time, a trackpad far less."""


class Wheel:
    def __init__(self) -> None:
        self._notches = 0.0

    def step(self, notches: float) -> int:
        """Return 1 or -1 once a whole notch has been scrolled one way, and otherwise 0."""
        same_way = notches * self._notches >= 0
        self._notches = self._notches * same_way + notches
        if abs(self._notches) < 0.999:  # Twenty times 0.05 need not add up to exactly 1.
            return 0
        self._notches = 0
        return 1 if notches > 0 else -1
