"""The scene world: what is on screen and not on a board. It is never saved, so it may use floats.

Its first entity has the Time, the Mood, the MatchRules and, in a live game, the Round. Each board
that is shown has an entity, with a Seat, a Camera, and copies of that board's Stats and so on.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from game.components.common import Offsets

Cells = tuple[tuple[int, int, str], ...]  # x, y and colour


@dataclass(slots=True)
class Time:
    seconds: float = 0


@dataclass(slots=True)
class Mood:
    """What the backdrop answers to, each from 0 to 1. It follows the first board that is shown."""

    level: float = 0
    energy: float = 0  # It rises with the combo and the back-to-back.
    danger: float = 0
    pulse: float = 0  # It jumps at a clear, and fades.
    seconds: float | None = None  # when it was last brought up to date


# On a board that is shown


@dataclass(slots=True)
class Shown:
    """Which figures are shown around it."""

    figures: Sequence[str] = ()  # by name, the main one first
    best_ticks: Sequence[int] = ()  # when the player's best game cleared each row
    labels: Mapping[str, str] = field(default_factory=dict)  # in place of some figures' own


@dataclass(slots=True)
class Appearance:
    """How the board as a whole looks."""

    bounce: float = 0  # how far down it is pushed, in layout units
    warning: bool = False  # the stack is near the top
    lost_at: float | None = None
    greyed: float = 0  # the part of it that has gone grey since then
    progress: float | None = None  # towards the goal


class Figure(NamedTuple):
    """Words or a number beside a board."""

    spot: Literal["main", "clock", "pace", "small", "table", "readout", "count", "verdict"]
    label: str
    text: str
    rows: tuple[Any, ...] = ()  # if it is a table
    colour: str = "text"
    amount: float = 0  # the number that the text stands for, if there is one


@dataclass(frozen=True, slots=True)
class ShownFigures:
    """All that is written around a board, in the order in which it is shown."""

    figures: tuple[Figure, ...] = ()


# Each effect is an entity with a Life and one of the components after it.


@dataclass(slots=True)
class Life:
    seat: int
    born: float
    seconds: float
    age: float = 0

    @property
    def remaining(self) -> float:
        """Return the part of its life that is left, from 1 down to 0."""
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

    cells: Cells
    sparks: bool  # small ones that rise; otherwise they scatter


@dataclass(frozen=True, slots=True)
class Sweep:
    """Light runs along cleared rows from a column, and their shards fly out past the walls."""

    rows: tuple[int, ...]
    from_x: float
    cells: Cells


@dataclass(frozen=True, slots=True)
class Dissolve:
    """Cells that are clearing shrink away, for only as long as their places stay empty."""

    from_x: float
    cells: Cells


@dataclass(frozen=True, slots=True)
class Moment:
    """Something to mark with light around the board."""

    kind: Literal["perfect", "level", "knockout", "won"]


@dataclass(frozen=True, slots=True)
class Words:
    """One line of a callout."""

    text: str
    size: float
    colour: str
    from_mod: bool = False
    grand: bool = False  # in block letters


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
