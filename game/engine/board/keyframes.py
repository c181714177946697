"""Snapshots of a board from time to time, so that going back needs little replaying."""

from bisect import bisect_right

from game.components.board import Occupancy
from game.ecs.world import Snapshot
from game.engine.board.simulation import Simulation

EVERY_TICKS = 300
IDLE_TICKS = 1800
IDLE_TICKS_A_ROW = 200
MOST = 128


class Keyframes(list[Snapshot]):
    """A board's snapshots, oldest first. The board cannot go back beyond the first one."""

    def before(self, tick: int) -> Snapshot:
        return self[bisect_right(self, tick, key=lambda frame: frame.now) - 1]

    def cut(self, tick: int) -> None:
        del self[bisect_right(self, tick, key=lambda frame: frame.now) :]

    def is_due(self, sim: Simulation, *, locked: bool) -> bool:
        """Return whether it is time to take a new keyframe.

        Keyframes are usually taken when a block locks, so that the many boards of a royale do not
        all take one in the same tick.
        """
        since = sim.now - self[-1].now
        if locked:
            return since >= EVERY_TICKS
        # If no block locks for a long time, take a keyframe anyway. A tall stack is slow to save,
        # so the wait is longer for it.
        return since >= IDLE_TICKS and since >= IDLE_TICKS_A_ROW * len(sim.one(Occupancy).rows)

    def add(self, snapshot: Snapshot, *, only_recent: bool) -> None:
        self.append(snapshot)
        if only_recent:
            del self[:-3]
        elif len(self) > MOST:
            # Drop every second keyframe of the older half. This limits the memory used, and recent
            # ticks stay quick to reach.
            self[: MOST // 2] = self[: MOST // 2 : 2]
