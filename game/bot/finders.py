"""The grid and the move finders of a set of rules, each made once in a process."""

from functools import lru_cache

from game.bot.bitboard import Grid
from game.bot.moves import MoveFinder
from game.bot.paths import PathFinder
from game.bot.view import Decision, View, row_columns, rules_from
from game.components.common import Shape
from game.components.proposals import Spin

Move = tuple[bool, int, Spin]  # whether to hold first, the cells as a bitboard, and the spin


@lru_cache(maxsize=8)
def grid_for(rules_json: str) -> Grid:
    return Grid(rules_from(rules_json))


@lru_cache(maxsize=256)
def finder_for(rules_json: str, shape: Shape) -> MoveFinder:
    return MoveFinder(rules_from(rules_json), grid_for(rules_json), shape)


def route(
    view: View, hold: bool, cells: tuple[tuple[int, int], ...], spin: Spin | None
) -> Decision | None:
    """The decision to lock on these cells, if keys can bring that about."""
    shape = (view.held or view.previews[0]) if hold else view.shape
    finder = PathFinder(rules_from(view.rules_json), row_columns(view.rows), shape)
    steps = finder.path(finder.start() if hold else view.pose, cells, spin, view.grounded)
    return None if steps is None else Decision(hold, steps, tuple(sorted(cells)), spin or "none")
