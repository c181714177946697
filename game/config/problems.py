"""Describes mistakes in the user's input, with the file, line or key of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from game.base.language import tr


@dataclass(frozen=True)
class Problem:
    message: str
    file: Path | None = None
    key: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else str(self.file or "")
        what = tr("{name}: {text}", name=self.key, text=self.message) if self.key else self.message
        return f"{place}: {what}" if place else what


def cannot_write(path: Path, error: OSError) -> Problem:
    return Problem(tr("the file cannot be written: {reason}", reason=error.strerror or error), path)


class BadInput(ValueError):
    """Input that cannot be used at all."""

    def __init__(self, problems: Iterable[Problem] | str) -> None:
        listed = [Problem(problems)] if isinstance(problems, str) else problems
        self.problems = list(dict.fromkeys(listed))
        super().__init__("\n".join(map(str, self.problems)))

    def placed(self, file: Path | None, key: str) -> list[Problem]:
        """Return the problems. Any problem that has no file is given this file and key."""
        return [p if p.file else Problem(p.message, file, key) for p in self.problems]
