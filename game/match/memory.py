"""Keeps a live board's `mod.saved` components and their files in step."""

import json
from collections.abc import Iterable

from game.board.timeline import Timeline
from game.components.inputs import Remembered
from game.modding.mod import LoadedMod
from game.modding.remembering import Memory
from game.storage.mod_data import read_memory


class MemoryLink:
    def __init__(self, start: Memory) -> None:
        self._stored = start  # as far as we know, what is in the files
        self._recalled: tuple[Timeline, int, Remembered] | None = None

    def recall(self, board: Timeline, mods: Iterable[LoadedMod]) -> None:
        """For a board that has not begun with the files as they now are, and would undo them."""
        if memory := read_memory(mods):
            self._stored = self._stored | memory
            self._push(board, Remembered(json.dumps(memory)))

    def note_jump(self, board: Timeline) -> None:
        """An undo may have gone back to before that."""
        if self._recalled and self._is_behind(board):
            self._push(board, self._recalled[2])

    def changes(self, board: Timeline) -> Memory:
        """What has to be stored since the last call. Raises ModError."""
        if self._is_behind(board):
            return {}
        changed = {n: kept for n, kept in board.sim.memory().items() if kept != self._stored.get(n)}
        self._stored = self._stored | changed
        return changed

    def _is_behind(self, board: Timeline) -> bool:
        return bool(
            self._recalled and self._recalled[0] is board and board.sim.now < self._recalled[1]
        )

    def _push(self, board: Timeline, item: Remembered) -> None:
        self._recalled = board, board.sim.now + 1, item
        board.push(item)
