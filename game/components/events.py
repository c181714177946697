"""Events: what has happened on a board. Only later systems of the same tick can see one.

Anything that has to be remembered for longer belongs in a component.
"""

from dataclasses import dataclass
from typing import Any, Literal

from game.components.checked import check_types
from game.components.common import Offsets, Shape
from game.components.inputs import Message
from game.components.proposals import Spin


@dataclass(frozen=True, slots=True)
class Dealt:
    """A block has entered the queue. `entities` are its cells."""

    block: int
    entities: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Spawned:
    """A block has started to fall, from the queue or from hold."""

    block: int


@dataclass(frozen=True, slots=True)
class Shifted:
    dx: int


@dataclass(frozen=True, slots=True)
class Turned:
    quarters: int


@dataclass(frozen=True, slots=True)
class Dropped:
    """The block has moved down. A hard drop is reported even when it is of no rows."""

    rows: int
    cause: Literal["gravity", "soft", "sonic", "hard"]


@dataclass(frozen=True, slots=True)
class Stopped:
    """Why collision has finished with the block: it is to be held, or it could not fall."""

    cause: Literal["gravity", "soft", "sonic", "hard", "hold"]


@dataclass(frozen=True, slots=True)
class Held:
    block: int


@dataclass(frozen=True, slots=True)
class Locked:
    """A block has joined the stack. `cells` are the (x, y) of its `entities` before rows clear."""

    cells: Offsets
    entities: tuple[int, ...]
    spin: Spin
    shape: Shape
    colour: str
    soft_rows: int
    presses: int


@dataclass(frozen=True, slots=True)
class Fault:
    """The block that has just locked took more presses than it needed. This way is the shortest."""

    shortest: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class LinesCleared:
    """These rows are going. `perfect` says that they leave the board empty."""

    rows: tuple[int, ...]
    perfect: bool


@dataclass(frozen=True, slots=True)
class Burst:
    """Shards fly from each (x, y, colour), as from cells that begin to clear. A mod may emit one.

    Its colour may be left out.
    """

    cells: tuple[tuple[int, int, str], ...]

    def __post_init__(self) -> None:
        try:
            cells = tuple([(*cell, "accent")[:3] for cell in self.cells])
        except TypeError:
            raise TypeError("Burst needs a list of (x, y) or of (x, y, colour)") from None
        object.__setattr__(self, "cells", cells)


@dataclass(frozen=True, slots=True)
class Collapsed:
    """The line-clear delay is over: the cells are gone and the rows above have moved down."""

    rows: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Scored:
    """An award has been added to the stats."""

    points: int
    attack: int


@dataclass(frozen=True, slots=True)
class LevelChanged:
    level: int


@dataclass(frozen=True, slots=True)
class Attacked:
    """Rows of garbage for an opponent: what was left of an attack after cancelling."""

    rows: int
    taken: int = 0  # `Exchange.taken` at that moment


@dataclass(frozen=True, slots=True)
class GarbageRose:
    """These rows of garbage have pushed the stack up."""

    rows: int


@dataclass(frozen=True, slots=True)
class ToppedOut:
    """The stack is too high. JUDGE turns this into a loss, unless the mode cannot be lost."""

    reason: str


@dataclass(frozen=True, slots=True)
class Ended:
    """The last event of a game."""

    result: Literal["won", "lost"]
    reason: str


@dataclass(frozen=True, slots=True)
class Callout:
    """Emit one to flash some text beside the board."""

    text: str
    colour: str = "accent"

    def __post_init__(self) -> None:
        check_types(self)


@dataclass(frozen=True, slots=True)
class Sound:
    """Emit one to play a bundled sound by name, or a WAV file by its path within the mod."""

    name: str
    semitones: int = 0

    def __post_init__(self) -> None:
        check_types(self)


@dataclass(frozen=True, slots=True)
class Music:
    """Emit one to loop a WAV file of the mod's. "music" is the theme's, and "" is silence."""

    name: str

    def __post_init__(self) -> None:
        check_types(self)


@dataclass(frozen=True, slots=True)
class Sending:
    """What `tick.send` emits, for the match to deliver."""

    message: Message
    to: str | int


@dataclass(frozen=True, slots=True)
class Retuned:
    """What `tick.retune` emits: the new values of rules, by dotted key."""

    changes: dict[str, Any]
