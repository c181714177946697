"""Where a turn ends up, and whether it counts as a spin."""

from game.components.common import Offsets, Shape
from game.components.proposals import Spin
from game.rules.fit import Fits
from game.rules.geometry import bounds
from game.rules.ruleset import Rules

_CELL: Offsets = ((0, 0),)
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_CORNERS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def try_turn(
    rules: Rules, shape: Shape, state: int, quarters: int, x: int, y: int, fits: Fits
) -> tuple[int, int, int] | None:
    """The new state and the (dx, dy) of the first kick that fits, if any does."""
    new = (state + quarters) % len(shape.states)
    offsets = shape.states[new]
    for dx, dy in rules.kick_tests(shape.name, state, new):
        if fits(offsets, x + dx, y + dy):
            return new, dx, dy
        if not (dx or dy) and _centre_column_forbids(rules, shape, state, offsets, x, y, fits):
            break
    return None


def _centre_column_forbids(
    rules: Rules, shape: Shape, state: int, turned: Offsets, x: int, y: int, fits: Fits
) -> bool:
    """Say whether TGM forbids a kick: the first blocked cell, in reading order, is in the middle
    column.
    """
    block = rules.blocks.get(shape.name)
    if not (block and block.centre_column):
        return False
    left, _, right, _ = bounds(shape.states[state])
    reading_order = sorted(turned, key=lambda cell: (-cell[1], cell[0]))
    blocked = next(dx for dx, dy in reading_order if not fits(_CELL, x + dx, y + dy))
    return right - left == 2 and blocked == left + 1


def t_centre(cells: Offsets) -> tuple[int, int, int, int] | None:
    """Return the (x, y) of a T's centre and the direction of its stem. Other shapes give None."""
    if len(cells) == 4:
        for x, y in cells:
            bare = [(dx, dy) for dx, dy in _SIDES if (x + dx, y + dy) not in cells]
            if len(bare) == 1:
                return x, y, -bare[0][0], -bare[0][1]
    return None


def is_fifth_test(quarters: int, dx: int, dy: int) -> bool:
    """Say whether a kick is the last and farthest of SRS."""
    return quarters % 2 == 1 and (abs(dx), abs(dy)) == (1, 2)


def fifth_test_counts(rules: Rules, stem_x: int) -> bool:
    """Say whether the fifth kick turns a mini T-spin into a full one.

    With "from_flat", it does only if the T was lying flat before the turn. Its stem then points
    left or right, so `stem_x` is not 0.
    """
    return rules.fifth_kick_spins == "always" or stem_x != 0


def spin_of(rules: Rules, cells: Offsets, kick: tuple[int, int, int] | None, fits: Fits) -> Spin:
    """The spin of a block locking on these (x, y) cells. `kick` is its last move, if a turn."""
    if kick is None or rules.spins == "none":
        return "none"
    if centre := t_centre(cells):
        x, y, stem_x, stem_y = centre
        filled = [(dx, dy) for dx, dy in _CORNERS if not fits(_CELL, x + dx, y + dy)]
        if len(filled) >= 3:
            in_front = sum(dx * stem_x + dy * stem_y > 0 for dx, dy in filled)
            by_fifth = is_fifth_test(*kick) and fifth_test_counts(rules, stem_x)
            return "full" if in_front == 2 or by_fifth else "mini"
    stuck = not any(fits(cells, dx, dy) for dx, dy in ((-1, 0), (1, 0), (0, 1)))
    return "mini" if stuck and spins_when_stuck(rules, is_t=bool(centre)) else "none"


def spins_when_stuck(rules: Rules, *, is_t: bool) -> bool:
    return rules.spins == "stuck" or (rules.spins == "all" and not is_t)
