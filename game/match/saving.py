"""Saves a match as it goes, so that Continue can take it up, and stores it when it ends.

A saved game is discarded only once its replay and its score are both stored, or if the player asks.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from game.board.recording import Recording, board_digest
from game.components.board import Stats
from game.components.match import Standing
from game.config.problems import Problem
from game.match.live import LiveMatch
from game.match.players import PERSON
from game.match.runner import Runner
from game.modding.errors import ModError
from game.paths import typed_path
from game.rules.timing import TICKS_PER_SECOND
from game.storage.archive import Archive
from game.storage.encoding import MAX_TICKS
from game.storage.mod_data import write_memory
from game.storage.records import Result, is_new_best
from game.storage.replays import Origin, Replay, part_line, replay_line
from game.storage.unfinished import SavedGame

SAVE_EVERY_TICKS = 5 * TICKS_PER_SECOND
LONG_TICKS = 120 * TICKS_PER_SECOND
_LARGEST = 2**63 - 1  # that SQLite can hold


@dataclass(frozen=True)
class Ending:
    result: Result
    new_best: bool
    replay: Path | None


class Autosave:
    def __init__(self, archive: Archive, match: LiveMatch) -> None:
        self._archive, self._match = archive, match
        self._file: SavedGame | None = None
        self._is_continued = False
        self._saved: object = None  # how the game stood then
        self._saved_at = match.board.sim.now

    def go_on_in(self, file: SavedGame) -> None:
        """The match has been taken up from this file."""
        self._file, self._is_continued = file, True
        self._match.board.unchanged_until = self._match.board.sim.now
        self._saved = self._standing()

    @property
    def is_long_game(self) -> bool:
        """Whether starting again would throw away more than a short run."""
        round_ = self._match.runner.round
        is_long = round_.number > 0 or round_.winner is not None or round_.ticks >= LONG_TICKS
        return bool(self._match.people) and (self._is_continued or is_long)

    @property
    def is_full(self) -> bool:
        """Whether the match has to end, since a replay could hold little more of it."""
        runner = self._match.runner
        is_too_long = max(runner.world.now, runner.round.ticks) >= MAX_TICKS - TICKS_PER_SECOND
        return is_too_long or bool(self._file and self._file.is_full)

    def save_if_due(self) -> None:
        if abs(self._match.board.sim.now - self._saved_at) >= SAVE_EVERY_TICKS:
            self.save()

    def save(self) -> None:
        """It adds only what has changed, so its cost does not grow with the game."""
        match, board = self._match, self._match.board
        self._saved_at = board.sim.now
        self.store_memory(wait=False)
        if not (self._can_be_continued and (self._file or self._is_worth_keeping)):
            return
        if self._file and self._saved == self._standing():
            self._archive.saved.save(self._file, list)  # The last write may have failed.
            return

        first, recording = None, board.sealed or board.recording
        if self._file is None:
            ruleset, mode = match.category.ruleset, match.category.mode
            self._file, board.unchanged_until = self._archive.saved.new(ruleset, mode), 0
            first = Replay(
                ruleset, mode, [[Recording(recording.settings, recording.seed)]], [], [PERSON]
            )
        after = min(board.unchanged_until, recording.ticks)
        part, marks = recording.after(after), sorted(match.marks)
        part.final = recording.final if board.sealed else board_digest(board.sim)
        origin = self._origin() if first else None
        board.unchanged_until = board.sim.now
        self._saved = self._standing()
        self._archive.saved.save(
            self._file,
            lambda: [
                *map(replay_line, filter(None, [first])),
                part_line(after, part, marks, origin),
            ],
        )

    def leave(self) -> None:
        """The player is going. What cannot be continued is stored as it stands."""
        self.store_memory(wait=True)
        if self._can_be_continued and not self._match.runner.over:
            self.save()
        elif self._match.people and (self._is_worth_keeping or self._match.runner.round.number):
            self.finish()

    def finish(self) -> Ending:
        match, archive = self._match, self._archive
        self.store_memory(wait=True)
        result, most = result_of(match.runner, match.marks), match.settings.config.replays.keep
        best, alone = archive.best(match.category), match.runner.rules.kind == "solo"
        new_best = is_new_best(match.category, result, best, alone=alone)
        path = archive.store_replay(match.replay())
        if archive.store_result(match.category, result, path, most) and path:
            self.discard()
        else:
            self.save()
        return Ending(result, new_best, path)

    def store_memory(self, *, wait: bool) -> None:
        """What mods keep between games. If another game is to read it, `wait`."""
        match, archive = self._match, self._archive
        if not (match.people and any(mod.saved for mod in match.board.sim.mods)):
            return
        try:
            changes = match.memory.changes(match.board)
        except ModError as error:
            archive.troubles.add_once(Problem(error.reason, error.path))
            return
        written = archive.saved.in_turn(partial(write_memory, changes, archive.troubles))
        if wait:
            written.result()

    def discard(self) -> None:
        if self._file:
            self._archive.saved.discard(self._file.path)
        self._file = None

    @property
    def _can_be_continued(self) -> bool:
        return self._match.runner.rules.kind == "solo" and bool(self._match.people)

    @property
    def _is_worth_keeping(self) -> bool:
        sim = self._match.board.sim
        return (
            bool(sim.one(Stats).blocks)
            or sim.now >= SAVE_EVERY_TICKS
            or "edit" in self._match.marks
        )

    def _standing(self) -> object:
        board = self._match.board
        ticks = board.sealed.ticks if board.sealed else (board.sim.now, board.unchanged_until)
        return ticks, len(self._match.marks)

    def _origin(self) -> Origin:
        def named(given: str | None, its_id: str) -> str:
            path = str(typed_path(given or "").absolute())
            return path if path.lower().endswith(".toml") and path.isprintable() else its_id

        request, category = self._match.settings.request, self._match.category
        ruleset, mode = named(request.ruleset, category.ruleset), named(request.mode, category.mode)
        return Origin(ruleset=ruleset, mode=mode, category=category)


def result_of(runner: Runner, marks: Collection[str]) -> Result:
    """Of the first seat."""

    def whole(number: float) -> int:
        return max(-_LARGEST, min(int(number), _LARGEST))

    stats, place = runner.boards[0].sim.one(Stats), 0
    if runner.rules.kind == "royale":  # Leaving takes the last place that is open.
        place = len(runner.playing) if 0 in runner.playing else runner.of_seat(0, Standing).place
    return Result(
        played=datetime.now().isoformat(timespec="seconds"),
        score=whole(stats.score),
        lines=whole(stats.lines),
        level=whole(stats.level),
        blocks=whole(stats.blocks),
        ticks=whole(stats.ticks),
        won=runner.over and runner.round.winner == 0,
        marks=" ".join(sorted(marks)),
        replay="",
        place=place,
    )
