"""How good a move and the board that it leaves are. Higher is better."""

from game.bot.bitboard import Grid
from game.components.proposals import Spin
from game.rules.attack import attack_for, is_difficult
from game.rules.tables import Attack

# The attacker's weights, found by an evolution strategy on attack per block, with and without
# incoming garbage. Gains:
SENT = 1.5  # for each row of attack
BACK_TO_BACK = 0.9
T_SLOT = (0.2, 2.6, 2.9)  # by the rows that a T in it would clear
READY_ROW = 0.33
# Costs:
WASTED_T = 2.7
ROW_USED = 1.0
SMALL_CLEAR = 1.1
ROW_CHANGE = 0.32
HOLE = 0.75
OVER_HOLE = 0.15
STEP = 0.04
HEIGHT = 0.35
DANGER = 0.18  # times the square of the rows above half way


class Survivor:
    """Stays alive on any board, with the published weights of the BCTS controller."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    def move(self, cells: int, full: int, spin: Spin, combo: int, chain: bool, is_t: bool) -> float:
        grid = self.grid
        lowest, highest = (cells & -cells).bit_length() - 1, cells.bit_length() - 1
        landing_height = (lowest // grid.stride + highest // grid.stride) / 2
        eroded = full.bit_count() * (cells & (full >> grid.width) * grid.row).bit_count()
        return -12.63 * landing_height + 6.6 * eroded

    def board(self, board: int, chain: bool, ts: int, incoming: int) -> float:
        grid, stride = self.grid, self.grid.stride
        shadow = grid.shadow(board)
        holes = shadow ^ board
        walled = board | grid.walls
        row_changes = (walled ^ (walled << 1 | 1)).bit_count()
        column_changes = (board ^ (board << stride | grid.row)).bit_count()
        wells, well = 0, ~shadow & grid.cells & (walled << 1 | 1) & walled >> 1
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

    def __init__(self, grid: Grid, attack: Attack) -> None:
        self.grid, self.attack = grid, attack
        stride = grid.stride
        self.t_down = 1 << 1 | 0b111 << stride
        self.inner = grid.columns(0, grid.width - 2)

    def move(self, cells: int, full: int, spin: Spin, combo: int, chain: bool, is_t: bool) -> float:
        """`combo` and `chain`, the back-to-back, are as they were before the move."""
        if not full:
            return -WASTED_T if is_t else 0.0
        rows = full.bit_count()
        difficult = is_difficult(rows, spin)
        sent = attack_for(self.attack, rows, spin, combo, difficult and chain)
        wasted_t = WASTED_T if is_t and spin != "full" else 0.0
        return SENT * sent - ROW_USED * rows - wasted_t - (0.0 if difficult else SMALL_CLEAR)

    def board(self, board: int, chain: bool, ts: int, incoming: int) -> float:
        """`ts` is how many T blocks can be counted on soon."""
        grid, stride, cells = self.grid, self.grid.stride, self.grid.cells
        value = BACK_TO_BACK if chain else 0.0
        if not board:
            return value + SENT * self.attack.perfect * 0.5
        real_height = board.bit_length() // stride + 1 + incoming
        while True:
            shadow = grid.shadow(board)
            sky = shadow ^ cells
            if not ts:
                break
            # A slot, by the cell left of the T's stem: both lower corners, and one overhang.
            beside = board >> 2
            slots = board & beside & sky >> 1 & (board ^ beside) >> 2 * stride
            if not (slots and (slots := slots & (~(board | beside) & (sky | sky >> 2)) >> stride)):
                break
            filled = board | (slots & -slots) * self.t_down
            full = grid.full_rows(filled)
            rows = full.bit_count()
            value += T_SLOT[min(rows, 2)]
            if rows < 2:
                break
            board, ts = grid.without(filled, full), ts - 1

        walled = board | grid.walls
        on_left = walled << 1 | 1
        value -= ROW_CHANGE * (walled ^ on_left).bit_count()
        if holes := shadow ^ board:
            over = holes << stride
            over |= over << stride
            over |= over << 2 * stride
            value -= HOLE * holes.bit_count() + OVER_HOLE * (over & board).bit_count()
        steps = (shadow ^ shadow >> 1) & self.inner
        value -= STEP * steps.bit_count()
        # Rows that lack only one cell, open to the sky, are ready for an I.
        if wells := sky & on_left & walled >> 1:
            value += READY_ROW * min(grid.full_rows(board | wells).bit_count(), 4)
        height = board.bit_length() // stride + 1
        if (danger := real_height - grid.height // 2) > 0:
            value -= DANGER * danger * danger
        return value - HEIGHT * height
