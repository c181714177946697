"""Changes the mods of a board in play, and gives up the least that it must when one has failed.

Both are recorded, so a replay and a saved game follow them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from game.ecs.world import Snapshot
from game.engine.board.recording import ModChange
from game.engine.board.timeline import Timeline
from game.modding.errors import ModError, Suspected
from game.modding.mod import LoadedMod

MOST_KEYFRAMES_BACK = 12


@dataclass(frozen=True)
class Remedy:
    """Play from the keyframe to `until` as before, and from there on without some mods."""

    keyframe: Snapshot
    until: int
    dropped: tuple[LoadedMod, ...]


def change_mods(
    board: Timeline, mods: Sequence[LoadedMod], settings: Sequence[object] = ()
) -> list[ModError]:
    """Run these mods from now on. Returns the errors of any that have had to be left out."""
    sim = board.sim
    try:
        before = sim.world.save()
    except Exception as error:
        failures = recover(board, error, sim.world.save)
        return failures + change_mods(board, _without(mods, failures), settings)
    kinds = {mod.settings for mod in mods}
    own_settings = tuple(component for component in settings if type(component) in kinds)
    try:
        board.change_mods(ModChange(tuple(mods), own_settings))
    except Exception as error:
        board.load(before)
        failures = errors_of(suspects(error, mods), error)
        return failures + change_mods(board, _without(mods, failures), settings)
    return []


def recover(
    board: Timeline, error: Exception, retry: Callable[[], object] | None = None
) -> list[ModError]:
    """Go back to the last tick that was recorded, without the mods at fault. Returns their errors.

    `retry` is what failed, if that was not the next tick.
    """
    sim, mods = board.sim, board.sim.mods
    remedy = _find_remedy(
        board, error, retry or (lambda: (sim.step(board.pending), sim.world.save()))
    )
    _rewind(board, remedy)
    rest = board.cut()
    if rest.ticks > remedy.until:
        board.rewrites += 1
    board.change_mods(ModChange(tuple(mod for mod in mods if mod not in remedy.dropped)))
    board.play_again(rest)
    return errors_of(remedy.dropped, error)


def suspects(error: Exception, mods: Sequence[LoadedMod]) -> list[LoadedMod]:
    """The mod that raised, or else all of them. Raises the error again if there are none."""
    if not mods:
        raise error
    name = error.name if isinstance(error, ModError) and type(error) is not Suspected else None
    return [mod for mod in mods if mod.name == name] or list(mods)


def errors_of(mods: Sequence[LoadedMod], error: Exception) -> list[ModError]:
    if not isinstance(error, ModError):
        return [ModError(mod.name, mod.path, error) for mod in mods]
    return [error if m.name == error.name else ModError(m.name, m.path, error.error) for m in mods]


def _without(mods: Sequence[LoadedMod], failures: list[ModError]) -> list[LoadedMod]:
    return [mod for mod in mods if mod.name not in {failure.name for failure in failures}]


def _find_remedy(board: Timeline, error: Exception, retry: Callable[[], object]) -> Remedy:
    """The mildest after which `retry` works. It leaves the board anywhere."""
    sim, mods = board.sim, board.sim.mods
    for remedy in _remedies(board, suspects(error, mods)):
        try:
            _rewind(board, remedy)
            sim.schedule_mods([mod for mod in mods if mod not in remedy.dropped])
            board.catch_up(board.recording.ticks)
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


def _remedies(board: Timeline, suspected: list[LoadedMod]) -> Iterator[Remedy]:
    now, mods = board.recording.ticks, board.sim.mods
    earliest = board.recording.last_mod_change
    recent = [frame for frame in reversed(board.keyframes) if earliest <= frame.now <= now]
    for mod in suspected:
        yield Remedy(recent[0], now, (mod,))
    # The harm may be older than this tick.
    for frame in recent[:MOST_KEYFRAMES_BACK] + recent[MOST_KEYFRAMES_BACK:][-1:]:
        for dropped in dict.fromkeys([*((mod,) for mod in suspected), mods]):
            yield Remedy(frame, frame.now, dropped)


def _rewind(board: Timeline, remedy: Remedy) -> None:
    """Go to the last moment before the remedy applies."""
    board.load(remedy.keyframe)
    board.catch_up(remedy.until)
