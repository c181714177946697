"""On the board of a puzzle, and on no other."""

from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class Puzzle:
    task: Any  # a rules.task.Task
    outline: tuple[tuple[int, int, str], ...]  # that is left: x, y, and the block that goes there
