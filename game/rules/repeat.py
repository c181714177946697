"""The ways in which held keys repeat. Each turns one tick of `Controls` into intents."""

from game.components.board import Controls
from game.components.proposals import Fall, Intent, Shift
from game.components.revision import Revision
from game.rules.handling import Handling
from game.rules.ruleset import WIDEST
from game.rules.timing import ALL_THE_WAY, repeats, ticks

DIRECTIONS = {"left": -1, "right": 1}


def _direction(controls: Controls) -> str | None:
    """Return "left" or "right": whichever is down, or was pressed last if both are."""
    return next((action for action in reversed(controls.held) if action in DIRECTIONS), None)


def _standard(controls: Controls, handling: Handling, revision: Revision) -> list[Intent]:
    """Repeat after the delay (DAS) at a steady rate (ARR)."""
    # The press itself has already moved the block, so repeats begin a tick later at the soonest.
    rows = columns = 0
    if held := controls.held.get("soft_drop"):
        wait = max(1, ticks(handling.soft_drop_ms), ticks(handling.soft_drop_delay_ms))
        rows = repeats(held - wait, handling.soft_drop_ms)
    if (action := _direction(controls)) and not controls.cut_ticks:
        columns = repeats(controls.held[action] - max(1, ticks(handling.das_ms)), handling.arr_ms)
    if not (rows or columns):
        return []

    step = DIRECTIONS.get(action or "", 0)
    in_turn = revision.soft_drop_finds_gaps
    if in_turn and rows >= columns > 1:
        # It falls faster than it moves sideways. So it falls between columns, and misses no gap.
        fall = Fall(ALL_THE_WAY if rows >= ALL_THE_WAY else rows // columns, "soft", auto=True)
        return [fall, Shift(step, auto=True)] * min(columns, WIDEST)
    falls: list[Intent] = [Fall(rows, "soft", auto=in_turn)] if rows else []
    return [*falls, Shift(step * columns, auto=True)] if columns else falls


def _charged(controls: Controls, handling: Handling, revision: Revision) -> list[Intent]:
    """Repeat as the NES does, with one counter that a blocked shift fills at once."""
    if "soft_drop" in controls.held:
        # The first row comes on the third frame of the press, and nothing shifts meanwhile.
        waited = controls.held["soft_drop"] - ticks(handling.soft_drop_ms)
        rows = 0 if controls.soft_drop_spent else repeats(waited, handling.soft_drop_ms)
        return [Fall(rows, "soft")] if rows else []
    action = _direction(controls)
    if action is None or not controls.held[action]:
        return []
    full = ticks(handling.das_ms)
    controls.charge = full if controls.shift_blocked else controls.charge + 1
    if controls.charge < full:
        return []
    controls.charge = full - ticks(handling.arr_ms)
    return [Shift(DIRECTIONS[action], auto=True)]


REPEATS = {"standard": _standard, "charged": _charged}
