"""Counts what the figures on screen need beyond Stats. Reads events; writes Tally."""

import esper

from game.components.board import Stats, Streaks, Tally
from game.components.events import Attacked, Burst, Fault, LevelChanged, LinesCleared, Locked
from game.components.inputs import Edge
from game.ecs.tick import Tick
from game.rules.goal import Goal
from game.rules.levels import SECTION_LEVELS
from game.rules.ruleset import Rules
from game.toolkit.cells import GARBAGE

MOST_MARKS = 1000


class TallySystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not tick.happened(Edge, Locked, LinesCleared, Attacked, LevelChanged):
            return
        tally = tick.one(Tally)
        for edge in tick.events(Edge):
            if edge.down:
                tally.presses += 1
        for lock in tick.events(Locked):
            tally.shapes[lock.shape.name] = tally.shapes.get(lock.shape.name, 0) + 1
            tally.drought = 0 if lock.shape.name == "I" else tally.drought + 1
            tally.faulty_blocks += len(tick.events(Fault))
        for attack in tick.events(Attacked):
            tally.sent += attack.rows
        if tick.events(LinesCleared):
            count_rows(tick, tally)
        if tick.events(LevelChanged) and (rules := tick.one(Rules)).level_up == "counter":
            level = tick.one(Stats).level
            if level == rules.last_level:  # Level 999 ends a section, as 1000 would.
                level += 1
            first = rules.start_level // SECTION_LEVELS
            mark(tally.section_ticks, level // SECTION_LEVELS - first, tick.now)


def count_rows(tick: Tick, tally: Tally) -> None:
    cleared = {y for clear in tick.events(LinesCleared) for y in clear.rows}
    going = [cell for burst in tick.events(Burst) for cell in burst.cells]
    tally.dug += len(cleared & {y for _, y, colour in going if colour == GARBAGE.name})
    tally.best_combo = max(tally.best_combo, tick.one(Streaks).combo - 1)
    goal = tick.one(Goal)
    rows = tally.dug if goal.goal_dig else min(tick.one(Stats).lines, goal.goal_rows)
    mark(tally.row_ticks, rows, tick.now)


def mark(ticks: list[int], reached: int, now: int) -> None:
    """Note this tick for each row or section that has newly been reached."""
    ticks += [now] * (min(reached, MOST_MARKS) - len(ticks))
