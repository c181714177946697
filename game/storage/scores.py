"""The results of finished games, in SQLite. Every function may raise sqlite3.Error or OSError."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from game.rules.fields import newer_format

FORMAT = 1


@dataclass(frozen=True)
class Category:
    """Games that can be compared. `variant` lists the rules that were not at their defaults."""

    ruleset: str
    mode: str
    mods: str
    variant: str
    rank_by: str


@dataclass(frozen=True)
class Result:
    played: str  # local time, ISO 8601
    score: int
    lines: int
    level: int
    blocks: int
    ticks: int
    won: bool
    marks: str  # why it sets no record, such as "undo hint"
    replay: str  # a file's name in replays/

    def merit(self, rank_by: str) -> int | None:
        """Higher is better. None if the game does not count."""
        if self.marks or (rank_by == "time" and not self.won):
            return None
        return -self.ticks if rank_by == "time" else self.score


_COLUMNS = [field for kind in (Category, Result) for field in fields(kind)]
_NAMES = ", ".join(column.name for column in _COLUMNS)
_KEY = len(fields(Category))


@contextmanager
def _database(path: Path) -> Iterator[sqlite3.Connection]:
    """Open only for one job at a time, so that another copy of the game is never kept waiting."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=2)) as connection, connection:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise sqlite3.NotSupportedError(newer_format(version, FORMAT))
        if version == 0:
            typed = (
                f"{c.name} {'TEXT' if c.type is str else 'INTEGER'} NOT NULL" for c in _COLUMNS
            )
            connection.execute(f"CREATE TABLE IF NOT EXISTS games ({', '.join(typed)})")
            connection.execute(f"PRAGMA user_version = {FORMAT}")
        yield connection


def add_result(path: Path, category: Category, result: Result) -> None:
    with _database(path) as connection:
        slots = ", ".join("?" * len(_COLUMNS))
        values = astuple(category) + astuple(result)
        connection.execute(f"INSERT INTO games ({_NAMES}) VALUES ({slots})", values)


def all_results(path: Path) -> dict[Category, list[Result]]:
    """Each category's games, oldest first. The category played last comes first."""
    if not path.exists():
        return {}
    with _database(path) as connection:
        rows = connection.execute(f"SELECT {_NAMES} FROM games ORDER BY rowid DESC").fetchall()
    tables: dict[Category, list[Result]] = {}
    for row in rows:
        tables.setdefault(Category(*row[:_KEY]), []).append(Result(*row[_KEY:]))
    return {category: results[::-1] for category, results in tables.items()}


def ranked(category: Category, results: list[Result]) -> list[Result]:
    """The games that count, best first; of two equal ones, the earlier."""
    counted = [result for result in results if result.merit(category.rank_by) is not None]
    return sorted(counted, key=lambda result: -(result.merit(category.rank_by) or 0))
