"""Imports files in other processes, so that the window goes on drawing."""

from collections import deque
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path
from typing import NamedTuple

from game.base.language import later, tr
from game.engine.bot.worker import all_cores
from game.engine.storage.imported import ImportedGames
from game.features.imports.conversion import replay_of
from game.features.imports.reader import read_file, read_text
from game.features.imports.refusal import Refusal


class Imported(NamedTuple):
    path: Path
    is_new: bool


class Failure(NamedTuple):
    name: str
    reason: str


def import_one(thing: Path | str, folder: Path) -> Imported:
    """Import a file or a pasted text into this folder. Raises Refusal."""
    replay = replay_of(read_file(thing) if isinstance(thing, Path) else read_text(thing))
    try:
        return Imported(*ImportedGames(folder).store(replay))
    except OSError as error:
        text = later("it could not be stored: {reason}")
        raise Refusal(text, {"reason": error.strerror}) from None


class Jobs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._workers = all_cores()
        self._running: deque[tuple[str, Future[Imported]]] = deque()
        self.imported: list[Imported] = []
        self.failures: list[Failure] = []

    @property
    def done(self) -> int:
        return len(self.imported) + len(self.failures)

    @property
    def total(self) -> int:
        return self.done + len(self._running)

    def add(self, thing: Path | str) -> None:
        if not self._running:  # This begins a new batch.
            self.imported = []
            self.failures = []
        name = thing.name if isinstance(thing, Path) else tr("The pasted text")
        self._running.append((name, self._workers.submit(import_one, thing, self._folder)))

    def collect(self) -> bool:
        """Take the results that are ready, in order, and say whether there were any."""
        before = self.done
        while self._running and self._running[0][1].done():
            name, job = self._running.popleft()
            try:
                self.imported.append(job.result())
            except Refusal as reason:
                self.failures.append(Failure(name, str(reason)))
            except (BrokenExecutor, MemoryError):
                self.failures.append(Failure(name, tr("the import was stopped; try again")))
        return self.done > before

    def close(self) -> None:
        self._workers.shutdown(wait=False, cancel_futures=True)
