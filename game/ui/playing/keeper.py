"""Sees that a game is never lost: saved as it goes, and stored when it ends."""

from dataclasses import dataclass
from pathlib import Path

from game.components.board import Stats
from game.rules.timing import TICKS_PER_SECOND
from game.session.results import category_of, result_of
from game.session.session import PERSON, Session
from game.storage.archive import Archive
from game.storage.scores import Result

SAVE_EVERY_TICKS = 5 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Ending:
    result: Result
    new_best: bool
    replay: Path | None


class Keeper:
    def __init__(self, archive: Archive, session: Session) -> None:
        self._archive, self._session = archive, session
        self.file = archive.place_for_unfinished()
        self._saved_at = session.board.sim.now
        self.best = archive.best(category_of(session))

    def save_if_due(self) -> None:
        if abs(self._session.board.sim.now - self._saved_at) >= SAVE_EVERY_TICKS:
            self.save()

    def save(self) -> None:
        """So that Continue can take up a solo game from here."""
        session = self._session
        sim = session.board.sim
        self._saved_at = sim.now
        worth_it = sim.one(Stats).blocks or sim.now >= SAVE_EVERY_TICKS or "edit" in session.marks
        if session.players == [PERSON] and worth_it and not sim.over:
            self._archive.save_unfinished(self.file, session.replay())

    def finish(self, replays_kept: int) -> Ending:
        session, archive = self._session, self._archive
        category, result = category_of(session), result_of(session)
        best, merit = archive.best(category), result.merit(category.rank_by)
        to_beat = best.merit(category.rank_by) if best else None
        new_best = bool(merit) and (to_beat is None or (merit or 0) > to_beat)
        path = archive.keep(session.replay(), category, result, replays_kept)
        self.abandon()
        return Ending(result, new_best, path)

    def abandon(self) -> None:
        self._archive.drop_unfinished(self.file)
