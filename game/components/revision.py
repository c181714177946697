"""Corrections to the rules. A recording keeps its revision, so it plays as it always has."""

from dataclasses import dataclass

LATEST = 2


@dataclass(frozen=True, slots=True)
class Revision:
    """On the board. Each property is one correction; without it, a system does as it once did."""

    number: int = LATEST

    @property
    def buffers_presses(self) -> bool:
        """Before, a key that was let go between blocks was lost, whatever the handling."""
        return self.number >= 1

    @property
    def counts_a_held_press_once(self) -> bool:
        """Before, a press that was carried to the next block also counted there as a held key."""
        return self.number >= 1

    @property
    def soft_drop_starts_with_one_row(self) -> bool:
        """Before, a quick soft drop took no notice of `soft_drop_delay_ms`."""
        return self.number >= 1

    @property
    def soft_drop_finds_gaps(self) -> bool:
        """Before, a block that repeated several columns in a tick was not lowered between them."""
        return self.number >= 1

    @property
    def keys_never_pile_up(self) -> bool:
        """Before, any number of presses could wait, and they outlasted a forgiven top-out."""
        return self.number >= 2
