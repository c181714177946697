"""`progress.json`: the puzzles that have been solved, and the days that have been played."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict

from game.atomic import write_atomically
from game.config.problems import Problem
from game.paths import exists
from game.rules.fields import newer_format
from game.storage.troubles import Troubles

FORMAT = 1


class Progress(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="allow")
    format: int = FORMAT
    solved: list[str] = []  # by their keys
    daily_games: list[str] = []  # dates
    daily_puzzles: list[str] = []


class ProgressFile:
    """What could not be written still counts until the game is closed."""

    def __init__(self, path: Path, troubles: Troubles) -> None:
        self._path, self._troubles = path, troubles
        self._added: list[tuple[str, str]] = []

    def read(self) -> Progress:
        return self._with_added(self._stored() or Progress())

    def add(self, kind: str, item: str) -> None:
        """To the list of this name. The file is read afresh, as another copy may have added."""
        self._added.append((kind, item))
        if stored := self._stored():
            try:
                write_atomically(self._path, self._with_added(stored).model_dump_json().encode())
            except OSError as error:
                self._troubles.cannot_write(self._path, error.strerror)

    def _with_added(self, progress: Progress) -> Progress:
        for kind, item in self._added:
            if item not in getattr(progress, kind):
                getattr(progress, kind).append(item)
        return progress

    def _stored(self) -> Progress | None:
        """None if the file must not be written."""
        try:
            text = self._path.read_text("utf-8-sig") if exists(self._path) else "{}"
            stored = Progress.model_validate_json(text)
        except OSError as error:
            self._troubles.add_once(Problem(str(error.strerror), self._path))
            return None
        except ValueError:
            return Progress() if self._troubles.set_aside(self._path) else None
        if stored.format > FORMAT:
            self._troubles.add_once(Problem(newer_format(stored.format, FORMAT), self._path))
            return None
        return stored
