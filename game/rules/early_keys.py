"""What keys that were pressed before a block appeared do to it. Each press counts once.

With `buffer_presses` they wait in `Controls.buffered`. Without it only keys that are still down
count, and only to turn or hold.
"""

from collections.abc import Container, Iterable
from itertools import takewhile

from game.components.board import Controls
from game.components.proposals import HardDrop, Intent, Swap, Turn
from game.components.revision import Revision
from game.rules.handling import Handling
from game.rules.ruleset import TURNS


def is_buffering(handling: Handling, revision: Revision) -> bool:
    return handling.buffer_presses and revision.buffers_presses


def may_wait(intent: Intent, handling: Handling) -> bool:
    """Say whether the handling lets this press wait for the next block."""
    if isinstance(intent, Turn):
        return handling.initial_rotation != "off"
    return handling.initial_hold != "off" or not isinstance(intent, Swap)


def for_next_block(controls: Controls) -> list[Intent]:
    """Return the waiting presses up to the first hard drop. The rest are for later blocks."""
    return list(takewhile(lambda intent: intent != HardDrop(), controls.buffered))


def keys_down(controls: Controls, handling: Handling, revision: Revision, when: str) -> list[str]:
    """Return the keys that act on a new block just by being down.

    `when` is the setting: "held", "pressed" or "off".
    """
    if when == "held":
        return list(controls.held)
    return controls.early if when == "pressed" and not is_buffering(handling, revision) else []


def initial_turn(
    controls: Controls,
    handling: Handling,
    revision: Revision,
    carried: Iterable[Intent],
    allowed: Container[str],
) -> int:
    """Return the quarter turns with which a new block appears, without kicks.

    `carried` are the presses that the last block left over.
    """
    if turns := [intent.quarters for intent in for_next_block(controls) if type(intent) is Turn]:
        return sum(turns)
    waiting = [*carried, *controls.buffered] if revision.counts_a_held_press_once else []
    for action in reversed(keys_down(controls, handling, revision, handling.initial_rotation)):
        if action in TURNS and action in allowed and Turn(TURNS[action]) not in waiting:
            return TURNS[action]
    return 0


def initial_hold(
    controls: Controls, handling: Handling, revision: Revision, carried: Iterable[Intent]
) -> bool:
    """Say whether a new block goes straight into hold."""
    if Swap() in for_next_block(controls):
        return True
    waiting = [*carried, *controls.buffered] if revision.counts_a_held_press_once else []
    down = keys_down(controls, handling, revision, handling.initial_hold)
    return "hold" in down and Swap() not in waiting
