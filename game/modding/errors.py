"""A mod's failure, traced to its own file and line."""

import traceback
from pathlib import Path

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
        self.line: int | None = (
            getattr(error, "lineno", None) if syntax else next(reversed(lines), None)
        )
        self.reason = f"{kind}: {getattr(error, 'msg', '') if syntax else error}"
        self.traceback = "".join(traceback.format_exception(error))
        super().__init__(
            f"{path}:{self.line}: {self.reason}" if self.line else f"{path}: {self.reason}"
        )
