"""Bounces each board, and greys one that has lost. Reads Kick and Life; writes Frame."""

import math

import esper

from game.components.scene import Frame, Kick, Life, Shown, Time
from game.ecs.tick import Tick
from game.ecs.world import each

GREYING_SECONDS = 0.7


class MotionSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        kicks = each(Kick, Life)
        for _, shown, frame in each(Shown, Frame):
            frame.bounce = sum(  # Each kick is a damped spring.
                1.8 * kick.force * math.exp(-12 * life.age) * math.sin(20 * life.age)
                for _, kick, life in kicks
                if life.seat == shown.seat
            )
            if frame.lost_at is not None:
                frame.greyed = min(1, (tick.one(Time).seconds - frame.lost_at) / GREYING_SECONDS)
