"""How keys move the block: the player's choice, except where a ruleset fixes it."""

from typing import Annotated, Literal

from game.rules.fields import AnyCase, Ms, Table

Initial = Annotated[Literal["off", "pressed", "held"], AnyCase]


class Handling(Table):
    """How held keys repeat. Times snap to the nearest tick, a sixtieth of a second."""

    das_ms: Ms = 167
    """How long Left or Right is held before it repeats."""
    arr_ms: Ms = 33
    """Time between repeats. 0 goes straight to the wall."""
    soft_drop_ms: Ms = 33
    """Time per row while soft drop is held. 0 goes straight to the floor."""
    soft_drop_delay_ms: Ms = 0
    """Least time between the first row of a soft drop and the second."""
    das_cut_ms: Ms = 0
    """Repeating pauses this long after a block appears or turns."""
    das_restart: bool = False
    """On releasing one direction, the other waits a full DAS before it repeats again."""
    hard_drop_guard_ms: Ms = 100
    """Hard drop is ignored this long after a block has locked by itself."""
    buffer_presses: bool = True
    """Keep what is pressed between blocks for the next block, even if the key is let go."""
    initial_rotation: Initial = "pressed"
    """Turn a block as it appears, if the key was pressed between blocks, or is held at all."""
    initial_hold: Initial = "pressed"
    """Hold a block as it appears, if the key was pressed between blocks, or is held at all."""
