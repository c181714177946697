"""Chooses a move by beam search over the blocks that can be seen."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from operator import itemgetter

from game.bot.bitboard import Grid
from game.bot.judging import Attacker, Survivor
from game.bot.levels import Level
from game.bot.moves import MoveFinder
from game.bot.paths import PathFinder
from game.bot.view import Decision, View, row_columns, rules_from
from game.components.common import Shape
from game.components.proposals import Spin
from game.ecs.streams import Stream
from game.rules.attack import is_difficult

FirstMove = tuple[bool, int, Spin]  # hold, cells, spin
# value, reward so far, board, held (or -1), next in the queue, combo, back-to-back, first move.
# Plain tuples, because the search makes tens of thousands of them for each block.
Node = tuple[float, float, int, int, int, int, bool, FirstMove | None]

_LOSS = 10_000.0
WORST_SLIP = 12
"""A slip is to any move that ranks above this."""


@lru_cache(maxsize=8)
def grid_for(rules_json: str) -> Grid:
    return Grid(rules_from(rules_json))


@lru_cache(maxsize=256)
def finder_for(rules_json: str, shape: Shape) -> MoveFinder:
    return MoveFinder(rules_from(rules_json), grid_for(rules_json), shape)


def decide(view: View, level: Level) -> Decision | None:
    """None if the block has nowhere to go."""
    search = Search(view, level)
    moves = list(search.first_moves())
    random = Stream.named(view.blocks, repr(view.rows))
    if len(moves) > 1 and random.randrange(100) < level.slip_percent:
        moves.insert(0, moves.pop(random.randrange(1, min(len(moves), WORST_SLIP))))
    for hold, cells, spin in moves[:20]:
        if decision := route(view, hold, search.grid.coordinates(cells), spin):
            return decision
    return None


def route(
    view: View, hold: bool, cells: tuple[tuple[int, int], ...], spin: Spin | None
) -> Decision | None:
    """The decision to lock on these cells, if keys can bring that about."""
    shape = (view.held or view.previews[0]) if hold else view.shape
    finder = PathFinder(rules_from(view.rules_json), row_columns(view.rows), shape)
    steps = finder.path(finder.start() if hold else view.pose, cells, spin, view.grounded)
    return None if steps is None else Decision(hold, steps, tuple(sorted(cells)), spin or "none")


class Search:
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
        self.judge = Attacker(self.grid, self.rules.attack) if attacks else Survivor(self.grid)
        # A cell in these rows loses, or is about to.
        self.too_high = self.grid.stride * (self.rules.height - ("top_row" in self.rules.top_out))

    def first_moves(self) -> Iterator[FirstMove]:
        """The moves open to the falling block, best first."""
        view = self.view
        held = self.kinds[-1] if view.held else -1
        root = (0.0, 0.0, self.grid.pack(view.rows), held, 0, view.combo, view.back_to_back, None)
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
