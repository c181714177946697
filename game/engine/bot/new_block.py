"""Makes the View of a block that has just appeared, without needing a running board."""

from collections.abc import Sequence

from game.components.common import Shape
from game.engine.bot.key_paths import PathFinder
from game.engine.bot.view import REACTION_TICKS, View, row_columns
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
