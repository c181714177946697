"""Bounces each board, and greys one that has lost. Reads Kick and Life; writes Appearance."""

import math

import esper

from game.components.match import Seat
from game.components.scene import Appearance, Kick, Life, Time
from game.ecs.tick import Tick
from game.ecs.world import each

GREYING_SECONDS = 0.7


class MotionSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        kicks = each(Kick, Life)
        for _, seat, appearance in each(Seat, Appearance):
            appearance.bounce = sum(  # Each kick is a damped spring.
                1.8 * kick.force * math.exp(-12 * life.age) * math.sin(20 * life.age)
                for _, kick, life in kicks
                if life.seat == seat.number
            )
            if appearance.lost_at is not None:
                appearance.greyed = min(
                    1, (tick.one(Time).seconds - appearance.lost_at) / GREYING_SECONDS
                )
