"""Operations on cell and block entities that several systems share, keeping the index current."""

from collections.abc import Iterable
from functools import lru_cache

import esper

from game.components.block import Block, Falling
from game.components.board import Board, Occupancy, Queue
from game.components.cell import Clearing, Rubble, Settled
from game.components.common import Colour, Offsets, Position, Shape
from game.components.events import Dealt
from game.ecs.tick import Tick
from game.ecs.world import components_of, each
from game.rules.fit import fits
from game.rules.ruleset import Rules

Rows = list[dict[int, int]]

SETTLED = Settled()
GARBAGE = Colour("garbage")
position = lru_cache(maxsize=4096)(Position)  # A frozen one is quicker to share than to make.


def cells_of(block: int) -> Offsets:
    """The (x, y) of the falling block's cells."""
    has = components_of(block)
    at = has[Position]
    return tuple([(at.x + dx, at.y + dy) for dx, dy in has[Shape].states[has[Block].state]])


def deal_block(tick: Tick, name: str, at: int) -> int:
    """Make the ruleset's block of this name, and put it at this place in the queue."""
    rules = tick.one(Rules)
    shape = rules.shapes[name]
    colour = Colour(rules.blocks[name].colour)
    cells = [esper.create_entity(shape, colour) for _ in shape.states[0]]
    block = esper.create_entity(Block(cells), shape, colour)
    tick.one(Queue).blocks.insert(at, block)
    tick.emit(Dealt(block, tuple(cells)))
    return block


def place_block(entity: int, state: int, x: int, y: int) -> None:
    """Put the falling block, and with it its cells, in this state at this position."""
    has = components_of(entity)
    block = has[Block]
    block.state = state
    esper.add_component(entity, position(x, y))
    for cell, (dx, dy) in zip(block.cells, has[Shape].states[state], strict=True):
        esper.add_component(cell, position(x + dx, y + dy))


def lift_falling_block(tick: Tick) -> None:
    """Raise the falling block out of any cells that have moved into it."""
    rows = tick.one(Occupancy).rows
    width = tick.one(Board).width
    for entity, _, block, at in each(Falling, Block, Position):
        cells = cells_of(entity)
        lift = 0
        while lift <= len(rows) and not fits(rows, width, cells, 0, lift):
            lift += 1
        if lift:
            place_block(entity, block.state, at.x, at.y + lift)


def note_change(stack: Occupancy) -> None:
    stack.unmarked = True
    stack.edition += 1


def delete_block(entity: int) -> None:
    """Delete a block that has not locked, and its cells."""
    for cell in components_of(entity)[Block].cells:
        esper.delete_entity(cell, immediate=True)
    esper.delete_entity(entity, immediate=True)


def settle(stack: Occupancy, cell: int, x: int, y: int) -> None:
    """Make a cell, which is at (x, y), part of the stack."""
    esper.add_component(cell, SETTLED)
    while len(stack.rows) <= y:
        stack.rows.append({})
    stack.rows[y][x] = cell
    note_change(stack)


def rubble_row(columns: Iterable[int]) -> dict[int, int]:
    """A row of new garbage cells, for `restack` to put in place."""
    return {x: esper.create_entity(GARBAGE, SETTLED, Rubble()) for x in columns}


def restack(stack: Occupancy, rows: Rows, lowest: int = 0) -> None:
    """Make these rows the stack, moving the cells of those from `lowest` up to match."""
    while rows and not rows[-1]:
        rows.pop()
    for y in range(lowest, len(rows)):
        for x, cell in rows[y].items():
            esper.add_component(cell, position(x, y))
    stack.rows = rows
    note_change(stack)


def delete_rows(rows: Rows) -> None:
    for row in rows:
        for cell in row.values():
            esper.delete_entity(cell, immediate=True)


def is_dug_out() -> bool:
    """Whether no garbage will be left once the clear is over."""
    return len(each(Rubble)) == len(each(Rubble, Clearing))
