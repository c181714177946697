"""Takes blocks back, and puts them back again."""

from game.components.events import Spawned
from game.components.inputs import Paint, SetQueue
from game.engine.board.recording import Recording
from game.engine.board.timeline import Timeline


class Undo:
    """Undo and redo for one board.

    Both replay part of the game, so both raise ModError if a mod fails during that.
    """

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._undone: list[tuple[int, Recording]] = []  # each tick gone back to, and what followed
        self._undone_at: object = None

    def undo(self) -> bool:
        """Take the last block back, if there is one."""
        if (tick := self._start_of_last_block()) is None:
            return False
        if self._undone_at != self._position():
            self.forget()
        self._timeline.seek(tick)
        self._undone.append((tick, self._timeline.cut()))
        self._undone_at = self._position()
        return True

    def redo(self) -> bool:
        """Put back the block that was last undone, unless another has been played since."""
        if not self._undone or self._undone_at != self._position():
            return False
        timeline = self._timeline
        (tick, rest) = self._undone.pop()
        timeline.seek(tick)
        timeline.cut()
        timeline.recording.extend(rest)
        timeline.seek(rest.ticks)
        self._undone_at = self._position()
        return True

    def back_to_the_last_edit(self) -> bool:
        """Take back all that was played after the last edit of the board or its queue.

        Return False if there is no edit to go back to.
        """
        timeline = self._timeline
        edits = filter(self._has_edit, reversed(timeline.recording.journal))
        if (tick := next(edits, -1)) < self._earliest_tick:
            return False
        timeline.seek(tick)
        timeline.cut()
        self.forget()
        return True

    def forget(self) -> None:
        self._undone.clear()

    @property
    def _earliest_tick(self) -> int:
        """The earliest tick that undo may reach. Undo never goes back past a change of mods."""
        return self._timeline.recording.last_mod_change

    def _position(self) -> object:
        """Return a value that changes whenever a block locks or the mods change."""
        return len(self._timeline.recording.digests), self._earliest_tick, self._timeline.sim.mods

    def _start_of_last_block(self) -> int | None:
        """Return the tick that undo should go back to, or None if there is no block to undo.

        This is the tick before the last locked block appeared. If there was an edit while that
        block was falling, it is the tick of the last such edit.
        """
        timeline = self._timeline
        earliest = self._earliest_tick
        locks = reversed(timeline.recording.digests)
        last_lock = next(locks, 0)
        lock_before = next(locks, -1)
        if last_lock <= earliest:
            return None
        start = earliest
        if lock_before >= earliest:
            timeline.seek(start := lock_before)
            while start + 1 < last_lock and Spawned not in map(type, timeline.replay()):
                start += 1
        for tick in range(last_lock - 1, start, -1):
            if self._has_edit(tick):
                return tick
        return start

    def _has_edit(self, tick: int) -> bool:
        inputs = self._timeline.recording.journal.get(tick, ())
        return not {Paint, SetQueue}.isdisjoint(map(type, inputs))
