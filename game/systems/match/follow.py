"""On a client, the only system of a match: it takes the server's word. Reads Reported."""

import esper

from game.components.match import Playing, Reported, Round, RoundBegan, Seat
from game.ecs.tick import Tick
from game.ecs.world import ROOT, each


class FollowSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for report in tick.events(Reported):
            if report.round.number != tick.one(Round).number:
                tick.emit(RoundBegan())
            esper.add_component(ROOT, report.round)
            for entity, seat in each(Seat) if report.seats else ():
                for component in report.seats.get(seat.number, ()):
                    esper.add_component(entity, component)
                if report.playing.get(seat.number):
                    esper.add_component(entity, Playing())
                elif seat.number in report.playing:
                    esper.try_remove_component(entity, Playing)
            for event in report.events:
                tick.emit(event)
