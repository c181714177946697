"""Rains garbage on everyone, ever harder, once a match has gone on long enough."""

import esper

from game.components.match import Delivered, MatchRules, Played, Playing, Round, Seat
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.timing import TICKS_PER_SECOND

RAIN_TICKS = 5 * TICKS_PER_SECOND


class PressureSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        calm_ticks = tick.one(MatchRules).calm_ticks
        now = tick.one(Round).ticks
        if 0 < calm_ticks < now and now % RAIN_TICKS == 0 and tick.events(Played):
            for _, seat, _ in each(Seat, Playing):
                tick.emit(Delivered(None, seat.number, 1 + 2 * (now - calm_ticks) // calm_ticks))
