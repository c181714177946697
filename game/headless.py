"""`Game`: a board played by a program, without a window. It carries no rules."""

import copy
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn, Self

from game.board.recovery import recover
from game.board.timeline import Timeline, TimelineSnapshot
from game.components.board import Occupancy, Stats
from game.components.inputs import Edge
from game.config.reading import fold
from game.config.resolving import resolve_strictly
from game.config.settings import Request, Settings
from game.ecs.tick import Tick
from game.ecs.world import has_changed, watch_for_change
from game.language import unknown
from game.modding.errors import Suspected
from game.modding.guarding import tidy_up
from game.modding.reconciling import falling_places
from game.rules.ruleset import BLOCK_ACTIONS
from game.storage.replays import Replay, write_replay

_one_at_a_time = threading.RLock()  # esper has one current world for all threads.


@dataclass(frozen=True)
class GameSnapshot:
    timeline: TimelineSnapshot
    settings: Settings
    edited: bool

    def __deepcopy__(self, _: object) -> Self:
        """Nothing ever changes it."""
        return self


class Game:
    """Runs the same systems as the window, and never reads config.toml.

    x counts from the left and y from the floor, both from 0. Several games can be open at once;
    threads take turns with them, and esper calls and `each` see the one that was used last.
    """

    def __init__(
        self,
        ruleset: str = "guideline",
        mode: str | None = None,
        *,
        seed: int = 0,
        mods: Iterable[str | Path] = (),
        rules: Mapping[str, Any] | None = None,
        handling: Mapping[str, Any] | None = None,
        board: Iterable[str] = (),
        queue: Iterable[str] = (),
        mod_settings: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        """Start a game; its first block is already falling.

        `rules`, `handling` and each of `mod_settings` are like the TOML tables. `board` is rows,
        top first, with "." for empty. `queue` names the blocks dealt before the randomiser's.
        Raises ValueError for a mistake in any of them, and ModError, here or from `step`, if a
        mod fails.
        """
        request = Request(
            ruleset=str(ruleset),
            mode=mode and str(mode),
            mods=(mods,) if isinstance(mods, str | Path) else tuple(mods),
            rules=fold(rules or {}),
            handling=fold(handling or {}),
            board=(board,) if isinstance(board, str) else tuple(board),
            queue=tuple(name.upper() for name in queue),
            mod_settings=fold(mod_settings or {}),
        )
        with _one_at_a_time:
            settings = resolve_strictly(request)
        for name in request.queue:
            if name not in settings.ruleset.blocks:
                raise ValueError(f"queue: {unknown(name, settings.ruleset.blocks)}")
        running = [mod.name for mod in settings.board.mods]
        for name in request.mod_settings.keys() - running:
            raise ValueError(f"mod_settings: {unknown(name, running)}")
        with _one_at_a_time:
            self._adopt(settings, Timeline(settings.board, seed))

    def _adopt(self, settings: Settings, board: Timeline) -> None:
        self._settings, self._board, self._edited = settings, board, False
        actions = [*BLOCK_ACTIONS, *(name for mod in settings.board.mods for name in mod.actions)]
        self._edges = {name: (Edge(name, True), Edge(name, False)) for name in actions}
        self._watch()

    def press(self, action: str) -> None:
        """Press an action's key on the next tick. Raises ValueError for an unknown action."""
        with _one_at_a_time:
            self._enter().push(self._edges_of(action)[0])

    def release(self, action: str) -> None:
        """Release an action's key on the next tick. Raises ValueError for an unknown action."""
        with _one_at_a_time:
            self._enter().push(self._edges_of(action)[1])

    def tap(self, *actions: str) -> list[object]:
        """Press and release each action in order, then step one tick."""
        self._board.pending += [edge for action in actions for edge in self._edges_of(action)]
        return self.step()

    def step(self, ticks: int = 1) -> list[object]:
        """Advance, and return the events. A game that is over stands still."""
        with _one_at_a_time:
            board, events = self._enter(), []
            try:
                for _ in range(ticks):
                    events += board.step()
            except Suspected as error:
                raise recover(board, error)[0] from error.error
            self._watch()
            return events

    def rows(self) -> list[str]:
        """The settled cells, top row first: the letter of each one's block, or X."""
        with _one_at_a_time:
            return self._enter().sim.rows()

    def falling(self) -> list[tuple[int, int]]:
        """The (x, y) of the falling block's cells; empty between blocks."""
        with _one_at_a_time:
            return list(self._enter().sim.falling())

    @property
    def stats(self) -> Stats:
        """A copy of the score and the other figures."""
        with _one_at_a_time:
            return copy.deepcopy(self._enter().sim.one(Stats))

    @property
    def over(self) -> bool:
        with _one_at_a_time:
            return self._enter().sim.over

    def snapshot(self) -> GameSnapshot:
        """Everything about this moment, mods' components included."""
        with _one_at_a_time:
            return GameSnapshot(self._enter().snapshot(), self._settings, self._edited)

    def restore(self, snapshot: GameSnapshot) -> None:
        """Become the game that this is a snapshot of, whether that is this one or another."""
        if not isinstance(snapshot, GameSnapshot):
            raise TypeError(f"restore needs what snapshot() returns, not {type(snapshot).__name__}")
        with _one_at_a_time:
            self._board.restore(snapshot.timeline)
            if self._board.sim.mods != snapshot.settings.board.mods:
                self._board.sim.schedule_mods(snapshot.settings.board.mods)
            self._adopt(snapshot.settings, self._board)
            self._edited = snapshot.edited

    def save_replay(self, path: str | Path) -> None:
        """Write the game so far for `quadfall replay`.

        Raises OSError, or ValueError if its cells have been changed from outside between steps.
        """
        with _one_at_a_time:
            recording, settings = self._enter().finish(), self._settings
        if self._edited:
            raise ValueError("no replay can repeat a change that was made with esper between steps")
        write_replay(Path(path), Replay(settings.ruleset_id, settings.mode_id, [[recording]]))

    def close(self) -> None:
        """Free the game's world. Using the game afterwards raises ValueError."""
        with _one_at_a_time:
            self._board.sim.world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __copy__(self) -> Self:
        """An independent game, since two that shared one world would be of no use."""
        with _one_at_a_time:
            snapshot, twin = self.snapshot(), object.__new__(type(self))
            vars(twin).update(vars(self))
            twin._board = Timeline(replace(snapshot.settings.board, mods=()), seed=0)
            twin.restore(snapshot)
            return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.__copy__()
        added = vars(self).keys() - {"_settings", "_board", "_edited", "_edges", "_placed"}
        vars(twin).update({name: copy.deepcopy(vars(self)[name], memo) for name in added})
        return twin

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Game cannot be pickled; send its arguments and its keys instead")

    def _enter(self) -> Timeline:
        """Make this the game that esper sees, and take in what esper calls have done to it."""
        sim = self._board.sim
        sim.world.enter()
        if has_changed():
            stack = sim.one(Occupancy)
            before = stack.rows, self._placed
            tidy_up(Tick(sim.now), dict(self._placed), has_emitted=False)
            self._watch()
            self._edited |= (stack.rows, self._placed) != before
        return self._board

    def _watch(self) -> None:
        self._placed = falling_places()
        watch_for_change()

    def _edges_of(self, action: str) -> tuple[Edge, Edge]:
        if action not in self._edges:
            raise ValueError(unknown(str(action), self._edges))
        return self._edges[action]
