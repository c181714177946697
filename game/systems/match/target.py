"""Chooses who gets each seat's attacks. Reads Standing and Played; writes Target."""

from typing import get_args

import esper

from game.components.match import (
    Aim,
    MatchRules,
    NextAim,
    Played,
    Playing,
    Round,
    Seat,
    Standing,
    Target,
)
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.timing import TICKS_PER_SECOND

AIMS: tuple[Aim, ...] = get_args(Aim)
RETARGET_TICKS = 5 * TICKS_PER_SECOND


class TargetSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        targets = {seat.number: target for _, seat, target, _ in each(Seat, Target, Playing)}
        team_of = tick.one(MatchRules).team_of
        # Stop if only one team is left. Teams sit together, so comparing the two ends is enough.
        if not targets or team_of(min(targets)) == team_of(max(targets)):
            return
        asked = [event.seat for event in tick.events(NextAim)]
        now = tick.one(Round).ticks
        for seat, target in targets.items():
            if seat in asked:
                target.aim = AIMS[(AIMS.index(target.aim) + asked.count(seat)) % len(AIMS)]
            # The seats take turns, so that they do not all change on one tick.
            is_due = (now + seat) % RETARGET_TICKS == 0 and tick.events(Played)
            if is_due or seat in asked or target.seat not in targets:
                target.seat = tick.random("quadfall.match").choice(candidates(tick, seat, targets))


def candidates(tick: Tick, seat: int, targets: dict[int, Target]) -> list[int]:
    """Return the opponents that suit this seat's aim."""
    team_of = tick.one(MatchRules).team_of
    aim = targets[seat].aim
    others = [other for other in targets if team_of(other) != team_of(seat)]
    if aim == "attackers":
        return [other for other in others if targets[other].seat == seat] or others
    if aim == "weakest" and (played := tick.events(Played)):
        return [max(others, key=lambda other: played[0].danger_rows.get(other, 0))]
    if aim == "leaders":
        knockouts = {each_seat.number: s.knockouts for _, each_seat, s in each(Seat, Standing)}
        return [max(others, key=knockouts.__getitem__)]
    return others
