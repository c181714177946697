"""The three-corner rule for a T, which both games have."""

from collections.abc import Callable

from game.components.proposals import Spin

# The corners of the T's box, clockwise from the top left. In state n, its stem is between corner n
# and the next.
_CORNERS = ((0, 2), (2, 2), (2, 0), (0, 0))


def corner_spin(is_solid: Callable[[int, int], bool], state: int, x: int, y: int) -> Spin:
    """Return the spin of a T that has just turned, with its box at (x, y)."""
    filled = [is_solid(x + dx, y + dy) for dx, dy in _CORNERS]
    if sum(filled) < 3:
        return "none"
    return "full" if filled[state] and filled[(state + 1) % 4] else "mini"
