"""What only blocks have. A block also has a Shape, a Colour and a Position; see common.py."""

from dataclasses import dataclass


@dataclass(slots=True)
class Block:
    """The entities of a block's cells, and the index of its rotation in `Shape.states`."""

    cells: list[int]
    state: int = 0


@dataclass(slots=True)
class Falling:
    """On the one block that the player is moving."""

    progress: int = 0  # towards the next row, in parts of rules.timing.ROW
    hang_ticks: int = 0  # gravity waits this long
    presses: int = 0  # how often keys have been pressed to shift or turn it
    soft_rows: int = 0  # rows soft-dropped, for rulesets that score them at the lock
    kick: tuple[int, int, int] | None = None
    """If its last move was a turn: the quarter turns, and the (dx, dy) by which it was pushed
    aside to fit. Players call that push a "kick"."""


@dataclass(slots=True)
class LockTimer:
    """How near the falling block is to locking."""

    lowest_row: int
    ticks: int = 0  # spent resting since the timer last restarted
    resting: bool = False  # It rested on the last tick, and no move has reset the timer since.
    landed: bool = False  # has rested at some time since reaching its lowest row
    resets: int = 0  # how often a move has restarted the timer
    climbs: int = 0  # upward kicks since reaching its lowest row
