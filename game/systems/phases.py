"""The parts of a tick, in order."""

from enum import IntEnum, auto


class Phase(IntEnum):
    """When a system runs. Built-in systems go first in each phase, then mods by name."""

    SPAWN = auto()  # deal the queue, wait out the entry delay, start the block
    INPUT = auto()  # keys become Intents
    GRAVITY = auto()  # falls join the Intents
    COLLISION = auto()  # the Intents are tried
    LOCK = auto()  # hold; lock delay; cells settle
    MARK = auto()  # full rows become Clear.rows
    CLEAR = auto()  # delay, delete, collapse
    SCORE = auto()  # drops, clears and streaks become an Award
    SETTLE = auto()  # the Award is applied; garbage; level
    JUDGE = auto()  # top-out and goals become an Outcome
    RENDER = auto()  # once a frame, and not in a tick; it only reads
