"""Counts down to the start of a round. Writes Round; emits Counted.

Online, each client runs this too, so its board starts on time even if its connection is cut.
"""

import esper

from game.components.match import COUNTDOWN_FROM, Counted, Jumped, Reported, Round
from game.ecs.tick import Tick

BEAT_TICKS = 30


class CountdownSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        round_ = tick.one(Round)
        # Jumped and Reported arrive between ticks, so no time has passed when they do.
        if round_.stage != "countdown" or tick.happened(Jumped, Reported):
            return
        round_.waited_ticks += 1
        count = COUNTDOWN_FROM - round_.waited_ticks // BEAT_TICKS
        if count != round_.count or round_.waited_ticks == 1:
            tick.emit(Counted(count))
        round_.count = count
        if not count:
            round_.stage = "playing"
