"""Prices drops, clears, spins and streaks. Reads events and Rules; writes Award and Streaks."""

import esper

from game.components.board import Exchange, Stats, Streaks
from game.components.events import Dropped, LinesCleared, Locked
from game.components.proposals import Award, Spin
from game.ecs.tick import Tick
from game.rules.attack import attacks_of, growth, is_quad
from game.rules.levels import level_reached
from game.rules.ruleset import Rules
from game.rules.tables import Scoring, entry


class ScoringSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for drop in tick.events(Dropped):
            if drop.cause != "gravity":
                scoring = tick.one(Rules).scoring
                price = scoring.hard_drop if drop.cause == "hard" else scoring.soft_drop
                tick.one(Award).points += price * drop.rows
        locks = tick.events(Locked)
        clears = tick.events(LinesCleared)
        if locks or clears:
            # A mod can clear rows without a lock; they score as a plain clear.
            spin, soft_rows = (locks[0].spin, locks[0].soft_rows) if locks else ("none", 0)
            rows = sum([len(clear.rows) for clear in clears])
            score(tick, spin, soft_rows, rows, perfect=bool(clears) and clears[-1].perfect)


def score(tick: Tick, spin: Spin, soft_rows: int, rows: int, perfect: bool) -> None:
    """Add the points and the attack for one lock or clear to the Award, and update the streaks."""
    rules = tick.one(Rules)
    stats = tick.one(Stats)
    award = tick.one(Award)
    streaks = tick.one(Streaks)
    award.points += soft_rows * rules.scoring.last_soft_drop
    if rows:
        exchange = tick.one(Exchange)
        attacks, streaks.back_to_back = attacks_of(
            rules.attack,
            rows,
            spin,
            streaks.combo,
            streaks.back_to_back,
            perfect=perfect,
            digs=exchange.digs,
            factor=growth(rules.attack, tick.now),
        )
        streaks.combo += 1
        streaks.combo_rows += rows
        award.attack += sum(attacks)
        exchange.parts = attacks[:-1]
    else:
        streaks.combo = streaks.combo_rows = 0
        if spin == "none":
            return

    if rules.scoring.formula == "arcade":
        # TGM's formula: each clear in a combo raises its multiplier by 2 × (rows - 1).
        combo = 1 + 2 * (streaks.combo_rows - streaks.combo)
        base = (stats.level + rows + 3) // 4 + soft_rows
        award.points += base * rows * combo * (4 if perfect else 1)
    else:
        points = table_points(rules.scoring, streaks, spin, rows, perfect)
        award.points += points * multiplier(rules, stats, rows)


def table_points(scoring: Scoring, streaks: Streaks, spin: Spin, rows: int, perfect: bool) -> int:
    table = {"none": scoring.rows, "mini": scoring.mini, "full": scoring.spin}[spin]
    points = entry(table or scoring.rows, rows) + scoring.per_row * rows
    back_to_back = rows > 0 and streaks.back_to_back > 1
    if back_to_back:
        points = points * scoring.back_to_back_percent // 100
    if perfect:
        special = scoring.perfect_back_to_back if back_to_back and is_quad(rows) else 0
        points += special or entry(scoring.perfect, rows)
    return points + scoring.combo * max(0, streaks.combo - 1)


def multiplier(rules: Rules, stats: Stats, rows: int) -> int:
    if rules.scoring.multiplier == "next_level_plus_one":
        return level_reached(rules, stats.lines + rows, stats.score) + 1
    return stats.level if rules.scoring.multiplier == "level" else 1
