"""How many rows of garbage a clear earns, for the game and the bot alike."""

from collections.abc import Iterable

from game.components.proposals import Spin
from game.rules.tables import Attack, entry, from_steps
from game.rules.timing import ticks


def is_quad(rows: int) -> bool:
    """Larger blocks can clear more rows than four, which counts the same."""
    return rows >= 4


def is_difficult(rows: int, spin: Spin) -> bool:
    """Whether a clear keeps a back-to-back run going."""
    return is_quad(rows) or spin != "none"


def attack_for(tables: Attack, rows: int, spin: Spin, combo: int, back_to_back: bool) -> int:
    """For the clear itself. `combo` counts the clears just before it."""
    table = {"none": tables.rows, "mini": tables.mini, "full": tables.spin}[spin]
    attack = entry(table, rows) + entry(tables.combo, combo) + tables.back_to_back * back_to_back
    attack += attack * tables.combo_percent * combo // 100
    return max(attack, from_steps(tables.combo_least, combo, 0)) if tables.combo_least else attack


def attacks_of(
    tables: Attack, rows: int, spin: Spin, combo: int, run: int, *, perfect: bool, digs: bool
) -> tuple[tuple[int, ...], int]:
    """All that a clear sends, in order, and what it makes of the `run` of difficult clears."""
    is_hard = is_difficult(rows, spin)
    after = run + 1 if is_hard or (perfect and tables.perfect_adds) else 0
    if perfect and not tables.perfect_adds:
        return (tables.perfect,), after
    own = attack_for(tables, rows, spin, combo, after > 1) + tables.dig * (is_hard and digs)
    if perfect:
        return (own, tables.perfect), after
    if not after and (surge := surge_of(tables, run)):
        third = (surge + 1) // 3
        return (third, third, surge - 2 * third, own), after
    return (own,), after


def surge_of(tables: Attack, run: int) -> int:
    """The rows that breaking this run would send. Its first clear is not back to back."""
    return run - 1 if 0 < tables.surge_from < run else 0


def delayed(attack: Attack, arrivals: Iterable[tuple[int, int]], now: int) -> list[tuple[int, int]]:
    """The (tick, rows) of the attacks that arrived too recently to rise."""
    return [arrival for arrival in arrivals if arrival[0] > now - ticks(attack.delay_ms)]


def rows_due(attack: Attack, waiting: int, arrivals: Iterable[tuple[int, int]], now: int) -> int:
    """How many of the waiting rows would rise after a block that clears nothing."""
    early = sum(rows for _, rows in delayed(attack, arrivals, now))
    return max(0, min(waiting - early, attack.cap_rows))
