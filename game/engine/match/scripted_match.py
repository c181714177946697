"""`Match`: several boards that a program plays against one another, without a window."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self, TypeVar

from game.components.match import MOST_SEATS
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot.placements import Placement
from game.engine.headless.board_handle import BoardHandle, ScriptedBoard, one_at_a_time
from game.engine.headless.placement_keys import queue_keys
from game.engine.headless.scripted_game import several_mods
from game.engine.match.players import KeyPlayer
from game.engine.match.runner import Runner
from game.engine.match.seats import bot_player, kind_for, rules_for, usual_bot, with_bots
from game.engine.player_names import PERSON
from game.engine.storage.mod_data import with_memory
from game.engine.storage.replays import Replay, write_replay
from game.rules.ruleset import Rules

T = TypeVar("T")


class SeatHandle(BoardHandle):
    """One board of a Match."""

    def place(self, placement: Placement) -> None:
        """Queue the keys of a placement, for the match's next step.

        Raises ValueError if the falling block cannot get there.
        """
        with one_at_a_time:
            timeline = self._board.enter()
            queue_keys(timeline, placement)
            if "hard_drop" not in timeline.sim.one(Rules).actions:
                timeline.lock_block()


class Match:
    """One round, with no countdown. Like a Game, it never reads config.toml."""

    def __init__(
        self,
        ruleset: str = "guideline",
        mode: str = "versus",
        *,
        players: int = 2,
        seed: int = 0,
        mods: Iterable[str | Path] = (),
    ) -> None:
        """Start a match in which the program controls the first `players` seats.

        In a team match, bots take any seats that are left. Raises ValueError for a mistake in the
        arguments, and ModError if a mod fails.
        """
        if players not in range(1, MOST_SEATS + 1):
            raise ValueError(f"players must be from 1 to {MOST_SEATS}, not {players!r}")
        with one_at_a_time:
            settings = resolve_strictly(
                Request(str(ruleset), mode and str(mode), several_mods(mods))
            )
            rules = rules_for(settings, kind_for(settings, players))
            names = [PERSON] * players
            if rules.has_teams:
                names = with_bots(names, usual_bot(settings), rules)
            seated = [
                KeyPlayer() if name == PERSON else bot_player(name, settings, rules.kind, None)
                for name in names
            ]
            self._runner = Runner(rules, seated, with_memory(settings.board), seed)
            self._boards = list(map(ScriptedBoard, self._runner.timelines))
        self._handles = list(map(SeatHandle, self._boards))
        self._ids = (settings.ruleset_id, settings.mode_id)
        self._names = names

    @property
    def boards(self) -> list[SeatHandle]:
        """Return the boards, by seat.

        Each can be read, and has `press`, `release`, `click`, `choose` and `place`.
        """
        return list(self._handles)

    def step(self, ticks: int = 1) -> list[list[object]]:
        """Advance every board, and return each one's events. A match that is over stands still."""
        events: list[list[object]] = [[] for _ in self._boards]
        with one_at_a_time:
            for board in self._boards:
                board.enter()
            for _ in range(ticks):
                if self._runner.over:
                    break
                for seat, happened in self._runner.tick().boards.items():
                    events[seat] += happened
            for board in reversed(self._boards):
                board.watch()
        return events

    @property
    def over(self) -> bool:
        return self._runner.over

    @property
    def winners(self) -> list[int]:
        """The seats that have won, which may be a whole team. Empty before the end or in a draw."""
        return self._runner.winners

    def one(self, kind: type[T]) -> T:
        """Return the match's own component of this class, such as a mod's state, for reading."""
        with one_at_a_time:
            return self._runner.world.one(kind)

    def save_replay(self, path: str | Path) -> None:
        """Write the match so far. It raises what `Game.save_replay` raises."""
        with one_at_a_time:
            for board in self._boards:
                board.check_replayable()
            replay = Replay(*self._ids, self._runner.recordings(), players=self._names)
        write_replay(Path(path), replay)

    def close(self) -> None:
        """Free its worlds. Using its boards afterwards raises ValueError."""
        with one_at_a_time:
            self._runner.close()
            for world in (
                self._runner.world,
                *(timeline.sim.world for timeline in self._runner.timelines),
            ):
                world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
