"""Launches the attacks that the first player sends or gets. Reads Delivered."""

import esper

from game.components.events import Sound
from game.components.match import Delivered
from game.components.scene import Flight, Life, Time
from game.ecs.tick import Tick

SECONDS = 0.45


class FlightSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for attack in tick.events(Delivered):
            if attack.sender is not None and 0 in (attack.sender, attack.seat):
                life = Life(attack.sender, tick.one(Time).seconds, SECONDS)
                esper.create_entity(Flight(attack.seat, attack.rows), life)
                tick.emit(Sound("attack", 0 if attack.sender == 0 else -7))
