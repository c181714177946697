"""Clears the marked rows: waits out the delay, deletes cells, and lowers the rest."""

import esper

from game.components.board import Exchange, Occupancy
from game.components.cell import Clearing, Rubble
from game.components.common import Colour, Position
from game.components.events import Burst, Collapsed, LinesCleared
from game.components.proposals import Clear
from game.ecs.tick import Tick
from game.ecs.world import any_has, each
from game.rules.ruleset import Rules
from game.rules.timing import ticks
from game.toolkit.cells import lift_falling_block, note_change, restack


class ClearSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        clear = tick.one(Clear)
        # A mod can also start a clear, by putting Clearing on any cells.
        if clear.rows or (clear.going is None and any_has(Clearing)):
            begin(tick, clear)
        elif clear.going is not None:
            clear.wait_ticks -= 1
        if clear.going is not None and clear.wait_ticks <= 0:
            collapse(tick, clear.going)
            clear.going = None


def begin(tick: Tick, clear: Clear) -> None:
    """Mark the cells of the proposed rows as Clearing, and start the delay."""
    rules = tick.one(Rules)
    stack = tick.one(Occupancy)
    going = clear.going or ()
    rows = tuple(y for y in range(len(stack.rows)) if y in clear.rows and y not in going)
    for y in rows:
        for cell in stack.rows[y].values():
            esper.add_component(cell, Clearing())
    note_change(stack)
    # Some rules give extra attack for clearing garbage, whose cells are marked as Rubble.
    tick.one(Exchange).digs = any_has(Rubble) and bool(each(Clearing, Rubble))
    clear.rows = ()
    clear.going = going + rows
    clear.wait_ticks = ticks(rules.clear_delay_ms)
    # Lengthen the delay so that it ends on a multiple of `clear_beat_ticks`, as on the NES.
    if past_the_beat := (tick.now + clear.wait_ticks) % rules.clear_beat_ticks:
        clear.wait_ticks += rules.clear_beat_ticks - past_the_beat

    cells = tuple(
        (at.x, at.y, colour.name) for _, _, at, colour in each(Clearing, Position, Colour)
    )
    tick.emit(Burst(cells))
    if rows:
        tick.emit(LinesCleared(rows, perfect=len(cells) == sum(map(len, stack.rows))))


def collapse(tick: Tick, going: tuple[int, ...]) -> None:
    """Delete the Clearing cells, and move the rows above them down."""
    stack = tick.one(Occupancy)
    for cell, _, at in each(Clearing, Position):
        del stack.rows[at.y][at.x]
        esper.delete_entity(cell, immediate=True)
    # A row into which a mod has put a cell meanwhile stays.
    kept = [row for y, row in enumerate(stack.rows) if row or y not in going]
    restack(stack, kept, lowest=min(going, default=len(kept)))
    lift_falling_block(tick)
    tick.emit(Collapsed(going))
