"""Proposes the full rows whenever the stack has changed. Reads Occupancy; writes Clear.rows."""

import esper

from game.api import Board, Clear, Occupancy, Tick


class MarkSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        clear = tick.one(Clear)
        stack = tick.one(Occupancy)
        # Look only if the stack has changed, and no rows are in the middle of being cleared.
        if stack.unmarked and clear.going is None:
            stack.unmarked = False
            width = tick.one(Board).width
            clear.rows = tuple([y for y, row in enumerate(stack.rows) if len(row) == width])
