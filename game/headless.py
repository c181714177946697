"""`Game`: a board played by a program, without a window. It carries no rules."""

import copy
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from game.board.timeline import Timeline, TimelineSnapshot
from game.components.board import Stats
from game.components.inputs import Edge
from game.config.reading import fold
from game.config.resolving import resolve_strictly
from game.config.settings import Request
from game.language import unknown
from game.rules.ruleset import BLOCK_ACTIONS
from game.storage.replays import Replay, write_replay


class Game:
    """Runs the same systems as the window, and never reads config.toml.

    x counts from the left and y from the floor, both from 0. Several games can be open at once;
    esper calls and `each` see the one that was used last.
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
        self._settings = settings = resolve_strictly(request)
        for name in request.queue:
            if name not in settings.ruleset.blocks:
                raise ValueError(f"queue: {unknown(name, settings.ruleset.blocks)}")
        running = [mod.name for mod in settings.board.mods]
        for name in request.mod_settings.keys() - running:
            raise ValueError(f"mod_settings: {unknown(name, running)}")
        self._board = Timeline(settings.board, seed)
        actions = [*BLOCK_ACTIONS, *(name for mod in settings.board.mods for name in mod.actions)]
        self._edges = {name: (Edge(name, True), Edge(name, False)) for name in actions}

    def press(self, action: str) -> None:
        """Press an action's key on the next tick. Raises ValueError for an unknown action."""
        self._timeline.push(self._edges_of(action)[0])

    def release(self, action: str) -> None:
        """Release an action's key on the next tick. Raises ValueError for an unknown action."""
        self._timeline.push(self._edges_of(action)[1])

    def tap(self, *actions: str) -> list[object]:
        """Press and release each action in order, then step one tick."""
        self._board.pending += [edge for action in actions for edge in self._edges_of(action)]
        return self._timeline.step()

    def step(self, ticks: int = 1) -> list[object]:
        """Advance, and return the events. A game that is over stands still."""
        return [event for _ in range(ticks) for event in self._timeline.step()]

    def rows(self) -> list[str]:
        """The settled cells, top row first: the letter of each one's block, or X."""
        return self._timeline.sim.rows()

    def falling(self) -> list[tuple[int, int]]:
        """The (x, y) of the falling block's cells; empty between blocks."""
        return list(self._timeline.sim.falling())

    @property
    def stats(self) -> Stats:
        """A copy of the score and the other figures."""
        return copy.deepcopy(self._timeline.sim.one(Stats))

    @property
    def over(self) -> bool:
        return self._timeline.sim.over

    def snapshot(self) -> TimelineSnapshot:
        """Everything about this moment, mods' components included."""
        return self._timeline.snapshot()

    def restore(self, snapshot: TimelineSnapshot) -> None:
        self._timeline.restore(snapshot)

    def save_replay(self, path: str | Path) -> None:
        """Write the game so far for `quadfall replay`. Raises OSError."""
        settings = self._settings
        write_replay(
            Path(path), Replay(settings.ruleset_id, settings.mode_id, [[self._timeline.finish()]])
        )

    def close(self) -> None:
        """Free the game's world. Using the game afterwards raises ValueError."""
        self._board.sim.world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _timeline(self) -> Timeline:
        """Using a game makes its world the one that esper and `each` see."""
        self._board.sim.world.enter()
        return self._board

    def _edges_of(self, action: str) -> tuple[Edge, Edge]:
        if action not in self._edges:
            raise ValueError(unknown(str(action), self._edges))
        return self._edges[action]
