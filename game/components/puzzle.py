"""On the board of a puzzle, and on no other."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(slots=True)
class Puzzle:
    task: Any  # a rules.task.Task
    outline: tuple[tuple[int, int, str], ...]  # that is left: x, y, and the block that goes there
    ending: tuple[Literal["won", "lost"], str] | None = None  # with its reason, once it is decided
