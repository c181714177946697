"""Keeps a live board's `mod.saved` components and their files in step.

Another copy of the game may change a file while this one plays. Only the mod knows whether a number
is a best, of which the higher counts, or a total, to which both games add. So the last few seconds
are played again from the other copy's values, and the mod's own systems combine the two.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from game.components.inputs import Remembered
from game.ecs.world import Snapshot
from game.engine.board.timeline import Timeline, TimelineSnapshot
from game.engine.storage.mod_data import merged, read_memory
from game.modding.errors import ModError
from game.modding.mod import LoadedMod
from game.modding.saved_state import Memory, Saved, recall


class Change(NamedTuple):
    """What one mod's file held, and what it should hold now."""

    mod: LoadedMod
    before: Saved
    after: Saved


class MemoryLink:
    def __init__(self, timeline: Timeline, start: Memory) -> None:
        self._stored = start  # what was in the files when we last looked
        self._in_step: tuple[Timeline, Snapshot] | None = timeline, timeline.sim.world.save()
        self._recalled: tuple[Timeline, int, Remembered] | None = None

    def recall(self, timeline: Timeline, mods: Iterable[LoadedMod]) -> None:
        """Give a board what the mods' files hold now, since it began with other values."""
        if memory := read_memory(mods):
            self._stored = self._stored | memory
            self._push(timeline, Remembered(json.dumps(memory)))

    def note_jump(self, timeline: Timeline) -> None:
        """Give the board its mods' saved data again, if an undo went back to before it came."""
        self._in_step = None
        if self._recalled and self._is_behind(timeline):
            self._push(timeline, self._recalled[2])

    def changes(self, timeline: Timeline) -> list[Change]:
        """Return the changes that have to be stored. Raises ModError.

        The changes from the previous call must have been stored already.
        """
        if self._is_behind(timeline):
            return []
        ours = timeline.sim.memory()
        mods = [
            m for m in timeline.sim.mods if m.saved and ours[m.name] != self._stored.get(m.name)
        ]
        in_files = {mod.name: self._stored.get(mod.name, {}) for mod in mods} | read_memory(mods)
        wanted = {mod.name: ours[mod.name] for mod in mods}
        theirs = {n: saved for n, saved in in_files.items() if saved != self._stored.get(n, {})}
        if theirs:
            combined = self._combined(timeline, ours, theirs)
            wanted |= combined
            self._push(timeline, Remembered(json.dumps(combined)))
        changes = [Change(mod, in_files[mod.name], wanted[mod.name]) for mod in mods]
        for mod, before, after in changes:
            self._stored = self._stored | {mod.name: merged(before, after, before)}
        self._in_step = timeline, timeline.sim.world.save()
        return changes

    def _combined(self, timeline: Timeline, ours: Memory, theirs: Memory) -> Memory:
        replayed = self._played_again_from(timeline, self._stored | theirs)
        if replayed is not None:
            return {name: replayed[name] for name in theirs}
        return {n: merged(self._stored.get(n, {}), ours[n], theirs[n]) for n in theirs}

    def _played_again_from(self, timeline: Timeline, memory: Memory) -> Memory | None:
        """Replay the latest ticks from this `memory`, and return what the mods then remember.

        Return None if those ticks cannot be replayed, or if the game comes out differently.
        """
        if not self._in_step or self._in_step[0] is not timeline:
            return None
        start = self._in_step[1]
        recording = timeline.recording.after(start.now)
        recording.journal = {
            tick: tuple(item for item in items if type(item) is not Remembered)
            for tick, items in recording.journal.items()
        }
        try:
            twin = Timeline.restored(TimelineSnapshot(start, recording, (start,), (), ()))
            recall(twin.sim.mods, memory)
            while twin.sim.now < timeline.sim.now:
                twin.replay()
            is_same_game = twin.diverged is None and twin.sim.mods == timeline.sim.mods
            return twin.sim.memory() if is_same_game else None
        except ModError:
            return None

    def _is_behind(self, timeline: Timeline) -> bool:
        return bool(
            self._recalled
            and self._recalled[0] is timeline
            and timeline.sim.now < self._recalled[1]
        )

    def _push(self, timeline: Timeline, item: Remembered) -> None:
        self._recalled = timeline, timeline.sim.now + 1, item
        timeline.push(item)
