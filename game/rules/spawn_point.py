"""Where a new block appears, for the game and the bot alike."""

from game.components.common import Shape
from game.rules.fit import Fits
from game.rules.ruleset import Rules


def spawn_pose(rules: Rules, shape: Shape, quarters: int, fits: Fits) -> tuple[int, int, int]:
    """Return a new block's state, and the x and y of its box.

    It is turned by `quarters` if there is room.
    """
    x, y = rules.spawn(shape)
    state = quarters % len(shape.states)
    if state and not fits(shape.states[state], x, y):
        state = 0
    offsets = shape.states[state]
    if rules.spawn_row == "above" and fits(offsets, x, y) and fits(offsets, x, y - 1):
        y -= 1
    return state, x, y
