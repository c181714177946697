"""Notices saved files by polling, which catches every way that editors have of saving."""

from collections.abc import Iterable
from pathlib import Path

Stamps = dict[Path, tuple[int, int, int]]

POLL_SECONDS = 0.1


class Watcher:
    """Call `changed` every POLL_SECONDS."""

    def __init__(self, folders: Iterable[Path], files: Iterable[Path] = ()) -> None:
        self._folders = list(folders)
        self._files = set(files)
        self._reported = self._seen = self._look()

    def add(self, path: Path) -> None:
        if path not in self._files and path.parent not in self._folders:
            self._files.add(path)
            stamp = _stamps([path])
            self._reported, self._seen = self._reported | stamp, self._seen | stamp

    def changed(self) -> list[Path]:
        """The files saved, added or deleted since the last report.

        A half-saved file can be valid TOML, so nothing is reported until two polls agree.
        """
        before, self._seen = self._seen, self._look()
        if self._seen != before:
            return []
        old, self._reported = self._reported, self._seen
        return sorted(path for path in old | before if old.get(path) != before.get(path))

    def catch_up(self, path: Path) -> None:
        """Do not report a change that the game has made itself."""
        self._reported = self._reported | _stamps([path])

    def _look(self) -> Stamps:
        paths = list(self._files)
        for folder in self._folders:
            try:
                paths += [p for p in folder.iterdir() if p.suffix.lower() in (".toml", ".py")]
            except OSError:
                continue
        return _stamps(path for path in paths if not path.name.startswith("."))


def _stamps(paths: Iterable[Path]) -> Stamps:
    stamps = {}
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps
