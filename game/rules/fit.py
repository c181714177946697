"""Whether cells have room, for the game and the bot alike."""

from collections.abc import Callable, Container, Sequence

from game.components.common import Offsets

Rows = Sequence[Container[int]]
"""The stack from the floor up: each row holds the columns that are filled."""
Fits = Callable[[Offsets, int, int], bool]
"""`fits`, with the rows and the width of one board filled in."""


def fits(rows: Rows, width: int, offsets: Offsets, x: int, y: int) -> bool:
    """Whether cells at these offsets from (x, y) are clear of the walls, floor and stack."""
    top = len(rows)
    for dx, dy in offsets:
        column = x + dx
        row = y + dy
        if row < 0 or not 0 <= column < width or (row < top and column in rows[row]):
            return False
    return True


def room_below(rows: Rows, cells: Sequence[tuple[int, int]], max_rows: int = 1 << 16) -> int:
    """How many rows these (x, y) cells can fall together, up to `max_rows`."""
    top = len(rows)
    for x, y in cells:
        below = y - 1 if y <= top else top - 1
        while below >= 0 and y - below <= max_rows and x not in rows[below]:
            below -= 1
        if y - 1 - below < max_rows:
            max_rows = y - 1 - below
    return max_rows
