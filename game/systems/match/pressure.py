"""Rains garbage on everyone, ever harder, once a match has gone on long enough. Writes Attacks."""

import esper

from game.components.match import Attack, Attacks, MatchRules, Playing, Seat
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.timing import TICKS_PER_SECOND

RAIN_TICKS = 5 * TICKS_PER_SECOND


class PressureSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        calm_ticks = tick.one(MatchRules).calm_ticks
        if 0 < calm_ticks < tick.now and tick.now % RAIN_TICKS == 0:
            rows = 1 + 2 * (tick.now - calm_ticks) // calm_ticks
            for _, seat, _ in each(Seat, Playing):
                tick.one(Attacks).append(Attack(None, seat.number, rows))
