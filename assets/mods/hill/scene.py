"""Shows a crown behind the king's cells. These run in the scene, so only for boards on show."""

from dataclasses import dataclass

import esper

from game.api import Anchor, Label, Opacity, Outcome, Picture, Seat, Stats, Tick, each

from .board import Climber

BRIGHTEST = 30  # percent
FADE_SECONDS = 0.3


@dataclass
class Emblem:
    """On the entity of a crown."""

    seat: int
    percent: float = 0


class ShowCrown(esper.Processor):
    def process(self, tick: Tick) -> None:
        # Each seat has a copy of its board's Climber.
        is_king = {seat.number: climber.report.is_king for _, seat, climber in each(Seat, Climber)}
        if not each(Emblem):
            width = tick.rules.width
            for seat in is_king:
                anchor = Anchor("board", width * 0.15, tick.rules.height / 2, width * 0.7, seat)
                esper.create_entity(Emblem(seat), anchor, Picture("crown.png"))
        step = BRIGHTEST * tick.seconds / FADE_SECONDS
        for entity, emblem in each(Emblem):
            emblem.percent += step if is_king[emblem.seat] else -step
            emblem.percent = max(0, min(emblem.percent, BRIGHTEST))
            esper.add_component(entity, Opacity(round(emblem.percent)))


class Advice:
    """On the entity of the words that explain the game."""


class Explain(esper.Processor):
    """Says what to do, until the first block has been placed."""

    def process(self, tick: Tick) -> None:
        if not each(Advice):
            words = Label("Clear the most rows to be king", size=0.9)
            esper.create_entity(Advice(), Anchor("board", y=tick.rules.height / 4), words)
        is_new = tick.one(Stats).blocks == 0 and not tick.one(Outcome).result
        for entity, _ in each(Advice):
            esper.add_component(entity, Opacity(100 if is_new else 0))
