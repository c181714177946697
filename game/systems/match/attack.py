"""Passes each attack on to its sender's target. Reads Sent and Target; emits Delivered."""

import esper

from game.components.match import Delivered, Seat, Sent, Standing, Target
from game.ecs.tick import Tick
from game.ecs.world import each


class AttackSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for sent in tick.events(Sent):
            target = next(t.seat for _, seat, t in each(Seat, Target) if seat.number == sent.seat)
            for _, seat, standing in each(Seat, Standing):
                if seat.number == target != sent.seat:  # A player alone attacks nobody.
                    standing.last_attacker = sent.seat
                    tick.emit(Delivered(sent.seat, target, sent.rows))
