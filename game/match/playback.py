"""A place in one round of a replay."""

import time
from bisect import bisect_left, bisect_right

from game.board.recording import Recording
from game.components.match import MatchRules
from game.match.players import RecordedPlayer
from game.match.runner import Events, Runner
from game.match.seating import rules_of_replay


class Playback:
    """Every method may raise ModError."""

    def __init__(self, recordings: list[Recording]) -> None:
        """Of a crowd, only the first board is played."""
        rules = rules_of_replay(recordings)
        rules, shown = (
            (MatchRules(), recordings[:1]) if rules.kind == "royale" else (rules, recordings)
        )
        players = [RecordedPlayer(recording) for recording in shown]
        self.runner = Runner(rules, players, shown[0].settings, shown[0].seed)
        self.boards = self.runner.boards
        self.length = max(recording.ticks for recording in shown)
        self.now = 0
        self.prepared = 0
        """Keyframes exist up to this tick, so seeking is quick once it is the last."""
        self._locks = list(shown[0].digests)

    @property
    def diverged(self) -> int | None:
        return min((b.diverged for b in self.boards if b.diverged is not None), default=None)

    def prepare(self, seconds: float) -> None:
        """Play on unseen for about this long. After the last tick, go back to the first."""
        deadline = time.perf_counter() + seconds
        while self.prepared < self.length and time.perf_counter() < deadline:
            self.seek(self.prepared + 100)
            self.prepared = self.now
        if self.prepared == self.length:
            self.seek(0)

    def step(self) -> Events:
        self.now = min(self.now + 1, self.length)
        return self.runner.tick()

    def seek(self, tick: int) -> None:
        self.now = max(0, min(tick, self.length))
        for board in self.boards:
            board.seek(self.now)
        self.runner.note_jump()

    def seek_block(self, step: int) -> None:
        """Go to the next or the previous lock."""
        index = (
            bisect_right(self._locks, self.now)
            if step > 0
            else bisect_left(self._locks, self.now) - 1
        )
        self.seek(
            0 if index < 0 else self._locks[index] if index < len(self._locks) else self.length
        )
