"""Decides who is out, when a round ends, and whether that ends the match.

Reads Finished, Forfeited and Left; writes Standing and Round.
"""

from collections.abc import Sequence

import esper

from game.components.match import (
    Finished,
    Forfeited,
    Gone,
    KnockedOut,
    Left,
    MatchRules,
    Played,
    Playing,
    Round,
    RoundEnded,
    Seat,
    Standing,
)
from game.ecs.tick import Tick
from game.ecs.world import any_has, each

PATIENCE_TICKS = 60
"""Online, a top-out waits this long for slower boards, in case one has topped out earlier."""


class JudgeSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not (tick.happened(Finished, Forfeited, Left) or any_has(Gone)):
            return
        for entity, seat in each(Seat):
            if Left(seat.number) in tick.events(Left):
                esper.add_component(entity, Gone())
        if going := losers(tick):
            knock_out(tick, going)
        elif not any(finished.won for finished in finishes(tick)):
            return
        round_ = tick.one(Round)
        rules = tick.one(MatchRules)
        teams_playing = {rules.team_of(seat.number) for _, seat, _ in each(Seat, Playing)}
        human_teams = {rules.team_of(seat.number) for _, seat in each(Seat) if seat.person}
        people_are_out = bool(human_teams) and human_teams.isdisjoint(teams_playing)
        if len(teams_playing) > 1 and not (people_are_out or tick.events(Forfeited)):
            return
        round_.stage = "ended"
        round_.waited_ticks = 0
        present = {
            rules.team_of(s.number) for e, s in each(Seat) if not esper.has_component(e, Gone)
        }
        is_cut_short = tick.events(Forfeited) or (any_has(Gone) and len(present) < 2)
        round_.ends_match = rules.rounds_to_win == 1 or bool(is_cut_short)
        round_.winner = teams_playing.pop() if len(teams_playing) == 1 else None
        tick.emit(RoundEnded(round_.winner))
        for _, seat, standing in each(Seat, Standing):
            if rules.team_of(seat.number) == round_.winner:
                standing.wins += 1
                if standing.wins >= rules.rounds_to_win:
                    round_.ends_match = True


def finishes(tick: Tick) -> Sequence[Finished]:
    """Return the finishes that count on this tick.

    Online, boards are not all at one tick. So the earliest finish counts, but only once the other
    boards have had time to get as far.
    """
    finished = tick.events(Finished)
    if not (finished and tick.one(MatchRules).online):
        return finished
    ticks = min(finish.ticks for finish in finished)
    first = [finish for finish in finished if finish.ticks == ticks]
    is_overdue = tick.one(Round).ticks >= ticks + PATIENCE_TICKS and not any(f.won for f in first)
    have_arrived = all(played.least_ticks >= ticks for played in tick.events(Played))
    return first if is_overdue or have_arrived else ()


def losers(tick: Tick) -> set[int]:
    """Return the seats that go out on this tick.

    If a goal or a mod has declared winners, every other team loses. Among several winners, as when
    the time is up, the highest score wins, and equal scores draw.
    """
    team_of = tick.one(MatchRules).team_of
    seats = {seat.number for _, seat in each(Seat)}
    if winners := [finished for finished in finishes(tick) if finished.won]:
        highest = max(winner.score for winner in winners)
        best = {team_of(winner.seat) for winner in winners if winner.score == highest}
        return {seat for seat in seats if best != {team_of(seat)}}
    forfeited = {team_of(event.seat) for event in tick.events(Forfeited)}
    out = {event.seat for event in finishes(tick)}
    if tick.events(Played):
        out |= {seat.number for _, seat, _, _ in each(Seat, Gone, Playing)}
    return out | {seat for seat in seats if team_of(seat) in forfeited}


def knock_out(tick: Tick, seats: set[int]) -> None:
    """Take these seats out of the round. Seats that go out on one tick share a place."""
    standings = {seat.number: standing for _, seat, standing in each(Seat, Standing)}
    playing = each(Seat, Playing)
    going = [(entity, seat.number) for entity, seat, _ in playing if seat.number in seats]
    for entity, seat in going:
        esper.remove_component(entity, Playing)
        standings[seat].place = len(playing) - len(going) + 1
        if (attacker := standings[seat].last_attacker) is not None:
            standings[attacker].knockouts += 1
        tick.emit(KnockedOut(seat, attacker))
