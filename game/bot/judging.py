"""How good a move and the board that it leaves are. Higher is better."""

from game.bot.bitboard import Layout
from game.components.proposals import Spin
from game.rules.tables import Attack, entry


class Survivor:
    """Stays alive on any board, with the published weights of the BCTS controller."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def move(self, cells: int, full: int, spin: Spin, combo: int, chain: bool, is_t: bool) -> float:
        layout = self.layout
        lowest, highest = (cells & -cells).bit_length() - 1, cells.bit_length() - 1
        landing_height = (lowest // layout.stride + highest // layout.stride) / 2
        eroded = full.bit_count() * (cells & (full >> layout.width) * layout.row).bit_count()
        return -12.63 * landing_height + 6.6 * eroded

    def board(self, board: int, chain: bool, ts: int, incoming: int) -> float:
        layout, stride = self.layout, self.layout.stride
        shadow = board
        for shift in layout.doublings:
            shadow |= shadow >> shift
        holes = shadow ^ board
        walled = board | layout.walls
        row_changes = (walled ^ (walled << 1 | 1)).bit_count()
        column_changes = (board ^ (board << stride | layout.row)).bit_count()
        wells, well = 0, ~shadow & layout.cells & (walled << 1 | 1) & walled >> 1
        while well:
            wells += well.bit_count()
            well &= well << stride
        value = -9.22 * row_changes - 19.77 * column_changes - 10.49 * wells
        if holes:
            over = holes
            for shift in layout.doublings:
                over |= over << shift
            holed_rows = ((holes + layout.cells) & layout.walls).bit_count()
            value -= 13.08 * holes.bit_count() + 1.61 * (over & board).bit_count() + 24.04 * holed_rows
        return value


class Attacker:
    """Builds for T-spins and four-row clears, and digs when the stack is high."""

    def __init__(self, layout: Layout, attack: Attack) -> None:
        self.layout, self.attack = layout, attack
        self.tables = {"none": attack.rows, "mini": attack.mini, "full": attack.spin}
        stride = layout.stride
        self.t_down = 1 << 1 | 0b111 << stride
        self.inner = layout.columns(0, layout.width - 2)

    def move(self, cells: int, full: int, spin: Spin, combo: int, chain: bool, is_t: bool) -> float:
        """`combo` and `chain`, the back-to-back, are as they were before the move."""
        if not full:
            return -W["waste"] if is_t else 0.0
        rows = full.bit_count()
        difficult = rows >= 4 or spin != "none"
        sent = entry(self.tables[spin], rows) + entry(self.attack.combo, combo)
        sent += self.attack.back_to_back if difficult and chain else 0
        wasted_t = W["waste"] if is_t and spin != "full" else 0.0
        return W["sent"] * sent - W["row"] * rows - wasted_t - (0.0 if difficult else W["burn"])

    def board(self, board: int, chain: bool, ts: int, incoming: int) -> float:
        """`ts` is how many T blocks can be counted on soon."""
        layout, stride = self.layout, self.layout.stride
        value = W["chain"] if chain else 0.0
        if not board:
            return value + W["sent"] * self.attack.perfect * 0.5
        real_height = board.bit_length() // stride + 1 + incoming
        while True:
            shadow = board
            for shift in layout.doublings:
                shadow |= shadow >> shift
            if not ts:
                break
            # A slot, by the cell left of the T's stem: both lower corners, and one overhang.
            sky = ~shadow & layout.cells
            clear = ~board & layout.cells
            arms = (clear & sky >> 1 & clear >> 2 & (sky | sky >> 2)) >> stride
            slots = board & sky >> 1 & board >> 2 & arms & (board ^ board >> 2) >> 2 * stride
            if not slots:
                break
            filled = board | (slots & -slots) * self.t_down
            full = layout.full_rows(filled)
            rows = full.bit_count()
            value += (W["slot0"], W["slot1"], W["slot2"])[min(rows, 2)]
            if rows < 2:
                break
            board, ts = layout.without(filled, full), ts - 1

        walled = board | layout.walls
        value -= W["trans"] * (walled ^ (walled << 1 | 1)).bit_count()
        if holes := shadow ^ board:
            over = holes << stride
            over |= over << stride
            over |= over << 2 * stride
            value -= W["hole"] * holes.bit_count() + W["cover"] * (over & board).bit_count()
        steps = (shadow ^ shadow >> 1) & self.inner
        value -= W["bump"] * steps.bit_count()
        # Rows that lack only one cell, open to the sky, are ready for an I.
        ready = layout.full_rows(board | (gaps := ~shadow & layout.cells) & (walled << 1 | 1) & walled >> 1 & ~(gaps >> 1))
        value += W["well"] * min(ready.bit_count(), 4)
        height = board.bit_length() // stride + 1
        danger = max(0, real_height - layout.height // 2)
        return value - W["height"] * height - W["danger"] * danger * danger


W = dict(waste=1.5, sent=1.5, row=0.7, burn=1.3, chain=1.0, slot0=0.3, slot1=1.5, slot2=2.5, trans=0.2, hole=1.5, cover=0.2, bump=0.05, well=0.3, height=0.3, danger=0.25)
