"""Carries out the inputs of a game that was played in another program.

Keys timed by another program's clock cannot become our Edges. So such a journal says where each
block went. The usual systems then hold, lock and clear, and a person can play on from there.
"""

import esper

from game.components.block import Falling
from game.components.board import Garbage, Occupancy, Tally
from game.components.common import Shape
from game.components.events import Dropped, GarbageRose, Stopped
from game.components.inputs import Landed, Moved, Rose, Swapped, Transcribed, Waiting
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.ruleset import Rules
from game.toolkit.cells import cells_of, delete_rows, place_block, restack, rubble_row


def carry_out(tick: Tick, item: Transcribed) -> None:
    match item:
        case Waiting(rows):
            tick.one(Garbage).waiting = list(rows)
        case Rose(holes):
            _raise_rows(tick, holes)
        case Swapped():
            tick.emit(Stopped("hold"))
        case Moved() | Landed():
            for entity, falling, shape in each(Falling, Shape):
                if _is_on_the_board(tick.one(Rules), shape, item):
                    place_block(entity, item.state, item.x, item.y)
                    if isinstance(item, Landed):
                        _land(tick, entity, falling, item)


def _is_on_the_board(rules: Rules, shape: Shape, pose: Moved | Landed) -> bool:
    """A damaged replay may say anything. Passing over it makes the replay differ, and no more."""
    return pose.state < len(shape.states) and all(
        0 <= pose.x + dx < rules.width and pose.y + dy >= 0 for dx, dy in shape.states[pose.state]
    )


def _land(tick: Tick, entity: int, falling: Falling, landed: Landed) -> None:
    rows = tick.one(Occupancy).rows
    for x, y in cells_of(entity):
        if y < len(rows) and x in rows[y]:  # In some games, cells above the field do not collide.
            esper.delete_entity(rows[y].pop(x), immediate=True)
    falling.presses = landed.presses
    tick.one(Tally).presses += landed.keys
    tick.emit(Dropped(landed.dropped, "hard"))
    tick.emit(Stopped("hard"))


def _raise_rows(tick: Tick, holes: tuple[int, ...]) -> None:
    rules = tick.one(Rules)
    stack = tick.one(Occupancy)
    new = [rubble_row(x for x in range(rules.width) if x != hole) for hole in reversed(holes)]
    rows = new + stack.rows
    ceiling = rules.height + rules.hidden_rows
    delete_rows(rows[ceiling:])
    restack(stack, rows[:ceiling])
    tick.emit(GarbageRose(len(holes)))
