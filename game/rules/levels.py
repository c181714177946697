"""The level that follows from rows and points, and the speed that follows from it."""

from game.components.board import Speed, Stats
from game.rules.ruleset import Rules


def fall_speed(rules: Rules, stats: Stats, speed: Speed) -> int:
    """In parts of ROW a tick."""
    return rules.speed(stats.level) * max(0, speed.percent) // 100


def level_reached(rules: Rules, lines: int, score: int) -> int:
    """For every `level_up` but "counter", where the level is a counter of its own."""
    start, gained = rules.start_level, 0
    if rules.level_up == "rows":
        gained = lines // rules.level_every
    elif rules.level_up == "points":
        gained = max(score, 0) // rules.level_every
    elif rules.level_up == "transition":
        first = min(10 * start + 10, max(100, 10 * start - 50))
        gained = 0 if lines < first else 1 + (lines - first) // rules.level_every
    return min(start + gained, rules.last_level)
