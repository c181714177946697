"""How many rows of garbage a clear earns, for the game and the bot alike."""

from collections.abc import Iterable
from decimal import Context
from functools import lru_cache

from game.components.proposals import Spin
from game.rules.tables import AttackRules, entry, from_steps
from game.rules.timing import TICKS_PER_SECOND, ticks

WHOLE = 60_000_000
"""Attacks are worked out in whole numbers, with this many parts to a row."""


def is_quad(rows: int) -> bool:
    """Larger blocks can clear more rows than four, which counts the same."""
    return rows >= 4


def is_difficult(rows: int, spin: Spin) -> bool:
    """Whether a clear keeps a back-to-back run going."""
    return is_quad(rows) or spin != "none"


def growth(tables: AttackRules, now: int) -> int:
    """Return what attacks are multiplied by on this tick, in parts of WHOLE."""
    late_ticks = max(0, now - ticks(tables.grow_after_ms))
    return WHOLE + round(tables.grow_percent * WHOLE / 100) * late_ticks // TICKS_PER_SECOND


def attack_for(
    tables: AttackRules, rows: int, spin: Spin, combo: int, back_to_back: bool, factor: int = WHOLE
) -> int:
    """Return the rows for the clear itself. `combo` counts the clears just before it."""
    table = {"none": tables.rows, "mini": tables.mini, "full": tables.spin}[spin]
    base = entry(table, rows) + entry(tables.combo, combo)
    if back_to_back:
        base += tables.back_to_back
    parts = base * WHOLE * (100 + tables.combo_percent * combo) // 100
    if tables.combo_least:
        parts = max(parts, from_steps(tables.combo_least, combo, 0) * WHOLE)
    if tables.combo_log_percent and combo >= 2:
        parts = max(parts, _logarithm(100 + tables.combo_log_percent * combo))
    return parts * factor // WHOLE**2  # It is rounded down only here.


@lru_cache(maxsize=1024)
def _logarithm(percent: int) -> int:
    """Return ln(percent / 100) in parts of WHOLE.

    Unlike math.log, Decimal gives the same result on every computer.
    """
    context = Context(prec=30)
    return int(context.multiply(context.ln(context.divide(percent, 100)), WHOLE))


def attacks_of(
    tables: AttackRules,
    rows: int,
    spin: Spin,
    combo: int,
    run: int,
    *,
    perfect: bool,
    digs: bool,
    factor: int = WHOLE,
) -> tuple[tuple[int, ...], int]:
    """Return the rows of each attack that a clear sends, in order, and the new value of `run`.

    `run` counts the difficult clears in a row before this one. `digs` says whether this clear
    removes garbage. `factor` is the multiplier that `growth` returns.
    """
    is_hard = is_difficult(rows, spin)
    after = run + 1 if is_hard or (perfect and tables.perfect_adds) else 0
    for_perfect = tables.perfect * factor // WHOLE
    if perfect and not tables.perfect_adds:
        return (for_perfect,), after
    own = attack_for(tables, rows, spin, combo, after > 1, factor)
    if is_hard and digs:
        own += tables.dig
    if perfect:
        return (own, for_perfect), after
    if not after and (surge := surge_of(tables, run) * factor // WHOLE):
        third = (surge + 1) // 3
        return (third, third, surge - 2 * third, own), after
    return (own,), after


def surge_of(tables: AttackRules, run: int) -> int:
    """Return the rows that are sent when this run of difficult clears is broken.

    The run's first clear was not back to back, so it does not count.
    """
    return run - 1 if 0 < tables.surge_from < run else 0


def delayed(
    attack: AttackRules, arrivals: Iterable[tuple[int, int]], now: int
) -> list[tuple[int, int]]:
    """The (tick, rows) of the attacks that arrived too recently to rise."""
    return [arrival for arrival in arrivals if arrival[0] > now - ticks(attack.delay_ms)]


def rows_due(
    attack: AttackRules, waiting: int, arrivals: Iterable[tuple[int, int]], now: int
) -> int:
    """How many of the waiting rows would rise after a block that clears nothing."""
    early = sum(rows for _, rows in delayed(attack, arrivals, now))
    return max(0, min(waiting - early, attack.cap_rows))
