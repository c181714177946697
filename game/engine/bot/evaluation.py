"""Scores a move and the board that it leaves. A higher score is better."""

from game.components.proposals import Spin
from game.engine.bot.bitboard import Grid
from game.engine.bot.weights import Weights
from game.rules.attack import is_difficult


class Survivor:
    """Stays alive on any board, with the published weights of the BCTS controller."""

    risen_row = charged_row = 0.0

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    def move(self, cells: int, full: int, spin: Spin, is_t: bool, sent: int) -> float:
        grid = self.grid
        lowest = (cells & -cells).bit_length() - 1
        highest = cells.bit_length() - 1
        landing_height = (lowest // grid.stride + highest // grid.stride) / 2
        eroded = full.bit_count() * (cells & (full >> grid.width) * grid.row).bit_count()
        return -12.63 * landing_height + 6.6 * eroded

    def board(self, board: int, chain: bool, ts: int, incoming: int) -> float:
        grid = self.grid
        stride = self.grid.stride
        shadow = grid.shadow(board)
        holes = shadow ^ board
        walled = board | grid.walls
        row_changes = (walled ^ (walled << 1 | 1)).bit_count()
        column_changes = (board ^ (board << stride | grid.row)).bit_count()
        wells = 0
        well = ~shadow & grid.cells & (walled << 1 | 1) & walled >> 1
        while well:
            wells += well.bit_count()
            well &= well << stride
        value = -9.22 * row_changes - 19.77 * column_changes - 10.49 * wells
        if holes:
            over = holes
            for shift in grid.doublings:
                over |= over << shift
            holed_rows = ((holes + grid.cells) & grid.walls).bit_count()
            value -= (
                13.08 * holes.bit_count() + 1.61 * (over & board).bit_count() + 24.04 * holed_rows
            )
        return value


class Attacker:
    """Builds for T-spins and four-row clears, and digs when the stack is high."""

    def __init__(self, grid: Grid, weights: Weights) -> None:
        self.grid = grid
        self.weights = weights
        self.risen_row = weights.risen_row
        self.charged_row = weights.sent  # A stored surge is worth as much as rows already sent.
        self.t_down = 1 << 1 | 0b111 << grid.stride
        self.inner = grid.columns(0, grid.width - 2)
        self.safe_rows = weights.safe_part * grid.height
        self.slots = weights.empty_slot, weights.single_slot, weights.double_slot

    def move(self, cells: int, full: int, spin: Spin, is_t: bool, sent: int) -> float:
        """Return the score of a move that attacks with `sent` rows."""
        w = self.weights
        if not full:
            return -w.wasted_t if is_t else 0.0
        rows = full.bit_count()
        value = (w.sent + w.spike * sent) * sent - w.row_used * rows
        value -= w.wasted_t if is_t and spin != "full" else 0.0
        return value - (0.0 if is_difficult(rows, spin) else w.small_clear)

    def board(self, board: int, chain: bool, ts: int, incoming: int) -> float:
        """Return the score of a board.

        `ts` is how many T blocks can be expected soon. `incoming` is how many rows of garbage will
        lift the board.
        """
        grid = self.grid
        stride = self.grid.stride
        cells = self.grid.cells
        w = self.weights
        value = w.back_to_back if chain else 0.0
        if (danger := board.bit_length() // stride + 1 + incoming - self.safe_rows) > 0:
            value -= w.danger * danger * danger
        while True:
            shadow = grid.shadow(board)
            sky = shadow ^ cells
            if not ts:
                break
            # Find the slots for a T-spin, each marked by the cell to the left of the T's stem. A
            # slot has both lower corners filled, and one overhang.
            beside = board >> 2
            slots = board & beside & sky >> 1 & (board ^ beside) >> 2 * stride
            if not (slots and (slots := slots & (~(board | beside) & (sky | sky >> 2)) >> stride)):
                break
            filled = board | (slots & -slots) * self.t_down
            full = grid.full_rows(filled)
            rows = full.bit_count()
            value += self.slots[min(rows, 2)]
            if rows < 2:
                break
            board = grid.without(filled, full)
            ts = ts - 1

        walled = board | grid.walls
        on_left = walled << 1 | 1
        value -= w.row_change * (walled ^ on_left).bit_count()
        if holes := shadow ^ board:
            over = holes << stride
            over |= over << stride
            over |= over << 2 * stride
            over_top = grid.first_column << holes.bit_length() - 1
            value -= (
                w.hole * holes.bit_count()
                + w.holed_row * (holes + cells & grid.walls).bit_count()
                + w.over_hole * (over & board).bit_count()
                + w.over_top_hole * (over_top & board).bit_count()
            )
        value -= w.step * ((shadow ^ shadow >> 1) & self.inner).bit_count()
        # Rows that lack only one cell, open to the sky, are ready for an I.
        if wells := sky & on_left & walled >> 1:
            value += w.ready_row * min(grid.full_rows(board | wells).bit_count(), 4)
        return value - w.height * (board.bit_length() // stride + 1)


Judge = Survivor | Attacker
