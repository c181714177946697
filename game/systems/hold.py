"""Puts the falling block aside. Reads Stopped; writes Hold."""

import esper

from game.components.block import Block, Falling, LockTimer
from game.components.board import Hold
from game.components.common import Position
from game.components.events import Held, Stopped
from game.ecs.tick import Tick
from game.ecs.world import each


class HoldSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for stop in tick.events(Stopped):
            if stop.cause != "hold":
                continue
            for entity, _, block in each(Falling, Block):
                for kind in (Falling, LockTimer, Position):
                    esper.remove_component(entity, kind)
                for cell in block.cells:
                    esper.remove_component(cell, Position)
                block.state = 0
                hold = tick.one(Hold)
                hold.leaving = hold.block
                hold.block = entity
                hold.used = True
                tick.emit(Held(entity))
