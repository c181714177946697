"""A mod's failure, traced to its own file and line."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from game.modding.mod import LoadedMod
from game.rules.fields import Mistake


class ModError(Exception):
    """A mod could not be loaded, or raised. The message starts with its file and line."""

    def __init__(self, name: str, path: Path, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        syntax = isinstance(error, SyntaxError) and error.filename == str(path)
        kind = "ValueError" if isinstance(error, Mistake) else type(error).__name__
        self.name = name
        self.path = path
        self.error = error
        self.line: int | None = (
            getattr(error, "lineno", None) if syntax else next(reversed(lines), None)
        )
        self.reason = f"{kind}: {getattr(error, 'msg', '') if syntax else error}"
        self.traceback = "".join(traceback.format_exception(error))
        super().__init__(
            f"{path}:{self.line}: {self.reason}" if self.line else f"{path}: {self.reason}"
        )


class Suspected(ModError):
    """The game's own code has raised, which any of the mods may have set it up to."""


def blame(error: Exception, mods: Sequence[LoadedMod]) -> NoReturn:
    """Raise the error as a ModError, unless no mod is running."""
    if isinstance(error, ModError) or not mods:
        raise error
    raise Suspected(mods[0].name, mods[0].path, error) from error
