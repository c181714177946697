"""`progress.json`: the puzzles that have been solved, and the days that have been played."""

import re
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from game.base.atomic import locked, write_atomically
from game.base.paths import exists
from game.config.problems import Problem
from game.engine.storage.troubles import Troubles
from game.rules.fields import newer_format

FORMAT = 1


class Progress(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="allow")
    format: int = FORMAT
    solved: list[str] = []  # by their keys
    daily_games: list[str] = []  # dates
    daily_puzzles: list[str] = []


class ProgressFile:
    """Reads and writes the progress. An entry that could not be written counts until exit."""

    def __init__(self, path: Path, troubles: Troubles) -> None:
        self._path = path
        self._troubles = troubles
        self._added: list[tuple[str, str]] = []

    def read(self) -> Progress:
        """Return all that has been done. A damaged file is mended by the next `add`."""
        return self._with_added(self._stored(to_write=False) or Progress())

    def add(self, kind: str, item: str) -> None:
        """Add an item to the list named `kind`.

        The file is read again first, since another copy of Quadfall may have added to it.
        """
        self._added.append((kind, item))
        with locked(self._path.parent):
            if stored := self._stored(to_write=True):
                self._write(self._with_added(stored))

    def _write(self, progress: Progress) -> None:
        try:
            write_atomically(self._path, progress.model_dump_json().encode())
        except OSError as error:
            self._troubles.cannot_write(self._path, error.strerror)

    def _with_added(self, progress: Progress) -> Progress:
        for kind, item in self._added:
            if item not in getattr(progress, kind):
                getattr(progress, kind).append(item)
        return progress

    def _stored(self, *, to_write: bool) -> Progress | None:
        """Return the stored progress, or None if the file must not be written."""
        try:
            text = self._path.read_text("utf-8-sig", "replace") if exists(self._path) else "{}"
        except OSError as error:
            self._troubles.add_once(Problem(str(error.strerror), self._path))
            return None
        try:
            stored = Progress.model_validate_json(text)
        except ValueError:
            stored = _salvaged(text)
            if to_write and stored.format <= FORMAT and not self._troubles.set_aside(self._path):
                return None
        if stored.format > FORMAT:
            self._troubles.add_once(Problem(newer_format(stored.format, FORMAT), self._path))
            return None
        return stored


def _salvaged(text: str) -> Progress:
    """Pick out every entry that is still whole, wherever the damage lies."""
    progress = Progress()
    if version := re.search(r'"format"\s*:\s*(\d{1,9})\s*,', text):
        progress.format = int(version[1])
    dates = progress.daily_games
    for word in re.findall(r'(?<=")[\w-]+(?=")', text):
        if word == "daily_puzzles":
            dates = progress.daily_puzzles
        elif word == "daily_games":
            dates = progress.daily_games
        elif re.fullmatch(r"\d{4}-\d\d-\d\d", word):
            dates.append(word)
        elif re.fullmatch(r"[0-9a-f]{8,}", word):
            progress.solved.append(word)
    return progress
