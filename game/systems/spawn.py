"""Deals the queue and starts each block. Reads Rules and Controls; writes Queue."""

from collections.abc import Callable
from functools import partial

import esper

from game.components.block import Falling, LockTimer
from game.components.board import Controls, Hold, Occupancy, Queue, Streaks
from game.components.common import Shape
from game.components.events import Spawned, ToppedOut
from game.components.inputs import SetQueue
from game.components.proposals import Clear, Intents
from game.components.revision import Revision
from game.ecs.tick import Tick
from game.ecs.world import any_has, each
from game.rules.early_keys import initial_turn
from game.rules.fit import fits
from game.rules.handling import Handling
from game.rules.randomisers import RANDOMISERS
from game.rules.ruleset import Rules
from game.rules.spawn_point import spawn_pose
from game.rules.timing import ticks
from game.toolkit.cells import deal_block, delete_block, place_block

Randomiser = Callable[[Tick, list[str]], str]


class SpawnSystem(esper.Processor):
    def __init__(self, randomiser: Randomiser | None = None) -> None:
        """A mod's `randomiser` takes the place of the ruleset's."""
        self.randomiser = randomiser

    def process(self, tick: Tick) -> None:
        rules = tick.one(Rules)
        queue = tick.one(Queue)
        for edit in tick.events(SetQueue):
            for block in queue.blocks + [entity for entity, _ in each(Falling)]:
                delete_block(block)
            queue.blocks = []
            queue.names = [name for name in edit.names if name in rules.blocks]
        if not any_has(Falling) and tick.one(Clear).going is None:
            queue.wait_ticks = max(0, queue.wait_ticks - 1)
            if not queue.wait_ticks:
                if not queue.blocks and can_deal(queue):
                    self.deal(tick, rules, queue)
                elif not queue.blocks and not (hold := tick.one(Hold)).leaving:
                    # A puzzle's queue has run out, so the held block is played last.
                    hold.leaving = hold.block
                    hold.block = None
                    hold.used = True
                if queue.blocks or tick.one(Hold).leaving:
                    start_next(tick, rules, queue)
        while len(queue.blocks) < rules.previews and can_deal(queue):
            self.deal(tick, rules, queue)

    def deal(self, tick: Tick, rules: Rules, queue: Queue) -> None:
        if queue.names:
            name = queue.names.pop(0)
        elif self.randomiser:
            name = self.randomiser(tick, sorted(rules.blocks))
        else:
            roll = tick.random("quadfall.blocks").randrange
            name = RANDOMISERS[rules.randomiser](rules, queue, roll)
            queue.drawn += 1
        deal_block(tick, name, len(queue.blocks))


def can_deal(queue: Queue) -> bool:
    return bool(queue.names) or not queue.is_finite


def start_next(tick: Tick, rules: Rules, queue: Queue) -> None:
    """Start the block that has left hold, or else the first in the queue."""
    hold = tick.one(Hold)
    rows = tick.one(Occupancy).rows
    block = hold.leaving or queue.blocks[0]
    shape = esper.component_for_entity(block, Shape)
    has_room = partial(fits, rows, rules.width)
    controls = tick.one(Controls)
    handling = tick.one(Handling)
    quarters = initial_turn(
        controls, handling, tick.one(Revision), tick.one(Intents), rules.actions
    )
    state, x, y = spawn_pose(rules, shape, quarters, has_room)
    offsets = shape.states[state]
    if rules.spawn_climbs and tick.one(Streaks).combo:  # The last block cleared something.
        y = next((up for up in range(y, y + rules.hidden_rows) if has_room(offsets, x, up)), y)
    if "block_out" in rules.top_out and not has_room(offsets, x, y):
        # The block stays next in line, in case the mode or a mod makes room for it.
        tick.emit(ToppedOut("block_out"))
        return

    if hold.leaving:
        hold.leaving = None
    else:
        queue.blocks.pop(0)
    hang_ticks = ticks(rules.first_block_wait_ms) if tick.now == 0 else 0
    esper.add_component(block, Falling(hang_ticks=hang_ticks))
    esper.add_component(block, LockTimer(lowest_row=y + min(dy for _, dy in offsets)))
    place_block(block, state, x, y)
    tick.emit(Spawned(block))
