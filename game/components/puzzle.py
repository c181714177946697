"""On the board of a puzzle, and on no other."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(slots=True)
class Puzzle:
    task: Any  # a rules.task.Task
    outline: tuple[tuple[int, int, str], ...]
    """The cells of the outline that are not filled yet, each with the name of the block for it."""
    ending: tuple[Literal["won", "lost"], str] | None = None  # with its reason, once it is decided
