"""The results of finished games, in SQLite. Every function may raise sqlite3.Error or OSError."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, fields
from pathlib import Path

from game.rules.fields import newer_format
from game.storage.records import Category, Result

FORMAT = 1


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
