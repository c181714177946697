"""Everything that can reach a board from outside. Each is journalled, then read as an event."""

from dataclasses import dataclass
from typing import Literal

MOST_INCOMING_ROWS = 1_000_000
MOST_WAITING = 64
FARTHEST_POINTER = 1000  # in cells from the board's corner


@dataclass(frozen=True, slots=True)
class Edge:
    """An action's key going down or coming up."""

    action: str
    down: bool


Button = Literal["left", "right"]


@dataclass(frozen=True, slots=True)
class Pointer:
    """A button going down or coming up over the cell at (x, y). A release may be off the board."""

    x: int
    y: int
    button: Button = "left"
    down: bool = True


@dataclass(frozen=True, slots=True)
class Incoming:
    """An opponent's attack."""

    rows: int
    seen: int | None = None
    """How many rows the match had received from this board when it passed this attack on.

    Rows that this board sent after those meet the attack on its way, and cancel it.
    It is None under rules in which attacks do not cross.
    """


@dataclass(frozen=True, slots=True)
class Retune:
    """Settings changed during play: frozen components that replace the board's own."""

    components: tuple[object, ...]


@dataclass(frozen=True, slots=True)
class Paint:
    """Cells drawn by hand, each (x, y, letter). "." rubs one out."""

    cells: tuple[tuple[int, int, str], ...]


@dataclass(frozen=True, slots=True)
class SetQueue:
    """The names of the blocks to play next, in place of the falling and the queued ones."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Chosen:
    """The player's answer to the Ask of this name: the index of a card."""

    name: str
    index: int


@dataclass(frozen=True, slots=True)
class Message:
    """A mod's event from another board: the name of its class, and its fields as JSON."""

    kind: str
    values: str


@dataclass(frozen=True, slots=True)
class Remembered:
    """What mods keep between games, as JSON, when it has to be read again during one."""

    values: str


# The inputs of a game that was imported from another program. They tell what happened, not keys.


@dataclass(frozen=True, slots=True)
class Moved:
    """The falling block is now in this state, with its box at (x, y)."""

    state: int
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Swapped:
    """The falling block goes into hold."""


@dataclass(frozen=True, slots=True)
class Landed:
    """The falling block locks here. The other program has judged its spin and its attack."""

    state: int
    x: int
    y: int
    spin: Literal["none", "mini", "full"] = "none"
    dropped: int = 0  # rows
    presses: int = 0  # the moves and turns of this block
    keys: int = 0  # all presses since the last lock
    attack: int = 0
    sent: int = 0  # the rows of that attack that were left after cancelling


@dataclass(frozen=True, slots=True)
class Rose:
    """Rows of garbage rise, with their holes in these columns. The last is then the lowest."""

    holes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Waiting:
    """The rows of each attack that now waits."""

    rows: tuple[int, ...]

    @classmethod
    def of(cls, rows: tuple[int, ...]) -> "Waiting":
        """Keep only as many attacks as a replay stores, which is more than any board survives."""
        return cls(rows[:MOST_WAITING])


Transcribed = Moved | Swapped | Landed | Rose | Waiting
Input = (
    Edge
    | Pointer
    | Incoming
    | Retune
    | Paint
    | SetQueue
    | Chosen
    | Message
    | Remembered
    | Transcribed
)
