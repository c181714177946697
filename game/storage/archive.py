"""The user's replays, scores and unfinished game. No failure here ever stops play."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from game.config.problems import BadInput, Problem
from game.language import tr
from game.storage import scores
from game.storage.records import Category, Result, ranked
from game.storage.replays import SUFFIX, Replay, Unplayable, read_replay, write_replay

T = TypeVar("T")

RECORDS = 10
"""How many of the best games of each category are shown, and keep their replays."""
UNFINISHED = 5
"""How many unfinished games are kept. Continue offers the latest."""


class Archive:
    """Whatever goes wrong is added to `problems`, once."""

    def __init__(self, folder: Path) -> None:
        self.replays = folder / "replays"
        self.problems: list[Problem] = []
        self._scores = folder / "scores.db"
        self._unfinished = self.replays / "unfinished"
        self._writer = ThreadPoolExecutor(1)
        self._unplayable: set[Path] = set()
        self._reported: set[Problem] = set()

    def results(self) -> dict[Category, list[Result]]:
        return self._with_scores(lambda: scores.all_results(self._scores)) or {}

    def best(self, category: Category) -> Result | None:
        return next(iter(ranked(category, self.results().get(category, []))), None)

    def keep(self, replay: Replay, category: Category, result: Result, most: int) -> Path | None:
        """Store a finished game, then prune. Returns its replay's file, if that was written."""
        name = f"{_stamp()}-{os.getpid()}-{category.ruleset}-{category.mode}{SUFFIX}"
        written = self._write(self.replays / name, replay)
        result = replace(result, replay=name if written else "")
        self._with_scores(lambda: scores.add_result(self._scores, category, result))
        self._prune(most, spare=name)
        return self.replays / name if written else None

    def place_for_unfinished(self) -> Path:
        """Each game has a file of its own, so neither a new game nor another copy overwrites it."""
        return self._unfinished / f"{_stamp()}-{os.getpid()}{SUFFIX}"

    def save_unfinished(self, path: Path, replay: Replay) -> None:
        """In the background, since a slow disk must not hold up a frame."""

        def save() -> None:
            self._write(path, replay)
            for old in self._all_unfinished()[UNFINISHED:]:
                self._delete(old)

        self._writer.submit(save)

    def drop_unfinished(self, path: Path) -> None:
        self._writer.submit(self._delete, path).result()

    def unfinished(self) -> Path | None:
        """The game that was left most recently, unless it has turned out not to be playable."""
        found = self._writer.submit(self._all_unfinished).result()
        return next((path for path in found if path not in self._unplayable), None)

    def open(self, path: Path, extra_mods: Iterable[str] = ()) -> Replay | None:
        """Read one of our own replays. A damaged one is kept aside."""
        try:
            return read_replay(path, [mod for mod in extra_mods if Path(mod).is_file()])
        except Unplayable as error:
            self.problems += error.problems
            self._unplayable.add(path)
        except BadInput as error:
            self.problems += error.problems
            if os.access(path, os.R_OK):
                self._set_aside(path)
        return None

    def close(self) -> None:
        self._writer.shutdown()

    def _all_unfinished(self) -> list[Path]:
        try:
            return sorted(self._unfinished.glob(f"*{SUFFIX}"), key=lambda p: -p.stat().st_mtime_ns)
        except OSError:
            return []

    def _write(self, path: Path, replay: Replay) -> bool:
        try:
            write_replay(path, replay)
        except OSError as error:
            self._cannot_write(path.parent, error.strerror)
            return False
        return True

    def _prune(self, most: int, spare: str) -> None:
        """Only files that the score table lists are ours to delete."""
        tables = self.results()
        records = {r.replay for c, rs in tables.items() for r in ranked(c, rs)[:RECORDS]}
        names = sorted({r.replay for rs in tables.values() for r in rs if r.replay}, reverse=True)
        for name in set(names[most:]) - records - {spare}:
            self._delete(self.replays / Path(name).name)

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self._cannot_write(path.parent, error.strerror)

    def _with_scores(self, job: Callable[[], T], retry: bool = True) -> T | None:
        try:
            return job()
        except (sqlite3.Error, OSError, OverflowError) as error:
            damaged = type(error) is sqlite3.DatabaseError or "no such" in str(error)
            if damaged and retry and self._set_aside(self._scores):
                return self._with_scores(job, retry=False)
            self._cannot_write(self._scores, str(error))
            return None

    def _set_aside(self, path: Path) -> bool:
        aside = path.with_name(f"{path.name}.damaged-{_stamp()}")
        try:
            path.rename(aside)
        except OSError:
            return False
        self._report(
            Problem(tr("it is damaged, and has been kept as {name}", name=aside.name), path)
        )
        return True

    def _cannot_write(self, path: Path, reason: str | None) -> None:
        self._report(Problem(tr("the file cannot be written: {reason}", reason=reason), path))

    def _report(self, problem: Problem) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self.problems.append(problem)


def _stamp() -> str:
    return datetime.now().strftime("%Y%m%d-%H%M%S-%f")[:-3]
