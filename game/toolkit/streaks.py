"""Counts a lock or a clear towards the combo and the back-to-back, which decide its attack."""

from game.components.board import Exchange, Streaks
from game.components.proposals import Spin
from game.ecs.tick import Tick
from game.rules.attack import attacks_of, growth
from game.rules.ruleset import Rules


def count_clear(tick: Tick, rows: int, spin: Spin = "none", perfect: bool = False) -> int:
    """Update the board's Streaks, and return the rows of attack that the rules give this clear.

    A lock that clears no rows ends the combo.
    """
    streaks = tick.one(Streaks)
    if not rows:
        streaks.combo = 0
        streaks.combo_rows = 0
        return 0
    tables = tick.one(Rules).attack
    exchange = tick.one(Exchange)
    attacks, streaks.back_to_back = attacks_of(
        tables,
        rows,
        spin,
        streaks.combo,
        streaks.back_to_back,
        perfect=perfect,
        digs=exchange.digs,
        factor=growth(tables, tick.now),
    )
    streaks.combo += 1
    streaks.combo_rows += rows
    exchange.parts = attacks[:-1]
    return sum(attacks)
