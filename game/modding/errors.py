"""A mod's failure, traced to its own file and line."""

import traceback
from pathlib import Path


class ModError(Exception):
    """A mod could not be loaded, or raised. The message starts with its file and line."""

    def __init__(self, name: str, path: Path, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        syntax = isinstance(error, SyntaxError) and error.filename == str(path)
        self.name = name
        self.path = path
        self.line: int | None = (
            getattr(error, "lineno", None) if syntax else next(reversed(lines), None)
        )
        self.reason = f"{type(error).__name__}: {getattr(error, 'msg', '') if syntax else error}"
        self.traceback = "".join(traceback.format_exception(error))
        super().__init__(
            f"{path}:{self.line}: {self.reason}" if self.line else f"{path}: {self.reason}"
        )
