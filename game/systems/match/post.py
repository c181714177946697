"""Delivers each mod's message to the boards that should get it. Reads Posted; emits Arrived."""

import esper

from game.components.match import Arrived, MatchRules, Playing, Posted, Seat, Target
from game.ecs.tick import Tick
from game.ecs.world import each


class PostSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for posted in tick.events(Posted):
            team_of = tick.one(MatchRules).team_of
            target = next(t.seat for _, seat, t in each(Seat, Target) if seat.number == posted.seat)
            for _, seat, _ in each(Seat, Playing):
                is_ally = team_of(seat.number) == team_of(posted.seat)
                wanted = {
                    "target": seat.number == target,
                    "allies": is_ally,
                    "opponents": not is_ally,
                }
                if wanted[posted.to] and seat.number != posted.seat:
                    tick.emit(Arrived(seat.number, posted.message))
