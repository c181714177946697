"""Makes the View of a block that has just appeared, without needing a running board."""

from collections.abc import Sequence
from dataclasses import replace

from game.components.common import Shape
from game.engine.bot.finders import Move, grid_for
from game.engine.bot.key_paths import PathFinder
from game.engine.bot.view import REACTION_TICKS, View, row_columns, rules_from
from game.rules.attack import is_difficult
from game.rules.ruleset import Rules
from game.rules.timing import ROW


def view_of_new_block(
    rules: Rules,
    rows: tuple[int, ...],
    shapes: Sequence[Shape],
    held: Shape | None = None,
    speed: int = 0,
) -> View:
    """Return the view in which `shapes[0]` has just appeared and falls at this `speed`.

    The other shapes are the previews.
    """
    finder = PathFinder(rules, row_columns(rows), shapes[0])
    pose = finder.start()
    rows_to_fall = max(1, pose[2] - finder.dropped(pose)[2])
    lands_soon = speed * REACTION_TICKS >= rows_to_fall * ROW
    return View(
        rules_json=rules.as_json,
        rows=rows,
        shape=shapes[0],
        pose=pose,
        grounded=lands_soon and rules.lock_delay_ms != 0,
        held=held,
        can_hold="hold" in rules.actions,
        previews=tuple(shapes[1:]),
    )


def view_after(view: View, move: Move) -> View:
    """Return the view of the next block after a move. No garbage rises.

    If the queue has run out, the last block is in hold. Any shape can then stand in as the falling
    block, since it is only swapped for that one.
    """
    hold, cells, spin = move
    grid = grid_for(view.rules_json)
    rules = rules_from(view.rules_json)
    coming = [*view.previews]
    cleared = grid.full_rows(grid.pack(view.rows) | cells).bit_count()
    board = grid.cleared(grid.pack(view.rows) | cells)
    rows = tuple(board >> bit & grid.row for bit in range(0, board.bit_length(), grid.stride))
    held = view.held
    if hold:
        if held is None:  # The first of the previews has been played.
            del coming[:1]
        held = view.shape
    following = view_of_new_block(rules, rows, coming or [view.shape], held)
    if not cleared:
        return replace(following, back_to_back=view.back_to_back)
    chain = view.back_to_back + 1 if is_difficult(cleared, spin) else 0
    return replace(following, combo=view.combo + 1, back_to_back=chain)
