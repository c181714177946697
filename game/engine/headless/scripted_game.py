"""`Game`: one board, which a program steps."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, Self

from game.base.language import unknown
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.config.toml_reader import fold
from game.ecs.world import Snapshot
from game.engine.board.recovery import recover
from game.engine.board.timeline import Timeline, TimelineSnapshot
from game.engine.bot.placements import Placement
from game.engine.headless.board_handle import BoardHandle, ScriptedBoard, one_at_a_time
from game.engine.headless.placement_keys import place
from game.engine.headless.solo_match import solo_match_for
from game.engine.storage.mod_data import with_memory
from game.engine.storage.replays import Replay, write_replay
from game.modding.errors import Suspected
from game.modding.finder import name_meant


@dataclass(frozen=True)
class GameSnapshot:
    timeline: TimelineSnapshot
    ids: tuple[str, str]  # of the ruleset and the mode
    edited: bool
    match: Snapshot | None

    def __deepcopy__(self, _: object) -> Self:
        """Return the same snapshot, since a snapshot never changes."""
        return self


def several_mods(mods: Iterable[str | Path]) -> tuple[str | Path, ...]:
    return (mods,) if isinstance(mods, str | Path) else tuple(mods)


class Game(BoardHandle):
    """Runs the same systems as the window, and never reads config.toml.

    Several games can be open at once; threads take turns with them, and esper calls and `each`
    see the one that was used last.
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
            mods=several_mods(mods),
            rules=fold(rules or {}),
            handling=fold(handling or {}),
            board=(board,) if isinstance(board, str) else tuple(board),
            queue=tuple(name.upper() for name in queue),
            mod_settings=fold(mod_settings or {}),
        )
        with one_at_a_time:
            settings = resolve_strictly(request)
        for name in request.queue:
            if name not in settings.ruleset.blocks:
                raise ValueError(f"queue: {unknown(name, settings.ruleset.blocks)}")
        for name in request.mod_settings:
            if not name_meant(name, settings.mod_files):
                raise ValueError(f"mod_settings: {unknown(name, settings.mod_files)}")
        self._ids = settings.ruleset_id, settings.mode_id
        with one_at_a_time:
            self._begin(Timeline(with_memory(settings.board), seed))

    def _begin(
        self, timeline: Timeline, match: Snapshot | None = None, *, edited: bool = False
    ) -> None:
        self._match = solo_match_for(timeline, match)
        self._board = ScriptedBoard(timeline, edited=edited)

    def _match_snapshot(self) -> Snapshot | None:
        return self._match.snapshot() if self._match else None

    def _close_match(self) -> None:
        if self._match:
            self._match.close()

    @property
    def over(self) -> bool:
        return super().over or bool(self._match and self._match.over)

    def tap(self, *actions: str) -> list[object]:
        """Press and release each action in order, then step one tick."""
        self._board.timeline.pending += [
            edge for action in actions for edge in self._board.edges_of(action)
        ]
        return self.step()

    def step(self, ticks: int = 1) -> list[object]:
        """Advance by this many ticks, and return the events.

        A game that is over, or is waiting for the answer to a question, stands still.
        """
        with one_at_a_time:
            timeline = self._board.enter()
            events = []
            try:
                for _ in range(ticks):
                    if self._match and self._match.over:
                        break
                    events += timeline.step()
            except Suspected as error:
                raise recover(timeline, error)[0] from error.error
            self._board.watch()
            return events

    def place(self, placement: Placement) -> list[object]:
        """Play a placement with keys, and step until a block falls, a mod asks, or the game ends.

        Returns the events. Raises ValueError if the falling block cannot get there.
        """
        with one_at_a_time:
            timeline = self._board.enter()
            try:
                events = place(timeline, placement)
            except Suspected as error:
                raise recover(timeline, error)[0] from error.error
            self._board.watch()
            return events

    def snapshot(self) -> GameSnapshot:
        """Return a snapshot of the whole game at this moment, including the mods' components."""
        with one_at_a_time:
            board = self._board.enter().snapshot()
            return GameSnapshot(board, self._ids, self._board.edited, self._match_snapshot())

    def restore(self, snapshot: GameSnapshot) -> None:
        """Put the game into the state of a snapshot, which may come from another game."""
        if not isinstance(snapshot, GameSnapshot):
            raise TypeError(f"restore needs what snapshot() returns, not {type(snapshot).__name__}")
        with one_at_a_time:
            self._board.timeline.restore(snapshot.timeline)
            self._close_match()
            self._begin(self._board.timeline, snapshot.match, edited=snapshot.edited)
            self._ids = snapshot.ids

    def clone(self) -> Self:
        """Return an independent copy of the game."""
        with one_at_a_time:
            twin = object.__new__(type(self))
            vars(twin).update(vars(self))
            timeline = Timeline.restored(self._board.enter().snapshot())
            twin._begin(timeline, self._match_snapshot(), edited=self._board.edited)
            return twin

    def reset(self, seed: int = 0) -> None:
        """Start a new game with this seed. All the other arguments stay the same."""
        with one_at_a_time:
            old = self._board.enter()
            self._close_match()
            self._begin(Timeline(old.recording.settings, seed))
            old.sim.world.close()

    def save_replay(self, path: str | Path) -> None:
        """Write the game so far for `quadfall replay`.

        Raises OSError, or ValueError if its cells have been changed from outside between steps.
        """
        with one_at_a_time:
            self._board.check_replayable()
            recording = self._board.timeline.finish()
        write_replay(Path(path), Replay(*self._ids, [[recording]]))

    def close(self) -> None:
        """Free the game's world. Using the game afterwards raises ValueError."""
        with one_at_a_time:
            self._close_match()
            self._board.timeline.sim.world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __copy__(self) -> Self:
        """Return a clone, because two games cannot usefully share one world."""
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.clone()
        added = vars(self).keys() - {"_ids", "_board", "_match"}
        vars(twin).update({name: copy.deepcopy(vars(self)[name], memo) for name in added})
        return twin

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Game cannot be pickled; send its arguments and its keys instead")


def game_around(timeline: Timeline) -> Game:
    """Return a Game for a copy of some board, to hand to a mod's bot. It can save no replay."""
    game = object.__new__(Game)
    game._board = ScriptedBoard(timeline, edited=True)
    game._match = None
    game._ids = "", ""
    return game


def timeline_of(game: Game) -> Timeline:
    """Give the rest of the engine the board behind a Game."""
    return game._board.timeline
