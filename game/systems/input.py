"""Turns key edges and auto-repeat into ordered moves. Reads Handling; writes Controls, Intents."""

import esper

from game.components.block import Block, Falling
from game.components.board import Controls, Hold
from game.components.events import Spawned
from game.components.inputs import Edge
from game.components.proposals import Fall, HardDrop, Intent, Intents, Shift, Swap, Turn
from game.components.revision import Revision
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.early_keys import for_next_block, initial_hold, is_buffering, may_wait
from game.rules.handling import Handling
from game.rules.repeat import DIRECTIONS, REPEATS
from game.rules.ruleset import TURNS, Rules
from game.rules.timing import ALL_THE_WAY, repeats, ticks

ON_PRESS: dict[str, Intent] = {
    **{action: Shift(dx) for action, dx in DIRECTIONS.items()},
    **{action: Turn(quarters) for action, quarters in TURNS.items()},
    "sonic_drop": Fall(ALL_THE_WAY, "sonic"),
    "hard_drop": HardDrop(),
    "hold": Swap(),
}
MAX_WAITING_PRESSES = 32
"""While this many presses from earlier ticks wait for a block, new presses are ignored."""


class InputSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        controls = tick.one(Controls)
        intents = tick.one(Intents)
        if controls.cut_ticks:
            controls.cut_ticks -= 1
        if controls.guard_ticks:
            controls.guard_ticks -= 1
        if tick.events(Spawned):
            apply_early_keys(tick, controls, intents)
        edges = tick.events(Edge)
        if not (edges or controls.held or intents):
            return

        rules = tick.one(Rules)
        handling = tick.one(Handling)
        revision = tick.one(Revision)
        falling = next((falling for _, falling in each(Falling)), None)
        repeat_due = falling is not None
        waiting = len(intents) + len(controls.buffered)
        has_room = waiting < MAX_WAITING_PRESSES or not revision.keys_never_pile_up
        for edge in edges:
            if not edge.down:
                release(controls, handling, edge.action)
            elif edge.action in rules.actions and edge.action not in controls.held:
                if repeat_due and edge.action in ("hard_drop", "hold"):
                    # Held keys move the block first, since this press will take it away.
                    intents += REPEATS[rules.auto_repeat](controls, handling, revision)
                    repeat_due = False
                controls.held[edge.action] = 0
                if falling is None:
                    controls.early.append(edge.action)
                if has_room and (falling is not None or is_buffering(handling, revision)):
                    intents += press(tick, controls, falling, edge.action)
        if repeat_due:
            intents += REPEATS[rules.auto_repeat](controls, handling, revision)
        if falling is None and is_buffering(handling, revision):
            controls.buffered += [intent for intent in intents if may_wait(intent, handling)]
            intents.clear()
        for action in controls.held:
            controls.held[action] += 1


def apply_early_keys(tick: Tick, controls: Controls, intents: Intents) -> None:
    """Give a new block the presses that were made before it appeared."""
    handling = tick.one(Handling)
    controls.cut_ticks = ticks(handling.das_cut_ms)
    controls.soft_drop_spent = "soft_drop" in controls.held
    if not (controls.held or controls.buffered):
        return
    if not tick.one(Hold).used and initial_hold(controls, handling, tick.one(Revision), intents):
        # The other early presses are kept for the block that comes out instead.
        intents.insert(0, Swap())
        if Swap() in for_next_block(controls):
            controls.buffered.remove(Swap())
        return
    if any(block.state for _, _, block in each(Falling, Block)):  # It has appeared turned.
        for intent in for_next_block(controls):
            if isinstance(intent, Turn):
                controls.buffered.remove(intent)
    intents[:0] = controls.buffered
    controls.buffered.clear()
    controls.early.clear()


def press(tick: Tick, controls: Controls, falling: Falling | None, action: str) -> list[Intent]:
    """Return the moves that pressing this key asks for."""
    rules = tick.one(Rules)
    handling = tick.one(Handling)
    charged = rules.auto_repeat == "charged"
    if action == "soft_drop":
        controls.soft_drop_spent = False
        if falling:
            falling.hang_ticks = 0
            if rules.scoring.last_soft_drop:
                falling.soft_rows = 0
        if charged:
            return []
        waits = (
            ticks(handling.soft_drop_delay_ms) and tick.one(Revision).soft_drop_starts_with_one_row
        )
        return [Fall(1 if waits else repeats(0, handling.soft_drop_ms), "soft")]
    if action in DIRECTIONS and charged:
        if "soft_drop" in controls.held:
            return []
        controls.charge = 0
    if action == "hard_drop" and controls.guard_ticks:
        return []
    if action in TURNS:
        controls.cut_ticks = ticks(handling.das_cut_ms)
    return [ON_PRESS[action]]


def release(controls: Controls, handling: Handling, action: str) -> None:
    if controls.held.pop(action, None) is None:
        return
    if action in controls.early:
        controls.early.remove(action)
    if handling.das_restart and action in DIRECTIONS:
        for other in DIRECTIONS.keys() & controls.held:
            controls.held[other] = 0
