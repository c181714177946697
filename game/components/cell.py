"""What only cells have. Frozen, so that every change goes through esper and can be noticed."""

from dataclasses import dataclass

from game.components.checked import check_types


@dataclass(frozen=True, slots=True)
class Settled:
    """Part of the stack: it blocks the falling block and counts towards a full row."""


@dataclass(frozen=True, slots=True)
class Clearing:
    """Goes when the line-clear delay ends."""


@dataclass(frozen=True, slots=True)
class Rubble:
    """Came as garbage or with the starting field, not in a block."""


@dataclass(frozen=True, slots=True)
class Badge:
    """A character or two drawn on the cell."""

    text: str

    def __post_init__(self) -> None:
        check_types(self)


@dataclass(frozen=True, slots=True)
class Tint:
    """Mixes another colour into the cell's own."""

    colour: str
    percent: int = 100

    def __post_init__(self) -> None:
        check_types(self)


@dataclass(frozen=True, slots=True)
class Opacity:
    """From 0, invisible, to 100."""

    percent: int

    def __post_init__(self) -> None:
        check_types(self)
