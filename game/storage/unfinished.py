"""Saved games, which Continue takes up. One is removed only by `discard`.

Each file has one writer: a copy of the game that continues one first renames it. If the copy that
had it then plays on, it finds its file gone and writes it again, so both ways of going on are kept.
"""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from game.atomic import sweep_drafts, write_atomically
from game.config.problems import BadInput, Problem
from game.language import tr
from game.paths import exists
from game.storage.packing import MAX_UNPACKED_BYTES, Unplayable, packed, read_lines
from game.storage.replays import SUFFIX, Replay, replay_from
from game.storage.troubles import Troubles, stamp

FULL_BYTES = MAX_UNPACKED_BYTES - 1_000_000

_numbers = itertools.count()


class SavedGame:
    """One file, and all that belongs in it. Only the writer's thread changes it."""

    def __init__(self, path: Path, lines: Iterable[bytes] = ()) -> None:
        self.path = path
        text = b"\n".join(lines)
        self._content = bytearray(packed(text) if text else b"")
        self._unpacked_bytes = len(text)
        self._written = 0  # how much of the content is known to be in the file
        self._is_current = True

    @property
    def is_full(self) -> bool:
        return self._unpacked_bytes > FULL_BYTES

    def add(self, line: bytes) -> None:
        self._content += packed(b"\n" + line if self._content else line)
        self._unpacked_bytes += len(line) + 1
        self._is_current = False

    def write(self) -> None:
        """Raises OSError. What was in the file before is still there after any failure."""
        if self._is_current:
            return
        if not (self._written and self._append()):
            write_atomically(self.path, bytes(self._content))
        self._written, self._is_current = len(self._content), True

    def _append(self) -> bool:
        """Says whether the file was still ours."""
        try:
            with self.path.open("r+b") as file:
                if file.seek(0, os.SEEK_END) < self._written:
                    return False
                file.seek(self._written)  # After this may be half of a write that failed.
                file.write(self._content[self._written :])
                file.flush()
                os.fsync(file.fileno())
        except FileNotFoundError:
            return False
        return exists(self.path)


class SavedGames:
    """Files are read and written in a thread, since a slow disk must not hold up a frame."""

    def __init__(self, folder: Path, troubles: Troubles) -> None:
        self.unplayable: set[Path] = set()
        self._folder, self._troubles = folder, troubles
        self._thread = ThreadPoolExecutor(1)

    def listed(self) -> list[tuple[Path, float]]:
        """Each file and when it was saved, the latest first."""
        return self._thread.submit(self._list).result()

    def new(self, ruleset: str, mode: str) -> SavedGame:
        return SavedGame(self._path_for(f"+{ruleset[:30]}+{mode[:30]}"))

    def save(self, game: SavedGame, lines: Callable[[], list[bytes]]) -> None:
        """Add these lines, and write whatever of the game is not yet in its file."""

        def save() -> None:
            try:
                for line in lines():
                    game.add(line)
                game.write()
            except OSError as error:
                self._troubles.cannot_write(self._folder, error.strerror)

        self._thread.submit(save)

    def take_up(
        self, path: Path, extra_mods: Iterable[str]
    ) -> Future[tuple[SavedGame, Replay] | None]:
        """None if it cannot be played, which the troubles then explain."""
        return self._thread.submit(self._take_up, path, [m for m in extra_mods if exists(Path(m))])

    def discard(self, path: Path) -> None:
        def delete() -> None:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                self._troubles.cannot_write(self._folder, error.strerror)

        self._thread.submit(delete).result()

    def in_turn(self, job: Callable[[], None]) -> Future[None]:
        """Have the same thread write something else."""
        return self._thread.submit(job)

    def close(self) -> None:
        self._thread.shutdown()

    def _list(self) -> list[tuple[Path, float]]:
        sweep_drafts(self._folder)
        found = []
        with contextlib.suppress(OSError):
            for path in self._folder.glob(f"[!.]*{SUFFIX}"):
                with contextlib.suppress(OSError):  # Another copy may just have taken it.
                    found.append((path, path.stat().st_mtime))
        return sorted(found, key=lambda entry: (entry[1], entry[0].name), reverse=True)

    def _path_for(self, label: str) -> Path:
        return self._folder / f"{stamp()}-{os.getpid()}-{next(_numbers)}{label}{SUFFIX}"

    def _take_up(self, path: Path, mods: list[str]) -> tuple[SavedGame, Replay] | None:
        ours = self._path_for("".join(f"+{name}" for name in label_of(path)))
        try:
            path = path.rename(ours)
        except OSError as error:  # It can still be read, and its copy saved if that is possible.
            if not exists(path):
                reason = tr("the file cannot be read: {reason}", reason=error.strerror)
                self._troubles.add([Problem(reason, path)])
                return None
        try:
            lines = read_lines(path)
            return SavedGame(ours, [line.text for line in lines]), replay_from(path, lines, mods)
        except BadInput as error:
            self._troubles.add(error.problems)
            if isinstance(error, Unplayable) or not self._troubles.set_aside(path):
                self.unplayable.add(path)
            return None


def label_of(path: Path) -> list[str]:
    """The ids of its ruleset and mode, if its name has them."""
    return path.stem.split("+", 2)[1:]
