"""Press F to flip the stack from left to right."""

import esper

from game.api import Board, Edge, Mod, Phase, Position, Settled, Sound, Tick, each


class Flip(esper.Processor):
    def process(self, tick: Tick) -> None:
        for edge in tick.events(Edge):
            if edge.action == "mirror" and edge.down:
                last = tick.one(Board).width - 1
                for cell, _, at in each(Settled, Position):
                    esper.add_component(cell, Position(last - at.x, at.y))
                tick.emit(Sound("hold", semitones=5))


def setup(mod: Mod) -> None:
    mod.action("mirror", keys="F")
    mod.system(Flip, Phase.INPUT)
