"""The review of a whole game. It is worked out a little at a time, and can be read meanwhile."""

import contextlib
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass, replace

from game.base.language import tr
from game.components.cell import Opacity
from game.components.events import GarbageRose, ToppedOut
from game.engine.board.keyframes import Keyframes
from game.engine.board.timeline import Timeline
from game.engine.bot.finders import grid_for
from game.engine.storage.replays import Replay
from game.features.coach.grades import Aim, Verdict, aim_of, grade
from game.features.coach.moves import Onlooker, PlayedMove
from game.features.coach.reasons import quality_of
from game.modding.mod import LoadedMod
from game.systems import BUILT_IN
from game.wording.words import name_of

# The moves in one batch, and the most batches that the workers have at one time.
BATCH, MOST_BATCHES = 4, 12
NEAR_BLOCKS = 2
# If a mod leaves an unexpected board after more than this share of blocks, the coach gives up.
MOST_SURPRISES = 0.03


@dataclass(frozen=True)
class Graded:
    number: int  # from 1
    turn: PlayedMove
    verdict: Verdict
    quality: float


def _loss_of(block: Graded) -> float:
    return block.verdict.loss


def grade_all(turns: list[PlayedMove], aim: Aim) -> list[Verdict]:
    return [grade(turn, aim) for turn in turns]


class Review:
    """Grades the moves on a replay's first board, in all of its rounds."""

    def __init__(self, replay: Replay, workers: Executor, *, is_race: bool) -> None:
        self._workers = workers
        self._recordings = [boards[0] for boards in replay.rounds]
        self.aim = aim_of(self._recordings[0], is_race=is_race, is_match=len(replay.rounds[0]) > 1)
        self.total = sum(len(recording.digests) for recording in self._recordings)
        self.blocks: list[Graded] = []
        self._timelines: list[Timeline] = []
        self._turns: Iterator[PlayedMove | None] | None = self._follow()
        self._batch: list[PlayedMove] = []
        self._sent: list[tuple[list[PlayedMove], Future[list[Verdict]]]] = []
        self._surprises = 0

    @property
    def is_done(self) -> bool:
        return self._turns is None and not self._sent

    @property
    def accuracy(self) -> float:
        return statistics.fmean([block.verdict.accuracy for block in self.blocks] or [100])

    def costliest(self, count: int) -> list[Graded]:
        """Return up to `count` flawed moves, the worst first.

        A flawed move near a worse one is left out, since the two have the same cause.
        """
        chosen: list[Graded] = []
        for block in sorted(self.blocks, key=_loss_of, reverse=True):
            if len(chosen) == count or not block.verdict.is_flawed:
                break
            if all(abs(block.number - worse.number) > NEAR_BLOCKS for worse in chosen):
                chosen.append(block)
        return chosen

    @property
    def warning(self) -> str:
        """Return why the coach cannot judge this game, or "" if it can."""
        mods = [mod for mod in self._recordings[0].settings.mods if not mod.is_only_bots]
        is_other_game = any(_changes_how_blocks_behave(mod) for mod in mods)
        if not (mods and (is_other_game or self._surprises > MOST_SURPRISES * self.total)):
            return ""
        names = ", ".join(name_of(mod.name) for mod in mods)
        return tr(
            "The coach cannot judge this game: it does not know what {mods} does.", mods=names
        )

    def work(self, seconds: float) -> None:
        """Replay more of the game for about this long, and collect the workers' grades.

        Raises ModError.
        """
        deadline = time.perf_counter() + seconds
        while self._turns and len(self._sent) < MOST_BATCHES and time.perf_counter() < deadline:
            try:
                self._batch += filter(None, [next(self._turns)])
            except StopIteration:
                self._turns = None
            if self._batch and (len(self._batch) == BATCH or not self._turns):
                self._sent.append(
                    (self._batch, self._workers.submit(grade_all, self._batch, self.aim))
                )
                self._batch = []
        while self._sent and self._sent[0][1].done():
            turns, answer = self._sent.pop(0)
            try:
                verdicts = answer.result()
            except BrokenExecutor:
                verdicts = grade_all(turns, self.aim)
            except (ValueError, IndexError):  # A mod has made a block that no search can place.
                verdicts = [Verdict(0)] * len(turns)
                self._surprises = self.total
            for turn, verdict in zip(turns, verdicts, strict=True):
                self.blocks.append(Graded(len(self.blocks) + 1, turn, verdict, quality_of(turn)))

    def finish(self) -> None:
        while not self.is_done:
            self.work(0.05)
            with contextlib.suppress(IndexError):
                self._sent[0][1].exception()

    def board_at(self, turn: PlayedMove) -> Timeline:
        """Return a new timeline that ends just before this move's block appears.

        Raises ModError.
        """
        timeline = Timeline.of(self._recordings[turn.round])
        timeline.keyframes = Keyframes(tuple(self._timelines[turn.round].keyframes))
        timeline.seek(turn.start_tick)
        timeline.cut()
        return timeline

    def _follow(self) -> Iterator[PlayedMove | None]:
        """Replay the game, and yield once for each tick: the move that it completed, or None."""
        for number, recording in enumerate(self._recordings):
            self._timelines.append(timeline := Timeline.of(recording))
            onlooker = Onlooker(timeline.sim)
            expected = None
            while timeline.sim.now < recording.ticks and not timeline.sim.over:
                onlooker.before_tick()
                turn = onlooker.after_tick(events := timeline.replay())
                if turn:
                    grid = grid_for(turn.view.rules_json)
                    before = grid.pack(turn.view.rows)
                    if expected not in (None, before) or timeline.sim.world.each(Opacity):
                        self._surprises += 1
                    expected = grid.cleared(before | turn.move[1])
                if not {GarbageRose, ToppedOut}.isdisjoint(map(type, events)):
                    expected = None
                yield turn and replace(turn, round=number)


def _changes_how_blocks_behave(mod: LoadedMod) -> bool:
    on_the_board = {name for _, name, _ in BUILT_IN}
    return bool((mod.replaced.keys() & on_the_board) - {"render", "scoring"})
