"""Decides a puzzle. Reads Locked and Stats; writes Puzzle and Outcome."""

import esper

from game.components.board import Hold, Outcome, Queue, Stats, Streaks
from game.components.cell import Clearing
from game.components.events import Collapsed, LinesCleared, Locked
from game.components.puzzle import Puzzle
from game.ecs.tick import Tick
from game.ecs.world import ROOT, any_has
from game.rules.task import Reached
from game.toolkit.cells import is_dug_out


class PuzzleSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not (tick.happened(Locked, Collapsed) and esper.has_component(ROOT, Puzzle)):
            return
        puzzle = tick.one(Puzzle)
        for lock in tick.events(Locked):
            judge(tick, puzzle, lock)
        for collapse in tick.events(Collapsed):
            puzzle.outline = tuple(
                (x, y - sum(row < y for row in collapse.rows), name)
                for x, y, name in puzzle.outline
            )
        # It ends once the rows have gone, so that no cell is left hanging in the air.
        if puzzle.ending and not any_has(Clearing):
            tick.one(Outcome).result, tick.one(Outcome).reason = puzzle.ending


def judge(tick: Tick, puzzle: Puzzle, lock: Locked) -> None:
    landed = {(x, y, lock.shape.name) for x, y in lock.cells}
    if puzzle.task.fill and puzzle.outline and not landed <= {*puzzle.outline}:
        puzzle.ending = "lost", "outline"
        return
    puzzle.outline = tuple(cell for cell in puzzle.outline if cell[:2] not in lock.cells)
    clears = tick.events(LinesCleared)
    queue = tick.one(Queue)
    now = Reached(
        rows=sum(len(clear.rows) for clear in clears),
        spin=lock.spin,
        perfect=any(clear.perfect for clear in clears),
        attack=tick.one(Stats).attack,
        combo=tick.one(Streaks).combo,
        is_dug=is_dug_out(),
        is_filled=not puzzle.outline,
    )
    if puzzle.task.is_met(now):
        puzzle.ending = "won", "goal"
    elif not (queue.blocks or queue.names or tick.one(Hold).block):
        puzzle.ending = "lost", "blocks"
