"""Gives every cell on the board the next of the ruleset's colours, if it has such a list."""

import esper

from game.components.block import Falling
from game.components.board import Occupancy, Stats
from game.components.common import Colour, Position
from game.components.events import Collapsed, Spawned
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.ruleset import Rules
from game.toolkit.cells import note_change


class RecolourSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        colours = tick.one(Rules).recolour
        if not colours or not tick.happened(Spawned, Collapsed):
            return
        stats = tick.one(Stats)
        started = stats.blocks + len(each(Falling))
        clears = sum(count for kind, count in stats.clears.items() if kind.isdigit())
        colour = Colour(colours[(started + clears - 1) % len(colours)])
        for entity, _, _ in each(Position, Colour):
            if entity != tick.board:
                esper.add_component(entity, colour)
        note_change(tick.one(Occupancy))
