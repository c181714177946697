"""The `expert` of release 1.0, kept as the baseline that today's has to beat."""

from collections.abc import Iterator
from concurrent.futures import Future
from heapq import nlargest
from operator import itemgetter

from game.components.proposals import Spin
from game.engine.bot.bitboard import Grid
from game.engine.bot.evaluation import Survivor
from game.engine.bot.finders import finder_for, grid_for, route
from game.engine.bot.levels import Level
from game.engine.bot.view import View, rules_from
from game.rules.attack import attack_for, is_difficult
from game.rules.tables import AttackRules

FirstMove = Node = tuple
_LOSS = 10_000.0
OLD_LEVEL = Level(nodes=7000, depth=6, attacks=True, slip_percent=0, think_ticks=9, key_ticks=3)

# Gains:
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


class OldAttacker:
    """Builds for T-spins and four-row clears, and digs when the stack is high."""

    def __init__(self, grid: Grid, attack: AttackRules) -> None:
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


class OldSurvivor(Survivor):
    def move(self, cells, full, spin, combo, chain, is_t):
        return super().move(cells, full, spin, is_t, 0)


class OldSearch:
    def __init__(self, view: View, level: Level) -> None:
        self.view, self.level = view, level
        self.rules, self.grid = rules_from(view.rules_json), grid_for(view.rules_json)
        shapes = [view.shape, *view.previews]
        self.seen = len(shapes)
        self.finders = [finder_for(view.rules_json, s) for s in [*shapes, view.held or view.shape]]
        # Blocks are known by the index of their first finder, so that equal ones are equal.
        self.kinds = [self.finders.index(finder) for finder in self.finders]
        self.is_t = [bool(finder.t_centres) for finder in self.finders]
        tetrominoes = all(len(shape.states[0]) == 4 for shape in self.rules.shapes.values())
        rewarded = self.rules.spins != "none" and tetrominoes and not view.grounded
        # Without looking ahead it cannot build its way out of a high stack.
        at_risk = level.depth == 1 and len(view.rows) + view.incoming > self.rules.height * 0.4
        attacks = level.attacks and rewarded and not at_risk
        self.judge = (
            OldAttacker(self.grid, self.rules.attack) if attacks else OldSurvivor(self.grid)
        )
        # A cell in these rows loses, or is about to.
        self.too_high = self.grid.stride * (self.rules.height - ("top_row" in self.rules.top_out))

    def first_moves(self) -> Iterator[FirstMove]:
        """The moves open to the falling block, best first."""
        view = self.view
        held = self.kinds[-1] if view.held else -1
        root = (
            0.0,
            0.0,
            self.grid.pack(view.rows),
            held,
            0,
            view.combo,
            view.back_to_back > 0,
            None,
        )
        firsts = beam = sorted(
            self._expand([root], self.level.nodes), key=itemgetter(0), reverse=True
        )
        depth = min(self.level.depth, self.seen - (held < 0 and view.can_hold))
        for _ in range(depth - 1):
            budget = self.level.nodes // (depth - 1)
            beam = nlargest(budget // 10 + 1, self._expand(beam, budget), itemgetter(0)) or beam
        yield from dict.fromkeys(first for *_, first in beam[:1] + firsts if first)

    def _expand(self, beam: list[Node], budget: int) -> list[Node]:
        """The children of the best nodes, until the budget is spent."""
        view, grid, judge = self.view, self.grid, self.judge
        full_rows, judge_move, judge_board = grid.full_rows, judge.move, judge.board
        too_high, incoming = self.too_high, view.incoming
        children: dict[tuple[int, int, int, bool], Node] = {}
        for _, reward, board, held, index, combo, chain, first in beam:
            if budget <= 0:
                break
            for hold, kind, now_held, following in self._options(held, index, first is None):
                pose = None if first or hold else view.pose
                placements = self.finders[kind].placements(board, pose, view.grounded)
                budget -= len(placements)
                is_t = self.is_t[kind]
                ts = 1 + (now_held >= 0 and self.is_t[now_held])
                for cells, spin in placements:
                    after, run, chained = board | cells, 0, chain
                    if full := full_rows(after):
                        after, run = grid.without(after, full), combo + 1
                        chained = is_difficult(full.bit_count(), spin)
                    earned = reward + judge_move(cells, full, spin, combo, chain, is_t)
                    if after >> too_high:
                        earned -= _LOSS
                    key = after, now_held, following, chained
                    twin = children.get(key)
                    if twin is None:
                        value = earned + judge_board(after, chained, ts, incoming)
                    elif twin[1] < earned:
                        value = twin[0] - twin[1] + earned
                    else:
                        continue
                    move = first or (hold, cells, spin)
                    children[key] = value, earned, after, now_held, following, run, chained, move
        return list(children.values())

    def _options(
        self, held: int, index: int, is_first: bool
    ) -> Iterator[tuple[bool, int, int, int]]:
        """Whether to hold, the block then played, the one then held, and the next in the queue."""
        if index >= self.seen:
            if held >= 0:  # It can be swapped for whatever comes.
                yield True, held, -1, index + 1
            return
        current = self.kinds[index]
        yield False, current, held, index + 1
        if self.view.can_hold if is_first else "hold" in self.rules.actions:
            if held >= 0:
                if held != current:
                    yield True, held, current, index + 1
            elif index + 1 < self.seen:
                yield True, self.kinds[index + 1], current, index + 2


class OldExpert:
    """A Bot."""

    def __init__(self, level):
        self.level = level

    def think(self, view):
        search, answer = OldSearch(view, self.level), Future()
        moves = list(search.first_moves())[:20]
        routes = (route(view, h, search.grid.coordinates(cells), spin) for h, cells, spin in moves)
        answer.set_result(next(filter(None, routes), None))
        return answer

    def close(self):
        pass
