"""Prices drops, clears, spins and streaks. Reads events and the rules; writes Award and Streaks."""

import esper

from game.api import (
    Award,
    Dropped,
    LinesCleared,
    Locked,
    Stats,
    Streaks,
    Tick,
    count_clear,
    level_reached,
)


class ScoringSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for drop in tick.events(Dropped):
            if drop.cause != "gravity":
                scoring = tick.rules.scoring
                price = scoring.hard_drop if drop.cause == "hard" else scoring.soft_drop
                tick.one(Award).points += price * drop.rows
        if tick.happened(Locked, LinesCleared):
            score(tick)


def score(tick: Tick) -> None:
    """Add the points and the attack for this tick's lock or clear to the Award."""
    locks = tick.events(Locked)
    clears = tick.events(LinesCleared)
    # A mod can clear rows without a lock. They score as a plain clear.
    spin = locks[0].spin if locks else "none"
    soft_rows = locks[0].soft_rows if locks else 0
    rows = sum([len(clear.rows) for clear in clears])
    perfect = bool(clears) and clears[-1].perfect

    award = tick.one(Award)
    award.attack += count_clear(tick, rows, spin, perfect)
    award.points += soft_rows * tick.rules.scoring.last_soft_drop
    if rows == 0 and spin == "none":
        return
    if tick.rules.scoring.formula == "arcade":
        award.points += arcade_points(tick, rows, soft_rows, perfect)
    else:
        award.points += table_points(tick, rows, spin, perfect) * multiplier(tick, rows)


def table_points(tick: Tick, rows: int, spin: str, perfect: bool) -> int:
    scoring = tick.rules.scoring
    streaks = tick.one(Streaks)
    table = {"none": scoring.rows, "mini": scoring.mini, "full": scoring.spin}[spin]
    points = price_in(table or scoring.rows, rows) + scoring.per_row * rows
    back_to_back = rows > 0 and streaks.back_to_back > 1
    if back_to_back:
        points = points * scoring.back_to_back_percent // 100
    if perfect:
        special = scoring.perfect_back_to_back if back_to_back and rows >= 4 else 0
        points += special or price_in(scoring.perfect, rows)
    return points + scoring.combo * max(0, streaks.combo - 1)


def price_in(table: tuple[int, ...], rows: int) -> int:
    """Return the table's price for this many rows. Past its end, that is its last price."""
    return table[min(rows, len(table) - 1)] if table else 0


def multiplier(tick: Tick, rows: int) -> int:
    stats = tick.one(Stats)
    if tick.rules.scoring.multiplier == "next_level_plus_one":
        return level_reached(tick.rules, stats.lines + rows, stats.score) + 1
    return stats.level if tick.rules.scoring.multiplier == "level" else 1


def arcade_points(tick: Tick, rows: int, soft_rows: int, perfect: bool) -> int:
    """Use TGM's formula, in which each clear of a combo raises its multiplier by 2 × (rows - 1)."""
    streaks = tick.one(Streaks)
    combo = 1 + 2 * (streaks.combo_rows - streaks.combo)
    base = (tick.one(Stats).level + rows + 3) // 4 + soft_rows
    return base * rows * combo * (4 if perfect else 1)
