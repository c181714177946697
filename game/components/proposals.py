"""What is about to happen. One phase writes a proposal, mods may edit it, a later one obeys."""

from dataclasses import dataclass, field
from typing import Literal

Spin = Literal["none", "mini", "full"]


@dataclass(frozen=True, slots=True)
class Shift:
    """Move sideways, a column at a time. `auto` is true unless a key press asked for it."""

    dx: int
    auto: bool = False


@dataclass(frozen=True, slots=True)
class Turn:
    """Turn by quarters: 1 is clockwise, -1 anticlockwise, 2 half a turn."""

    quarters: int


@dataclass(frozen=True, slots=True)
class Fall:
    """Move down by at most this many rows."""

    rows: int
    cause: Literal["gravity", "soft", "sonic"] = "gravity"
    auto: bool = field(default=False, compare=False, repr=False)  # a held key's repeat


@dataclass(frozen=True, slots=True)
class HardDrop:
    """Fall all the way and lock."""


@dataclass(frozen=True, slots=True)
class Swap:
    """Change places with the held block."""


Intent = Shift | Turn | Fall | HardDrop | Swap


class Intents(list[Intent]):
    """The moves that COLLISION will try, in order."""


@dataclass(slots=True)
class Clear:
    """The rows that are being cleared.

    MARK puts the full rows in `rows`, where a mod may change them. On the same tick CLEAR moves
    them to `going`, and they stay there until `wait_ticks` has run out.
    """

    rows: tuple[int, ...] = ()
    going: tuple[int, ...] | None = None  # accepted rows, during the delay
    wait_ticks: int = 0


@dataclass(slots=True)
class Award:
    """What this tick has earned. SETTLE adds it to `Stats` and empties it."""

    points: int = 0
    attack: int = 0
    lines: int = 0  # to count towards levels and goals, besides the rows that clear
