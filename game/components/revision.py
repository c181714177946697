"""Corrections to the rules. A recording keeps its revision, so it plays as it always has."""

from dataclasses import dataclass

LATEST = 2


@dataclass(frozen=True, slots=True)
class Revision:
    """On the board. Each property is one correction; without it, a system does as it once did."""

    number: int = LATEST

    @property
    def buffers_presses(self) -> bool:
        """A press between blocks waits for the next block. In revision 0 it was lost if let go."""
        return self.number >= 1

    @property
    def counts_a_held_press_once(self) -> bool:
        """A press that is carried to the next block does not also count there as a held key."""
        return self.number >= 1

    @property
    def soft_drop_starts_with_one_row(self) -> bool:
        """A quick soft drop waits for `soft_drop_delay_ms` after its first row."""
        return self.number >= 1

    @property
    def soft_drop_finds_gaps(self) -> bool:
        """A block that moves several columns in one tick is soft-dropped between them."""
        return self.number >= 1

    @property
    def keys_never_pile_up(self) -> bool:
        """Only so many presses can wait, and they are dropped when a top-out empties the board."""
        return self.number >= 2

    @property
    def only_one_block_falls(self) -> bool:
        """A mod that makes a second Falling block is refused."""
        return self.number >= 2

    @property
    def mods_leave_buried_blocks(self) -> bool:
        """Where a block may start inside the stack, running a mod no longer lifts it out."""
        return self.number >= 2
