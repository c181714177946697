"""Ages every effect, and deletes those whose time is up. Reads Time; writes Life."""

import esper

from game.components.scene import Emitter, Flash, Kick, Life, Sweep, Time, Trail
from game.ecs.tick import Tick
from game.ecs.world import each

MOST_OF_A_KIND = 12
"""Older effects are dropped, or a replay at high speed would bury its board in them."""


class ExpirySystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        lives = each(Life)
        for entity, life in lives:
            life.age = tick.one(Time).seconds - life.born
            if life.age >= life.seconds:
                esper.delete_entity(entity, immediate=True)
        if len(lives) > MOST_OF_A_KIND:
            for kind in (Emitter, Flash, Kick, Sweep, Trail):
                for entity, _ in each(kind)[:-MOST_OF_A_KIND]:
                    esper.delete_entity(entity, immediate=True)
