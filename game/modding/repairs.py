"""Makes the world consistent again after a mod has changed it with plain esper calls."""

from dataclasses import replace

import esper

from game.components.block import Block, Falling, LockTimer
from game.components.board import Hold, Occupancy, Queue
from game.components.cell import Clearing, Settled
from game.components.common import Colour, Offsets, Position, Shape
from game.components.revision import Revision
from game.ecs.tick import Tick
from game.ecs.world import components_of, each
from game.rules.fit import fits
from game.rules.geometry import bounds, four_states
from game.rules.ruleset import Rules
from game.toolkit.cells import GARBAGE, cells_of, lift_falling_block, note_change, place_block

Placed = dict[int, Offsets]
"""Where the falling block's cells were before the mod ran, by the block's entity."""


def falling_places() -> Placed:
    return {entity: cells_of(entity) for entity, _ in each(Falling)}


def reconcile(tick: Tick, placed: Placed) -> None:
    stays_buried = may_stay_buried(tick, placed)
    for entity, block, shape in each(Block, Shape):
        match_cells(entity, block, shape, placed)
    forget_deleted_blocks(tick)
    index_stack(tick)
    for entity, _, block in each(Falling, Block):
        follow_cells(entity, block, placed.get(entity, ()), tick.one(Rules).width)
    if not stays_buried:
        lift_falling_block(tick)


def may_stay_buried(tick: Tick, placed: Placed) -> bool:
    """Say whether the falling block may overlap the stack, which some rules let a new block do.

    It may if it has only just started, or if it overlapped the stack before the mod ran.
    """
    rules = tick.one(Rules)
    if "block_out" in rules.top_out or not tick.one(Revision).mods_leave_buried_blocks:
        return False
    rows = tick.one(Occupancy).rows
    return not any(fits(rows, rules.width, cells, 0, 0) for cells in placed.values())


def match_cells(entity: int, block: Block, shape: Shape, placed: Placed) -> None:
    """Make a block's cells and its shape agree.

    A block that has lost cells gets a smaller shape. A block with a new shape gains or loses cells.
    """
    kept = [
        index
        for index, cell in enumerate(block.cells)
        if esper.entity_exists(cell) and not esper.has_component(cell, Settled)
    ]
    cells = [block.cells[index] for index in kept]
    if not cells:
        esper.delete_entity(entity, immediate=True)
        return
    has = components_of(entity)
    if components_of(cells[0]).get(Shape) != shape:
        count = len(shape.states[0])
        for spare in cells[count:]:
            esper.delete_entity(spare, immediate=True)
        cells = cells[:count] + [esper.create_entity(has[Colour]) for _ in range(len(cells), count)]
        block.state %= len(shape.states)
        placed.pop(entity, None)
    elif len(kept) < len(block.cells):
        shape = replace(shape, states=tuple(tuple(s[i] for i in kept) for s in shape.states))
        if entity in placed:
            placed[entity] = tuple(placed[entity][index] for index in kept)
    else:
        return
    block.cells = cells
    for part in (entity, *cells):
        esper.add_component(part, shape)


def forget_deleted_blocks(tick: Tick) -> None:
    queue = tick.one(Queue)
    hold = tick.one(Hold)
    queue.blocks = list(filter(esper.entity_exists, queue.blocks))
    if hold.block and not esper.entity_exists(hold.block):
        hold.block = None
    if hold.leaving and not esper.entity_exists(hold.leaving):
        hold.leaving = None
    owned = {cell for _, block in each(Block) for cell in block.cells}
    for entity, _ in each(Shape):
        has = components_of(entity)
        if Settled not in has and Block not in has and entity not in owned:
            esper.delete_entity(entity, immediate=True)


def index_stack(tick: Tick) -> None:
    """Rebuild `Occupancy` from the settled cells.

    A cell that is off the board is deleted. If two cells are in one place, the older is deleted.
    """
    rules = tick.one(Rules)
    stack = tick.one(Occupancy)
    ceiling = rules.height + max(rules.hidden_rows, 1)
    rows: list[dict[int, int]] = []
    for cell, _, at in each(Settled, Position):
        if not (0 <= at.x < rules.width and 0 <= at.y < ceiling):
            esper.delete_entity(cell, immediate=True)
            continue
        while len(rows) <= at.y:
            rows.append({})
        if at.x in rows[at.y]:
            esper.delete_entity(rows[at.y][at.x], immediate=True)
        rows[at.y][at.x] = cell
        if Colour not in components_of(cell):
            esper.add_component(cell, GARBAGE)
    for entity, _ in each(Clearing):
        if not esper.has_components(entity, Settled, Position):
            esper.remove_component(entity, Clearing)
    stack.rows = rows
    note_change(stack)


def follow_cells(entity: int, block: Block, before: Offsets, width: int) -> None:
    """Move the falling block to its cells if a mod moved them. Otherwise, move the cells to it."""
    has = components_of(entity)
    shape = has[Shape]
    x = has[Position].x
    y = has[Position].y
    places = [components_of(cell).get(Position) for cell in block.cells]
    cells = tuple((at.x, at.y) for at in places if at)
    if len(cells) == len(before) and cells != before:
        offsets = shape.states[block.state]
        x = cells[0][0] - offsets[0][0]
        y = cells[0][1] - offsets[0][1]
        if cells != tuple((x + dx, y + dy) for dx, dy in offsets):
            left, low, right, high = bounds(cells)
            size = max(right - left, high - low) + 1
            x = left - (size - 1 - right + left) // 2
            y = low - (size - high + low) // 2
            offsets = tuple((column - x, row - y) for column, row in cells)
            if len(set(offsets)) < len(offsets):
                raise ValueError("two cells of the falling block are in one place")
            shape = Shape(shape.name, four_states(offsets, size), size)
            block.state = 0
            for part in (entity, *block.cells):
                esper.add_component(part, shape)
    left, low, right, _ = bounds(shape.states[block.state])
    if right - left >= width:
        raise ValueError("the falling block is wider than the board")
    if LockTimer not in has:
        esper.add_component(entity, LockTimer(y + low))
    place_block(entity, block.state, max(-left, min(x, width - 1 - right)), max(y, -low))
