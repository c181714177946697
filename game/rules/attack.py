"""How many rows of garbage a clear earns, for the game and the bot alike."""

from game.components.proposals import Spin
from game.rules.tables import Attack, entry


def is_quad(rows: int) -> bool:
    """Larger blocks can clear more rows than four, which counts the same."""
    return rows >= 4


def is_difficult(rows: int, spin: Spin) -> bool:
    """Whether a clear keeps a back-to-back run going."""
    return is_quad(rows) or spin != "none"


def attack_for(tables: Attack, rows: int, spin: Spin, combo: int, back_to_back: bool) -> int:
    """For a clear that leaves cells behind. `combo` counts the clears just before it."""
    table = {"none": tables.rows, "mini": tables.mini, "full": tables.spin}[spin]
    return entry(table, rows) + entry(tables.combo, combo) + tables.back_to_back * back_to_back
