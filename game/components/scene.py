"""The scene world: what is on screen and not on a board. It is never saved, so it may use floats.

Its first entity has the Time, the MatchRules and, in a live game, the Round. Each board that is
shown has an entity, which borrows that board's Stats, Rules and so on to read them.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.components.common import Offsets


@dataclass(slots=True)
class Time:
    seconds: float = 0


@dataclass(frozen=True, slots=True)
class Crowd:
    playing: int
    seats: int


# On a board that is shown


@dataclass(slots=True)
class Shown:
    seat: int
    audible: bool
    name: str = ""  # whose board it is, in a match
    note: str = ""  # a line under the score
    rubble_left: int = 0


@dataclass(slots=True)
class Appearance:
    """How the board as a whole looks."""

    bounce: float = 0  # how far down it is pushed, in layout units
    warning: bool = False  # the stack is near the top
    lost_at: float | None = None
    greyed: float = 0  # the part of it that has gone grey since then
    progress: float | None = None  # towards the goal


class Figure(NamedTuple):
    """Words or a number beside a board. Those in one `spot` are shown in the order of entities."""

    seat: int
    spot: Literal["name", "left", "main", "note", "pace", "grade", "readout", "count", "verdict"]
    label: str
    text: str


# Each effect is an entity with a Life and one of the components after it.


@dataclass(slots=True)
class Life:
    seat: int
    born: float
    seconds: float
    age: float = 0

    @property
    def remaining(self) -> float:
        """From 1 down to 0."""
        return 1 - self.age / self.seconds


@dataclass(frozen=True, slots=True)
class Kick:
    """Sets the board bouncing."""

    force: float


@dataclass(frozen=True, slots=True)
class Trail:
    cells: Offsets
    colour: str
    rows: int


@dataclass(frozen=True, slots=True)
class Flash:
    cells: Offsets
    strength: float


@dataclass(frozen=True, slots=True)
class Emitter:
    """Particles from each (x, y, colour). The vertex shader moves them, so they are no entities."""

    cells: tuple[tuple[int, int, str], ...]
    sparks: bool  # small ones that rise; otherwise the cells' shards


@dataclass(frozen=True, slots=True)
class Words:
    """One line of a callout."""

    text: str
    size: float
    colour: str
    from_mod: bool = False


@dataclass(frozen=True, slots=True)
class Flight:
    """An attack on its way from the Life's seat."""

    to_seat: int
    rows: int


# What the scene is told


@dataclass(frozen=True, slots=True)
class Heard:
    """The events of one tick on a board that is shown."""

    seat: int
    events: list[object]
