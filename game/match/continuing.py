"""Takes up a saved game a little at a time, so that a long one holds up no frame."""

import time
from collections.abc import Iterable
from concurrent.futures import wait
from pathlib import Path

from game.board.timeline import Timeline
from game.storage.replays import Replay
from game.storage.unfinished import SavedGame, SavedGames


class Continuing:
    """Once `work` says that it is done, `found` is the game, or None if it could not be read."""

    def __init__(self, saved: SavedGames, path: Path, extra_mods: Iterable[str]) -> None:
        self._saved, self._reading = saved, saved.take_up(path, extra_mods)
        self.found: tuple[SavedGame, Replay, Timeline] | None = None

    @property
    def progress(self) -> float:
        if not self.found:
            return 0
        board = self.found[2]
        return board.sim.now / max(1, board.recording.ticks)

    def work(self, seconds: float) -> bool:
        """For about this long. Says whether it is done. Raises ModError."""
        deadline = time.perf_counter() + seconds
        if not self.found:
            if not wait([self._reading], seconds).done:
                return False
            if (read := self._reading.result()) is None:
                return True
            self.found = *read, Timeline.of(read[1].rounds[0][0])
        board = self.found[2]
        while board.sim.now < board.recording.ticks:
            if time.perf_counter() > deadline:
                return False
            board.replay()
        return True

    def give_up(self) -> None:
        """After a ModError: have Continue pass over this game."""
        if read := self._reading.result():
            self._saved.unplayable.add(read[0].path)
        self.found = None
