"""Turns the times that people write into whole ticks and exact speeds."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

TICKS_PER_SECOND = 60

ROW = 256 * 10**9
"""One row is this many units. Speeds are whole units a tick, so every computer agrees on them."""

TWENTY_G = 20 * ROW
"""From this speed on, a block is always on the ground."""

ALL_THE_WAY = 1000
"""More rows or columns than any board has."""


@lru_cache(maxsize=1024)
def ticks(ms: float) -> int:
    """The nearest whole number of ticks."""
    return int(ms * TICKS_PER_SECOND / 1000 + 0.5)


def per_tick(ticks_per_row: Fraction) -> int:
    """Turn ticks a row into parts of ROW a tick. Zero ticks a row gives the greatest speed."""
    fastest = ROW * ALL_THE_WAY
    return min(ceil(ROW / ticks_per_row), fastest) if ticks_per_row else fastest


def repeats(waited_ticks: int, interval_ms: float) -> int:
    """How often something that repeats at this interval happens on this tick of its run.

    Intervals snap to whole ticks, since an uneven rhythm feels worse than a rounded one.
    """
    if waited_ticks < 0:
        return 0
    if interval_ms * TICKS_PER_SECOND >= 1000:
        return int(waited_ticks % ticks(interval_ms) == 0)
    return round(1000 / max(interval_ms * TICKS_PER_SECOND, 1000 / ALL_THE_WAY))
