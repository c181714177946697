"""What several kinds of entity have. Change a frozen one with `esper.add_component`."""

from dataclasses import dataclass, field
from typing import Any

from game.components.checked import check_types

Offsets = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Position:
    """Columns from the left and rows from the floor. For a block, its box's lower left corner."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Colour:
    """A name in the theme's palette, or any colour such as "#f80"."""

    name: str

    def __post_init__(self) -> None:
        if type(self.name) is not str:
            check_types(self)


@dataclass(frozen=True, slots=True)
class Shape:
    """A kind of block. A cell keeps the shape of the block that it came in.

    `states` holds the offsets of the cells for each rotation, clockwise. A cell has the same
    index in every state. `size` is the side of the square box in which the block turns.
    """

    name: str
    states: tuple[Offsets, ...]
    size: int

    def __hash__(self) -> int:
        return hash(self.name)  # The states are slow to hash, and rules look up every block.


@dataclass(slots=True)
class Streams:
    """A world's random streams, for `tick.random`. No stream's use affects another."""

    seed: int
    by_name: dict[str, Any] = field(default_factory=dict)
