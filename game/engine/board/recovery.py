"""Changes the mods of a board in play, and recovers when a mod has failed.

Recovery switches off as few mods, and changes as little of the past, as it can. Both kinds of
change are recorded, so a replay and a saved game repeat them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from game.ecs.world import Snapshot
from game.engine.board.recording import ModChange
from game.engine.board.timeline import Timeline
from game.modding.errors import ModError, Suspected
from game.modding.mod import LoadedMod
from game.modding.requirements import without

MOST_KEYFRAMES_BACK = 12


@dataclass(frozen=True)
class Remedy:
    """A way to recover: replay from `keyframe` to `until`, then go on without `dropped` mods."""

    keyframe: Snapshot
    until: int
    dropped: tuple[LoadedMod, ...]

    def mods_left(self, mods: Sequence[LoadedMod]) -> tuple[LoadedMod, ...]:
        return without(mods, [mod.name for mod in self.dropped])


def change_mods(
    timeline: Timeline, mods: Sequence[LoadedMod], settings: Sequence[object] = ()
) -> list[ModError]:
    """Run these mods from now on. Returns the errors of any that have had to be left out."""
    sim = timeline.sim
    try:
        before = sim.world.save()
    except Exception as error:
        failures = recover(timeline, error, sim.world.save)
        return failures + change_mods(timeline, without(mods, [f.name for f in failures]), settings)
    kinds = {mod.settings for mod in mods}
    own_settings = tuple(component for component in settings if type(component) in kinds)
    try:
        timeline.change_mods(ModChange(tuple(mods), own_settings))
    except Exception as error:
        timeline.load(before)
        failures = errors_of(suspects(error, mods), error)
        return failures + change_mods(timeline, without(mods, [f.name for f in failures]), settings)
    return []


def recover(
    timeline: Timeline, error: Exception, retry: Callable[[], object] | None = None
) -> list[ModError]:
    """Go back to the last recorded tick, switch off the mods at fault, and return their errors.

    `retry` repeats the action that failed. Leave it out if that action was playing the next tick.
    """
    sim = timeline.sim
    mods = timeline.sim.mods
    remedy = _find_remedy(
        timeline, error, retry or (lambda: (sim.step(timeline.pending), sim.world.save()))
    )
    _rewind(timeline, remedy)
    rest = timeline.cut()
    if rest.ticks > remedy.until:
        timeline.rewrites += 1
    timeline.change_mods(ModChange(remedy.mods_left(mods)))
    timeline.play_again(rest)
    return errors_of(remedy.dropped, error)


def suspects(error: Exception, mods: Sequence[LoadedMod]) -> list[LoadedMod]:
    """Return the mod that raised the error, or all the mods if it is not known which one did.

    Raises the error again if there are no mods.
    """
    if not mods:
        raise error
    name = error.name if isinstance(error, ModError) and type(error) is not Suspected else None
    return [mod for mod in mods if mod.name == name] or list(mods)


def errors_of(mods: Sequence[LoadedMod], error: Exception) -> list[ModError]:
    if not isinstance(error, ModError):
        return [ModError(mod.name, mod.path, error) for mod in mods]
    return [error if m.name == error.name else ModError(m.name, m.path, error.error) for m in mods]


def _find_remedy(timeline: Timeline, error: Exception, retry: Callable[[], object]) -> Remedy:
    """Return the mildest remedy after which `retry` works. Raises `error` if there is none.

    Trying the remedies moves the board in time, so the caller must rewind it afterwards.
    """
    sim = timeline.sim
    mods = timeline.sim.mods
    for remedy in _remedies(timeline, suspects(error, mods)):
        try:
            _rewind(timeline, remedy)
            sim.schedule_mods(remedy.mods_left(mods))
            timeline.catch_up(timeline.recording.ticks)
            sim.world.save()
        except Exception:
            continue
        try:
            retry()
        except ModError:
            pass  # Another mod has failed. A later recovery will deal with it.
        except Exception:
            continue
        return remedy
    raise error


def _remedies(timeline: Timeline, suspected: list[LoadedMod]) -> Iterator[Remedy]:
    now = timeline.recording.ticks
    mods = timeline.sim.mods
    earliest = timeline.recording.last_mod_change
    recent = [frame for frame in reversed(timeline.keyframes) if earliest <= frame.now <= now]
    for mod in suspected:
        yield Remedy(recent[0], now, (mod,))
    # A mod may have done the damage in an earlier tick, so try going further back.
    for frame in recent[:MOST_KEYFRAMES_BACK] + recent[MOST_KEYFRAMES_BACK:][-1:]:
        for dropped in dict.fromkeys([*((mod,) for mod in suspected), mods]):
            yield Remedy(frame, frame.now, dropped)


def _rewind(timeline: Timeline, remedy: Remedy) -> None:
    """Go to the last moment before the remedy applies."""
    timeline.load(remedy.keyframe)
    timeline.catch_up(remedy.until)
