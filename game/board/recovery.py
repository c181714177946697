"""Finds the least that must be given up to go on after a mod has broken something."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from game.board.recording import Recording
from game.board.simulation import Simulation
from game.ecs.world import Snapshot
from game.modding.errors import ModError
from game.modding.mod import LoadedMod

MOST_KEYFRAMES_BACK = 12


@dataclass(frozen=True)
class Remedy:
    """Play from the keyframe to `until` as before, and from there on without some mods."""

    keyframe: Snapshot
    until: int
    dropped: tuple[LoadedMod, ...]


def suspects(error: Exception, mods: Sequence[LoadedMod]) -> list[LoadedMod]:
    """The mod that raised; if a built-in system did, any mod may have set it up to."""
    name = error.name if isinstance(error, ModError) else None
    return [mod for mod in mods if mod.name == name] or list(mods)


def find_remedy(
    sim: Simulation,
    recording: Recording,
    keyframes: Sequence[Snapshot],
    now: int,
    error: Exception,
    retry: Callable[[], object],
) -> Remedy:
    """The mildest remedy after which `retry` works at tick `now`. It leaves `sim` anywhere."""
    mods = sim.mods
    for remedy in _remedies(keyframes, now, suspects(error, mods), mods):
        try:
            rewind(sim, recording, mods, remedy)
            sim.schedule_mods([mod for mod in mods if mod not in remedy.dropped])
            catch_up(sim, recording, now)
            sim.world.save()
        except Exception:
            continue
        try:
            retry()
        except ModError:
            pass  # Another mod's own fault, to be dealt with in its turn.
        except Exception:
            continue
        return remedy
    raise error


def _remedies(
    keyframes: Sequence[Snapshot], now: int, blamed: list[LoadedMod], mods: tuple[LoadedMod, ...]
) -> Iterator[Remedy]:
    recent = [frame for frame in reversed(keyframes) if frame.now <= now][:MOST_KEYFRAMES_BACK]
    for mod in blamed:
        yield Remedy(recent[0], now, (mod,))
    # The harm may be older than this tick.
    for frame in recent:
        for dropped in dict.fromkeys([*((mod,) for mod in blamed), mods]):
            yield Remedy(frame, frame.now, dropped)


def rewind(
    sim: Simulation, recording: Recording, mods: Sequence[LoadedMod], remedy: Remedy
) -> None:
    """Go to the last moment before the remedy applies."""
    sim.world.load(remedy.keyframe)
    sim.schedule_mods(mods)
    catch_up(sim, recording, remedy.until)


def catch_up(sim: Simulation, recording: Recording, tick: int) -> None:
    while sim.now < tick:
        sim.step(recording.journal.get(sim.now + 1, ()))
