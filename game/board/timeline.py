"""A board and its past. Undo, seeking and recovery restore a keyframe and replay the journal."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from game.board.recording import Recording, board_digest, lock_digest
from game.board.recovery import catch_up, find_remedy, rewind, suspects
from game.board.simulation import Setup, Simulation
from game.components.board import Controls, Occupancy, Stats
from game.components.events import Locked, Spawned
from game.components.inputs import Edge, Input, Paint, Retune, SetQueue
from game.ecs.world import ROOT, Snapshot, components_of
from game.modding.errors import ModError
from game.modding.mod import LoadedMod

KEYFRAME_TICKS = 300
IDLE_KEYFRAME_TICKS = 1800
MAX_KEYFRAMES = 128


@dataclass(frozen=True)
class TimelineSnapshot:
    """A game at one moment, with all that led to it. It lives in memory only."""

    world: Snapshot
    recording: Recording
    keyframes: tuple[Snapshot, ...]
    starts: tuple[int, ...]
    pending: tuple[Input, ...]
    opening: tuple[object, ...]


class Timeline:
    def __init__(
        self, setup: Setup, seed: int, *, forgiving: bool = False, rewinds: bool = True
    ) -> None:
        """If `forgiving`, a mod that fails is switched off and joins `failures`; else it raises.

        A board that never `rewinds` keeps only the keyframes that recovering from a mod needs.
        """
        self.forgiving = forgiving
        self.failures: list[ModError] = []
        self.pending: list[Input] = []
        self.sealed: Recording | None = None
        """What was recorded before the mods changed, if they have."""
        self.starts = [0]
        """The ticks to which undo can return: before each block, and after each edit."""
        self.diverged: int | None = None
        """The first tick at which replaying has not matched the recording."""
        self._rewinds = rewinds
        while True:
            try:
                self.sim = Simulation(setup, seed)
                self._keyframes = [self.sim.world.save()]
                break
            except Exception as error:
                blamed = self._blame(error, setup.mods)
                self._report(blamed, error)
                setup = replace(setup, mods=tuple(m for m in setup.mods if m not in blamed))
        self.recording = Recording(setup, seed)

    @classmethod
    def of(cls, recording: Recording, *, rewinds: bool = True) -> "Timeline":
        """At the start of a recorded game."""
        timeline = cls(recording.setup, recording.seed, rewinds=rewinds)
        timeline.recording = recording.copy()
        return timeline

    def push(self, item: Input) -> None:
        """Have something happen to the board on the next tick."""
        self.pending.append(item)

    def step(self) -> list[object]:
        """Play and record one tick, in place of any recorded future."""
        sim, recording = self.sim, self.recording
        inputs, self.pending = tuple(self.pending), []
        if sim.over:
            return []
        now = sim.now
        if recording.ticks > now:
            self.cut()
        if inputs:
            recording.journal[now + 1] = inputs
        while True:
            try:
                return self._advance()
            except Exception as error:
                self._recover(error, now, lambda: (sim.step(inputs), sim.world.save()))

    def replay(self) -> list[object]:
        """Play one recorded tick. Raises ModError."""
        try:
            return self._advance()
        except Exception as error:
            mod = self._blame(error, self.sim.mods)[0]
            raise (
                error if isinstance(error, ModError) else ModError(mod.name, mod.path, error)
            ) from None

    def seek(self, tick: int) -> None:
        """Go to any recorded tick. Raises ModError."""
        tick = max(self._keyframes[0].now, min(tick, self.recording.ticks))
        if not self._keyframe_before(tick).now <= self.sim.now <= tick:
            self.sim.world.load(self._keyframe_before(tick))
        while self.sim.now < tick:
            self.replay()

    def cut(self) -> None:
        """Forget the recorded future."""
        now = self.sim.now
        self.recording.cut(now)
        del self.starts[max(1, bisect_right(self.starts, now)) :]
        self._keyframes = [frame for frame in self._keyframes if frame.now <= now]

    def before_last_block(self) -> int | None:
        """The tick to seek to in order to play the last locked block again."""
        last_lock = next(reversed(self.recording.digests), 0)
        earliest = self._keyframes[0].now
        if last_lock <= earliest:
            return None
        return max(earliest, self.starts[bisect_right(self.starts, last_lock - 1) - 1])

    def release_all(self) -> None:
        pressed = [item.action for item in self.pending if isinstance(item, Edge) and item.down]
        for action in dict.fromkeys([*self.sim.one(Controls).held, *pressed]):
            self.push(Edge(action, False))

    def retune(self, components: Sequence[object]) -> list[object]:
        """Bring these settings into force on the next tick. Returns those that are a change."""
        waiting = [c for item in self.pending if isinstance(item, Retune) for c in item.components]
        coming = {type(component): component for component in waiting}
        self.sim.world.enter()
        current = components_of(ROOT) | coming
        changed = [c for c in components if c != current.get(type(c), c)]
        if changed:
            self.push(Retune(tuple(changed)))
        return changed

    def use_mods(self, mods: Sequence[LoadedMod], settings: Sequence[object] = ()) -> None:
        """Change the mods mid-game. No replay could follow that, so the recording is sealed."""
        self.attempt(self.sim.world.save)
        self.sealed = self.finish()
        before = self.sim.world.save()
        try:
            self.sim.use_mods(mods, settings)
            self._keyframes = [self.sim.world.save()]
        except Exception as error:
            self.sim.world.load(before)
            blamed = self._blame(error, mods)
            self._report(blamed, error)
            self.use_mods([mod for mod in mods if mod not in blamed], settings)

    def attempt(self, job: Callable[[], object]) -> bool:
        """Do something that a mod may have made impossible, such as drawing. Says if it worked."""
        now = self.sim.now
        try:
            job()
        except Exception as error:
            named = isinstance(error, ModError)
            self._recover(error, now, self.sim.world.save if named else job)
            return False
        return True

    def finish(self) -> Recording:
        """The recording up to now, or up to where it was sealed."""
        if self.sealed:
            return self.sealed
        recording = self.recording.copy()
        recording.cut(self.sim.now)
        recording.final = board_digest(self.sim)
        return recording

    def snapshot(self) -> TimelineSnapshot:
        sim = self.sim
        past = tuple(self._keyframes), tuple(self.starts), tuple(self.pending), tuple(sim.opening)
        return TimelineSnapshot(sim.world.save(), self.recording.copy(), *past)

    def restore(self, snapshot: TimelineSnapshot) -> None:
        self.sim.world.load(snapshot.world)
        self.sim.opening = list(snapshot.opening)
        self.recording = snapshot.recording.copy()
        self._keyframes, self.starts = list(snapshot.keyframes), list(snapshot.starts)
        self.pending = list(snapshot.pending)

    def _advance(self) -> list[object]:
        sim, recording = self.sim, self.recording
        now = sim.now + 1
        inputs = recording.journal.get(now, ())
        events = sim.step(inputs)
        digest = None
        for event in events:
            if type(event) is Spawned and self.starts[-1] < now - 1:
                self._note_start(now - 1)
            elif type(event) is Locked:
                digest = lock_digest(sim, event.cells)
                recording.trace[now] = sim.one(Stats).score, len(sim.one(Occupancy).rows)
        if inputs and self.starts[-1] < now and any(type(i) in (Paint, SetQueue) for i in inputs):
            self.starts.append(now)
        if self._keyframe_is_due(locked=digest is not None):
            self._keep_keyframe()
        if now > recording.ticks:
            recording.ticks = now
            if digest is not None:
                recording.digests[now] = digest
        elif digest != recording.digests.get(now) and self.diverged is None:
            self.diverged = now
        return events

    def _note_start(self, tick: int) -> None:
        """A block that comes out of hold is part of the same turn."""
        digests = self.recording.digests
        if any(locked in digests for locked in range(tick, self.starts[-1], -1)):
            self.starts.append(tick)

    def _keyframe_is_due(self, *, locked: bool) -> bool:
        """With a lock, which a crowd does not have all at once; else the dearer, the rarer."""
        since = self.sim.now - self._keyframes[-1].now
        if locked or since < IDLE_KEYFRAME_TICKS:
            return since >= KEYFRAME_TICKS and locked
        return since >= 200 * len(self.sim.one(Occupancy).rows)

    def _keep_keyframe(self) -> None:
        if not (self._rewinds or self.sim.mods):
            return
        self._keyframes.append(self.sim.world.save())
        if not self._rewinds:
            del self._keyframes[:-3]
        elif len(self._keyframes) > MAX_KEYFRAMES:
            # Thin out the older half, so that memory stays flat and recent ticks stay close.
            half = MAX_KEYFRAMES // 2
            self._keyframes[:half] = self._keyframes[:half:2]

    def _keyframe_before(self, tick: int) -> Snapshot:
        return self._keyframes[bisect_right(self._keyframes, tick, key=lambda f: f.now) - 1]

    def _recover(self, error: Exception, now: int, retry: Callable[[], object]) -> None:
        """Go back to how things were after tick `now`, but without the mod at fault."""
        sim, recording, mods = self.sim, self.recording, self.sim.mods
        if not (mods and self.forgiving):
            self._report(self._blame(error, mods), error)
        remedy = find_remedy(sim, recording, self._keyframes, now, error, retry)
        self._report(remedy.dropped, error)
        rewind(sim, recording, mods, remedy)
        self.sealed = self.finish()
        sim.use_mods([mod for mod in mods if mod not in remedy.dropped])
        catch_up(sim, recording, now)
        self._keyframes = [sim.world.save()]

    def _blame(self, error: Exception, mods: Sequence[LoadedMod]) -> list[LoadedMod]:
        if not mods:
            raise error
        return suspects(error, mods)

    def _report(self, mods: Sequence[LoadedMod], error: Exception) -> None:
        cause = error
        for mod in mods:
            failure = cause if isinstance(cause, ModError) else ModError(mod.name, mod.path, cause)
            if not self.forgiving:
                raise failure
            self.failures.append(failure)
