"""Finds when the player's best game cleared each row, by playing its replay a little at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from game.components.board import Tally
from game.config.problems import BadInput
from game.engine.board.timeline import Timeline
from game.engine.storage.replays import read_replay
from game.modding.errors import ModError

TICKS_A_FRAME = 30


class Splits:
    """The times at which a replay cleared its rows.

    This object lasts from one game to the next, so that a retry does not play the replay again.
    """

    def __init__(self) -> None:
        self._replay: Path | None = None
        self._steps: Iterator[Sequence[int]] = iter(())
        self._row_ticks: Sequence[int] = ()

    def row_ticks(self, replay: Path | None) -> Sequence[int]:
        """Return when the replay cleared each row, as far as is known yet.

        Call it each frame. A replay that cannot be played gives none.
        """
        if replay != self._replay:
            self._replay = replay
            self._row_ticks = ()
            self._steps = _play(replay) if replay else iter(())
        self._row_ticks = next(self._steps, self._row_ticks)
        return self._row_ticks


def _play(replay: Path) -> Iterator[Sequence[int]]:
    try:
        recording = read_replay(replay).rounds[0][0]
        timeline = Timeline.of(recording, rewinds=False)
        while timeline.sim.now < recording.ticks:
            timeline.catch_up(min(timeline.sim.now + TICKS_A_FRAME, recording.ticks))
            yield tuple(timeline.sim.one(Tally).row_ticks)
    except (BadInput, ModError):
        yield ()
