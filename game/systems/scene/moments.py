"""Marks a perfect clear, a new level, a knock-out, a win and a loss, each with its sound."""

from collections.abc import Iterator

import esper

from game.components.events import Ended, LinesCleared, Sound
from game.components.match import KnockedOut, MatchRules, RoundEnded
from game.components.scene import Appearance, Heard, Kick, Life, Moment, Shown, Time
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.levels import is_new_level
from game.wording.figures import Facts

SECONDS = {"perfect": 1.8, "level": 0.9, "knockout": 1.0, "won": 2.4}


class MomentSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not tick.happened(Heard, KnockedOut, RoundEnded):
            return
        now = tick.one(Time).seconds
        shown_boards = each(Shown, Appearance, Facts)
        for _, shown, appearance, facts in shown_boards:
            events = [e for h in tick.events(Heard) if h.seat == shown.seat for e in h.events]
            for moment in moments_of(tick, shown, events, facts):
                esper.create_entity(moment, Life(shown.seat, now, SECONDS[moment.kind]))
                if moment.kind == "level" and shown.audible:
                    tick.emit(Sound("level"))
            if any(type(event) is Ended and event.result == "lost" for event in events):
                appearance.lost_at = now
                esper.create_entity(Kick(14), Life(shown.seat, now, 1))

        rules = tick.one(MatchRules)
        ours = [s.seat for _, s, _, _ in shown_boards if s.audible]
        for out in tick.events(KnockedOut):
            if rules.has_two_sides or out.by in ours:
                tick.emit(Sound("knockout"))
        for ended in tick.events(RoundEnded):
            tick.emit(Sound("won" if ended.winner in {*map(rules.team_of, ours)} else "lost"))


def moments_of(tick: Tick, shown: Shown, events: list[object], facts: Facts) -> Iterator[Moment]:
    rules = tick.one(MatchRules)
    seat = shown.seat
    if any(type(event) is LinesCleared and event.perfect for event in events):
        yield Moment("perfect")
    if is_new_level(events, facts.rules):
        yield Moment("level")
    if not rules.is_solo and any(out.seat == seat for out in tick.events(KnockedOut)):
        yield Moment("knockout")
    has_won = any(ended.winner == rules.team_of(seat) for ended in tick.events(RoundEnded))
    if has_won and shown.audible:  # A bot that has beaten the player gets no fireworks.
        yield Moment("won")
