"""Keeps a match's time: the countdown, the ticks played, and the break before the next round."""

import esper

from game.components.common import Streams
from game.components.match import (
    Counted,
    Played,
    Playing,
    Resumed,
    Round,
    RoundBegan,
    Seat,
    Standing,
    Target,
)
from game.ecs.tick import Tick
from game.ecs.world import ROOT, each

BEATS, BEAT_TICKS = 3, 30
BREAK_TICKS = 144


class RoundsSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        round_ = tick.one(Round)
        for resumed in tick.events(Resumed):
            open_round(Round(round_.number, ticks=resumed.ticks))
            return
        if round_.stage == "playing":
            round_.ticks += len(tick.events(Played))
            return

        round_.waited_ticks += 1
        if round_.stage == "countdown":
            count = BEATS - round_.waited_ticks // BEAT_TICKS
            if count != round_.count or round_.waited_ticks == 1:
                tick.emit(Counted(count))
            round_.count = count
            if not count:
                round_.stage = "playing"
        elif not round_.is_last and round_.waited_ticks >= BREAK_TICKS:
            esper.add_component(ROOT, Streams(tick.one(Streams).seed + 1))
            open_round(Round(round_.number + 1, "countdown", count=BEATS))
            tick.emit(RoundBegan())


def open_round(round_: Round) -> None:
    """Everyone is back in, and attacks the next seat. Only their wins are kept."""
    esper.add_component(ROOT, round_)
    seats = each(Seat, Standing)
    for entity, seat, standing in seats:
        for component in (
            Playing(),
            Standing(standing.wins),
            Target((seat.number + 1) % len(seats)),
        ):
            esper.add_component(entity, component)
