"""A whole board in one integer, so that one operation tests every position at once."""

from collections.abc import Iterable

from game.rules.ruleset import Rules


class Grid:
    """Bit `y * stride + x` is the cell (x, y). Each row ends in one spare bit, always 0."""

    def __init__(self, rules: Rules) -> None:
        self.width = rules.width
        self.height = rules.height
        self.stride = rules.width + 1
        self.rows = rules.height + 12 * rules.scale
        self.row = (1 << rules.width) - 1
        self.first_column = sum(1 << y * self.stride for y in range(self.rows))
        self.walls = self.first_column << rules.width
        self.cells = self.first_column * self.row
        self.doublings = [self.stride << n for n in range(self.rows.bit_length())]

    def pack(self, rows: Iterable[int]) -> int:
        return sum(row << y * self.stride for y, row in enumerate(rows)) & self.cells

    def bits(self, cells: Iterable[tuple[int, int]]) -> int:
        return sum(1 << y * self.stride + x for x, y in cells)

    def columns(self, first: int, last: int) -> int:
        """Return a bitboard of every cell in the columns from `first` to `last`, inclusive."""
        first = max(first, 0)
        last = min(last, self.width - 1)
        return self.first_column * ((1 << last + 1) - (1 << first)) if first <= last else 0

    def shadow(self, board: int) -> int:
        """Return the board with everything under its cells filled in."""
        for shift in self.doublings:
            if not (lower := board >> shift):
                break
            board |= lower
        return board

    def full_rows(self, board: int) -> int:
        """Return the spare bit of each full row. Adding 1 to a full row carries into that bit."""
        return (board + self.first_column) & self.walls

    def without(self, board: int, full: int) -> int:
        """Return the board after clearing the rows in `full`, which comes from `full_rows`."""
        while full:
            top = full.bit_length()
            start = top - self.stride
            board = board & (1 << start) - 1 | board >> top << start
            full ^= 1 << top - 1
        return board

    def cleared(self, board: int) -> int:
        return self.without(board, self.full_rows(board))

    def coordinates(self, cells: int) -> tuple[tuple[int, int], ...]:
        found = []
        while cells:
            lowest = cells & -cells
            y, x = divmod(lowest.bit_length() - 1, self.stride)
            found.append((x, y))
            cells ^= lowest
        return tuple(found)
