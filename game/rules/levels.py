"""The level that follows from rows and points."""

from game.rules.ruleset import Rules


def level_reached(rules: Rules, lines: int, score: int) -> int:
    """For every `level_up` but "tgm", where the level is a counter of its own."""
    start, gained = rules.start_level, 0
    if rules.level_up == "rows":
        gained = lines // rules.level_every
    elif rules.level_up == "points":
        gained = max(score, 0) // rules.level_every
    elif rules.level_up == "nes":
        first = min(10 * start + 10, max(100, 10 * start - 50))
        gained = 0 if lines < first else 1 + (lines - first) // rules.level_every
    return min(start + gained, rules.last_level)
