"""Adds up what the tick has earned. Reads Award and events; writes Stats."""

import esper

from game.components.board import Stats
from game.components.events import LinesCleared, Locked, Scored
from game.components.proposals import Award
from game.ecs.tick import Tick
from game.rules.ruleset import Rules


class AwardSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        stats = tick.one(Stats)
        award = tick.one(Award)
        locks = tick.events(Locked)
        stats.blocks += len(locks)
        for clear in tick.events(LinesCleared):
            stats.lines += len(clear.rows)
            kinds = [str(len(clear.rows))]
            if any(lock.spin != "none" for lock in locks):
                kinds.append("spin")
            if clear.perfect:
                kinds.append("perfect")
            for kind in kinds:
                stats.clears[kind] = stats.clears.get(kind, 0) + 1
        if award.points or award.attack or award.lines:
            stats.score += award.points
            stats.attack += award.attack
            stats.lines += award.lines
            if cap := tick.one(Rules).scoring.cap:
                stats.score = min(stats.score, cap)
            tick.emit(Scored(award.points, award.attack))
            award.points = award.attack = award.lines = 0
