"""Saves a match as it goes, so that Continue can take it up, and stores it when it ends."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from game.components.board import Stats
from game.match.live import LiveMatch
from game.match.seating import stored_names
from game.rules.timing import TICKS_PER_SECOND
from game.storage.archive import Archive
from game.storage.records import Category, Result, category_of, is_new_best

SAVE_EVERY_TICKS = 5 * TICKS_PER_SECOND
_LARGEST = 2**63 - 1  # that SQLite can hold


@dataclass(frozen=True)
class Ending:
    result: Result
    new_best: bool
    replay: Path | None


class Autosave:
    def __init__(self, archive: Archive, match: LiveMatch) -> None:
        self._archive, self._match = archive, match
        self.file = archive.place_for_unfinished()
        self._saved_at = match.board.sim.now

    def save_if_due(self) -> None:
        if abs(self._match.board.sim.now - self._saved_at) >= SAVE_EVERY_TICKS:
            self.save()

    def save(self) -> None:
        match, sim = self._match, self._match.board.sim
        self._saved_at = sim.now
        worth_it = sim.one(Stats).blocks or sim.now >= SAVE_EVERY_TICKS or "edit" in match.marks
        if match.runner.rules.kind == "solo" and match.people and worth_it and not sim.over:
            self._archive.save_unfinished(self.file, match.replay())

    def finish(self) -> Ending:
        match, archive = self._match, self._archive
        kind, result = category(match), result_of(match)
        new_best = is_new_best(kind, result, archive.best(kind))
        path = archive.keep(match.replay(), kind, result, match.settings.config.replays.keep)
        self.discard()
        return Ending(result, new_best, path)

    def discard(self) -> None:
        self._archive.drop_unfinished(self.file)


def category(match: LiveMatch) -> Category:
    return category_of(match.settings, match.board.recording.settings, stored_names(match.names))


def result_of(match: LiveMatch) -> Result:
    stats = match.board.sim.one(Stats)
    return Result(
        played=datetime.now().isoformat(timespec="seconds"),
        score=max(-_LARGEST, min(int(stats.score), _LARGEST)),
        lines=stats.lines,
        level=stats.level,
        blocks=stats.blocks,
        ticks=stats.ticks,
        won=match.runner.round.winner == 0,
        marks=" ".join(sorted(match.marks)),
        replay="",
    )
