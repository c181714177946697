"""Raises the level and the grade. Reads Rules; writes Stats."""

import esper

from game.components.board import Hold, Stats, Streaks
from game.components.events import LevelChanged, LinesCleared, Scored, Spawned
from game.components.inputs import Retune
from game.ecs.tick import Tick
from game.rules.goal import Goal
from game.rules.levels import SECTION_LEVELS, level_reached
from game.rules.ruleset import Rules
from game.rules.tables import from_steps
from game.rules.timing import ticks


class LevelSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not tick.happened(Spawned, Scored, LinesCleared, Retune):
            return
        rules = tick.one(Rules)
        stats = tick.one(Stats)
        if rules.level_up == "counter":
            level = counted_level(tick, rules, stats)
        else:
            # The clear that wins a game starts no new level.
            goal = tick.one(Goal).goal_rows
            level = level_reached(
                rules, min(stats.lines, goal - 1) if goal else stats.lines, stats.score
            )
        if level != stats.level:
            stats.level = level
            tick.emit(LevelChanged(level))
        if rules.grades.scores:
            stats.grade = grade(rules, stats, tick.one(Streaks))


def counted_level(tick: Tick, rules: Rules, stats: Stats) -> int:
    """Return the level under TGM's rule.

    It rises by one for each new block and each cleared row. But at 99, 199 and so on, only a clear
    raises it.
    """
    level = stats.level
    stopped = (level + 1) % SECTION_LEVELS == 0 or level == rules.last_level - 1
    if tick.events(Spawned) and tick.now > 1 and not (stopped or tick.one(Hold).used):
        level += 1
    level += sum(len(clear.rows) for clear in tick.events(LinesCleared))
    return min(level, rules.last_level)


def grade(rules: Rules, stats: Stats, streaks: Streaks) -> str:
    """Return the grade for the score, as in the first Grand Master game (TGM).

    For the top grade, the player must reach each checkpoint's level in time and with enough points.
    That progress is recorded in `streaks.checkpoints`.
    """
    checkpoints = rules.grades.checkpoints
    for level, least_score, most_ms in checkpoints[max(streaks.checkpoints, 0) :]:
        if streaks.checkpoints < 0 or stats.level < level:
            break
        passed = stats.score >= least_score and stats.ticks <= ticks(most_ms)
        streaks.checkpoints = streaks.checkpoints + 1 if passed else -1
    if checkpoints and streaks.checkpoints == len(checkpoints):
        return rules.grades.top
    return from_steps(rules.grades.scores, stats.score, "")
